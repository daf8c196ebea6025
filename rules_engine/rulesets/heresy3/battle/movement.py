"""The Move and Rout sub-phases. A unit that is not moved is stationary."""

from __future__ import annotations

from collections.abc import Iterator

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Field, Prompt
from rules_engine.battle.queries import Crossed, ModelsCrossed, Reaches
from rules_engine.battle.rules import Action
from rules_engine.battle.run import Run
from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Plan
from rules_engine.combat.rolls import at_least
from rules_engine.combat.sides import Weapon
from rules_engine.rulesets.heresy3.battle import casualties, checks, reactions, state, strides
from rules_engine.rulesets.heresy3.battle.troops import Troop, troops
from rules_engine.rulesets.heresy3.combat import aftermath
from rules_engine.rulesets.heresy3.combat.reading import read_arm

_TRACKS = read_arm(Weapon("Driven through", {"A": "1", "S": "6"}))
_DEATH_OR_GLORY = "Death or Glory"


def _refusal(troop: Troop) -> str:
    moved = troop.game.get(state.MOVED, troop.id)
    return "It has had its move this turn." if moved else strides.rooted(troop)


def actions(game: Game, player: int) -> Iterator[Action]:
    underfoot = [t.id for t in troops(game, game.after(player)) if not (t.vehicle or t.locked)]
    free = 0
    for troop in troops(game, player):
        unit, why, penalty = troop.id, _refusal(troop), strides.slowed(troop)
        note = strides.up_to(troop.slowest("M"), penalty).capitalize() + "."
        yield Action(("move", unit), "Move", unit, refusal=why, help=note)
        free += not why
        if why:
            continue
        if inches := strides.rush(troop):
            guns = "only Snap Shots" if troop.all_are("light", "rapid") else "no shooting"
            note = f"{strides.up_to(inches, penalty).capitalize()}; then {guns} and no charge."
            yield Action(("rush", unit), "Rush", unit, help=note)
        else:
            why = "Only Rapid vehicles Rush." if troop.vehicle else "Heavy models cannot Rush."
            yield Action(("rush", unit), "Rush", unit, refusal=why)
        for enemy in underfoot if troop.vehicle and not troop.any_is("flyer") else ():
            yield Action(("drive through", unit, enemy), "Drive through", unit, enemy)
    if free > 1:
        note = "Every unit that has not moved makes a normal move."
        yield Action(("move the rest",), "Move all the rest", help=note)


def move(run: Run, unit: str) -> None:
    troop = Troop(run, unit)
    run.set(state.MOVED, "Moved", unit)
    run.set(state.JUST_MOVED, (unit,))
    strides.move(run, troop, troop.slowest("M"), "moves", strides.slowed(troop))


def move_the_rest(run: Run) -> None:
    rest = [troop for troop in troops(run, run.active) if not _refusal(troop)]
    run.set(state.JUST_MOVED, tuple(troop.id for troop in rest))
    for troop in rest:
        run.set(state.MOVED, "Moved", troop.id)
    paces = ", ".join(f'{troop.name} {troop.slowest("M")}"' for troop in rest)
    run.log(f"The rest move: {paces}.", "move")
    for troop in rest:
        strides.advance(run, troop, troop.slowest("M"), strides.slowed(troop))


def rush(run: Run, unit: str) -> None:
    troop = Troop(run, unit)
    run.set(state.MOVED, "Rushed", unit)
    run.set(state.JUST_MOVED, (unit,))
    strides.move(run, troop, strides.rush(troop), "Rushes", strides.slowed(troop))


def drive_through(run: Run, unit: str, target_id: str) -> None:
    troop, target = Troop(run, unit), Troop(run, target_id)

    def plan(_: object = None) -> Plan:
        return aftermath.automatic_hits(target.side(), _TRACKS, Dice(1))

    title = f"Drive through {target.name}"
    prompt = Prompt("drive", troop.player, title, units=(unit, target_id), preview=plan)
    path = Reaches(unit, (target_id,), troop.slowest("M"), strides.gait(troop), ram=True)
    if not run.survey(prompt, reaches=path)["reaches"]:
        return
    run.set(state.MOVED, "Moved", unit)
    run.set(state.JUST_MOVED, (unit,))
    run.log(f"{troop.name} drives through {target.name}.", "move", unit=unit)
    if not _death_or_glory(run, target, troop):
        casualties.attack(run, plan(), target, troop)


def _death_or_glory(run: Run, troop: Troop, tank: Troop) -> bool:
    """Whether the vehicle is stopped. If it is not, the model that tried dies."""
    if reactions.refusal(troop, _DEATH_OR_GLORY, tank):
        return False
    ways = {
        f"{model.id} {arm.name}": (model, arm)
        for model in troop.kinds
        for weapon in troop.weapons(model)
        if not (arm := read_arm(weapon)).questions
    }
    choices = [(key, f"{model.name}, with {arm.name}") for key, (model, arm) in ways.items()]
    choices.sort(key=lambda way: -ways[way[0]][1].strength.of(ways[way[0]][0].stat("S")))
    note = reactions.cost_note(run, troop.player)
    field = Field("hero", _DEATH_OR_GLORY, "choice", "", (("", "No reaction"), *choices), help=note)
    chosen = run.pick(troop.player, f"{tank.name} bears down", field, troop.id, tank.id)
    if chosen not in ways:
        return False
    model, arm = ways[chosen]
    reactions.spend(run, troop, _DEATH_OR_GLORY)
    plan = aftermath.automatic_hits(tank.side(), arm, Dice.fixed(1), "Front", model.stat("S"))
    casualties.attack(run, plan, tank, troop)
    stopped = not tank.figures or "Pinned" in tank.statuses
    if not stopped:
        casualties.remove(run, [model], tank.id)
    return stopped


def after_moving(run: Run) -> None:
    """Dangerous terrain, and the units that casualties had split."""
    run.set(state.JUST_MOVED, ())
    ours = troops(run, run.active)
    exposed = tuple(
        troop.id
        for troop in ours
        if run.get(state.DANGEROUS) and not strides.sure_footed(troop)
        if run.get(state.MOVED, troop.id) not in ("", "Held")
    )
    split = [troop.id for troop in ours if run.get(state.SCATTERED, troop.id) and not troop.locked]
    answers = run.survey(
        Prompt("after moving", run.active, "After moving"),
        crossed=Crossed("dangerous", exposed),
        split=checks.coherency(run, split),
    )
    for unit in split:
        run.set(state.SCATTERED, unit in answers["split"], unit)
    for unit in answers["split"]:
        checks.gain(run, Troop(run, unit), "Suppressed")
    queries = {unit: ModelsCrossed(unit, "dangerous", "all") for unit in answers["crossed"]}
    models = run.survey(Prompt("dangerous", run.active, "Dangerous terrain"), **queries)
    for troop in (Troop(run, unit) for unit in queries):
        tests = run.roll(
            troop.player,
            f"{troop.name}: terrain",
            at_least("Dangerous terrain", 2),
            models[troop.id],
        )
        if failed := sum(not test.result.passed for test in tests):
            side = troop.side()
            plan = aftermath.plain_wounds(
                side, "Dangerous terrain", failed, saves=not troop.vehicle
            )
            casualties.attack(run, plan, troop)


def rout(run: Run) -> None:
    for troop in troops(run, run.active):
        if "Routed" in troop.statuses and not troop.locked and troop.slowest("M"):
            run.set(state.MOVED, "Moved", troop.id)
            strides.fall_back(run, troop)
