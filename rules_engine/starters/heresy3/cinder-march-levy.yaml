codex: Cinder March Levy
format: 1
ruleset: heresy3
about: >
  The foundry towns of the Cinder March owe their margrave one worker in ten. They come with the
  tools of their trade, and their officers settle questions of precedence with the sabre.

weapons:
  Rivet rifle: 24 | 2 | 4 | 5 | 1 | - | -
  Rivet pistol: 12 | 1 | 4 | 5 | 1 | Pistol | Assault
  Spark pistol: 10 | 2 | 5 | 5 | 1 | Pistol, Deflagrate (5) | Assault
  Spark carbine: 15 | 2 | 5 | 5 | 1 | Deflagrate (5) | Assault
  Slag thrower: Template | 1 | 5 | 4 | 1 | Template, Panic (1) | Assault
  Tapping lance: 12 | 1 | 8 | 2 | 3 | Melta (6) | -
  Surveyor's rifle: 48 | 1 | 5 | 4 | 1 | Heavy (RS), Precision (5+), Rending (6+), Pinning (1) | -
  Chain riveter: 36 | 3 | 5 | 4 | 1 | Heavy (FP), Suppressive (1) | -
  Boring beam: 48 | 1 | 9 | 2 | 2 | Heavy (D), Armourbane | -
  Crucible gun:
    modes:
      Banked: 24 | 2 | 6 | 4 | 1 | Breaching (6+) | -
      Stoked: 24 | 2 | 7 | 4 | 1 | Breaching (5+), Overload (1) | -
  Clinker mortar: 48 | 1 | 5 | 5 | 1 | Blast (5"), Barrage (2), Stun (1) | -
  Ingot cannon:
    modes:
      Solid: 60 | 2 | 9 | 2 | 2 | Heavy (D), Armour-breaker (5+) | -
      Molten: 36 | 1 | 7 | 4 | 1 | Ordnance (D), Blast (5"), Breaching (5+), Pinning (1) | -
  Pry bar: Melee | I | A | S | 5 | 1 | - | -
  Precedence sabre: Melee | +1 | A | S | 3 | 1 | Breaching (6+), Duellist's Edge (1) | -
  Masterpiece blade: Melee | I | A | +1 | 2 | 1 | Critical Hit (6+) | -
  Drop hammer: Melee | -2 | A | x2 | 2 | 2 | - | -
  Hot saw: Melee | I | A | +1 | 3 | 1 | Shred (5+), Aflame (1) | -
  Puddling pike: Melee | +1 | A | +1 | 3 | 1 | Impact (D) | -
  Ladle fist: Melee | I | A | +2 | 2 | 2 | Reaping Blow (1) | -
  Quarry charges: Melee | -3 | 1 | 8 | 3 | 2 | Detonation | -

wargear:
  Furnace mantle: {text: Its invulnerable save becomes 4+., change: {INV: 4+}}

armouries:
  Officer's arms: {Masterpiece blade: 10, Drop hammer: 15, Hot saw: 0}
  Shop tools: {Slag thrower: 5, Crucible gun: 10, Tapping lance: 15}

units:
  Margrave:
    slot: High Command
    type: Infantry, Command
    points: 120
    stats: 7 6 5 4 4 4 5 5 10 9 8 8 2+ 4+
    gear: [Masterpiece blade, Spark pistol]
    rules: [Eternal Warrior (1)]
    options:
      - {swap: Masterpiece blade, for: {Drop hammer: 5, Precedence sabre: 0}}
  Shift Captain:
    slot: Command
    type: Infantry, Command
    points: 70
    stats: 7 5 5 4 4 3 5 4 9 8 7 8 2+ 5+
    gear: [Precedence sabre, Rivet pistol]
    rules: [Officer of the Line (2)]
    options:
      - {swap: Precedence sabre, for: Officer's arms}
      - {swap: Rivet pistol, for: {Spark pistol: 5}}
      - {add: {Furnace mantle: 15}}
  Guild Duellist:
    slot: Command
    type: Infantry, Command, Light
    points: 75
    stats: 8 6 4 4 4 3 5 4 8 9 7 7 3+ 5+
    gear: [Precedence sabre, 2x Rivet pistol]
    rules: [Precision (6+), Hatred (Command)]
    options:
      - {swap: Precedence sabre, for: Officer's arms}
  Levy Shift:
    slot: Troops
    rules: [Line (2)]
    gear: [Quarry charges]
    models:
      Foreman:
        type: Infantry, Sergeant
        points: 15
        stats: 7 4 4 4 4 1 4 2 8 7 7 7 3+
        gear: [Rivet rifle, Pry bar]
        options:
          - {swap: Pry bar, for: {Hot saw: 10, Drop hammer: 15}}
      Hand:
        count: 9-19
        points: 10
        stats: 7 4 4 4 4 1 4 1 7 7 7 7 3+
        gear: [Rivet rifle]
        options:
          - {who: 1 per 5, swap: Rivet rifle, for: Shop tools}
  Breaker Gang:
    slot: Troops
    rules: [Vanguard (2)]
    gear: [Rivet pistol, Quarry charges]
    models:
      Ganger:
        type: Infantry, Sergeant, Champion
        points: 20
        stats: 7 4 4 4 4 2 4 3 8 8 7 7 3+
        gear: [Pry bar]
        options:
          - {swap: Pry bar, for: {Precedence sabre: 5, Hot saw: 10, Drop hammer: 15}}
      Breaker:
        count: 9-14
        points: 10
        stats: 7 4 4 4 4 1 4 2 7 7 7 7 3+
        gear: [Pry bar]
        options:
          - {who: 1 per 5, swap: Pry bar, for: {Hot saw: 5}}
  Gun Gang:
    slot: Support
    rules: [Support Unit (1)]
    models:
      Gunlayer:
        count: 3-6
        points: 20
        stats: 6 3 4 4 4 1 4 1 7 7 7 7 3+
        gear: [Chain riveter]
        options:
          - {who: any, swap: Chain riveter, for: {Clinker mortar: 5, Boring beam: 15}}
  Furnace Wardens:
    slot: Heavy Assault
    type: Infantry, Heavy
    rules: [Bulky (2), Implacable Advance, Vanguard (3)]
    gear: [Spark carbine]
    models:
      First Warden:
        type: Infantry, Heavy, Sergeant, Champion
        points: 45
        stats: 6 5 4 4 5 2 4 3 9 8 7 7 2+ 5+
        gear: [Drop hammer]
      Warden:
        count: 2-7
        points: 35
        stats: 6 4 4 4 5 2 4 2 8 8 7 7 2+ 5+
        gear: [Hot saw]
        options:
          - {who: any, swap: Hot saw, for: {Drop hammer: 10}}
  Ash Surveyors:
    slot: Recon
    type: Infantry, Light, Skirmish
    rules: [Infiltrate (9), Move Through Cover, Shrouded (5+), Support Unit (1)]
    models:
      Surveyor:
        count: 3-8
        points: 18
        stats: 7 3 4 3 4 1 4 1 7 8 7 8 4+
        gear: [Surveyor's rifle]
  Rail Lancers:
    slot: Fast Attack
    type: Cavalry
    rules: [Bulky (3), Firestorm, Outflank]
    models:
      Lancer:
        count: 3-6
        points: 30
        stats: 14 4 4 4 4 2 4 2 7 7 7 7 3+
        gear: [Spark carbine, Puddling pike]
  Ladle Strider:
    slot: War-engine
    type: Walker
    points: 150
    stats: 7 4 4 7 7 6 3 3 10 10 7 5 2+ 5+
    gear: [Ladle fist, Chain riveter, Slag thrower]
    rules: [Bulky (6), Explodes (5+), Fear (1)]
    options:
      - {swap: Chain riveter, for: {Boring beam: 15, Crucible gun: 5}}
  Ore Wagon:
    slot: Transport
    type: Vehicle, Transport
    points: 60
    stats: 12 | 4 | 12 | 11 | 10 | 5 | 12 | Each side and the rear
    gear: [Chain riveter]
    rules: [Auto-repair (4+), Light Transport]
    options:
      - {swap: Chain riveter, for: {Slag thrower: 0, Tapping lance: 10}}
  Bloomery Tank:
    slot: Armour
    type: Vehicle
    points: 150
    stats: 10 4 14 12 10 6
    gear: [Ingot cannon, 2x Chain riveter]
    rules: [Explodes (6+)]
    options:
      - {add: {Boring beam: 20}}
