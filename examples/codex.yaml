# A small codex to copy and change. docs/codex-format.md describes every key.
codex: Harbour Militia
format: 1
ruleset: playtest6

rules:                        # your own; the ruleset's common ones need no text
  Local Knowledge: Re-rolls its first dangerous terrain test of the game.

weapons:                      # Range, Strength, AP, Type
  Pistol: 12" 3 - Pistol
  Rifle: 24" 3 - Rapid Fire 1
  Burner: Template 4 5 Assault 1
  Slug gun: 36" 5 4 Heavy 3
  Club: - S 6 Combat
  Shock maul: - S+1 4 Combat
  Assault grenades: - 3 6 Combat, Grenade

wargear:
  Scooter: {text: Borrowed., type: Bikes}
  Riot plate: {text: The wearer's armour save is 3+., change: {Sv: 3+}}

armouries:                    # a price list that several options can offer
  Lock-up: {Burner: 5, Slug gun: 10}

units:
  Harbourmaster:              # no models: below, so this is one model
    slot: HQ
    points: 40
    stats: 4 4 3 3 3 3 3 9 5+ # WS BS S T W I A Ld Sv
    gear: [Pistol, Club]
    rules: [Independent Character, Local Knowledge]
    options:
      - add: {Scooter: 15, Riot plate: {points: 10, excludes: Scooter}}

  Patrol:
    slot: Troops
    models:
      Sergeant:
        points: 12
        stats: 3 3 3 3 1 3 2 8 5+
        gear: [Pistol, Club]
        options:
          - {swap: Club, for: {Shock maul: 5}}
      Constable:
        count: 4-9
        points: 6
        stats: 3 3 3 3 1 3 1 7 5+
        gear: [Rifle]
        options:
          - {who: 1 per 5, swap: Rifle, for: Lock-up}
    options:
      - {who: all, add: {Assault grenades: 1}}   # 1 point for each model
    transports: [Van]

  Van:
    slot: Dedicated Transport # comes only with a unit that lists it
    type: Ground Vehicle
    points: 30
    stats: 3 10 10 10 10 2 Rear   # BS Front Side Rear, capacity, fire points, access points
