codex: Orchard Wardens
format: 1
ruleset: eleventh
about: >
  The last orchard is the size of a moon, and something is always trying to eat it. Its wardens
  regard war as pruning: best done early, with sharp tools, and well below the diseased wood.

rules:
  Steady Hands: >
    While this model is leading a unit, each time a model in that unit makes an attack, re-roll a
    hit roll of 1.
  Grafting Wax: While this model is leading a unit, models in that unit have Feel No Pain 5+.
  Cut to the Bud: >
    While this model is leading a unit, melee weapons equipped by models in that unit have the
    Lethal Hits ability.
  Windfall: Each time a model in this unit makes a melee attack, re-roll a wound roll of 1.
  "Damaged: 1-4 wounds remaining": >
    While this model has 1-4 wounds remaining, each time it makes an attack, subtract 1 from the
    hit roll.

weapons:
  Pip pistol: 12" 1 3+ 4 0 1 Close-Quarters
  Stone carbine: 24" 2 3+ 4 0 1 Assault
  Thorn rifle: 24" 1 3+ 4 -1 1 Rapid Fire 1
  Blight sprayer: 12" D6 N/A 4 0 1 Torrent, Ignores Cover
  Sap borer: 12" 1 3+ 9 -4 D6 Melta 2
  Cider gun:
    modes:
      Still: 24" 1 3+ 7 -2 1 Rapid Fire 1
      Sparkling: 24" 1 3+ 8 -3 2 Rapid Fire 1, Hazardous
  Scaring piece: 36" 1 3+ 5 -2 2 Heavy, Precision
  Long scaring piece: 36" 2 2+ 6 -2 3 Heavy, Precision
  Swarm call: 18" D6 3+ 5 -1 1 Psychic, Sustained Hits 1, Anti-Infantry 4+
  Twin thorn gun: 24" 3 3+ 5 -1 1 Rapid Fire 2, Twin-linked
  Conker mortar: 48" D6 4+ 6 -1 1 Blast, Heavy, Indirect Fire
  Stake driver: 48" 2 3+ 12 -3 D6+1 Heavy
  Press cannon: 48" D6+2 3+ 9 -2 3 Blast
  Rook rocket: 48" 1 2+ 13 -3 D6 One Shot
  Pruning knife: Melee 2 3+ 4 0 1
  Billhook: Melee 3 3+ 5 -1 1
  Great shears: Melee 3 3+ 8 -2 2
  Hedging scythe: Melee 3 3+ 5 -2 2 Cleave 1
  Reeve's saw: Melee 6 2+ 6 -2 2 Devastating Wounds
  Budding blade: Melee 4 2+ 5 -2 1 Precision
  Picking pole: Melee 3 3+ 5 -2 2 Lance
  Tusks: Melee 2 4+ 5 0 1 Extra Attacks
  Boughs:
    modes:
      Fell: Melee 4 3+ 12 -3 3
      Thrash: Melee 10 3+ 6 -1 1
  Iron wheels: Melee 3 4+ 6 0 1

wargear:
  Bark shield: The bearer has a 4+ invulnerable save.

