# rollcall odds examples/attack-melee.yaml
ruleset: eleventh
phase: melee
attackers:
  - name: Duellists
    count: 5
    WS: 3+
    weapon: {name: Sabre, A: 4, S: 5, AP: -2, D: 2, rules: [Lethal Hits]}
target:
  - {name: Walker, T: 9, W: 12, Sv: 3+, Inv: 5+, keywords: [Vehicle]}
situation: {charged: true}
