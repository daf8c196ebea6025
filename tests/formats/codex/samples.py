"""A codex that uses every key of the format."""

EVERYTHING = """\
codex: Everything
format: 1
ruleset: playtest6
about: All of it.
army_rules: [Grim]
rules: {Grim: "Never smiles.\\nNot once."}
weapons:
  Rifle: 24" 4 5 Rapid Fire 1
  Claw: {stats: "- S 6 Combat, Rending", text: Sharp., rules: [Grim], army_limit: 6}
  Rocket: {id: Missile, modes: {Burst: '48" 4 6 Heavy 1, Blast', Piercer: 48" 8 3 Heavy 1}}
wargear:
  Flag: A flag.
  Shield: {rules: [4+ invulnerable save]}
  Bike: {type: "Bikes, Fast", change: {T: +1, Save: 3+}}
powers:
  Bolt: {stats: Witchfire | 18", attack: 18" 5 3 Assault 4, text: Lightning.}
  Ward: A ward.
  Hex: A hex.
armouries:
  Heavy: {Rocket: 10, 2x Claw: {points: 2.5, army_limit: 2}}
charts:
  Raid: {slots: {HQ: 1, Troops: 1+, Envoys: 0-2, Elites: any}}
units:
  Lord:
    slot: HQ
    type: Infantry (Character)
    unique: yes
    points: 50
    stats: 4 4 4 4 3 4 3 9 4+
    gear: [Rifle, 2x Claw]
    rules: [Stealth (2)]
    keywords: [Noble]
    options:
      - {swap: Rifle, for: {Claw + Shield: 7, Heavy: 1}}
      - {one_of: {Bike: 25, Shield: {points: 5, excludes: Flag}}}
      - {name: Powers, pick: 2-3, any_of: {Bolt: 15, Ward: 10, Hex: {points: 5, max: 2}}}
      - {add: {Flag: {points: 5, max: 3}}, requires: Band, army_limit: 2}
  Band:
    slot: Troops
    points: 5
    stats: 3 3 3 3 1 3 1 7 5+
    gear: [Rifle]
    transports: [Cart]
    models:
      Boss: {id: Chief, points: 10, options: [{one_of: [Claw, Shield], pick: 1}]}
      Hand:
        count: 4-19
        points: 6
        options:
          - {who: 2 per 10, swap: Rifle, for: Heavy}
          - {who: 1, add: {Flag: {points: 5, requires: 10 models}}}
          - {who: any, one_of: {Claw: 1, Shield: 2}}
          - {who: all, add: {Bike: 9}}
      Hound: {count: any, type: Beasts, points: 4, stats: 3 0 3 3 1 4 2 5 -, rules: [Fleet]}
    options:
      - {who: all, swap: Rifle, for: {Claw: -1}}
      - {add: {Ward: 10}}
  Envoy: {slot: Envoys, fills: 1/3, points: 9, stats: 2 2 2 2 1 2 1 6 -, excludes: Lord}
  Cart:
    slot: Dedicated Transport
    type: Skimmer, Tank
    points: 30
    army_limit: 2
    stats: 3 10 10 10 12
    profiles: {Hold: {profile: Wargear Item, stats: {Description: Smells of fish.}}}
"""
