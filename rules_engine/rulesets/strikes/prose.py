"""The commonest plain forms of rules text, turned into names that a `Book` knows.

A sentence counts only if all of it matches, so a condition that is not understood is never lost.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from typing import Literal

from rules_engine.combat import printed

Scope = Literal["model", "unit", "leading"]
Forms = list[tuple[re.Pattern[str], str]]

_LONGEST = 2000
_DICE = r"(\d|\d?d[36](?:\+\d)?)"
_ITS = r"(?:the|that attack'?s|the attack'?s|its)"
_ARM = r"this (?:weapon profile|weapon|profile)"
_SIX = r"(?:on )?(?:an?|each) (?:unmodified )?{} roll of (?:a )?6\+?,?"
_FIGHTS = r"(?:each time|when) the bearer fights,"


def _forms(table: Mapping[str, str]) -> Forms:
    """Each pattern with its names, separated by `;`. `{0}` is the pattern's first group."""
    return [(re.compile(pattern), names) for pattern, names in table.items()]


_CLAUSES = _forms(
    {
        rf"(?:you must )?subtract (\d) from {_ITS} (hit|wound) rolls?": "-{0} to {1}",
        rf"add (\d) to {_ITS} (hit|wound) rolls?": "+{0} to {1}",
        rf"you can re-roll {_ITS} (hit|wound) roll": "Re-roll {0}s",
        r"(?:you can )?re-roll an? (hit|wound) roll of 1": "Re-roll {0} rolls of 1",
        r"(?:you can )?re-roll a hit roll of 1 and (?:re-roll )?a wound roll of 1": (
            "Re-roll hit rolls of 1;Re-roll wound rolls of 1"
        ),
        r"that at+ack automatically hits(?: the target)?": "Automatic hits",
        r"do not make a hit roll: it automatically scores a hit": "Automatic hits",
        r"make (\d) hit rolls instead of 1": "{0} hit rolls per attack",
        rf"{_SIX.format('hit')} scores (\d) additional hits?": "{0} extra hits on 6s",
        rf"{_SIX.format('hit')} automatically wounds the target": "6s to hit wound automatically",
        rf"{_SIX.format('wound')} (?:inflicts|the target suffers) {_DICE} mortal wounds?"
        r"(?: on the target)? in addition to (?:any|the|its) (?:normal|other) damage": (
            "{0} mortal wounds on 6s"
        ),
        rf"{_SIX.format('wound')} (?:inflicts|the target suffers) {_DICE} mortal wounds?"
        r"(?: on the target)? and the attack sequence ends": "{0} mortal wounds on 6s instead",
        rf"that attack has a damage charac?teristic of {_DICE}": "Damage {0}",
        r"improve the armour penetration characteristic of that attack by (\d)": "+{0} AP",
        r"the target does not receive the benefits? of cover"
        r"(?: against that attack| to its saving throw)?": "Ignores cover",
        r"the target does not receive the benefits? of light cover against that attack": (
            "Ignores Light Cover"
        ),
        r"(?:an )?invulnerable saving throws? cannot be (?:made|taken)"
        r"(?: against th(?:at|is) attack)?": "Ignores invulnerable saves",
    }
)
_WITH_WEAPON = re.compile(
    rf"(?:each time an attack (?:roll )?(?:is )?made with|each time the bearer makes an attack with"
    rf"|when (?:attacking|a model attacks|resolving an attack made) with) {_ARM}"
    r"(?: (?:against|targets|is allocated to) an? (?P<against>[a-z ]{1,40}?) (?:unit|model))?"
    r"(?P<half> (?:targets a unit|against a target) within half range)?,? (?P<clause>.+)"
)
_ONES = (
    rf"(?:if any|each time an) unmodified hit rolls? of 1 ?(?:are|is) made for .{{1,16}} {_ARM},"
)
_WEAPON = _forms(
    {
        r"-|n/a|before selecting targets, select one of the profiles below.{0,30}": "",
        r"when attacking with this weapon, choose one of the profiles below": "",
        r"this relic replaces .{1,80}|[^,]{1,60} only(?<!use only)": "",
        r"(?:before selecting targets|when attacking with this weapon), (?:select|choose) one or "
        r"both of the profiles.{0,40}|if you (?:select|choose) both.{1,160}": "Combi-weapon",
        r"this weapon (?:can|may) target units (?:that are )?not visible to the "
        r"(?:bearer|firing model)": "Indirect fire",
        r"each time you select a target (?:for|with) this weapon,? you can ignore the "
        r"look out,? sir!? rule": "Ignores Look Out Sir",
        r"this weapon automatically hits its target": "Automatic hits",
        rf"{_ONES} the bearer is destroyed after shooting with this weapon": "Overheats",
        r"on a hit roll of 1, the bearer is slain after all (?:of )?this weapon's shots have been "
        r"resolved": "Overheats",
        rf"{_ONES} the bearer suffers 1 mortal wound after shooting with this weapon": "Gets hot",
        rf"{_FIGHTS} it (?:can )?makes? (\d) additional attacks? with this weapon": (
            "{0} additional attacks"
        ),
        rf"{_FIGHTS} it (?:can )?makes? (\d) additional attacks? with this weapon,? and no more "
        r"than (\d) attacks? can be made with this weapon": (
            "{0} additional attacks;At most {1} attacks"
        ),
        rf"{_FIGHTS} no more than (\d) attacks? can be made with (?:this weapon|each [a-z-]+)": (
            "At most {0} attacks"
        ),
        r"(?:the bearer can only shoot with (?:this weapon|each .{1,50} it is equipped with)"
        r"|this weapon can only be fired) once per battle": "One shot",
        r"if the target is within half range of this weapon, roll (?:two|2) dice when inflicting "
        r"damage with it and discard the lowest result": "Best of two damage dice at half range",
        r"treat any damage rolls of 1 or 2 made for this weapon as 3 instead": "Damage at least 3",
        r"attacks made with this weapon wound ([a-z]+) units on a ([2-6])\+": (
            "Wounds on {1}+ against {0}"
        ),
        r"you can re-roll failed (hit|wound) rolls for this weapon": "Re-roll {0}s",
        r"each unmodified wound roll of (?:a )?6 inflicts 1 mortal wound on the target in addition "
        r"to any other damage": "1 mortal wounds on 6s",
    }
)

