codex: Carillon Host
format: 1
ruleset: ninth
about: >
  A cathedral that outlived its city and took to the road. Its ringers hold that the world is a
  bell, slightly cracked, and that the crack can be found by striking everything once.

rules:
  Perfect Time: Each time this model makes an attack, re-roll a hit roll of 1.
  Full Peal: Each time a model in this unit makes a melee attack, re-roll a wound roll of 1.
  Muffled: Each time a ranged attack targets this unit, subtract 1 from the hit roll.

weapons:
  Hand chime: 12" | Pistol 1 | 4 | 0 | 1
  Tine rifle: 24" | Rapid Fire 1 | 4 | -1 | 1
  Tine carbine: 18" | Assault 2 | 4 | 0 | 1
  Tuning fork: 36" | Heavy 1 | 5 | -1 | 2 | Ignores Look Out Sir. Mortal wounds on 6s.
  Censer: 12" | Assault D6 | 4 | 0 | 1 | Automatic hits.
  Founder's ladle: 12" | Assault 1 | 8 | -4 | D6 | Damage D6+2 at half range.
  Overtone gun:
    modes:
      Tempered: 24" | Rapid Fire 1 | 7 | -3 | 1
      Untempered: 24" | Rapid Fire 1 | 8 | -3 | 2 | Overheats.
  Change ringer: 36" | Heavy 4 | 5 | -1 | 1 | 1 extra hit on 6s.
  Bourdon pipe: 48" | Heavy 2 | 9 | -3 | D3+3
  Knell mortar: 48" | Heavy D6 | 5 | -1 | 1 | Blast. Indirect fire.
  Great bell: 60" | Heavy 2D6 | 8 | -2 | 2 | Blast.
  Crotal bombs: 6" | Grenade D6 | 3 | 0 | 1 | Blast.
  Sally rope: Melee | Melee | User | -1 | 1 | 1 additional attack.
  Baton: Melee | Melee | +1 | -3 | 2
  Clapper maul: Melee | Melee | x2 | -3 | 2 | -1 to hit.
  Humming staff: Melee | Melee | +2 | -1 | D3
  Striking hammer: Melee | Melee | x2 | -3 | 3
  Stone claws: Melee | Melee | User | -2 | 1

wargear:
  Standing wave: The bearer has a 4+ invulnerable save.
  Bell-metal plate: Add 1 to armour saving throws made for the bearer.

units:
  Tower Captain:
    slot: HQ
    about: Calls the changes, and has never been heard to repeat one.
    points: 85
    stats: 6" 2+ 2+ 4 4 5 4 9 3+
    gear: [Hand chime, Baton, Crotal bombs, Standing wave]
    keywords: [Character]
    rules: [Perfect Time]
    options:
      - {swap: Baton, for: {Clapper maul: 5}}
      - add: {Bell-metal plate: 10}

  Resonant:
    slot: HQ
    about: Was inside the great bell when it rang, and has not yet stopped.
    points: 80
    stats: 6" 3+ 3+ 4 4 4 3 8 4+
    gear: [Hand chime, Humming staff]
    keywords: [Character, Psyker]
    rules: [5+ invulnerable save]
    profiles:
      Psyker: {profile: Psyker, stats: 1 | 1 | Smite}

  Ringers:
    slot: Troops
    about: Deaf, punctual and very strong in the arms.
    rules: [Objective Secured]
    gear: [Crotal bombs]
    models:
      Conductor:
        points: 11
        stats: 6" 3+ 3+ 4 4 1 2 8 4+
        gear: [Tine rifle, Sally rope]
        options:
          - {swap: Sally rope, for: {Baton: 5, Clapper maul: 10}}
      Ringer:
        count: 4-9
        points: 11
        stats: 6" 3+ 3+ 4 4 1 1 7 4+
        gear: [Tine rifle]
        options:
          - {who: 1 per 5, swap: Tine rifle, for: {Censer: 5, Overtone gun: 10, Founder's ladle: 10}}

  Tenor Guard:
    slot: Elites
    about: Each wears a bell that would not ring true, and is making it up to the tower.
    stats: 5" 3+ 3+ 4 5 3 3 8 2+
    rules: [Full Peal, 5+ invulnerable save]
    models:
      Tenor:
        count: 3-6
        points: 38
        gear: [Tine carbine, Clapper maul]

  Mufflers:
    slot: Elites
    about: They ring for funerals, a little in advance.
    stats: 7" 3+ 3+ 3 4 1 1 7 5+
    rules: [Muffled]
    models:
      Muffler:
        count: 5-10
        points: 14
        gear: [Tuning fork, Hand chime]

  Jack o' the Clock:
    slot: Elites
    type: Vehicle
    about: Built to strike the hours. It now strikes whatever is there at the time.
    points: 130
    stats: 6" 3+ 3+ 6 7 8 4 8 3+
    gear: [Change ringer, Striking hammer]
    keywords: [Walker]
    rules: [-1 Damage]
    options:
      - {swap: Change ringer, for: {Bourdon pipe: 15}}
      - add: {Censer: 5}

  Gutter Choir:
    slot: Fast Attack
    type: Beast
    about: They came with the building.
    stats: 12" 3+ 4+ 5 5 2 3 6 4+
    keywords: [Fly]
    rules: [Feel No Pain 6+, Passes Morale tests]
    models:
      Grotesque:
        count: 3-9
        points: 22
        gear: [Stone claws]

  Knell Party:
    slot: Heavy Support
    about: There is no need to ask for whom.
    stats: 5" 4+ 3+ 4 4 2 2 7 4+
    models:
      Knell Team:
        count: 2-4
        points: 25
        gear: [Knell mortar]
        options:
          - {who: any, swap: Knell mortar, for: {Change ringer: 0, Bourdon pipe: 20}}

  Rolling Belfry:
    slot: Heavy Support
    type: Vehicle
    about: Ninety tons of masonry on tracks, audible in three counties.
    points: 170
    stats: "* 6+ * 7 8 12 * 8 3+"
    gear: [Great bell, Change ringer]
    keywords: [Tank]
    profiles:
      Sound: {profile: Stat Damage - M/BS/A, stats: 7-12 10" 3+ 3}
      Cracked: {profile: Stat Damage - M/BS/A, stats: 4-6 7" 4+ D3}
      Broken: {profile: Stat Damage - M/BS/A, stats: 1-3 4" 5+ 1}
    options:
      - {swap: Change ringer, for: {Bourdon pipe: 15}}
      - add: {Censer: {points: 5, max: 2}}

  Bell Cart:
    slot: Dedicated Transport
    type: Vehicle
    about: Made to carry one bell with great care, or ten ringers with none.
    points: 80
    stats: "* 6+ * 6 7 10 * 8 3+"
    gear: [Change ringer]
    keywords: [Transport]
    profiles:
      Cart bed: {profile: Transport, stats: 10 Infantry models}
      Sound: {profile: Stat Damage - M/BS/A, stats: 6-10 12" 3+ 3}
      Cracked: {profile: Stat Damage - M/BS/A, stats: 3-5 6" 4+ D3}
      Broken: {profile: Stat Damage - M/BS/A, stats: 1-2 3" 5+ 1}
