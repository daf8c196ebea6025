"""Shapes on a table, in inches, with no ruleset and no battle state.

x runs along the long edge and y down the short one, as on a screen. A facing is in degrees from
the x axis towards the y axis. Every model and piece of terrain is an upright solid.
"""
