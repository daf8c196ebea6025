"""Reserves: the pool of dice, and arriving by an edge or by deep strike."""

from __future__ import annotations

from rules_engine.battle import state
from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Answers, Field, Prompt, RefusedCommand
from rules_engine.battle.queries import (
    Area,
    LeftOver,
    ModelsCrossed,
    Near,
    Rarely,
    Scatter,
    SetUp,
    Within,
    models_in,
    named,
    names,
)
from rules_engine.battle.run import Run
from rules_engine.combat.dice import Dice
from rules_engine.combat.rolls import at_least
from rules_engine.rulesets.playtest6.battle import combined, harm, keys, reactions, terrain, units
from rules_engine.rulesets.playtest6.battle.procedures import procedure

WAYS = {
    "deep strike": "By deep strike",
    "ambush": "By ambush, in the first turn",
    "infiltrate": "By infiltration, in the first turn",
    "outflank": "By outflanking",
    "edge": "By your own edge",
}
AMBUSHES = ("ambush", "infiltrate")
_DEPTH, _CRITICAL, _SURPRISED, _BEACON, _ORBITAL = 6, 18, 24, 6, 24
SECTORS, _ANYWHERE = 4, (1, 1)
_NEEDED = {2: 4, 3: 3}


def entries(game: Game, player: int) -> list[list[str]]:
    """What rolls as one: a strike force, or a unit with its dedicated transport (R183)."""
    found: dict[str, list[str]] = {}
    for unit in units.heads(game, player, "reserve"):
        if not game.get(keys.DUE, unit):
            key = game.get(keys.FORCE, unit) or game.piece(unit).transport_for or unit
            found.setdefault(key, []).append(unit)
    return list(found.values())


def _ways_of(game: Game, piece: str) -> set[str]:
    whole, kinds = units.fielded(game, piece), units.deep_strike_kinds(game, piece)
    infiltrates = whole.all_have("Infiltration")
    given = ("Outflanking", 1) in game.get(keys.GAINED, piece)
    able = {
        "deep strike": whole.all_have("Deep Strike"),
        "ambush": "ambush" in kinds,
        "infiltrate": infiltrates,
        "outflank": whole.all_have("Outflanking") or infiltrates or "heroic" in kinds or given,
        "edge": True,
    }
    return {way for way, holds in able.items() if holds}


def ways_in(game: Game, entry: list[str]) -> list[str]:
    """Passengers use their transport's way, but must be able to outflank themselves."""
    pieces = [member for unit in entry for member in game.members(unit)]
    ways = set.intersection(*(_ways_of(game, piece) for piece in pieces))
    riders = [rider for unit in entry for rider in game.passengers(unit)]
    if not all("outflank" in _ways_of(game, rider) for rider in riders):
        ways.discard("outflank")
    return [way for way in WAYS if way in ways]


def roll_for(run: Run, player: int) -> None:
    """R182, R199."""
    timed, rolling = units.chosen_for(run, player, "perfect-timing"), []
    for entry in entries(run, player):
        party = [p for unit in entry for p in (*run.members(unit), *run.passengers(unit))]
        if any(piece in timed for piece in party):
            due = run.round >= 3
        elif not (due := run.round >= 4 or run.get(keys.ARRIVAL, entry[0]) in AMBUSHES):
            rolling.append(entry)
        _set_due(run, entry, due)
    if not rolling or run.round not in _NEEDED:
        return
    for entry, dice in zip(rolling, _share_dice(run, player, rolling), strict=True):
        force = len({run.piece(unit).transport_for or unit for unit in entry}) > 1
        flank = run.get(keys.ARRIVAL, entry[0]) == "outflank"
        why = ["Strike force: -1"] * force + ["Outflanking: -1"] * flank
        test = at_least("Reserve roll", _NEEDED[run.round] + force + flank, why=why)
        thrown = run.roll(player, names(run, entry), test, dice)
        _set_due(run, entry, any(each.result.passed for each in thrown))


def _set_due(run: Run, entry: list[str], due: bool) -> None:
    for unit in entry:
        run.set(keys.DUE, due, unit)


def _share_dice(run: Run, player: int, rolling: list[list[str]]) -> list[int]:
    pool = len(rolling) + units.bought(run, player, "comm-link")
    most = 1 if units.bought_against(run, player, "harrying-the-rear") else min(3, pool)
    even = [min(most, len(range(nth, pool, len(rolling)))) for nth in range(len(rolling))]
    fields = tuple(
        Field(entry[0], names(run, entry), "number", dice, most=most)
        for entry, dice in zip(rolling, even, strict=True)
    )

    def check(answers: Answers) -> None:
        if sum(answers.values()) > pool:
            raise RefusedCommand(f"That is {sum(answers.values())} dice, and you have {pool}.")

    title = f"Share out {pool} reserve {'die' if pool == 1 else 'dice'}"
    text = f"Any {_NEEDED[run.round]}+ brings a unit on."
    answers = run.ask(
        Prompt("reserve dice", player, title, fields, text, button="Roll", check=check)
    )
    return [answers[entry[0]] for entry in rolling]


def call_in(run: Run, player: int, *, may_wait: bool) -> None:
    due = tuple(unit for unit in units.heads(run, player, "reserve") if run.get(keys.DUE, unit))
    if due and may_wait:
        field = Field("now", "Arriving in this turn's sector", "several", due, named(run, due))
        due = run.pick(player, "Reserves", field)
    for unit in due:
        run.then("arrive", unit)


