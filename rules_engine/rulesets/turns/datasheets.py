"""What a game needs from a piece besides its attacks, read once for each battle."""

from __future__ import annotations

import re
from dataclasses import dataclass

from rules_engine.battle.game import Game
from rules_engine.combat.dice import Dice
from rules_engine.combat.printed import Special
from rules_engine.combat.sides import Ability, Weapon
from rules_engine.errors import UnreadableInput
from rules_engine.rulesets.strikes import values
from rules_engine.rulesets.strikes.arming import is_melee
from rules_engine.rulesets.strikes.book import DICE, Book, plain
from rules_engine.rulesets.strikes.briefing import keywords_of
from rules_engine.rulesets.turns.edition import edition

_HALF_RANGE = re.compile(r"rapid ?fire|melta|dakka|half range")
_DEMISE = re.compile(rf"deadly demise {DICE}")
_EXPLODES = re.compile(
    r"(?:0 wounds|destroyed).{0,90}?roll (?:a|one) d6.{0,160}?on an? (?:roll of )?(\d)\+?"
    rf'.{{0,140}}?within (\d+)".{{0,40}}?suffers? (a|one|{DICE[1:-1]}) mortal'
)
_EXPLOSION_PROFILE = re.compile(rf'(\d)\+? (\d+)" {DICE}')
_COMMAND = re.compile(r"command phase|start of (?:the|each|your) (?:battle round|turn)", re.I)


@dataclass(frozen=True)
class Gun:
    weapon: Weapon
    words: str
    """Its type and its rules, in lower case."""
    reach: tuple[float, float] | None

    @property
    def name(self) -> str:
        return self.weapon.name

    @property
    def kind(self) -> str:
        """A model on foot fires guns of one kind only."""
        if "pistol" in self.words or "close quarters" in self.words:
            return "pistol"
        return "grenade" if self.words.startswith("grenade") else "gun"

    @property
    def marks(self) -> list[float]:
        """The distances at which something changes for it."""
        if self.reach is None:
            return []
        least, most = self.reach
        half = [most / 2] if _HALF_RANGE.search(self.words) else []
        return [most, *half, *([least - 0.1] if least else [])]


@dataclass(frozen=True)
class Explosion:
    """What may happen when a model is destroyed."""

    name: str
    need: int
    inches: float
    wounds: Dice


@dataclass(frozen=True)
class Datasheet:
    keywords: frozenset[str]
    abilities: tuple[frozenset[str], ...]
    """Their plain names, for each group of models; so too `guns` and `explosions`."""
    guns: tuple[tuple[Gun, ...], ...]
    explosions: tuple[Explosion | None, ...]
    commands: bool
    """Whether an ability of its is used in the Command phase."""


def datasheet(game: Game, piece: str) -> Datasheet:
    readings = game.setup.readings
    if (key := ("datasheet", piece)) not in readings:
        side, book = game.piece(piece).side, edition(game).combat.book
        rules = [(*side.rules, *models.rules) for models in side.models]
        readings[key] = Datasheet(
            keywords_of(side, side.models),
            tuple(frozenset(plain(rule.name) for rule in each) for each in rules),
            tuple(tuple(_gun(w, book) for w in m.weapons if not is_melee(w)) for m in side.models),
            tuple(next(filter(None, map(_explosion, each)), None) for each in rules),
            any(_COMMAND.search(rule.text) for each in rules for rule in each),
        )
    found: Datasheet = readings[key]
    return found


def _gun(weapon: Weapon, book: Book) -> Gun:
    prose = book.weapon_text(weapon.name, weapon.stats.get("Abilities", "")).rules
    named = [known for rule in weapon.rules for known in book.ability(rule, False).rules]
    words = [
        plain(weapon.stats.get("type", "")),
        *(plain(rule.name) for rule in weapon.rules),
        *(type(known.rule).__name__.lower() for known in (*prose, *named)),
        *("half range" for known in (*prose, *named) if known.half_range),
    ]
    try:
        reach = values.reach(weapon.stats.get("range", "-"))
    except (Special, UnreadableInput):
        reach = None
    return Gun(weapon, " ".join(words), reach)


def _explosion(ability: Ability) -> Explosion | None:
    if found := _DEMISE.fullmatch(plain(ability.name)):
        return Explosion(ability.name, 6, 6, Dice.parse(found[1]))
    text = " ".join(ability.text.replace("”", '"').replace("''", '"').lower().split())
    if found := _EXPLOSION_PROFILE.fullmatch(text) or _EXPLODES.search(text):
        wounds = Dice.fixed(1) if found[3] in ("a", "one") else Dice.parse(found[3])
        return Explosion(ability.name, int(found[1]), int(found[2]), wounds)
    return None


def number_in(text: str, default: int = 0) -> int:
    """The last number of `6"`, `20-50"` or `7+`."""
    found = re.findall(r"\d{1,3}", text)
    return int(found[-1]) if found else default
