# Each gives the mean wounds lost, the mean models slain and the chance of at least one slain.
eleventh:
  - attackers: [{count: 20, BS: 3+, weapon: {A: 1, S: 4, AP: -1, rules: [-1 to hit, -1 to hit]}}]
    target: [{count: 10, T: 4, Sv: 3+, W: 2}]
    situation: {cover: true}
    expect: [1.666667, 0.589854, 0.505464]
  - attackers: [{BS: 6+, weapon: {A: 6, S: 8, AP: -2, D: 2, rules: [HEAVY]}}]
    target: [{count: 3, T: 4, Sv: 3+, W: 3}]
    situation: {cover: true, attacker_moved: false}
    expect: [1.901091, 0.321131, 0.308274]
  - phase: melee
    attackers: [{WS: 3+, weapon: {A: 10, S: 4, AP: -1, rules: [Sustained Hits 1, Lethal Hits]}}]
    target: [{T: 6, Sv: 3+, W: 6}]
    expect: [1.941102, 0.011862, 0.011862]
  - attackers:
      - BS: 3+
        weapon: {A: 6, S: 5, AP: -1, D: 2, rules: [Anti-Infantry 5+, Devastating Wounds, Twin-linked]}
    target: [{count: 3, T: 5, Sv: 2+, Inv: 4+, W: 3, keywords: [Infantry]}]
    expect: [3.749970, 0.916697, 0.749040]
  - attackers: [{BS: 3+, weapon: {range: 12, A: 2, S: 9, AP: -4, D: D6, rules: [Melta 2]}}]
    target: [{T: 10, Sv: 3+, Inv: 4+, W: 6, rules: [Halve damage, Feel No Pain 6+]}]
    situation: {distance: 6}
    expect: [0.553641, 0.004403, 0.004403]
  - attackers: [{weapon: {A: D6, S: 5, AP: -1, rules: [Torrent, Blast 2]}}]
    target: [{count: 12, T: 3, Sv: 5+}]
    expect: [4.166667, 4.166667, 0.994838]
  - attackers: [{BS: 3+, weapon: {A: 8, S: 5, AP: -1, D: 2}}]
    target: [{count: 2, T: 3, Sv: 5+}, {T: 4, Sv: 2+, Inv: 4+, W: 4, keywords: [Character]}]
    expect: [2.079531, 1.854823, 0.975301]
    marks: {A character is slain: 0.020452}
  - attackers: [{BS: 2+, weapon: {A: 8, S: 6, AP: -2, D: 2, rules: [Indirect Fire]}}]
    target: [{count: 5, T: 4, Sv: 3+, W: 2, rules: [Feel No Pain 5+]}]
    situation: {attacker_moved: false}
    options: {sight: spotted}
    expect: [2.211349, 0.949042, 0.658726]
ninth:
  - attackers: [{count: 10, BS: 3+, weapon: {range: 24, type: Rapid Fire 1, S: 4, AP: 0}}]
    target: [{count: 10, T: 4, Sv: 3+, W: 2}]
    situation: {distance: 12}
    expect: [2.222222, 0.862752, 0.668092]
  - attackers:
      - BS: 3+
        weapon: {A: 9, S: 5, AP: -1, D: 2, rules: [-1 to hit, -1 to hit, Re-roll hit rolls of 1]}
    target: [{count: 5, T: 4, Sv: 3+, W: 3}]
    situation: {cover: true}
    expect: [1.983214, 0.350119, 0.329140]
  - attackers: [{BS: 3+, weapon: {A: 4, S: 9, AP: -3, D: D6}}]
    target: [{T: 8, Sv: 3+, Inv: 5+, W: 12}]
    expect: [4.085455, 0.040567, 0.040567]
  - attackers: [{BS: 4+, weapon: {type: Heavy 2D3, S: 6, AP: -1, rules: [Blast]}}]
    target: [{count: 10, T: 3, Sv: 5+}]
    expect: [1.427469, 1.427469, 0.811817]
  - phase: melee
    attackers: [{WS: 3+, S: 4, weapon: {A: 9, S: x2, AP: -3, D: 2, rules: [-1 to hit]}}]
    target: [{count: 5, T: 5, Sv: 2+, W: 2, rules: [Feel No Pain 5+]}]
    expect: [2.476553, 1.078696, 0.709155]
  - attackers: [{BS: 3+, weapon: {A: 6, S: 4, AP: -1, D: 2, rules: [Mortal wounds on 6s]}}]
    target: [{count: 3, T: 4, Sv: 3+, W: 3}]
    expect: [2.393867, 0.536803, 0.477052]
  - attackers: [{BS: 3+, weapon: {A: 12, S: 5, AP: -2, D: D3, rules: [Overwatch, Re-roll failed wounds]}}]
    target: [{count: 5, T: 5, Sv: 3+, W: 2, rules: [-1 damage]}]
    expect: [1.266699, 0.466596, 0.392008]
  - phase: psychic
    attackers: [{keywords: [Psyker]}]
    target: [{count: 5, W: 2, keywords: [Psyker]}]
    expect: [1.196759, 0.426183, 0.371656]
