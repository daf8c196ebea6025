codex: Lamplighter Companies
format: 1
ruleset: playtest6
about: >
  Ships cross the dark between the stars by a chain of beacons, and every beacon has its garrison.
  The Lamplighters sign on for twenty years, are paid late, and have never let a light go out. They
  fight as they keep watch: in good order, behind good armour, with lenses ground for signalling
  turned on whatever comes out of the night.

weapons:
  # Range, Strength, AP, Type
  Service pistol: 12" 3 - Pistol
  Flare pistol: 12" 6 3 Pistol, Gets Hot!
  Arc rifle: 24" 4 5 Rapid Fire 1
  Arc carbine: 18" 4 5 Assault 2
  Long glass: 36" 3 6 Heavy 1, Sniper
  Oil thrower: Template 4 5 Assault 1
  Great oil thrower: Template 5 4 Assault 1
  Cutting torch: 12" 8 1 Assault 1, Melta
  Sunlock: 24" 7 2 Rapid Fire 1, Gets Hot!
  Shutter gun: 36" 5 4 Heavy 3
  Twin shutter gun: 36" 5 4 Heavy 3, Twin-linked
  Strobe cannon: 48" 7 4 Heavy 2
  Burning lens: 48" 9 2 Heavy 1
  Twin burning lens: 48" 9 2 Heavy 1, Twin-linked
  Signal rocket:
    modes:
      Starburst: 48" 4 6 Heavy 1, Blast
      Piercer: 48" 8 3 Heavy 1
  Harbour gun: 60" 8 3 Ordnance 1, Large Blast
  Starshell mortar: 48" 6 4 Heavy 1, Large Blast, Barrage
  First Order lens: 72" 10 1 Heavy 2, Lance
  Boathook: - S 6 Combat
  Bright sabre: - S 2 Combat, Parry
  Bell hammer: - 2S 2 Combat, Coarse, Always Strike Last
  Spark lance: - S+2 3 Combat, Two-handed
  Force weapon: - S 2 Combat, Coarse, Channel
  Last Light: - S+2 2 Combat, Master-crafted
  Derrick claw: - 2S 2 Combat, Coarse, Mounted
  Horns and hooves: - S 2 Combat, Cleave
  Assault grenades: - 3 6 Combat, Grenade
  Breaching charges: - 6 4 Combat, Grenade
  Thermal charges: - 8 1 Combat, Melta, Mine

wargear:
  Halo projector:
    text: A ring of hard light that turns blades and bullets alike.
    rules: [4+ invulnerable save]
  Keeper's plate:
    text: Armour built for mending a lit beacon. The wearer's armour save is 2+.
    change: {Sv: 2+}
  Moth wings:
    text: A rigger's flying harness. The wearer becomes Jump Infantry.
    type: Jump Infantry
  Causeway cycle:
    text: A courier's machine, all engine and headlamp. The rider's unit type becomes Bikes.
    type: Bikes
  Company lantern:
    text: Lit from the home beacon, and carried ahead of the company ever since.
    rules: [Standard Bearer]
    army_limit: 1
  Guide lamp:
    text: Shows those who drop from the sky where it is safe to land.
    rules: [Beacon]
  Blackout cloaks:
    text: Cut from the curtains that shroud a beacon in wartime.
    rules: [Stealth]
  Extra armour: A Stunned result on the vehicle counts as Shaken.
  Smoke launchers: Once a game, after moving, the vehicle may hide in smoke in place of shooting.

powers:
  Noonday:
    stats: Psychic Shooting Attack | 18"
    attack: 18" 5 3 Assault 4
    text: For one heartbeat it is noon, and only where the seer is looking.
  Pinhole:
    stats: Psychic Shooting Attack | 18"
    attack: 18" 9 1 Assault 1, Lance
    text: The whole of a beacon's light, let through a gap no wider than a needle.
  Safe Harbour:
    stats: Modify | Own unit
    text: Use in your Movement phase. The seer's unit is Fearless (2) until your next turn.

armouries:
  Officers' blades: {Bright sabre: 10, Bell hammer: 15}
  Special weapons: {Oil thrower: 5, Cutting torch: 10, Sunlock: 15}
  Heavy weapons: {Strobe cannon: 5, Signal rocket: 5, Burning lens: 15}
  Vehicle fittings: {Extra armour: 10, Smoke launchers: 5}

