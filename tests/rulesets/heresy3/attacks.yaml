# Attacks with known answers. `lost`, `slain` and `any` (the chance of a kill) are means; any other
# key under `gives` is a mark or a figure. An answer is a sum of products of fractions.

# The worked cases of the rules.
worked 1: {by: 20 BS=4, with: A=1 S=4 AP=5 D=1, at: 10 T=4 W=1 Sv=3+, gives: {lost: 2.222220, slain: 2.222220, any: 0.905169}}
worked 2: {by: 10 BS=4, with: A=1 S=6 AP=4 D=1; Breaching (6+), at: 10 T=4 W=1 Sv=3+, when: {cover: 5}, gives: {lost: 20/9, slain: 20/9, any: 0.918987}}
worked 3: {by: 10 BS=3, with: "A=1 S=4 AP=4 D=1; Rending (6+), Shred (6+)", at: 5 T=5 W=2 Sv=3+, gives: {lost: 1.587051, slain: 0.754714, any: 0.544300}}
worked 4: {by: 6 BS=7, with: A=1 S=5 AP=2 D=2, at: "1 T=6 W=4 Sv=2+ Inv=4+; Feel No Pain (5+), Eternal Warrior (1)", gives: {lost: 1.586750, slain: 0.149607, any: 0.149607}}
worked 5: {by: 10 BS=4, with: A=1 S=5 AP=5 D=1; Deflagrate (5), at: 20 T=3 W=1 Sv=4+, when: {snap: "on"}, gives: {lost: 425/216, slain: 425/216, any: 0.775823}}
worked 6: {by: 4 BS=4, with: A=1 S=9 AP=2 D=2; Armourbane, at: 1 AV=13 HP=5, when: {cover: 6}, gives: {lost: 2.142442, slain: 0.067873, any: 0.067873}}
worked 7: {by: 6 BS=4, with: A=1 S=7 AP=4 D=2, at: 1 AV=12 HP=4, gives: {lost: 1.341939, slain: 0.137624, any: 0.137624}}
worked 8: {by: 10 WS=4, with: A=1 S=8 AP=2 D=2, at: 3 WS=5 T=5 W=3 Sv=2+ Inv=4+, when: {phase: melee}, gives: {lost: 2.323513, slain: 0.454092, any: 0.414246}}