@procedure
def arrive(run: Run, unit: str) -> None:
    if run.get(state.PLACE, unit) != "reserve" or not run.members(unit):
        return
    way, player = run.get(keys.ARRIVAL, unit), run.owner(unit)
    combined.put(run, unit, "table")
    run.set(keys.DUE, False, unit)
    for each in (unit, *run.passengers(unit)):
        run.set(keys.ACTED, run.get(keys.TURN), each)
        run.set(keys.MOVED, False, each)
    run.set(keys.INFILTRATED, way == "infiltrate", unit)
    run.set(keys.ARRIVED, "edge", unit)
    run.log(f"{run.name(unit)} arrives from reserve.", unit=unit)
    if way in ("deep strike", *AMBUSHES):
        deep_strike(run, unit)
        return
    placing = SetUp(
        (unit,), _areas(run, unit, way), _DEPTH, may_fail=True, sector=_sector(run, player)
    )
    prompt = Prompt("arrive", player, f"{run.name(unit)} arrives", units=(unit,))
    if not run.survey(prompt, room=placing)["room"]:
        combined.put(run, unit, "reserve")
        run.set(keys.DUE, placing.sector != _ANYWHERE, unit)
        run.log(f"{run.name(unit)} finds no room, and stays in reserve.", unit=unit)


def _sector(game: Game, player: int) -> tuple[int, int]:
    """In Massive Attack a unit arrives in the sector that acts, but in the last turn anywhere."""
    taken = game.get(keys.SECTORS, player)
    return (taken[-1], SECTORS) if 0 < len(taken) < SECTORS else _ANYWHERE


def _areas(game: Game, unit: str, way: str) -> tuple[Area, ...]:
    """R184, R189, R203, R204."""
    player = game.owner(unit)
    areas: list[Area] = ["side edge" if way == "outflank" else "own edge"]
    behind = unit in units.chosen_for(game, player, "surprise-attack")
    if way == "outflank" and (behind or units.bought(game, player, "harrying-the-rear")):
        areas.append("enemy edge")
    pad = units.bought(game, player, "skyshield-landing-pad")
    if pad or game.setup.mission == "eye-of-the-storm":
        areas.append("entry point")
    return tuple(areas)


def deep_strike(run: Run, unit: str, transport: str = "") -> None:
    """From a `transport`, it is a Rapid Insertion (R163, R185, R186)."""
    player, title = run.owner(unit), f"{run.name(unit)}: deep strike"
    run.set(keys.ARRIVED, "deep strike", unit)
    run.set(keys.MOVED, True, unit)
    critical = _aim(run, unit, transport, title)
    heroic = all("heroic" in units.deep_strike_kinds(run, m) for m in run.members(unit))
    inches, towards = 0, 0
    if critical and not heroic:
        inches, towards = terrain.scatter(run, player, title, Dice(2))
    watchers = () if heroic or transport or not critical else reactions.ready(run, unit)
    scanning = tuple(u for u in watchers if units.bought(run, run.owner(u), "short-range-scanners"))
    found = run.survey(
        Prompt("landing", player, title, units=(unit,)),
        **(
            {"short": Scatter(unit, inches, towards), "lost": Rarely(LeftOver(unit))}
            if critical
            else {}
        ),
        rough=ModelsCrossed(unit, "rough"),
        near=Near(
            unit, 12, tuple(u for u in watchers if u not in scanning), why="They may fire at it."
        ),
        scanned=Near(unit, 18, scanning, why="They may fire at it."),
        guns=orbital_guns(run, unit),
    )
    if found.get("short") and units.in_play(run, unit):
        run.set_condition(unit, "Stunned")
    harm.remove(run, unit, found.get("lost", 0))
    everyone = found["guns"] or (transport and inches)
    terrain.endanger(run, unit, models_in(run, unit) if everyone else found["rough"])
    for enemy in (*found["near"], *found["scanned"]):
        run.then("defensive_fire", enemy, unit, True)
    run.then("tidy")


def _aim(run: Run, unit: str, transport: str, title: str) -> bool:
    """Whether the drop is in critical range."""
    player, enemies = run.owner(unit), units.enemies(run, unit)
    placing = SetUp(
        (unit,),
        ("path" if transport else "anywhere",),
        transport=transport,
        sector=_ANYWHERE if transport else _sector(run, player),
    )
    text = f'Within {_CRITICAL}" of an enemy it may scatter, and be fired at.' * (not transport)
    prompt = Prompt("deep strike", player, title, text=text, units=(unit,))
    if transport:
        run.survey(prompt, room=placing)
        return True
    lurking = [u for p in run.players for u in units.chosen_for(run, p, "surprise-attack")]
    guided = run.get(keys.ARRIVAL, unit) != "infiltrate" or "deep strike" in _ways_of(run, unit)
    beacons = tuple(
        other
        for other in units.heads(run, player)
        if guided and units.squad(run, other).any_has("Beacon") and not run.get(keys.ARRIVED, other)
    )
    found = run.survey(
        prompt,
        room=placing,
        critical=Within(unit, _CRITICAL, enemies, called="an enemy"),
        surprised=Within(unit, _SURPRISED, tuple(u for u in enemies if u in lurking)),
        beacon=Within(unit, _BEACON, beacons, wholly=True),
    )
    return bool((found["critical"] or found["surprised"]) and not found["beacon"])


def orbital_guns(game: Game, unit: str, *, any_size: bool = False) -> Within:
    squad = units.squad(game, unit)
    large = any_size or squad.vehicle or squad.any_has("Massive")
    guns = (
        u for u in units.enemies(game, unit) if units.squad(game, u).any_has("Orbital Defences")
    )
    return Within(unit, _ORBITAL, tuple(guns) if large else ())
