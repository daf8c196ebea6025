"""Rolling a plan, taking its wounds from the models, and the owner's choice of who takes them."""

from __future__ import annotations

from collections.abc import Sequence

from rules_engine.battle.prompts import Answers, Field
from rules_engine.battle.queries import folded
from rules_engine.battle.run import Run
from rules_engine.combat.plan import Plan
from rules_engine.combat.roller import Rolled
from rules_engine.rulesets.heresy3.battle import state
from rules_engine.rulesets.heresy3.battle.troops import Figure, Troop, figure
from rules_engine.rulesets.heresy3.combat.body import Body, Standing
from rules_engine.rulesets.heresy3.combat.fray import Clash, Fray
from rules_engine.rulesets.heresy3.combat.harm import TARGET


def outcome(plan: Plan, rolled: Rolled, side: int = TARGET) -> tuple[Body, Standing]:
    assert isinstance(plan.target, Fray)
    assert isinstance(rolled.state, Clash)
    return plan.target.bodies[side], rolled.state.of(side)


def attack(run: Run, plan: Plan, target: Troop, attacker: Troop | None = None) -> Rolled:
    """With no attacker, the harm is the target's own bad luck and its owner rolls."""
    if plan.questions:
        blanks = [question.label for question in plan.questions]
        run.log(f"Not applied, for want of a value: {', '.join(blanks)}.", not_applied=blanks)
    by = attacker.id if attacker else ""
    rolled = run.attack(plan, (attacker or target).player, target.id, by)
    suffer(run, target, *outcome(plan, rolled), by)
    return rolled


def suffer(run: Run, troop: Troop, body: Body, standing: Standing, by: str) -> None:
    """Everything that a plan did to one side, but for the Checks that are due."""
    damage: dict[Figure, int] = {}
    for group, lost in zip(body.squad.groups, standing.lost, strict=True):
        left = lost - group.hurt
        for model in (figure(run, each) for each in group.id.split()):
            damage[model] = min(left, group.wounds - group.hurt)
            left -= damage[model]
    wound(run, damage, by)
    if not troop.figures or body.wiped(standing):
        return
    if fallen := body.start.shields - standing.shields:
        run.set(state.SHIELDS_LOST, run.get(state.SHIELDS_LOST, troop.id) + fallen, troop.id)
        run.log(f"{troop.name} has {standing.shields} void shields left.", unit=troop.id)
    for stat in sorted(str(x) for name, x in standing.tags if name == "Phage"):
        for piece in run.members(troop.id):
            if stat not in run.get(state.PHAGE, piece):
                run.set(state.PHAGE, (*run.get(state.PHAGE, piece), stat), piece)
                run.log(f"Phage: {run.name(piece)} has -1 {stat.upper()}.", unit=piece)
    gained = {str(x) for name, x in standing.tags if name == "Gains"}
    for status in sorted(gained | standing.statuses - body.start.statuses):
        if not run.has(troop.id, "Routed"):
            run.set_condition(troop.id, status)


def wound(run: Run, damage: dict[Figure, int], by: str = "") -> None:
    after: dict[str, list[int]] = {}
    for model, lost in damage.items():
        left = after.setdefault(model.piece, list(run.wounds(model.piece)))
        if 0 < left[model.place] <= lost and model.has("Explodes"):
            run.set(state.FUSES, (*run.get(state.FUSES), model.id))
        left[model.place] = max(left[model.place] - lost, 0)
    for piece, left in after.items():
        run.set_wounds(piece, left, by)


def remove(run: Run, models: Sequence[Figure], by: str = "") -> None:
    """As casualties, but with no roll for Explodes."""
    fuses = run.get(state.FUSES)
    wound(run, {model: model.group.wounds for model in models}, by)
    run.set(state.FUSES, fuses)


def must_allocate(troop: Troop) -> bool:
    """Whether its owner has a real choice that was not made this turn. A lone Sergeant is none."""
    if troop.game.get(state.ALLOCATED, troop.id):
        return False
    kinds = troop.kinds
    saves = {(model.stat("Sv"), model.stat("Inv")) for model in kinds}
    ranks = [m for m in kinds if m.is_a("command", "paragon") or not m.is_a("sergeant", "champion")]
    return len(ranks) > 1 or len(saves) > 1


def allocation(troop: Troop) -> tuple[Field, ...]:
    """The question of who takes wounds first, which `allocate` then records."""
    kinds = troop.kinds
    if len(kinds) < 2:
        return ()
    choices = tuple((model.kind.id, _described(model, kinds)) for model in kinds)
    last = troop.game.get(state.TAKES_FIRST, troop.id)
    field = Field(
        f"first {troop.id}",
        f"{troop.name}: who takes wounds first",
        "choice",
        last if last in dict(choices) else choices[0][0],
        choices,
        help="This holds for the turn. A hurt model goes first, unless it is Command or a Paragon.",
    )
    return (field if must_allocate(troop) else folded(field),)


def allocate(run: Run, troop: Troop, answers: Answers) -> None:
    if (first := answers.get(f"first {troop.id}")) is not None:
        run.set(state.TAKES_FIRST, first, troop.id)
        run.set(state.ALLOCATED, True, troop.id)


def _described(model: Figure, kinds: list[Figure]) -> str:
    namesakes = [other for other in kinds if other.name == model.name]
    items = [{weapon.item or weapon.name for weapon in m.kind.models.weapons} for m in namesakes]
    own = sorted(items[namesakes.index(model)] - set.intersection(*items))
    return f"{model.name} ({', '.join(own)})" if own else model.name
