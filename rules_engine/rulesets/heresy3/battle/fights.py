"""The Fight sub-phase: every unit of a combat strikes, by Initiative Step."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules_engine.battle import state as keys
from rules_engine.battle.prompts import Answers, Field, Prompt
from rules_engine.battle.queries import Fighting, PileIn, folded, named
from rules_engine.battle.run import Run
from rules_engine.combat.plan import Plan
from rules_engine.combat.sides import Side, Situation
from rules_engine.rulesets.heresy3.battle import (
    casualties,
    charges,
    combats,
    gunfire,
    mission,
    state,
    upkeep,
)
from rules_engine.rulesets.heresy3.battle.troops import Figure, Troop
from rules_engine.rulesets.heresy3.combat import COMBAT, settings
from rules_engine.rulesets.heresy3.combat.fights import order_of_blows
from rules_engine.rulesets.heresy3.combat.planning import Draft
from rules_engine.rulesets.heresy3.combat.reading import read_arm, read_squad
from rules_engine.rulesets.heresy3.combat.vocabulary import Rules


def charged(troop: Troop) -> bool:
    """Whether it has the bonuses of a charge."""
    game = troop.game
    ran = game.get(state.CHARGE, troop.id) == "Charged" and not game.get(state.DISORDERED, troop.id)
    return ran or game.get(state.PURSUED, troop.id)


def _fighters(troop: Troop) -> list[Figure]:
    """Duellists take no part."""
    duelled = troop.game.get(state.DUELLED)
    return [model for model in troop.figures if model.id not in duelled]


def _foes(troop: Troop) -> list[Troop]:
    enemies = (Troop(troop.game, unit) for unit in troop.game.get(keys.ENGAGED, troop.id))
    return [enemy for enemy in enemies if _fighters(enemy)]


def _situation(troop: Troop, phase: str, answers: Answers, **more: str) -> Situation:
    options = {settings.IN_BATTLE: "on", "engaged": str(_engaged(troop, answers)), **more}
    options["no_force"] = "on" * (answers.get(f"force {troop.id}") is False)
    weapons = answers.get(f"weapons {troop.id}")
    chosen = None if weapons is None else frozenset(weapons)
    return Situation(phase, charged=charged(troop), options=options, weapons=chosen)


def _engaged(troop: Troop, answers: Answers) -> int:
    duellists = len(troop.figures) - len(_fighters(troop))
    return max(int(answers.get(f"engaged {troop.id}", len(troop.figures))) - duellists, 0)


@dataclass
class _Attacks:
    """A unit's part in a fight. Its weapons and their steps are fixed when the fight starts."""

    troop: Troop
    target: Troop
    answers: Answers

    def __post_init__(self) -> None:
        side = self.troop.side(_fighters(self.troop))
        self.conditions = side.conditions
        self.fresh = {model: group for group in side.models for model in group.id.split()}
        draft = Draft(_situation(self.troop, "melee", self.answers))
        squads = (read_squad(s, "melee") for s in (side, self.target.side(_fighters(self.target))))
        order = order_of_blows(draft, *squads)
        self.blows = {model: blow for group, blow in order.items() for model in group.split()}

    def side(self, step: int) -> Side | None:
        """The unit as it stands, with the chosen weapons. None if nobody strikes at this step."""
        models = _fighters(self.troop)
        if not any(self.blows.get(model.id, (None,))[0] == step for model in models):
            return None
        side = self.troop.side(models)
        groups = []
        for group in side.models:
            first = group.id.split()[0]
            weapon = self.blows.get(first, (0, ""))[1]
            weapons = tuple(w for w in group.weapons if w.name == weapon)
            stats = {**group.stats, "I": self.fresh.get(first, group).stats.get("I", "1")}
            groups.append(replace(group, weapons=weapons, stats=stats))
        return replace(side, models=tuple(groups), conditions=self.conditions)

    def strike(self, run: Run, side: Side, step: int) -> int:
        """Gives the models slain."""
        target = self.target if _fighters(self.target) else next(iter(_foes(self.troop)), None)
        if target is None:
            return 0
        situation = _situation(self.troop, "melee", self.answers, **{settings.STEP: str(step)})
        plan = COMBAT.plan(side, target.side(_fighters(target)), situation)
        if not plan.stages:
            return 0
        before = len(target.figures)
        run.log(f"Initiative Step {step}: {self.troop.name} strikes.", unit=self.troop.id)
        rolled = casualties.attack(run, plan, target, self.troop)
        aflame = Rules(casualties.outcome(plan, rolled)[1].tags).level("Aflame")
        run.set(state.AFLAME, max(aflame, run.get(state.AFLAME, target.id)), target.id)
        slain = before - len(target.figures)
        gunfire.backlash(run, self.troop, side, rolled)
        return max(slain, 0)