units:
  Orchard Reeve:
    slot: Character
    type: Infantry
    about: Knows every tree by name, and every enemy by the damage.
    points: 85
    stats: 6" 4 3+ 5 6+ 1 4+
    gear: [Pip pistol, Reeve's saw]
    keywords: [Grenades]
    rules: [Steady Hands]
    profiles:
      Leader:
        profile: Abilities
        stats: {Description: "This model can lead the following units: Pickers, Hedgers."}
    options:
      - {swap: Pip pistol, for: {Cider gun: 5, Sap borer: 10}}

  Master Grafter:
    slot: Character
    type: Infantry
    about: Can make anything take on anything. The patients leaf a little in spring.
    points: 60
    stats: 6" 4 3+ 4 6+ 1
    gear: [Pip pistol, Budding blade]
    rules: [Grafting Wax]
    profiles:
      Leader:
        profile: Abilities
        stats: {Description: "This model can lead the following units: Pickers, Hedgers."}

  Hive Mother:
    slot: Character
    type: Infantry
    about: She tells the bees everything, and they take it personally.
    points: 70
    stats: 6" 4 4+ 4 6+ 1 5+
    gear: [Swarm call, Billhook]
    keywords: [Psyker]
    rules: [Cut to the Bud]
    profiles:
      Leader:
        profile: Abilities
        stats: {Description: "This model can lead the following units: Pickers, Hedgers."}

  The Scarecrow:
    slot: Epic Hero
    type: Infantry
    about: Nobody remembers putting it up. It is never in the same field twice.
    points: 80
    unique: yes
    stats: 7" 4 4+ 4 6+ 1 5+
    gear: [Long scaring piece, Billhook]
    keywords: [Character]
    rules: [Lone Operative, Stealth, Infiltrators]

  Pickers:
    slot: Battleline
    type: Infantry
    about: Seasonal workers. The season has lasted four hundred years.
    stats: 6" 4 4+ 1 7+ 2
    keywords: [Grenades]
    models:
      Ganger:
        points: 10
        gear: [Thorn rifle, Billhook]
        options:
          - {swap: Billhook, for: {Great shears: 5}}
      Picker:
        count: 4-9
        points: 10
        gear: [Thorn rifle, Pruning knife]
        options:
          - {who: 1 per 5, swap: Thorn rifle, for: {Blight sprayer: 5, Cider gun: 5, Sap borer: 10}}

  Hedgers:
    slot: Infantry
    type: Infantry
    about: They lay a battle line as they lay a hedge, by cutting it most of the way through.
    stats: 5" 5 3+ 2 6+ 1
    rules: [Windfall]
    models:
      Hedger:
        count: 5-10
        points: 24
        gear: [Pip pistol, Hedging scythe]
        options:
          - {who: 2, swap: Hedging scythe, for: {Great shears: 0}}
    options:
      - {who: all, add: {Bark shield: 4}}

  Bird Scarers:
    slot: Infantry
    type: Infantry
    about: The birds are the size of gliders.
    stats: 7" 4 5+ 1 7+ 1
    rules: [Stealth, Scouts 6"]
    models:
      Scarer:
        count: 5-10
        points: 13
        gear: [Scaring piece, Pruning knife]

  Truffle Riders:
    slot: Mounted
    type: Mounted
    about: The boars find what is buried, and bury what they find.
    stats: 10" 5 4+ 3 7+ 2
    models:
      Rider:
        count: 3-6
        points: 30
        gear: [Stone carbine, Picking pole, Tusks]

  Old Pollard:
    slot: Monster
    type: Monster
    about: Cut back every winter for nine centuries, and keeping count.
    points: 175
    stats: 7" 10 3+ 12 6+ 4
    gear: [Boughs]
    rules: [Feel No Pain 6+, -1 Damage, "Damaged: 1-4 wounds remaining"]
    options:
      - add: {Conker mortar: 15}

  Harvest Wain:
    slot: Dedicated Transport
    type: Vehicle
    about: Goes out full of pickers, and comes home full of whatever there was.
    points: 75
    stats: 12" 9 3+ 10 7+ 2
    gear: [Twin thorn gun, Iron wheels]
    keywords: [Transport, Smoke]
    rules: [Deadly Demise D3]
    profiles:
      Wagon bed: {profile: Transport, stats: 12 Infantry models}
    options:
      - add: {Rook rocket: 5}

  Cider Press:
    slot: Vehicle
    type: Vehicle
    about: A tank, for eleven months of the year.
    points: 160
    stats: 10" 11 2+ 12 7+ 3
    gear: [Press cannon, 2x Blight sprayer, Iron wheels]
    keywords: [Tank, Smoke]
    rules: [Deadly Demise D3, "Damaged: 1-4 wounds remaining"]
    options:
      - {swap: Press cannon, for: {Stake driver: 0}}
      - add: {Sap borer: 10, Rook rocket: 5}
