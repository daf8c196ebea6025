codex: Drowned Court
format: 1
ruleset: playtest6
about: >
  When the seas of Ys-Varrow rose, its nobles were at dinner and declined to leave the table.
  Something in the water admired that. Nine centuries on, the Court still keeps its ranks and its
  manners, under a crust of coral, and comes ashore on other worlds to collect the rent. It is slow
  to die, quick to close, and owns whatever the tide has touched.

weapons:
  # Range, Strength, AP, Type
  Barnacle pistol: 12" 4 6 Pistol
  Spine caster: 18" 4 6 Assault 1
  Urchin gun: 18" 3 5 Assault 2, Poison (4+)
  Brine spout: Template 4 5 Assault 1
  Scalding geyser: Template 6 4 Assault 1
  Vent lance: 12" 8 1 Assault 1, Melta
  Harpoon gun: 24" 8 3 Assault 1
  Eel coil: 24" 5 - Assault 2, Tesla
  Grapeshot swivel: 30" 5 5 Assault 3
  Twin grapeshot swivel: 30" 5 5 Assault 3, Twin-linked
  Whaling cannon: 36" 9 2 Heavy 1
  Twin whaling cannon: 36" 9 2 Heavy 1, Twin-linked
  Depth charger: 36" 7 3 Heavy 1, Large Blast
  Broadside: 36" 7 4 Heavy 4
  Sunken Bell: 36" 9 3 Ordnance 1, Large Blast, Pinning
  Rusted cutlass: - S 6 Combat
  Nippers: - S 6 Combat, Rending
  Rows of teeth: - S 5 Combat, Rending
  Stinging veil: - S 5 Combat, Poison (4+)
  Narwhal rapier: - S 2 Combat, Parry
  Coral glaive: - S+1 3 Combat, Two-handed
  Anchor: - 2S 2 Combat, Coarse, Always Strike Last
  Force weapon: - S 2 Combat, Coarse, Channel
  Low Water: - S+1 2 Combat, Deep Cuts, Two-handed
  Salvage pincer: - 2S 2 Combat, Coarse, Mounted
  Crushing arms: - S 2 Combat, Cleave
  Assault grenades: - 3 6 Combat, Grenade
  Limpet mines: - 6 1 Combat, Grenade, Mine

wargear:
  Black pearl:
    text: Blows slow as they near it, as though struck under water.
    rules: [4+ invulnerable save]
  Nacre plate:
    text: Nine hundred years of mother-of-pearl. The wearer's armour save is 2+.
    change: {Sv: 2+}
  Ray mantle:
    text: A living cloak that swims through air. The wearer becomes Jump Infantry.
    type: Jump Infantry
  Kelpie:
    text: It looks like a horse until it smiles. The rider becomes Cavalry, with +1 Attack.
    type: Cavalry
    change: {A: +1}
  Rent roll:
    text: A list of everything the Court is owed, borne on a pole. It is still being unrolled.
    rules: [Standard Bearer]
    army_limit: 1
  Angler's lure:
    text: A small, friendly light. Larger things follow it down.
    rules: [Beacon]
  Sea fret:
    text: A cold mist that goes where they go.
    rules: [Stealth]
  Old growth:
    text: Coral laid on coral. The bearer has +1 Wound.
    change: {W: +1}
  Extra armour: A Stunned result on the vehicle counts as Shaken.
  Smoke launchers: Once a game, after moving, the vehicle may hide in ink in place of shooting.

powers:
  Full Fathom:
    stats: Psychic Shooting Attack | 18"
    attack: 18" 8 2 Assault 1, Blast
    text: The weight of five miles of water, briefly.
  Dry Drowning:
    stats: Psychic Shooting Attack | 18"
    attack: 18" 3 3 Assault 4, Poison (4+), Pinning
    text: The tide comes in, inside the helmet.
  Spring Tide:
    stats: Modify | Own unit
    text: Use in your Movement phase. The witch's unit has Furious Charge until your next turn.

armouries:
  Heirlooms: {Coral glaive: 5, Narwhal rapier: 10, Anchor: 20}
  Salvaged guns: {Brine spout: 5, Grapeshot swivel: 5, Harpoon gun: 10}
  Hull fittings: {Extra armour: 10, Smoke launchers: 5}