_WHO = (
    r"(?:this model|the bearer|this unit|that unit|it|an? model (?:equipped )?with [a-z -]{1,30}"
    r"|(?:all |a )?models? in (?:this|that|the bearer's|this model's) unit)"
)
_PHASE = r"(?:(ranged|melee) )?"
_KEPT = r"on an? ([2-6])\+?,? (?:the damage is ignored and )?(?:that|the) wound is not lost"
_ABILITY = _forms(
    {
        r"this relic replaces .{1,80}|[^,]{1,60} only": "",
        rf"(?:{_WHO}|\{{owner\}}) ha(?:s|ve) an? ([2-6])\+ invulnerable save"
        r"( against (?:ranged|melee) attacks)?": "{0}+ invulnerable save{1}",
        rf"{_WHO} ha(?:s|ve) (?:the )?(feel no pain [2-6]\+|stealth)(?: ability)?"
        r"( against (?:mortal wounds|psychic attacks))?": "{0}{1}",
        rf"(?:roll (?:a|1) d6 )?each time {_WHO} (?:would lose|loses) a wound"
        rf"(?:, roll (?:a|1) d6)?[;:,] {_KEPT}": "Feel No Pain {0}+",
        rf"each time {_WHO} would lose a wound as (?:a|the) result of a mortal wound, "
        rf"roll (?:a|1) d6[;:,] {_KEPT}": "Feel No Pain {0}+ against mortal wounds",
        rf"each time an attack is allocated to {_WHO}, subtract (\d) from (?:the damage "
        r"characteristic of that attack|that attack's damage characteristic)"
        r"(?: ?\(to a minimum of 1\))?": "-{0} Damage",
        rf"each time an attack is allocated to {_WHO}, halve the damage characteristic of that "
        r"attack(?: \(rounding up\))?": "Halve damage",
        rf"each time an? {_PHASE}attack (?:targets|is made against) {_WHO}, subtract (\d) from "
        rf"{_ITS} (hit|wound) roll": "-{1} to be {2} {0}",
        rf"add (\d) to armour saving throws made for {_WHO}": "+{0} to saves",
        rf"{_PHASE}weapons equipped by {_WHO} have the ([a-z0-9+ -]+) ability": "{1} {0}",
        r"while this model has 1-(\d+) wounds remaining, (?:subtract \d+ from (?:this model's|its) "
        r"objective control characteristic,? and )?each time (?:this model|it) makes an attack, "
        r"subtract 1 from the hit roll": "Damaged: 1-{0} wounds remaining",
    }
)
_MAKES_ATTACK = re.compile(
    rf"each time {_WHO} makes an? {_PHASE}attack(?: that targets an? "
    r"((?:monster|vehicle|infantry|character|aircraft|psyker| or )+) unit)?, (.+)"
)
_LEADING = re.compile(r"while (?:this model|the bearer) is leading a unit, ")
_NAMED_OWNER = re.compile(r"^(?:[A-Z][\w'’-]* ){1,4}(?=has an? [2-6]\+ [Ii]nvulnerable)")
_UNIT_WIDE = re.compile(r"(?:this|that|bearer's|model's) unit")
_CONDITIONAL = re.compile(r"once per|select|choose|following|until|instead|below|in effect|:$")