units:
  Beacon Captain:
    slot: HQ
    about: Answers for one light, and for every ship that steers by it.
    points: 65
    stats: 5 5 3 4 3 4 3 10 3+   # WS BS S T W I A Ld Sv
    gear: [Service pistol, Bright sabre, Assault grenades]
    rules: [Independent Character, Stubborn]
    options:
      - {swap: Service pistol, for: {Flare pistol: 10}}
      - {swap: Bright sabre, for: {Bell hammer: 10, Spark lance: {points: 5, requires: Causeway cycle}}}
      - {name: Mount, one_of: {Moth wings: 15, Causeway cycle: 25}}
      - add:
          Halo projector: 20
          Keeper's plate: {points: 15, excludes: Moth wings}
          Thermal charges: 5

  Ysolde Marrack, the Last Keeper:
    slot: HQ
    about: Held Farthing Light alone for ninety nights. Her report ran to one line, "Lamp lit."
    unique: yes
    points: 155
    stats: 6 5 3 4 3 5 4 10 2+
    gear: [Last Light, Flare pistol, Halo projector, Assault grenades]
    rules: [Independent Character, Eternal Warrior (1), Fearless (2), Night Vision (2)]

  Wickseer:
    slot: HQ
    about: Stared into the flame until it began to tell her things.
    points: 60
    stats: 4 4 3 3 2 4 2 10 4+
    gear: [Force weapon, Service pistol]
    rules: [Independent Character, Psyker (Mastery Level 1)]
    keywords: [Psyker]
    options:
      - {name: Psychic powers, pick: 1-2, any_of: {Noonday: 15, Pinhole: 15, Safe Harbour: 10}}
      - add: {Halo projector: 20}

  Watch Section:
    slot: Troops
    about: Four hours on, four hours off, for twenty years.
    rules: [Night Vision]
    models:
      Watch Sergeant:
        points: 20
        stats: 3 4 3 3 1 3 2 9 4+
        gear: [Service pistol, Boathook]
        options:
          - {swap: Boathook, for: Officers' blades}
          - add: {Thermal charges: 5, Guide lamp: 10}
      Watchman:
        count: 4-9
        points: 10
        stats: 3 4 3 3 1 3 1 8 4+
        gear: [Arc rifle]
        options:
          - {name: Special weapon, who: 1 per 5, swap: Arc rifle, for: Special weapons}
          - name: Heavy weapon
            who: 1 per 10
            swap: Arc rifle
            for: {Shutter gun: 10, Signal rocket: 15}
    options:
      - {who: all, add: {Assault grenades: 1, Breaching charges: 1}}
    transports: [Tender]

  Stoker Gang:
    slot: Troops
    about: They feed the flame, and come up from the furnace decks in a foul mood.
    rules: [Counter Attack]
    gear: [Service pistol, Boathook]
    models:
      Gang Boss:
        points: 16
        stats: 3 3 4 3 1 3 2 8 5+
        options:
          - {swap: Boathook, for: Officers' blades}
      Stoker:
        count: 9-19
        points: 6
        stats: 3 3 4 3 1 3 1 7 5+
        options:
          - {who: 1 per 5, swap: Service pistol, for: {Oil thrower: 5}}
    options:
      - {who: all, add: {Assault grenades: 1}}
    transports: [Tender]

  Old Keepers:
    slot: Elites
    about: Their twenty years ran out long ago. Nobody has dared to tell them.
    rules: [Stubborn, Relentless, Night Vision]
    gear: [Arc carbine, Bright sabre]
    models:
      Principal Keeper:
        points: 38
        stats: 4 4 4 4 1 3 3 10 2+
        options:
          - {swap: Bright sabre, for: {Bell hammer: 5}}
      Keeper:
        count: 4-9
        points: 30
        stats: 4 4 4 4 1 3 2 9 2+
        options:
          - {who: 1 per 5, swap: Arc carbine, for: {Great oil thrower: 5, Strobe cannon: 20}}
          - {who: any, swap: Bright sabre, for: {Bell hammer: 5}}
          - {who: 1, add: {Company lantern: 10}}
    transports: [Tender]

  Snuffers:
    slot: Elites
    about: Wreckers show false lights to lure ships in. Snuffers put them out.
    rules: [Infiltration, Move Through Cover, Night Vision (2)]
    gear: [Long glass, Service pistol]
    models:
      Chief Snuffer: {points: 19, stats: 3 5 3 3 1 4 2 9 5+}
      Snuffer: {count: 4-7, points: 14, stats: 3 4 3 3 1 4 1 8 5+}
    options:
      - {who: all, add: {Blackout cloaks: 2}}

  Glazier:
    slot: Elites
    about: Can mend anything, and will tell you at length who broke it. Up to three fill one slot.
    fills: 1/3
    points: 35
    stats: 3 4 3 3 2 3 1 8 3+
    gear: [Service pistol, Bell hammer]
    rules: [Independent Character, Repair]
    options:
      - {swap: Service pistol, for: {Cutting torch: 10}}
      - add: {Guide lamp: 10}

  Stiltjack:
    slot: Elites
    about: Built to clean the outside of the lamp room, half a mile up.
    type: Walker
    points: 100
    stats: 4 4 5 12 11 10 3 2   # WS BS S Front Side Rear I A
    gear: [Derrick claw, Twin shutter gun, Oil thrower]
    rules: [Multi-targeting (2)]
    options:
      - {swap: Twin shutter gun, for: {Strobe cannon: 5, Twin burning lens: 25}}
      - {swap: Oil thrower, for: {Cutting torch: 10}}
      - add: Vehicle fittings

  Moth Riggers:
    slot: Fast Attack
    about: Drawn to the brightest part of any battle, with the usual results.
    type: Jump Infantry
    gear: [Service pistol, Boathook, Assault grenades]
    rules: [Hit & Run]
    models:
      Master Rigger:
        points: 24
        stats: 4 4 3 3 1 4 3 9 4+
        options:
          - {swap: Boathook, for: Officers' blades}
          - {swap: Service pistol, for: {Flare pistol: 10}}
      Rigger:
        count: 4-9
        points: 14
        stats: 4 4 3 3 1 4 2 8 4+
        options:
          - {who: 1 per 5, swap: Service pistol, for: {Oil thrower: 5, Cutting torch: 10}}
    options:
      - {who: all, add: {Breaching charges: 1}}

  Causeway Couriers:
    slot: Fast Attack
    about: When the lamp cannot pass a message on, they do.
    type: Bikes
    gear: [Arc carbine, Boathook]
    rules: [Scouts]
    models:
      Postmaster:
        points: 28
        stats: 4 4 3 3 1 3 2 9 3+
        options:
          - add: {Thermal charges: 5, Guide lamp: 10}
      Courier:
        count: 2-7
        points: 20
        stats: 3 4 3 3 1 3 1 8 3+
        options:
          - {who: 2, swap: Arc carbine, for: Special weapons}
    options:
      - {who: all, swap: Boathook, for: {Spark lance: 4}}

  Pilot Skiff:
    slot: Fast Attack
    about: Meets incoming ships, and meets unwelcome ones sooner.
    type: Fast Skimmer
    models:
      Skiff:
        count: 1-3
        points: 55
        stats: 4 10 10 10   # BS Front Side Rear
        gear: [Twin shutter gun]
        options:
          - {who: any, swap: Twin shutter gun, for: {Signal rocket: 5, Burning lens: 15}}

  Lens Battery:
    slot: Heavy Support
    about: Signallers who have learned that any message is final at sufficient brightness.
    rules: [Night Vision]
    models:
      Battery Sergeant: {points: 20, stats: 3 4 3 3 1 3 2 9 4+, gear: [Arc rifle]}
      Loader: {count: 2-5, points: 10, stats: 3 4 3 3 1 3 1 8 4+, gear: [Arc rifle]}
      Gunner:
        count: 2-4
        points: 22
        stats: 3 4 3 3 1 3 1 8 4+
        gear: [Shutter gun]
        options:
          - {who: any, swap: Shutter gun, for: Heavy weapons}
    transports: [Tender]

  Ember Ox:
    slot: Heavy Support
    about: Bred to haul fuel up the beacon stair. It has been eating the cargo for generations.
    type: Monstrous Creature
    points: 135
    stats: 3 3 7 6 4 2 3 8 3+
    gear: [Horns and hooves, Great oil thrower]
    rules: [Furious Charge, Stubborn]
    options:
      - {name: Howdah gun, one_of: {Twin shutter gun: 20, Strobe cannon: 20}}

  Breakwater Tank:
    slot: Heavy Support
    about: Things break on it.
    type: Ground Vehicle, Tank
    points: 140
    stats: 4 13 12 10
    gear: [Harbour gun, Shutter gun]
    rules: [Tank, Multi-targeting (2)]
    options:
      - {swap: Harbour gun, for: {Twin burning lens: -20, Starshell mortar: -25}}
      - {swap: Shutter gun, for: {Great oil thrower: free, Burning lens: 15}}
      - add: Vehicle fittings

  Pharos Land Lighthouse:
    slot: Heavy Support
    about: If the ships will not come to the beacon, the beacon goes to them. It fills two slots.
    type: Ground Vehicle, Tank
    fills: 2
    army_limit: 1
    points: 255
    stats: 4 14 14 12
    gear: [First Order lens, 2x Twin shutter gun, Guide lamp]
    rules: [Tank, Behemoth, Night Vision (3)]
    options:
      - {name: Sponsons, swap: 2x Twin shutter gun, for: {2x Twin burning lens: 40}}
      - add: Vehicle fittings

  Tender:
    slot: Dedicated Transport
    about: Brings the oil, the post and the relief watch, in that order of priority.
    type: Ground Vehicle, Tank
    points: 50
    stats: 4 | 11 | 11 | 10 | 12 | 2 | Rear and both sides   # then capacity, fire and access points
    gear: [Shutter gun]
    rules: [Tank]
    options:
      - {swap: Shutter gun, for: {Great oil thrower: free, Strobe cannon: 10}}
      - add: Vehicle fittings
