"""The table that measures: every query is answered from where the models stand.

Positions are part of the battle's state, so a log replays on the map. A battle is played here if
its `Setup.table` is `measuring`, with a map document as `Setup.layout["map"]`.
"""
