"""Small games of 11th edition. By default attacks need 3+, 4+ and a save of 4+."""

from tests.rulesets.turns.playing import Game, gun, models, unit

SHOCKED = "Battle-shocked"
KILL = [3, 4, 1]
REDS = unit("Reds", models(1, "Infantry", gun()))
BLUES = unit("Blues", models(5))
WAGON = unit("Wagon", models(1, "Vehicle Transport", W=3), hold="Carries 6 Infantry models.")


def game(ours=(REDS,), theirs=(BLUES,), cp=(0, 0), **more):
    played = Game("eleventh", ours, theirs, **more)
    if more.get("ready", True):
        played.set_cp(*cp)
    return played


def formed(ours, theirs=(BLUES,), **answers):
    played = game(ours, theirs, ready=False)
    played.answer(**answers)
    played.until("Movement")
    played.set_cp(0, 0)
    return played


def charge(played, name, target, dice=(4, 4)):
    played.until("Charge")
    played.do("charge", name, target)
    played.answer(gap="7", dice=list(dice))
