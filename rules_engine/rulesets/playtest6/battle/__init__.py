"""The whole game of the Sixth Edition playtest. Rulings are cited by number, as in (R58).

A unit that characters have joined holds the state of them all; they take a copy when they part.
"""