units:
  Tide Baron:
    slot: HQ
    about: Holds title to a great deal of seabed, and means to have more.
    points: 80
    stats: 5 3 4 5 3 4 3 9 4+   # WS BS S T W I A Ld Sv
    gear: [Barnacle pistol, Narwhal rapier, Assault grenades]
    rules: [Independent Character, Feel No Pain (5+)]
    options:
      - {swap: Narwhal rapier, for: {Coral glaive: free, Anchor: 15}}
      - {name: Mount, one_of: {Ray mantle: 15, Kelpie: 25}}
      - add:
          Black pearl: 20
          Nacre plate: {points: 20, excludes: Ray mantle}
          Limpet mines: 5

  The Dowager Undertow:
    slot: HQ
    about: It was her dinner party. She has not yet said that anyone may go.
    unique: yes
    points: 180
    stats: 7 3 4 5 3 5 4 10 3+
    gear: [Low Water, Black pearl, Scalding geyser, Assault grenades]
    rules: [Independent Character, Eternal Warrior (1), Fearless (2), Feel No Pain (5+)]

  Brine Witch:
    slot: HQ
    about: Speaks for the thing in the water, and leaves out the worst of it.
    points: 60
    stats: 3 4 3 4 2 3 2 10 5+
    gear: [Force weapon, Barnacle pistol]
    rules: [Independent Character, Psyker (Mastery Level 1)]
    keywords: [Psyker]
    options:
      - name: Psychic powers
        pick: 1-2
        any_of: {Full Fathom: 20, Dry Drowning: 15, Spring Tide: 10}
      - add: {Black pearl: 20, Angler's lure: 10}

  Pressed Crew:
    slot: Troops
    about: Every sailor the sea ever kept, and not one has been given shore leave.
    rules: [Feel No Pain (6+)]
    gear: [Barnacle pistol, Rusted cutlass]
    models:
      Bosun:
        points: 17
        stats: 4 2 4 4 1 3 3 9 6+
        options:
          - {swap: Rusted cutlass, for: Heirlooms}
          - add: {Limpet mines: 5}
      Deckhand:
        count: 9-19
        points: 7
        stats: 4 2 3 4 1 2 2 8 6+
        options:
          - {who: 1 per 5, swap: Barnacle pistol, for: Salvaged guns}
    options:
      - {who: all, add: {Assault grenades: 1}}
    transports: [Wreck Barge]

  Reef Footmen:
    slot: Troops
    about: The household staff. The livery has grown on them.
    rules: [Stubborn]
    gear: [Spine caster, Rusted cutlass]
    models:
      Butler:
        points: 21
        stats: 4 3 4 4 1 3 2 9 4+
        options:
          - {swap: Rusted cutlass, for: Heirlooms}
          - add: {Angler's lure: 10}
      Footman:
        count: 4-9
        points: 11
        stats: 4 3 4 4 1 3 1 8 4+
        options:
          - who: 1 per 5
            swap: Spine caster
            for: {Eel coil: 5, Vent lance: 10, Harpoon gun: 10}
    options:
      - {who: all, swap: Spine caster, for: {Urchin gun: 2}}
      - {who: all, add: {Assault grenades: 1}}
    transports: [Wreck Barge]

  Scuttling Tithe:
    slot: Troops
    about: One crab in ten belongs to the Court. There are a great many crabs.
    rules: [Swarm, Fearless, Move Through Cover]
    models:
      Crab Swarm: {count: 3-8, points: 13, stats: 2 0 2 3 3 2 3 10 5+, gear: [Nippers]}

  Coral Knights:
    slot: Elites
    about: Have not been out of their armour since the flood, and are no longer distinct from it.
    rules: [Fearless, Feel No Pain (5+)]
    gear: [Coral glaive, Assault grenades]
    models:
      Seneschal:
        points: 42
        stats: 5 3 4 4 2 3 3 10 3+
        options:
          - {swap: Coral glaive, for: {Narwhal rapier: 5, Anchor: 10}}
      Knight:
        count: 2-7
        points: 34
        stats: 5 3 4 4 2 3 2 9 3+
        options:
          - {who: 1 per 3, swap: Coral glaive, for: {Anchor: 10}}
          - {who: 1, add: {Rent roll: 10}}
    transports: [Wreck Barge]

  Bailiff:
    slot: Elites
    about: Rises from the nearest puddle with a writ. Up to three fill one slot.
    fills: 1/3
    points: 50
    stats: 5 4 4 4 2 5 3 9 5+
    gear: [Narwhal rapier, Barnacle pistol, Sea fret]
    rules: [Infiltration, Fearless, Hit & Run]
    options:
      - {swap: Barnacle pistol, for: {Vent lance: 15}}
      - add: {Limpet mines: 5, Angler's lure: 10}

  Diving Bell:
    slot: Elites
    about: Somebody went down in it to look for the Court. Somebody is still inside.
    type: Walker
    points: 90
    stats: 4 3 5 12 12 10 2 3   # WS BS S Front Side Rear I A
    gear: [Salvage pincer, Twin grapeshot swivel, Brine spout]
    rules: [Multi-targeting (2)]
    options:
      - {swap: Twin grapeshot swivel, for: {Salvage pincer: 5, Whaling cannon: 15}}
      - {swap: Brine spout, for: {Scalding geyser: 10, Vent lance: 10}}
      - add: Hull fittings

  Medusa Debutantes:
    slot: Fast Attack
    about: They drift in on the evening air in their best veils. Do not accept the dance.
    type: Jump Infantry
    gear: [Stinging veil, Barnacle pistol]
    models:
      Chaperone:
        points: 23
        stats: 4 3 3 3 1 5 3 9 5+
        options:
          - {swap: Stinging veil, for: {Narwhal rapier: 10}}
      Debutante:
        count: 4-9
        points: 14
        stats: 4 3 3 3 1 5 2 8 5+
        options:
          - {who: 1 per 5, swap: Barnacle pistol, for: {Brine spout: 5, Vent lance: 10}}
    options:
      - {who: all, add: {Sea fret: 1, Assault grenades: 1}}

  Marlin Hunt:
    slot: Fast Attack
    about: The Court has always hunted. The mounts have changed, and so has the fox.
    type: Jetbikes
    gear: [Eel coil, Rusted cutlass]
    models:
      Master of the Hunt:
        points: 36
        stats: 4 3 4 4 1 4 3 9 4+
        options:
          - {swap: Rusted cutlass, for: Heirlooms}
      Huntsman:
        count: 2-5
        points: 27
        stats: 4 3 4 4 1 4 2 8 4+
        options:
          - {who: 1 per 3, swap: Eel coil, for: {Harpoon gun: 5, Vent lance: 5}}
    options:
      - {who: all, add: {Limpet mines: 2}}

  Dogfish Pack:
    slot: Fast Attack
    about: Good with children, in the sense that they leave nothing to clear up.
    type: Beasts
    rules: [Furious Charge, Acute Senses]
    models:
      Dogfish: {count: 5-15, points: 12, stats: 4 0 4 3 1 4 2 7 6+, gear: [Rows of teeth]}

  Gun Deck:
    slot: Heavy Support
    about: The ship is long gone. The gun crews were never told to stand down.
    rules: [Slow & Purposeful, Feel No Pain (6+)]
    models:
      Master Gunner: {points: 20, stats: 3 3 4 4 1 2 2 9 4+, gear: [Spine caster]}
      Powder Wight:
        count: 4-9
        points: 10
        stats: 3 3 4 4 1 2 1 8 4+
        gear: [Spine caster]
        options:
          - who: 3 per 5
            swap: Spine caster
            for: {Grapeshot swivel: 8, Harpoon gun: 12, Whaling cannon: 22}
    transports: [Wreck Barge]

  Moat Kraken:
    slot: Heavy Support
    about: Was kept in the moat. Now everything is the moat.
    type: Monstrous Creature
    points: 150
    stats: 4 3 6 6 4 3 5 8 4+
    gear: [Crushing arms]
    rules: [Fearless, Move Through Cover, Feel No Pain (5+)]
    options:
      - add: {Scalding geyser: 15, Old growth: 25}

  Hermit Ironclad:
    slot: Heavy Support
    about: A crab that outgrew every shell until it found a gunboat.
    type: Ground Vehicle, Tank
    points: 115
    stats: 3 13 12 10   # BS Front Side Rear
    gear: [Depth charger, Grapeshot swivel]
    rules: [Tank, Multi-targeting (2)]
    options:
      - {swap: Depth charger, for: {Twin whaling cannon: free, Broadside: free}}
      - {swap: Grapeshot swivel, for: {Scalding geyser: 5, Harpoon gun: 5}}
      - add: Hull fittings

  Sunken Cathedral:
    slot: Heavy Support
    about: You hear the bell first, on a still day, from under the ground. It fills two slots.
    type: Ground Vehicle, Tank
    fills: 2
    army_limit: 1
    points: 260
    stats: 3 | 14 | 13 | 12 | 20 | 4 | Front and both sides   # then capacity, fire and access points
    gear: [Sunken Bell, 2x Twin grapeshot swivel, Angler's lure]
    rules: [Tank, Behemoth, Assault Transport]
    options:
      - {name: Transepts, swap: 2x Twin grapeshot swivel, for: {2x Broadside: 40}}
      - add: Hull fittings

  Wreck Barge:
    slot: Dedicated Transport
    about: Floats a yard above the ground, on a sea that is not there yet.
    type: Skimmer
    points: 45
    stats: 3 | 11 | 10 | 10 | 12 | All | All
    gear: [Grapeshot swivel]
    rules: [Open-topped]
    options:
      - {swap: Grapeshot swivel, for: {Harpoon gun: 5}}
      - add: Hull fittings
