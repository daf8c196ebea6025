"""A small game for testing the pages: each turn, one unit of each side may shoot twice."""

from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.rules import Action, BattleRules, Mission
from rules_engine.battle.state import Key
from rules_engine.combat.rules import Setting
from tests.combat.test_solver import Squad, gun, plan_of

SHOT = Key("shot", False, "turn")
KILLS_ONE = [3, 2, 4, 1]
"""Two shots: one hits, wounds, and is not saved."""
MISSES = [1, 1]
CRIES = (("hup", "Hup"), ("ho", "Ho"))


def shoot(run, unit, target):
    def plan(answers):
        save = int(answers["save"])
        return plan_of(Squad(run.alive(target), 1, save), gun(answers["shots"], "1"))

    run.set(SHOT, True, unit)
    fields = (
        Field("sight", "In sight", "yes", True),
        Field("shots", "Shots", "number", 2, least=1, most=30),
        Field("save", "Save", "choice", "4", (("4", "4+"), ("7", "None"))),
        Field("near", "Nearby", "several", (), ((unit, "Squad"), (target, "Squad"))),
        Field("cries", "War cries", "several", ("hup",), CRIES, details={"rare": True}),
    )
    answers = run.ask(
        Prompt("shoot", run.active, "Take aim", fields, units=(unit,), button="Fire", preview=plan)
    )
    run.log(f"Cries: {' '.join(answers['cries']) or 'none'}.")
    if answers["sight"] and (slain := run.attack(plan(answers), run.active, target, unit).state):
        left = run.alive(target) - slain
        run.set_wounds(target, [1] * left + [0] * (len(run.wounds(target)) - left), unit)
        run.score(run.active, "kills", slain)
        run.ask(Prompt("mourn", run.owner(target), "Remove the fallen"))


def end_turn(run):
    if (run.round, run.active) == (2, 1):
        run.then("finish")
    else:
        run.begin("Shooting", run.after(run.active), run.round + 1 if run.active else None)


class Skirmish(BattleRules):
    missions = (Mission("raid", "Raid", "Kill."), Mission("siege", "Siege", "Hold."))
    phases = ("Shooting",)
    options = (Setting("night", "Night fighting"),)
    conditions = ("Pinned",)
    resource_name = "CP"
    procedures = {
        "begin": lambda run: run.begin("Shooting", 0, 1),
        "finish": lambda run: run.end("The last round is over."),
        "shoot": shoot,
        "end": end_turn,
    }

    def full_wounds(self, models):
        return 1

    def actions(self, game, player):
        if player != game.active:
            return []
        unit, target = (largest(game, each) for each in (player, game.after(player)))
        refusal = "It has shot." if game.get(SHOT, unit) else ""
        shot = Action(("shoot", unit, target), "Shoot", unit, target, refusal)
        return [shot, Action(("end",), "End turn", advances=True)]


def largest(game, player):
    return max(game.setup.armies[player].pieces, key=lambda piece: piece.side.count).id