# One rule each, by hand. Without its rule the plain shot gives 2/3 * 1/2.
BS 10 is always critical: {by: 1 BS=10, with: A=1 S=1, at: 1 T=9 W=9, gives: {lost: 2}}
BS 1 cannot snap shoot: {by: 1 BS=1, with: A=1 S=4; Rending (6+), at: 1 T=4, when: {snap: "on"}, gives: {lost: 0}}
four less Strength cannot wound: {by: 1 BS=4, with: A=1 S=4, at: 1 T=8, gives: {lost: 0}}
Critical Hit: {by: 1 BS=4, with: A=1 S=4; Critical Hit (6+), at: 1 T=4 W=9, gives: {lost: 1/2 * 1/2 + 2/6}}
Critical Hit on a vehicle: {by: 1 BS=4, with: A=1 S=10; Critical Hit (6+), at: 1 AV=10 HP=9, gives: {lost: 1/2 + 2/6}}
Rending does nothing to a vehicle: {by: 1 BS=4, with: A=1 S=4; Rending (4+), at: 1 AV=14 HP=9, gives: {lost: 0}}
Poisoned: {by: 1 BS=4, with: A=1 S=1; Poisoned (3+), at: 1 T=8, gives: {lost: 2/3 * 2/3}}
Poisoned on a Walker: {by: 1 BS=4, with: A=1 S=1; Poisoned (3+), at: 1 T=8 type=Walker, gives: {lost: 2/3 * 1/6}}
Bypass: {by: 1 BS=4, with: A=1 S=4; Bypass (4+), at: 1 T=4 Sv=2+; Feel No Pain (2+), gives: {lost: 1/3}}
Heavy: {by: 1 BS=4, with: A=1 S=4; Heavy (FP), at: 9 T=4, when: {attacker_moved: false}, gives: {lost: 2/3}}
Heavy needs standing still: {by: 1 BS=4, with: A=1 S=4; Heavy (FP), at: 9 T=4, gives: {lost: 1/3}}
Heavy is lost with a status: {by: 1 BS=4, with: A=1 S=4; Heavy (FP), at: 9 T=4, when: {attacker_moved: false, status: Pinned}, gives: {lost: 1/3}}
Heavy improves AP: {by: 1 BS=4, with: A=1 S=4 AP=4; Heavy (AP), at: 9 T=4 Sv=3+, when: {attacker_moved: false}, gives: {lost: 1/3}}
Ordnance on a Stable vehicle: {by: 1 BS=4 AV=12 type=Stable, with: A=1 S=4 D=3; Ordnance (D), at: 1 T=4 W=9, when: {attacker_moved: true}, gives: {lost: 2}}
Ordnance doubles range: {by: 1 BS=4, with: range=12 A=1 S=4; Ordnance (R), at: 1 T=4, when: {attacker_moved: false, distance: 24}, gives: {lost: 1/3}}
out of range: {by: 1 BS=4, with: range=15-30 A=1 S=4, at: 1 T=4, when: {distance: 12}, gives: {lost: 0}}
Melta: {by: 1 BS=4, with: A=1 S=8 D=3; Melta (6), at: 1 AV=12 HP=9, when: {distance: 6}, gives: {lost: 2/3 * 1/2 * 6}}
Melta from further: {by: 1 BS=4, with: A=1 S=8 D=3; Melta (6), at: 1 AV=12 HP=9, when: {distance: 7}, gives: {lost: 2/3 * 1/3 * 3}}
Flare Shield: {by: 1 BS=4, with: A=1 S=8; Armourbane, at: 1 AV=12 HP=9; Flare shield, gives: {lost: 2/3 * 1/3, Pinned: 2/3 * 1/6 * 1/3}}
Armour-breaker: {by: 1 BS=4, with: A=1 S=10; Armour-breaker (5+), at: 1 AV=10 HP=9, gives: {lost: 2/3 * 4/3}}
a repeated status costs a Hull Point: {by: 1 BS=4, with: A=1 S=6, at: 1 AV=12 HP=9, when: {target_status: Pinned}, gives: {lost: 2/3 * 1/6 * 1/3}}
Super-heavy skips the table: {by: 1 BS=4, with: A=1 S=6, at: 1 AV=12 HP=9 type=Super-heavy, gives: {lost: 2/3 * 1/6}}
facing: {by: 1 BS=4, with: A=1 S=10, at: 1 Front=20 Side=20 Rear=10 HP=9, when: {facing: rear}, gives: {lost: 2/3}}
Void Shields: {by: 2 BS=4, with: A=1 S=10, at: 1 AV=10 HP=9; Void Shields (1), gives: {lost: 4/9}}
Shock: {by: 1 BS=4, with: A=1 S=1; Shock (Suppressed), at: 1 AV=14 HP=9, gives: {Suppressed: 1/3, lost: 0}}
Explodes: {by: 1 BS=4, with: A=1 S=10, at: 1 AV=10 HP=1; Explodes (5+), gives: {Explodes: 2/3 * 1/3, Wiped out: 2/3}}
Flyer: {by: 1 BS=4, with: A=1 S=10, at: 1 AV=10 HP=9 type=Flyer, gives: {lost: 1/3}}
Skyfire: {by: 1 BS=4, with: A=1 S=10; Skyfire, at: 1 AV=10 HP=9 type=Flyer, gives: {lost: 2/3}}
Macro-auspex: {by: 1 BS=4, with: A=1 S=4; Macro-Auspex, at: 1 T=4, gives: {lost: 1/6}}
Suppressed: {by: 1 BS=4, with: A=1 S=4, at: 1 T=4, when: {status: Suppressed}, gives: {lost: 1/6}}
split fire: {by: 1 BS=4 AV=12, with: A=1 S=8, at: 1 T=8, when: {split: "on"}, gives: {lost: 1/6}}
Independent Fire: {by: 1 BS=4 AV=12; Independent Fire, with: A=1 S=8, at: 1 T=8, when: {split: "on"}, gives: {lost: 1/3}}
Blast: {by: 1 BS=4, with: A=1 S=4; Blast (3"), at: 9 T=4, when: {covered: 3, covered_on_miss: 1}, gives: {lost: 2/3 * 3/2 + 1/3 * 1/2}}
Template: {by: 1 BS=1, with: A=2 S=4; Template, at: 9 T=4, when: {covered: 3}, gives: {lost: 3}}
Barrage: {by: 1 BS=4, with: 'A=1 S=10; Blast (5"), Barrage (2)', at: 1 Front=20 Side=10 Rear=20 HP=9, when: {unseen: "on"}, gives: {lost: 1}}
no line of sight: {by: 1 BS=4, with: A=1 S=4, at: 1 T=4, when: {unseen: "on"}, gives: {lost: 0}}
Overload: {by: 3 BS=4, with: A=1 S=4; Overload (2), at: 9 T=4, gives: {Misfires: 1}}
Overload on a template: {by: 1 BS=4, with: "A=3 S=4; Template, Overload (1)", at: 9 T=4, gives: {Misfires: 1/2}}
Limited: {by: 1 BS=4, with: A=1 S=4; Limited (1), at: 1 T=4, when: {spare_limited: "on"}, gives: {lost: 0}}
Shot Selector: {by: 1 BS=4, with: A=1 S=4; Shot Selector, at: 1 T=4 Sv=2+, gives: {lost: 1/3}}
Shrouded: {by: 1 BS=4, with: A=1 S=4, at: 1 T=4; Shrouded (4+), gives: {lost: 1/6}}
one mitigation test: {by: 1 BS=4, with: A=1 S=4, at: "1 T=4; Shrouded (4+), Feel No Pain 5+", gives: {lost: 1/6}}
Augury Scanner: {by: 1 BS=4; Augury scanner, with: A=1 S=4, at: 1 T=4; Shrouded (4+), gives: {lost: 1/3}}
Searchlights: {by: 1 BS=4; Searchlight, with: A=1 S=4, at: 1 T=4; Shrouded (4+), gives: {lost: 1/3 * 2/3}}
Cavalry has no cover: {by: 1 BS=4, with: A=1 S=4, at: 1 T=4 type=Cavalry, when: {cover: 4}, gives: {lost: 1/3}}
Overwatch: {by: 1 BS=4, with: A=1 S=4; Heavy (FP), at: 9 T=4; Shrouded (4+), when: {attack: overwatch, cover: 4}, gives: {lost: 2/3}}
a volley takes Assault weapons: {by: 1 BS=4, with: A=1 S=4, at: 1 T=4, when: {attack: volley}, gives: {lost: 0}}
Implacable Advance: {by: 1 BS=4; Implacable Advance, with: A=1 S=4, at: 1 T=4, when: {attack: volley}, gives: {lost: 1/6}}
Firestorm: {by: 1 BS=4; Firestorm, with: A=1 S=4; Assault, at: 1 T=4, when: {attack: volley}, gives: {lost: 1/3}}
Pre-emptive Strike: {by: "1 BS=4; Pre-emptive Strike, Scout Tercio", with: A=1 S=4; Assault, at: 1 T=4, when: {attack: volley}, gives: {lost: 1/3}}
Hold the Line: {by: 1 BS=4, with: A=1 S=4, at: "1 T=4 type=Infantry; Hold the Line, Vanguard (3), Veletaris Tercio", when: {attack: reaction}, gives: {lost: 1/3 * 2/3}}
a vehicle reacts with Defensive weapons: {by: 1 BS=4 AV=12, with: A=1 S=8, at: 1 T=8, when: {attack: reaction}, gives: {lost: 0}}
Automated Fire Protocols: {by: 1 BS=4 AV=12; Automated Fire Protocols, with: A=1 S=8, at: 1 T=8, when: {attack: reaction}, gives: {lost: 1/3}}
Rapid Tracking and Flare Launchers: {by: 1 BS=4 AV=12, with: A=1 S=10; Rapid Tracking, at: 1 AV=10 HP=9; Flare launchers, when: {attack: intercept}, gives: {lost: 1/3 * 2/3}}
Phage: {by: 1 BS=4, with: A=1 S=4; Phage (T & S), at: 9 T=4, gives: {Toughness lowered: 1/3, Strength lowered: 1/3}}

# Checks: 2D6 is over 7 in 15 throws of 36, over 6 in 21, over 8 in 10 and over 9 in 6.
a quarter lost: {by: 1 BS=4, with: A=1 S=4, at: 4 T=4 Ld=7 CL=7, when: {morale: "on"}, gives: {Routed: 1/3 * 15/36}}
less than a quarter lost: {by: 1 BS=4, with: A=1 S=4, at: 5 T=4 Ld=7 CL=7, when: {morale: "on"}, gives: {Routed: 0}}
Vexilla: {by: 1 BS=4, with: A=1 S=4, at: 4 T=4 Ld=7 CL=7; Cohorts vexilla, when: {morale: "on"}, gives: {Routed: 0}}
double 6 fails: {by: 1 BS=4, with: A=1 S=4, at: 4 T=4 Ld=12 CL=7, when: {morale: "on"}, gives: {Routed: 1/3 * 1/36}}
Fear: {by: 1 BS=4; Fear (1), with: A=1 S=4, at: 4 T=4 Ld=7 CL=7, when: {morale: "on", distance: 12}, gives: {Routed: 1/3 * 21/36}}
Surgical Suite: {by: 1 BS=4, with: A=1 S=4, at: "4 T=4 Ld=7 CL=7; Surgical Suite, Medic (4+)", when: {morale: "on"}, gives: {Routed: 1/6 * 15/36 + 1/6 * 6/36}}
Panic needs no damage: {by: 1 BS=4, with: A=1 S=4; Panic (1), at: 9 T=4 Sv=2+ Ld=7 CL=7, when: {morale: "on"}, gives: {Routed: 1/3 * 21/36}}
Pinning comes after Panic: {by: 1 BS=4, with: "A=1 S=4; Panic (0), Pinning (1)", at: 9 T=4 Ld=7 CL=7, when: {morale: "on"}, gives: {Pinned: 1/3 * 21/36 * 21/36}}
Suppressive and Stun need a hit: {by: 1 BS=4, with: "A=1 S=1; Suppressive (1), Stun (-)", at: 9 T=9 Ld=7 CL=7, when: {morale: "on"}, gives: {Suppressed: 2/3 * 21/36, Stunned: 2/3 * 15/36}}
Heavy troops are cooler: {by: 1 BS=4, with: A=1 S=1; Stun (0), at: 9 T=9 Ld=7 CL=7 type=Heavy, when: {morale: "on"}, gives: {Stunned: 2/3 * 10/36}}
Automata gain no status: {by: 1 BS=4, with: A=1 S=1; Stun (0), at: 9 T=9 Ld=7 CL=7 type=Automata, when: {morale: "on"}, gives: {Stunned: 0}}

# Close combat. Without its rule the plain blow gives 1/2 * 1/2.
modifiers: {by: 1 WS=8 S=3 A=2, with: A=+1 S=x2, at: 9 WS=4 T=6, when: {phase: melee}, gives: {lost: 3 * 5/6 * 1/2}}
against twice the skill: {by: 1 WS=4 S=4 A=1, with: A=A S=S, at: 9 WS=8 T=4, when: {phase: melee}, gives: {lost: 1/12}}
no cover or Shrouded: {by: 1 WS=4, with: A=1 S=4, at: 9 WS=4 T=4; Shrouded (2+), when: {phase: melee, cover: 4}, gives: {lost: 1/4}}
Impact: {by: 1 WS=4, with: A=1 S=4; Impact (AM), at: 9 WS=4 T=4, when: {phase: melee, charged: true}, gives: {lost: 1/2}}
Impact is lost if Disordered: {by: 1 WS=4, with: A=1 S=4; Impact (AM), at: 9 WS=4 T=4, when: {phase: melee, charged: true, disordered: "on"}, gives: {lost: 1/4}}
Hatred: {by: 1 WS=4; Hatred (Walkers), with: A=1 S=4, at: 9 WS=4 T=4 type=Walker, when: {phase: melee}, gives: {lost: 1/3}}
Reaping Blow: {by: 1 WS=4, with: A=1 S=4; Reaping Blow (2), at: 9 WS=4 T=4, when: {phase: melee}, gives: {lost: 3/4}}
Bulky stops Reaping Blow: {by: 1 WS=4; Bulky (9), with: A=1 S=4; Reaping Blow (2), at: 9 WS=4 T=4, when: {phase: melee}, gives: {lost: 1/4}}
Detonation: {by: 1 WS=4, with: A=1 S=4; Detonation, at: 9 WS=4 T=4, when: {phase: melee}, gives: {lost: 0}}
a vehicle's rear: {by: 1 WS=4, with: A=1 S=10; Detonation, at: 1 Front=20 Side=20 Rear=10 HP=9, when: {phase: melee}, gives: {lost: 5/6}}
Demolition Vehicle: {by: 1 AV=10; Demolition Vehicle, with: A=1 S=1, at: 6 WS=4 T=4, when: {phase: melee}, gives: {lost: 5}}
Force: {by: 1 WS=4 WP=7, with: A=2 S=4; Force (D), at: 1 WS=4 T=4 W=9, when: {phase: melee}, gives: {lost: 1/2 + 1/2 * 21/36, Perils of the Warp: 1/6}}
engaged: {by: 5 WS=4, with: A=1 S=4, at: 9 WS=4 T=4, when: {phase: melee, engaged: 2}, gives: {lost: 1/2}}

# Whole fights.
the faster strikes first: {by: 1 WS=4 T=4 I=5, with: A=1 S=4, at: 1 WS=4 S=4 T=4 I=4 A=1, when: {phase: round}, gives: {slain: 1/4, Attackers slain: 3/4 * 1/4, Drawn: 9/16}}
equal steps are simultaneous: {by: 1 WS=4 T=4 I=5, with: A=1 S=4 I=-1, at: 1 WS=4 S=4 T=4 I=4 A=1, when: {phase: round}, gives: {slain: 1/4, Attackers slain: 1/4}}
a status strikes last: {by: 1 WS=4 T=4 I=5, with: A=1 S=4, at: 1 WS=4 S=4 T=4 I=4 A=1, when: {phase: round, status: Stunned}, gives: {slain: 3/4 * 1/4}}
Phage weakens later blows: {by: 1 WS=4 T=4 I=5, with: A=1 S=4; Phage (S), at: 1 WS=4 S=4 T=4 W=2 I=4 A=1, when: {phase: round}, gives: {Attackers slain: 3/4 * 1/4 + 1/4 * 1/6}}
the loser checks: {by: 1 WS=4 T=9 W=3 I=5 Ld=7 type=Walker, with: A=1 S=4, at: 2 WS=4 S=1 T=4 I=4 A=1 Ld=9, when: {phase: round, morale: "on"}, gives: {Routed: 3/4 * 10/36 + 1/4 * 15/36, Attackers win: 1}}
Aflame: {by: 1 WS=4 T=9 W=3 I=5 Ld=7 type=Walker, with: A=1 S=4; Aflame (1), at: 2 WS=4 S=1 T=4 I=4 A=1 Ld=9, when: {phase: round, morale: "on"}, gives: {Routed: 3/4 * 10/36 + 1/4 * 21/36}}
the outnumbered attacker checks: {by: 1 WS=4 T=9 I=5 Ld=8, with: A=1 S=1, at: 2 WS=4 S=1 T=9 I=4 A=1 Ld=9, when: {phase: round, morale: "on"}, gives: {"Attackers: Routed": 15/36}}
Disgraced: {by: 1 WS=4 T=9 I=5, with: A=1 S=4, at: 1 WS=4 S=1 T=4 I=4 A=1 type=Command, when: {phase: round, refused: "on"}, gives: {slain: 5/6 * 1/2}}