def _sentences(text: str) -> list[str]:
    text = re.sub(r"[*^\[\]]", "", text[:_LONGEST])
    text = re.sub(r"^(Blast|Turret Weapon),? (?=[A-Z])", r"\1. ", text.strip())
    parts = (part.strip(" .\t").removeprefix("- ") for part in re.split(r"\.\s+|\n", text))
    return [" ".join(part.split()) for part in parts if part]


def _plain(sentence: str) -> str:
    text = printed.tidy(sentence.replace("‑", "-")).removeprefix("in addition, ")
    return re.sub(r"\bone (?=d6|attack|additional|mortal)", "1 ", text)


def _match(forms: Forms, text: str) -> list[str] | None:
    for pattern, names in forms:
        if found := pattern.fullmatch(text):
            filled = names.format(*found.groups(""))
            return [name.strip() for name in filled.split(";") if name]
    return None


def of_weapon(text: str) -> Iterator[tuple[str, list[str] | None]]:
    """Each sentence with the names that it amounts to; None if it is in no known form."""
    for sentence in _sentences(text):
        words = _plain(sentence)
        names = _match(_WEAPON, words)
        if names is None and (found := _WITH_WEAPON.fullmatch(words)):
            ending = f" against {found['against']}" if found["against"] else ""
            ending += " at half range" if found["half"] else ""
            clause = _match(_CLAUSES, found["clause"])
            names = None if clause is None else [name + ending for name in clause]
        yield sentence, names and [_neat(name) for name in names]


def _neat(name: str) -> str:
    name = re.sub(r"\b(1 [a-z]+ (?:attack|wound|hit))s\b", r"\1", name)
    return re.sub(r"d(?=[36]\b)", "D", name)


def of_ability(name: str, text: str) -> tuple[list[tuple[str, Scope]], bool]:
    """The names that a model's ability grants, and whether they are all that it says."""
    if re.fullmatch(r"[2-6]\+\+?", text.strip()):
        return [(f"{name} {text.strip()}", "model")], True
    grants: list[tuple[str, Scope]] = []
    whole = True
    for sentence in _sentences(text):
        words = _plain(_NAMED_OWNER.sub("{owner} ", sentence))
        scope: Scope = "unit" if _UNIT_WIDE.search(words) else "model"
        if found := _LEADING.match(words):
            words, scope = words[found.end() :], "leading"
        names = _granted(words)
        if names is None and _CONDITIONAL.search(words):
            return [], False
        if names is None and re.match(r"while|if|when|at the|in your", words) and not grants:
            return [], False
        whole = whole and names is not None
        grants += [(granted, scope) for granted in names or ()]
    return grants, whole


def _granted(words: str) -> list[str] | None:
    if found := _MAKES_ATTACK.fullmatch(words):
        ending = (f" against {found[2]}" if found[2] else "") + f" {found[1] or ''}"
        names = _match(_CLAUSES, found[3])
        return None if names is None else [name + ending for name in names]
    return _match(_ABILITY, words)
