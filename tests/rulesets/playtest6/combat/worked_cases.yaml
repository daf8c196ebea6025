# The worked cases of the rulings. `by` and `at` are arguments of making.models; `per` names a step
# whose passes the answer is divided by, for cases that start from a hit.
- {id: W1, by: [10, 24 4 5 Rapid Fire 1], at: {Sv: 3+}, with: {distance: 18}, lost: 10/9, none: 1073741824/3486784401}
- {id: W2, by: [10, 24 4 5 Rapid Fire 1], at: {T: 3, Sv: 5+}, with: {distance: 12, target_moved: false}, lost: 100/9, shots: 20}
- {id: W3, by: [1, 24 4 5 Assault 1], BS: 3, at: {type: Bikes, Sv: 3+}, with: {distance: 18}, lost: 1/27}
- {id: W3, by: [1, 24 4 5 Assault 1], BS: 3, at: {type: Bikes, Sv: 3+}, with: {distance: 12}, lost: 1/18}
- {id: W4, by: [1, 24 4 5 Assault 1], BS: 3, at: {AV: 12, type: Tank}, with: {distance: 24, target_moved: false}, hits: 5/6}
- {id: W4, by: [1, 24 4 5 Assault 1], BS: 3, at: {AV: 12, type: Tank, rules: Jink}, with: {distance: 24}, hits: 1/2}
- {id: W4, by: [1, 24 4 5 Assault 1], BS: 3, at: {rules: Swarm}, with: {distance: 24}, hits: 1/3}
- {id: W4, by: [1, 24 4 5 Assault 1], BS: 3, at: {AV: 10, type: Flyer}, with: {distance: 24}, hits: 1/6}
- {id: W4, by: [1, "24 4 5 Assault 1, Anti-Aircraft"], BS: 3, at: {AV: 10, type: Flyer}, with: {distance: 24}, hits: 1/2}
- {id: W5, by: [1, 36 5 4 Heavy 3], at: {T: 3, Sv: 4+}, with: {distance: 24}, lost: 5/3}
- {id: W5, by: [1, 36 5 4 Heavy 3], at: {T: 3, Sv: 4+}, with: {distance: 24, cover: 5}, lost: 10/9}
- {id: W5, by: [1, 36 5 4 Heavy 3], at: {T: 3, Sv: 4+, rules: Stealth}, with: {distance: 24, cover: 5}, lost: 5/6}
- {id: W6, by: [1, 24 7 2 Assault 1], at: {Sv: 2+, Inv: 5+}, with: {distance: 18}, lost: 10/27}
- {id: W6, by: [1, 24 7 2 Assault 1], at: {Sv: 2+, Inv: 5+}, with: {distance: 18, cover: 4}, lost: 5/18}
- {id: W7, by: [1, 24 4 5 Assault 1], at: {Sv: 3+, rules: Feel No Pain (4+)}, per: Hit, lost: 1/12}
- {id: W7, by: [1, 24 5 3 Assault 1], at: {Sv: 3+, rules: Feel No Pain (4+)}, per: Hit, lost: 2/3}
- {id: W7, by: [1, 24 8 4 Assault 1], at: {Sv: 3+, rules: Feel No Pain (4+)}, per: Hit, lost: 5/18}
- {id: W8, by: [1, 24 7 2 Assault 1], at: {W: 4, Sv: 3+, Inv: 4+}, per: Hit, lost: 5/12}
- {id: W8, by: [1, 24 8 2 Assault 1], at: {W: 4, Sv: 3+, Inv: 4+}, per: Hit, lost: 5/6}
- {id: W8, by: [1, 24 9 2 Assault 1], at: {W: 4, Sv: 3+, Inv: 4+}, per: Hit, lost: 5/4}
- {id: W8, by: [1, 24 10 2 Assault 1], at: {W: 4, Sv: 3+, Inv: 4+}, per: Hit, lost: 5/3}
- {id: W9, by: [1, 24 10 2 Assault 1], at: {W: 4, Sv: 3+, Inv: 4+, rules: Eternal Warrior (1)}, per: Hit, lost: 5/12}
- {id: W9, by: [1, "24 10 2 Assault 1, Instant Death (2)"], at: {W: 4, Sv: 3+, Inv: 4+, rules: Eternal Warrior (1)}, per: Hit, lost: 5/6}
- {id: W10, by: [1, "48 7 4 Heavy 2, Twin-linked"], BS: 3, at: {Sv: 3+}, with: {distance: 30}, hits: 3/2, lost: 5/12}
- {id: W11, by: [1, "24 X 5 Assault 6, Poison (4+)"], at: {T: 6, Sv: 3+, rules: Massive}, with: {distance: 18}, lost: 5/6}
- {id: W12, by: [1, "24 6 4 Assault 1, Rending"], at: {Sv: 2+}, per: Hit, lost: 5/18}
- {id: W12, by: [1, "24 3 4 Assault 1, Rending"], at: {T: 8, Sv: 3+}, per: Hit, lost: 1/6}
- {id: W13, by: [1, "24 6 4 Assault 1, Rending"], at: {AV: 13, type: Tank}, per: Hit, lost: 1/54, notes: {Rending: {glancing: 1/18, penetrating: 1/9}}}
- {id: W14, by: [1, "12 8 1 Assault 1, Melta"], at: {AV: 12, type: Tank}, with: {distance: 6}, lost: 235/1296}
- {id: W14, by: [1, "12 8 1 Assault 1, Melta"], at: {AV: 12, type: Tank}, with: {distance: 9}, lost: 25/216}
- {id: W14, by: [1, "12 8 1 Assault 1, Melta"], at: {AV: 12, type: Tank}, with: {distance: 6, melta_adds: true}, lost: 35/144}
- {id: W15, by: [1, "36 8 2 Heavy 1, Lance"], at: {AV: 14, type: Tank}, with: {distance: 30, target_moved: false}, lost: 5/108}
- {id: W15, by: [1, 36 8 2 Heavy 1], at: {AV: 14, type: Tank}, with: {distance: 30, target_moved: false}, lost: 0}
- id: W16
  by: [1, 48 9 2 Heavy 1]
  at: {AV: 11, type: Tank}
  per: Hit
  marks: {Shaken: 11/36, Stunned: 5/36, Weapons damaged: 5/36, Immobilised: 5/36, Wrecked: 1/9, Explodes: 0}
- {id: W17, by: [1, 24 6 4 Assault 1], at: {AV: 12, type: Vehicle}, per: Penetrate, lost: 1/6}
- {id: W17, by: [1, 24 6 4 Assault 1], at: {AV: 12, type: Vehicle}, with: {immobilised: true}, per: Penetrate, lost: 1/3}
- {id: W17, by: [1, 24 6 4 Assault 1], at: {AV: 12, type: Vehicle}, with: {immobilised: true, cannot_shoot: true}, per: Penetrate, lost: 2/3}
- id: W18
  by: [5, 24 4 5 Assault 1]
  at: {count: 10, T: 3, Sv: 5+, Ld: 7}
  with: {distance: 18, morale: true}
  marks: {Tests for casualties: 7808/19683, Broken: 9760/59049}
