"""Before the first turn: the table, the roll-off, deployment, and seizing the initiative."""

from __future__ import annotations

from collections.abc import Iterator

from rules_engine.battle import state as keys
from rules_engine.battle.prompts import Answers, Field, Prompt, RefusedCommand
from rules_engine.battle.queries import ChooseZone, HasTerrain, named, names
from rules_engine.battle.run import Run
from rules_engine.battle.table import Query
from rules_engine.combat.dice import Dice
from rules_engine.combat.rolls import at_least
from rules_engine.rulesets.heresy3.battle import company, mission, state, upkeep
from rules_engine.rulesets.heresy3.battle.queries import Deploy, PlaceAroundCentre
from rules_engine.rulesets.heresy3.battle.troops import Troop, figures_of, rule_of, troops, units
from rules_engine.rulesets.heresy3.combat.vocabulary import key_of

_NO_MANS_LAND = 12
_LEFT_TO_PLAYERS = {
    key_of("Precision Bombardment"): "",
    key_of("Ætherlabe Staff"): "",
    key_of("Hold the Line"): " (for other units)",
    key_of("Pre-emptive Strike"): " (for other units)",
    key_of("Surgical Suite"): " (its removal when alone)",
}
"""Rules that attacks count as known, and the part of each that nothing plays."""


def begin(run: Run) -> None:
    run.begin("Deployment")
    _declare_limits(run)
    rolls = [0, 0]
    while rolls[0] == rolls[1]:
        rolls = [run.total(p, f"{run.player_name(p)}: roll-off", Dice(1)) for p in run.players]
    first = rolls.index(min(rolls))
    second = run.after(first)
    run.set(state.FIRST_PLAYER, first)
    run.set(keys.ACTIVE, first)
    run.log(f"{run.player_name(first)} loses the roll-off, and so deploys and goes first.")
    queries: dict[str, Query] = {"dangerous": HasTerrain("dangerous")}
    if mission.is_scored(run):
        queries["objectives"] = PlaceAroundCentre((first, second), 6, 6, off_centre=12)
        queries["zone"] = ChooseZone(first, "long edge", _NO_MANS_LAND)
    answers = run.survey(Prompt("table", first, "Set the table"), **queries)
    run.set(state.DANGEROUS, answers["dangerous"])
    run.then("deploy", first)
    run.then("deploy", second)
    run.then("seize")


def _declare_limits(run: Run) -> None:
    for player, army in enumerate(run.setup.armies):
        left: list[str] = []
        for kind in {
            model.kind: None for piece in army.pieces for model in figures_of(run, piece.id)
        }:
            abilities = [ability.name for ability in kind.models.rules]
            left += [name for name in abilities if name in kind.group.unknown]
            left += [
                name + part
                for name in abilities
                if (part := _LEFT_TO_PLAYERS.get(rule_of(name)[0])) is not None
            ]
            left += ["Flyers' combat assignments"] * ("flyer" in kind.group.types)
        if left := sorted(set(left)):
            text = f"Not applied for {run.player_name(player)}: {', '.join(left)}."
            run.log(text, not_applied=left)


def deploy(run: Run, player: int) -> None:
    ours = {troop.id: troop for troop in troops(run, player)}
    answers = run.ask(
        Prompt(
            "deploy",
            player,
            "Deploy your army",
            tuple(_fields(run, ours)),
            "Set up in your deployment zone all that is not embarked or in reserve.",
            button="Deployed",
            check=lambda given: _check(ours, given),
        )
    )
    for unit in ours:
        if host := answers.get(f"joins {unit}"):
            run.set(keys.JOINED, host, unit)
            run.log(f"{run.name(unit)} joins {run.name(host)}.", unit=unit)
    for transport in ours:
        if rider := answers.get(f"carries {transport}"):
            upkeep.put(run, rider, "embarked", transport)
            run.log(f"{run.name(rider)} starts aboard {run.name(transport)}.", unit=rider)
    if held := [unit for unit in units(run, player) if unit in answers.get("reserve", ())]:
        for unit in held:
            upkeep.put(run, unit, "reserve")
        run.log(f"In reserve: {names(run, held)}.")
    _place(run, player, answers.get("infiltrate", ()))


