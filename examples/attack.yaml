# rollcall odds examples/attack.yaml
ruleset: playtest6
attackers:
  - name: Riflemen
    count: 9
    BS: 4
    weapon: {name: Rifle, range: 24, type: Rapid Fire, S: 4, AP: 5}
  - name: Gunner
    BS: 4
    weapon: {name: Cannon, range: 36, type: Heavy 3, S: 5, AP: 4}
target:
  - {name: Raiders, count: 10, T: 3, W: 1, Sv: 4+, Ld: 7}
situation: {distance: 18, cover: 5+}