def fight(run: Run, number: int) -> None:
    ours, theirs = (combats.side(run, number, p) for p in (run.active, run.after(run.active)))
    everyone = [troop for troop in (*ours, *theirs) if _fighters(troop) and _foes(troop)]
    if not everyone:
        return
    answers = _orders(run, number, everyone)
    parts = []
    for troop in everyone:
        casualties.allocate(run, troop, answers)
    for troop in (troop for troop in everyone if _fighters(troop) and _foes(troop)):
        target = _target(troop, answers)
        if not troop.vehicle:
            pile_in = PileIn(troop.id, troop.slowest("I"), (target.id,))
            run.survey(Prompt("pile in", troop.player, "Pile in", units=(troop.id,)), touch=pile_in)
        parts.append(_Attacks(troop, target, answers))
    for step in sorted({step for part in parts for step, _ in part.blows.values()}, reverse=True):
        # Those who strike are fixed before any blow of the step, so that it is simultaneous.
        for part, side in [(part, side) for part in parts if (side := part.side(step))]:
            combats.earn(run, number, part.troop.player, part.strike(run, side, step))
        upkeep.wreckage(run)
    for troop in (*ours, *theirs):
        run.set(state.PURSUED, False, troop.id)
        if troop in everyone and troop.all_have(charges.DEMOLITION):
            casualties.remove(run, troop.figures)
        if_wiped_out(run, number, troop)


def if_wiped_out(run: Run, number: int, troop: Troop) -> None:
    if not troop.figures:
        raiders = combats.side(run, number, run.after(troop.player))
        mission.vanguard(run, raiders, troop, in_combat=True)


def _target(troop: Troop, answers: Answers) -> Troop:
    foes = _foes(troop)
    return next((foe for foe in foes if foe.id == answers.get(f"target {troop.id}")), foes[0])


def _orders(run: Run, number: int, everyone: list[Troop]) -> Answers:
    """The other player's choices if any is a real one, then the active player's, with the odds."""
    title, other = f"Fight: {combats.title(run, number)}", run.after(run.active)
    fields = {
        player: tuple(f for troop in everyone if troop.player == player for f in _fields(troop))
        for player in run.players
    }
    theirs: Answers = {}
    if any(not field.details.get("rare") for field in fields[other]):
        units = tuple(troop.id for troop in everyone if troop.player == other)
        theirs = run.ask(Prompt("fight back", other, title, fields[other], units=units))
    lead = everyone[0]

    def preview(answers: Answers) -> Plan | None:
        if not _foes(lead):
            return None
        target = _target(lead, answers)
        more = {"target_engaged": str(_engaged(target, answers))}
        own, enemy = (troop.side(_fighters(troop)) for troop in (lead, target))
        return COMBAT.plan(own, enemy, _situation(lead, "round", answers, **more))

    text = 'Pile in by Initiative. Models fight in base contact, or within 2" of a friend who is.'
    units = tuple(troop.id for troop in everyone)
    prompt = Prompt(
        "fight", run.active, title, fields[run.active], text, units, "Fight", preview=preview
    )
    queries = {f"engaged {t.id}": Fighting(t.id, combats.ENGAGEMENT_RANGE) for t in everyone}
    return {**theirs, **run.survey(prompt, **queries)}


def _fields(troop: Troop) -> Iterator[Field]:
    foes = _foes(troop)
    if len(foes) > 1 and not troop.vehicle:
        choices = named(troop.game, (foe.id for foe in foes))
        yield Field(f"target {troop.id}", f"{troop.name} attacks", "choice", foes[0].id, choices)
    carried = [
        [arm for weapon in troop.weapons(model) if (arm := read_arm(weapon)).melee]
        for model in troop.kinds
    ]
    arms = {arm.name: arm for each in carried for arm in each}
    if any(len(each) > 1 for each in carried):
        note = "Of those ticked, each model uses what does most harm."
        label, choices = f"{troop.name}: weapons", tuple((name, name) for name in arms)
        field = Field(f"weapons {troop.id}", label, "several", tuple(arms), choices, help=note)
        real = any(sum(not arm.rules.has("Detonation") for arm in each) > 1 for each in carried)
        yield field if real and troop.player != troop.game.active else folded(field)
    if any(arm.rules.has("Force") for arm in arms.values()):
        yield Field(f"force {troop.id}", f"{troop.name} uses Force, and risks Perils", "yes", True)
    yield from casualties.allocation(troop)