def _fields(run: Run, ours: dict[str, Troop]) -> Iterator[Field]:
    for unit, troop in ours.items():
        hosts = [
            h for h in ours if company.is_character(troop) and company.can_join(troop, ours[h])
        ]
        if hosts:
            choices = (("", "Nobody"), *named(run, hosts))
            yield Field(f"joins {unit}", f"{troop.name} joins", "choice", "", choices)
    for unit, troop in ours.items():
        others = [other for other in ours if other != unit and company.capacity(troop)]
        if riders := [u for u in others if not company.cannot_carry(troop, ours[u].figures)]:
            choices = (("", "Nobody"), *named(run, riders))
            yield Field(f"carries {unit}", f"{troop.name} carries", "choice", "", choices)
    if ours:
        note = "Characters and passengers go with their unit or transport."
        yield Field("reserve", "In reserve", "several", (), named(run, ours), help=note)
    if scouts := [unit for unit, troop in ours.items() if troop.all_have("Infiltrate")]:
        label, note = "Infiltrating, outside your zone", "They cannot charge in Battle Turn 1."
        yield Field("infiltrate", label, "several", (), named(run, scouts), help=note)


def _check(ours: dict[str, Troop], answers: Answers) -> None:
    hosts = {unit: host for unit in ours if (host := answers.get(f"joins {unit}"))}
    riders = {unit: rider for unit in ours if (rider := answers.get(f"carries {unit}"))}

    def party(unit: str) -> list[Troop]:
        return [ours[unit], *(ours[each] for each, host in hosts.items() if host == unit)]

    for transport, rider in riders.items():
        name = ours[rider].name
        if rider in hosts:
            raise RefusedCommand(f"{name} goes with {ours[hosts[rider]].name}.")
        if list(riders.values()).count(rider) > 1 or rider in riders:
            raise RefusedCommand(f"{name} can be in one place only.")
        models = [model for troop in party(rider) for model in troop.figures]
        if why := company.cannot_carry(ours[transport], models):
            raise RefusedCommand(f"{ours[transport].name} cannot carry {name}. {why}")
    for unit in answers.get("infiltrate", ()):
        if not all(troop.all_have("Infiltrate") for troop in party(unit)):
            raise RefusedCommand(f"{ours[unit].name} cannot Infiltrate with that character in it.")
    for unit in answers.get("reserve", ()):
        carrier = next((t for t, rider in riders.items() if rider == hosts.get(unit, unit)), "")
        if (leader := carrier or hosts.get(unit, unit)) not in answers["reserve"]:
            raise RefusedCommand(f"{ours[unit].name} goes with {ours[leader].name}.")


def _place(run: Run, player: int, infiltrators: tuple[str, ...]) -> None:
    standing = units(run, player)
    queries = {"zone": Deploy(tuple(u for u in standing if u not in infiltrators), ("zone",))}
    for unit in (unit for unit in standing if unit in infiltrators):
        gap = Troop(run, unit).highest("Infiltrate")
        run.set(state.INFILTRATED, True, unit)
        where = f"outside the enemy's zone and {gap}\" or more from enemies"
        run.log(f"{run.name(unit)} Infiltrates, {where}.", unit=unit)
        queries[unit] = Deploy((unit,), ("anywhere",), gap=gap, outside_enemy_zone=True)
    run.survey(Prompt("place", player, "Deploy your army"), **queries)
    run.log(f"{run.player_name(player)} has deployed.")


def seize(run: Run) -> None:
    second = run.after(run.get(state.FIRST_PLAYER))
    name = run.player_name(second)
    if run.roll(second, f"{name}: Seize the Initiative", at_least("Seize", 6))[0].result.passed:
        run.set(state.FIRST_PLAYER, second)
        run.log(f"{name} seizes the initiative, and goes first.")
    run.then("turn", run.get(state.FIRST_PLAYER), 1)
