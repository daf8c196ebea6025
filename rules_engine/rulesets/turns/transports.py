"""Who fits in a transport, and getting in and out."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Prompt
from rules_engine.battle.rules import Action, Procedure
from rules_engine.battle.run import Run
from rules_engine.battle.state import ABOARD, PLACE
from rules_engine.roster.units import Unit
from rules_engine.rulesets.turns import moves, state, units
from rules_engine.rulesets.turns.datasheets import datasheet
from rules_engine.rulesets.turns.edition import edition
from rules_engine.rulesets.turns.queries import AllWithin, Place

NEAR, FAR = 3, 6
_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_NUMBER = rf"\b(\d{{1,3}}|{'|'.join(_WORDS)})\b"
_BULKY = re.compile(rf"(?:each|every)\b([^.]*?)takes? (?:up )?the (?:space|place) of {_NUMBER}")
_BARRED = re.compile(r"(?:cannot (?:transport|carry)|excluding)([^.)]*)")


@dataclass(frozen=True)
class Hold:
    room: int
    infantry_only: bool
    barred: str
    bulky: tuple[tuple[str, int], ...]
    """Words that name kinds of model, and the room that one takes."""


def hold_text(unit: Unit) -> str:
    """What a roster's unit says that it carries; empty if it is no transport."""
    holds = (p for p in unit.abilities if "Transport" in (p.type_name, p.name))
    return " ".join(column.value for profile in holds for column in profile.characteristics)


def _number(text: str) -> int:
    return _WORDS.index(text) + 1 if text in _WORDS else int(text)


@lru_cache(maxsize=256)
def _hold(printed: str) -> Hold:
    text = " ".join(re.sub(r"[*^]", "", printed).replace("-", " ").lower().split())
    room = re.search(_NUMBER, text)
    first = text.partition(".")[0]
    return Hold(
        _number(room[1]) if room else 0,
        "infantry" in first and not re.search(r"infantry[^(]* (?:and|or) (?:up to )?\w+ \w", first),
        " ".join(_BARRED.findall(text)),
        tuple((kinds, _number(each)) for kinds, each in _BULKY.findall(text)),
    )


def hold(game: Game, unit: str) -> Hold:
    return _hold(game.piece(unit).facts.get("hold", ""))


def _named_in(text: str, keywords: Iterable[str]) -> bool:
    """By a whole item of the list, so that `Ork` alone does not match `Ork Nob`."""
    items = re.split(r",|\bor\b|\band\b|\bmodels?\b|\bthat can\b", text)
    return bool({item.strip().removesuffix("s") for item in items} & {*keywords})


def load(game: Game, transport: str, pieces: Iterable[str]) -> int:
    bulky, total = hold(game, transport).bulky, 0
    for piece in pieces:
        words = datasheet(game, piece).keywords
        each = max((room for kinds, room in bulky if _named_in(kinds, words)), default=1)
        total += each * game.alive(piece)
    return total


def can_carry(game: Game, transport: str, unit: str) -> bool:
    """Whether it could if it were empty."""
    its, pieces = hold(game, transport), units.members(game, unit)
    if hold(game, unit).room or _named_in(its.barred, units.keywords(game, unit)):
        return False
    on_foot = all("infantry" in datasheet(game, piece).keywords for piece in pieces)
    return (on_foot or not its.infantry_only) and load(game, transport, pieces) <= its.room


def carriers(game: Game, player: int, place: str | None = "table") -> list[str]:
    return [unit for unit in units.units(game, player, place) if hold(game, unit).room]


def riders(game: Game, transport: str) -> list[str]:
    return [unit for unit in game.passengers(transport) if units.head(game, unit) == unit]


def embarkings(game: Game, player: int) -> list[Action]:
    found = []
    for transport in carriers(game, player):
        free = hold(game, transport).room - load(game, transport, game.passengers(transport))
        for unit in units.units(game, player):
            if not can_carry(game, transport, unit):
                continue
            why = edition(game).embark_refusal(game, unit)
            if units.engaged(game, unit):
                why = "It has to fall back first."
            elif game.get(state.MOVE, unit) == state.STAYED:
                why = "A unit embarks at the end of a move."
            elif load(game, transport, units.members(game, unit)) > free:
                why = f"There is room for only {free}."
            found.append(Action(("embark", unit, transport), "Embark", unit, transport, why))
    return found


def aboard(game: Game, player: int) -> list[tuple[str, str]]:
    """Each unit in a transport that is on the table, with that transport."""
    pairs = [(u, game.get(ABOARD, u)) for u in units.units(game, player, "embarked")]
    return [pair for pair in pairs if game.get(PLACE, pair[1]) == "table"]


def embark(run: Run, unit: str, transport: str) -> None:
    if not run.get(state.MOVE, unit):
        moves.move(run, unit)
    text = run.piece(transport).facts["hold"].replace("^", "").replace("*", "")
    title = f"{run.name(unit)} embarks on {run.name(transport)}"
    prompt = Prompt("embark", run.owner(unit), title, text=text, units=(unit, transport))
    near = run.survey(prompt, near=AllWithin(unit, transport, NEAR))["near"]
    if near and units.stands(run, unit) and units.stands(run, transport):
        units.put(run, unit, "embarked", transport)
        run.set(state.BOARDED, True, unit)
        run.log(f"{title}.", unit=unit)


def get_out(
    run: Run, unit: str, transport: str, inches: float, *, gap: float = 0, may_fail: bool = False
) -> bool:
    """Whether there was room."""
    gap = gap or edition(run).engagement_range
    place = Place((unit,), ("exit",), inches, gap, transport, may_fail)
    prompt = Prompt("disembark", run.owner(unit), f"{run.name(unit)} disembarks", units=(unit,))
    if not run.survey(prompt, room=place)["room"]:
        return False
    units.put(run, unit, "table")
    run.set(state.SET_UP, True, unit)
    run.set(state.BOARDED, True, unit)
    run.log(f"{run.name(unit)} disembarks from {run.name(transport)}.", unit=unit)
    return True


def tidy(run: Run) -> None:
    """After an override, nobody is left inside a transport that is out of the game."""
    for unit in units.units(run, place="embarked"):
        transport = run.get(ABOARD, unit)
        if not transport or not run.alive(transport) or run.get(PLACE, transport) == "gone":
            units.put(run, unit, "table")
            run.log(f"{run.name(unit)} has no transport, and is put on the table.", unit=unit)


PROCEDURES: dict[str, Procedure] = {"embark": embark}
