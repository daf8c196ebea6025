"""The Resolution sub-phase: who won a combat, the loser's Check, and the Aftermath."""

from __future__ import annotations

from rules_engine.battle import state as keys
from rules_engine.battle.prompts import Answers, Field, Prompt
from rules_engine.battle.queries import Reaches
from rules_engine.battle.run import Run
from rules_engine.combat.dice import Dice
from rules_engine.rulesets.heresy3.battle import checks, combats, mission, state, strides, upkeep
from rules_engine.rulesets.heresy3.battle.gunfire import Fire, guns
from rules_engine.rulesets.heresy3.battle.troops import Troop
from rules_engine.rulesets.heresy3.combat.fights import counts_as


def resolve(run: Run, number: int) -> None:
    """Vehicles are never locked, so a combat against nothing else has no result."""
    everyone = [combats.side(run, number, player) for player in run.players]
    for troop in (troop for side in everyone for troop in side if troop.vehicle):
        upkeep.unlock(run, troop.id)
    sides = [[troop for troop in side if not troop.vehicle] for side in everyone]
    if not all(sides):
        for troop in (*sides[0], *sides[1]) if not all(everyone) else ():
            _consolidate(run, troop)
        return
    points = _points(run, number, sides)
    lead = points[run.active] - points[run.after(run.active)]
    loser = run.active if lead < 0 else run.after(run.active)
    losers, winners = sides[loser], sides[run.after(loser)]
    tally = f"{max(points)} points to {min(points)}"
    verdict = f"{run.player_name(run.after(loser))} wins by {tally}" if lead else f"drawn, {tally}"
    run.log(f"{combats.title(run, number)}: {verdict}.", "combat")
    if lead:
        _nerve(run, losers, abs(lead))
    orders = _orders(run, losers) if lead else {}
    fled = [troop for troop in losers if _leaves(run, troop, orders.get(troop.id), winners)]
    winners = [troop for troop in winners if not _leaves(run, troop, "hold", losers)]
    gone = [troop for troop in losers if troop.on_table and not troop.locked]
    if lead and not any(troop.figures and troop.locked for troop in losers):
        for troop in winners:
            _press(run, troop, [t for t in gone if t.on_table], [t for t in fled if t.on_table])


def _points(run: Run, number: int, sides: list[list[Troop]]) -> list[int]:
    """Kills and Glory, and 1 for having more models."""
    sizes = [sum(counts_as(m.group) for troop in side for m in troop.figures) for side in sides]
    return [combats.points(run, number, p) + (sizes[p] > sizes[run.after(p)]) for p in run.players]


def _nerve(run: Run, losers: list[Troop], margin: int) -> None:
    """One Check for all, with the best Leadership among them."""
    if steady := [troop for troop in losers if checks.can_gain(troop, "Routed")]:
        best = max(steady, key=lambda troop: troop.for_check("Ld"))
        changes = {"Combat lost": -margin, "Aflame": -run.get(state.AFLAME, best.id)}
        if not checks.passes(run, best, "Ld", "Combat lost, or Routed", changes):
            for troop in steady:
                checks.gain(run, troop, "Routed")


def _orders(run: Run, losers: list[Troop]) -> Answers:
    fields = []
    for troop in losers:
        if not troop.figures or "Routed" in troop.statuses or not troop.slowest("M"):
            continue
        choices = [("hold", "Hold")]
        if "Pinned" not in troop.statuses:
            choices.append(("disengage", f'Disengage, up to {troop.slowest("M")}"'))
        if troop.takes_statuses:
            choices.append(("fall back", "Fall Back, and be Routed"))
        if len(choices) > 1:
            fields.append(Field(troop.id, troop.name, "choice", "hold", tuple(choices)))
    units = tuple(field.key for field in fields)
    prompt = Prompt("aftermath", losers[0].player, "Aftermath", tuple(fields), units=units)
    return run.ask(prompt) if fields else {}


def _leaves(run: Run, troop: Troop, order: str | None, enemies: list[Troop]) -> bool:
    """Carry out its order. Whether it falls back, as a Routed unit must."""
    if order == "fall back":
        checks.gain(run, troop, "Routed")
    if not troop.on_table or not troop.slowest("M"):
        return False
    if "Routed" in troop.statuses:
        upkeep.unlock(run, troop.id)
        mission.vanguard(run, enemies, troop, in_combat=True)
        strides.fall_back(run, troop)
        return True
    if order == "disengage":
        upkeep.unlock(run, troop.id)
        strides.move(run, troop, troop.slowest("M"), "disengages")
    return False


def _press(run: Run, troop: Troop, gone: list[Troop], fled: list[Troop]) -> None:
    """A winner's choice, once every enemy has left."""
    run.set(keys.ENGAGED, (), troop.id)
    quick = not strides.rooted(troop) and not troop.any_has("Slow and Purposeful")
    choices = [("consolidate", f'Consolidate, up to {troop.slowest("I")}"')]
    choices += [(f"pursue {enemy.id}", f"Pursue {enemy.name}") for enemy in gone if quick]
    if guns(troop, "volley"):
        choices += [(f"gun {t.id}", f"Gun Down {t.name}") for t in fled if not t.locked]
    field = Field("press", troop.name, "choice", "consolidate", tuple(choices))
    order, _, enemy = run.pick(troop.player, "Aftermath", field, troop.id).partition(" ")
    if order == "pursue":
        _pursue(run, troop, Troop(run, enemy))
    elif order == "gun":
        fire = Fire(troop, Troop(run, enemy), "volley")
        units, queries = (troop.id, enemy), fire.queries()
        prompt = Prompt(
            "gun down", troop.player, "Gun Down", (), "", units, "Fire", preview=fire.plan
        )
        fire.roll(run, run.survey(prompt, **queries))
    else:
        _consolidate(run, troop)


def _pursue(run: Run, troop: Troop, enemy: Troop) -> None:
    inches = run.total(troop.player, f"{troop.name}: Pursue", Dice(1, 6, troop.slowest("I")))
    prompt = Prompt("pursue", troop.player, f"Pursue {enemy.name}", units=(troop.id, enemy.id))
    reach = Reaches(troop.id, (enemy.id,), inches, strides.gait(troop))
    if run.survey(prompt, caught=reach)["caught"]:
        upkeep.lock(run, troop.id, enemy.id)
        run.set(state.PURSUED, True, troop.id)
        run.log(f"{troop.name} catches {enemy.name}, as if it had charged.", unit=troop.id)
    else:
        run.log(f'{troop.name} pursues {inches}", and falls short.', "move", unit=troop.id)


def _consolidate(run: Run, troop: Troop) -> None:
    if troop.on_table and troop.slowest("M"):
        strides.move(run, troop, troop.slowest("I"), "consolidates")
