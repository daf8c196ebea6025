"""Finds what an ability does: by its name, or else by prose that amounts to known names.

A name may end in conditions: `Lethal Hits: Vehicle`, `+1 to hit against Aircraft`,
`+1 Damage at half range`, `+1 to wound on the charge`, `-1 to be hit (ranged)`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache

from rules_engine.combat import printed
from rules_engine.combat.sides import Ability
from rules_engine.errors import UnreadableInput
from rules_engine.rulesets.strikes import prose
from rules_engine.rulesets.strikes.attack import Rule, Scene
from rules_engine.rulesets.strikes.values import keyword

Names = Mapping[str, Callable[..., Rule]]
"""Patterns of plain names, each with what makes its rule from the pattern's groups."""

DICE = r"(\d{1,2}|\d?d[36](?:\+\d)?)"
_LONGEST_NAME = 120
_PHASE = re.compile(r"(.+?)(?: against| in)? (ranged|shooting|melee)(?: attacks| only)?")
_AGAINST = re.compile(r"(.+?)(?::| against| vs\.?) (non )?([a-z][a-z /,']*)")
_INCOMING = re.compile(r"^(-\d (?:to )?)(hit|wound)(?:s| rolls?)?(?: modifier)?\b")


@dataclass(frozen=True)
class Known:
    """A rule as one owner has it."""

    name: str
    rule: Rule
    phase: str = ""
    against: frozenset[str] = frozenset()
    unless: bool = False
    """Whether it holds against all but those keywords."""
    half_range: bool = False
    charged: bool = False
    scope: prose.Scope = "model"

    def holds(self, scene: Scene) -> bool:
        if self.phase and self.phase != scene.situation.phase:
            return False
        if self.against and bool(self.against & scene.keywords) == self.unless:
            return False
        return scene.situation.charged or not self.charged


@dataclass(frozen=True)
class Meaning:
    rules: tuple[Known, ...] = ()
    unknown: tuple[str, ...] = ()
    """What to list as not applied."""


@lru_cache(maxsize=4096)
def plain(name: str) -> str:
    """A name without its brackets, hyphens, case and markup."""
    text = printed.tidy(re.sub(r"[\[\]()*^]", " ", name.replace("‑", "-"))).strip(" .")
    text = re.sub(r"\bre[- ]?rolls?\b", "reroll", text)
    return re.sub(r"(?<=[a-z])-(?=[a-z])|: ?(?=\d)|(?<=[a-z]{2})(?=\d)", " ", text)


class Book:
    """An edition's rules. `elsewhere` matches those that have no bearing on an attack.

    `prose_first` matches names whose meaning differs between datasheets: any text decides.
    """

    def __init__(self, names: Names, elsewhere: str, prose_first: str = "(?!)") -> None:
        self._prose_first = re.compile(prose_first)
        self._names = [(re.compile(pattern), make) for pattern, make in names.items()]
        self._elsewhere = re.compile(elsewhere)
        self.ability = lru_cache(maxsize=8192)(self._ability)
        self.weapon_text = lru_cache(maxsize=4096)(self._weapon_text)

    def named(self, name: str, defending: bool = False) -> Known | None:
        """On a target, a bare `-1 to hit` is taken as a penalty to attacks against it."""
        text = plain(name)
        if defending:
            text = _INCOMING.sub(lambda found: f"{found[1][:2]} to be {found[2]}", text)
        return self._find(name, text) if len(text) < _LONGEST_NAME else None

    def _find(self, name: str, text: str) -> Known | None:
        for pattern, make in self._names:
            if found := pattern.fullmatch(text):
                try:
                    return Known(name, make(*found.groups()))
                except UnreadableInput:
                    return None
        if (found := _PHASE.fullmatch(text)) and (known := self._find(name, found[1])):
            return replace(known, phase="melee" if found[2] == "melee" else "shooting")
        if text.endswith(" at half range") and (known := self._find(name, text[:-14])):
            return None if known.rule.defensive else replace(known, half_range=True)
        if text.endswith(" on the charge") and (known := self._find(name, text[:-14])):
            return None if known.rule.defensive else replace(known, charged=True)
        if (found := _AGAINST.fullmatch(text)) and (known := self._find(name, found[1])):
            limited = replace(known, against=keywords_in(found[3]), unless=bool(found[2]))
            return None if known.rule.defensive else limited
        return None

    def _ability(self, ability: Ability, defending: bool = False) -> Meaning:
        name = ability.name
        if self._elsewhere.fullmatch(plain(name)):
            return Meaning()
        known = self.named(name, defending)
        varies = "*" in name or self._prose_first.fullmatch(plain(name))
        if known and not (varies and ability.text):
            return Meaning((known,))
        grants, whole = prose.of_ability(name, ability.text)
        found = [(self.named(grant), scope) for grant, scope in grants]
        rules = tuple(replace(each, name=name, scope=scope) for each, scope in found if each)
        if rules and whole and len(rules) == len(found):
            return Meaning(rules)
        return Meaning(rules, (f"{name} (in part)" if rules else name,))

    def _weapon_text(self, weapon: str, text: str) -> Meaning:
        """A weapon's abilities, written as prose. Each sentence is known or listed."""
        rules, unknown = [], []
        for sentence, names in prose.of_weapon(text):
            found = [self.named(name) for name in (names if names is not None else [sentence])]
            if all(found):
                rules += [known for known in found if known]
            else:
                unknown.append(f"{weapon}: {sentence[:100]}{'…' * (len(sentence) > 100)}")
        return Meaning(tuple(rules), tuple(unknown))


def keywords_in(text: str) -> frozenset[str]:
    """`Monster/Vehicle` or `Monsters or Vehicles`."""
    return frozenset(keyword(word) for word in re.split(r"/|,| or | and ", text) if word.strip())
