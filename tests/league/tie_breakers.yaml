# One event, with every tie-breaker worked out from its definition in docs/pairing.md.
# A figure is a sum of fractions, one term to a game where that reads best.
games:
  - {round: 1, a: A, b: B, score_a: 10, score_b: 4, kills_a: 3, kills_b: 1}
  - {round: 1, a: C, b: D, score_a: 6, score_b: 6, kills_a: 2, kills_b: 2}
  - {round: 1, a: E}
  - {round: 2, a: A, b: E, score_a: 8, score_b: 9, kills_a: 2, kills_b: 4}
  - {round: 2, a: B, b: C, score_a: 7, score_b: 3, kills_a: 5, kills_b: 0}
  - {round: 2, a: D}
  - {round: 3, a: E, b: C, score_a: 5, score_b: 12, kills_a: 1, kills_b: 3}
  - {round: 3, a: A, b: D, forfeit: b}  # and D drops
  - {round: 3, a: B}
  - {round: 4, a: A, b: C, score_a: 9, score_b: 2, kills_a: 4, kills_b: 1}
  - {round: 4, a: B, b: E, score_a: 5, score_b: 5, kills_a: 2, kills_b: 3}

#    points   games played           points a game   over four rounds   win rate
# A  9        B won, E lost, C won   2               8                  2/3
# B  7        A lost, C won, E drew  4/3             16/3               1/2
# E  7        A won, C lost, B drew  4/3             16/3               1/2
# C  4        D drew, B lost,        1               4                  3/8
#             E won, A lost
# D  4        C drew                 1               4                  1/2
tables:
  strength_of_schedule:
    ranks: {A: 1, B: 2, E: 2, C: 4, D: 5}
    A: 11/9    # (4/3 + 4/3 + 1) / 3
    B: 13/9    # (2 + 1 + 4/3) / 3
    C: 17/12   # (1 + 4/3 + 4/3 + 2) / 4
    D: 1
    E: 13/9    # (2 + 1 + 4/3) / 3
  extended_strength_of_schedule:
    ranks: {A: 1, B: 2, E: 2, D: 4, C: 5}
    A: 155/108  # (13/9 + 13/9 + 17/12) / 3
    B: 147/108  # (11/9 + 17/12 + 13/9) / 3
    C: 46/36    # (1 + 13/9 + 13/9 + 11/9) / 4
    D: 17/12
    E: 147/108
  buchholz:  # The last term of A, B and E, and the last two of D, are the average stand-in.
    ranks: {A: 1, B: 2, E: 2, C: 4, D: 5}
    A: 16/3 + 16/3 + 4 + 44/9
    B: 8 + 4 + 16/3 + 52/9
    C: 4 + 16/3 + 16/3 + 8
    D: 4 + 4 + 4
    E: 8 + 4 + 16/3 + 52/9
  median_buchholz:
    ranks: {A: 1, B: 2, E: 2, C: 4, D: 5}
    A: 16/3 + 44/9
    B: 16/3 + 52/9
    C: 16/3 + 16/3
    D: 4
    E: 16/3 + 52/9
  sonneborn_berger:
    ranks: {A: 1, E: 2, B: 3, C: 4, D: 5}
    A: 16/3 + 4 + 44/9
    B: 4 + 8/3 + 52/9
    C: 2 + 16/3
    D: 2 + 4   # The forfeit adds nothing.
    E: 8 + 8/3 + 52/9
  opponents_win_rate:
    ranks: {A: 1, B: 2, E: 2, C: 4, D: 5}
    A: 1100/24  # (1/2 + 1/2 + 3/8) / 3
    B: 3700/72  # (2/3 + 3/8 + 1/2) / 3
    C: 1300/24  # (1/2 + 1/2 + 1/2 + 2/3) / 4
    D: 300/8
    E: 3700/72
  head_to_head:  # A is level with nobody; both level pairs drew.
    ranks: {A: 1, B: 2, E: 2, C: 4, D: 4}
    A: null
    B: 1/2
    C: 1/2
    D: 1/2
    E: 1/2
  wins:
    ranks: {A: 1, B: 2, E: 2, C: 4, D: 4}
    A: 3
    B: 2
    C: 1
    D: 1
    E: 2
  victory_points:  # A bye or a win by forfeit adds the player's average.
    ranks: {A: 1, E: 2, B: 3, C: 4, D: 5}
    A: 10 + 8 + 9 + 9
    B: 4 + 7 + 5 + 16/3
    C: 6 + 3 + 12 + 2
    D: 6 + 6
    E: 9 + 5 + 5 + 19/3
  victory_margin:
    ranks: {A: 1, B: 2, E: 3, D: 4, C: 5}
    A: 6 + -1 + 7 + 4
    B: -6 + 4 + 0 + -2/3
    C: 0 + -4 + 7 + -7
    D: 0
    E: 1 + -7 + 0 + -2
  kill_points:
    ranks: {A: 1, B: 2, E: 2, C: 4, D: 5}
    A: 3 + 2 + 4 + 3
    B: 1 + 5 + 2 + 8/3
    C: 2 + 0 + 3 + 1
    D: 2 + 2
    E: 4 + 1 + 3 + 8/3
  kill_margin:
    ranks: {A: 1, B: 2, E: 3, D: 4, C: 5}
    A: 2 + -2 + 3 + 1
    B: -2 + 5 + -1 + 2/3
    C: 0 + -5 + 2 + -3
    D: 0
    E: 2 + -2 + 1 + 1/3
