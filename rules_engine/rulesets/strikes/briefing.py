"""The two sides read for one plan, with a record of what was applied, left out and asked."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rules_engine.combat.plan import Plan, Question, Stage, check_size
from rules_engine.combat.sides import Ability, Models, Side, Situation, Stats
from rules_engine.rulesets.strikes import effects, tracks, values
from rules_engine.rulesets.strikes.attack import Defences, Scene
from rules_engine.rulesets.strikes.book import Book, Known, Meaning
from rules_engine.rulesets.strikes.casualties import Casualties, Model
from rules_engine.rulesets.strikes.common_rules import Invulnerable
from rules_engine.rulesets.strikes.damage import Guard
from rules_engine.rulesets.strikes.values import NO_SAVE, Sheet, Unanswered


@dataclass(frozen=True)
class Group:
    """Models that are alike, down to the wounds that they have lost."""

    place: int
    models: Models
    count: int
    sheet: Sheet
    keywords: frozenset[str]
    rules: list[Known]
    wounds_left: int | None
    """None if they are unhurt."""


def keywords_of(side: Side, models: Iterable[Models]) -> frozenset[str]:
    words = (*side.keywords, *(word for group in models for word in group.keywords))
    return frozenset(map(values.keyword, words))


class Briefing:
    def __init__(self, book: Book, target: Side, situation: Situation) -> None:
        check_size(target.count)
        self.book = book
        self.applied: dict[str, None] = {}
        self.unknown: dict[str, None] = {}
        self.notes: dict[str, None] = {}
        self.questions: dict[str, Question] = {}
        self.explained: set[str] = set()
        self.ready = True
        """False while one of the target's values waits for an answer."""
        self.scene = Scene(
            situation, keywords_of(target, target.models), target.count, _led(target)
        )
        self.defenders = self.groups(target, defending=True)
        self.models = [model for group in self.defenders for model in self._models(group)]
        most = max((model.wounds for model in self.models), default=1)
        self.scene = replace(self.scene, most_wounds=most)
        self.hindrances = self._shared_by_all()

    def note(self, text: str) -> None:
        self.notes[text] = None

    def sheet(self, owner: str, stats: Stats, models: Models) -> Sheet:
        return Sheet(owner, stats, self.scene.situation.answers, self.questions, bool(models.id))

    def read(self, abilities: Iterable[Ability], defending: bool = False) -> list[Known]:
        meanings = [self.book.ability(ability, defending) for ability in abilities]
        return [known for meaning in meanings for known in self.take(meaning, defending)]

    def take(self, meaning: Meaning, defending: bool = False) -> list[Known]:
        """Its rules that hold here, for this side of the attack."""
        for name in meaning.unknown:
            self.unknown[name] = None
        return [k for k in meaning.rules if k.rule.defensive == defending and k.holds(self.scene)]

    def groups(self, side: Side, defending: bool = False) -> list[Group]:
        common = self.read(side.rules, defending) + self._effects(side, defending)
        own = [self.read(models.rules, defending) for models in side.models]
        lent = [k for rules in own for k in rules if k.scope != "model"]
        if lent and not _led(side):
            lent = [known for known in lent if known.scope == "unit"]
        left = self.scene.number("target_wounds_left" if defending else "wounds_left", least=1)
        largest = max(side.models, key=tracks.printed_wounds, default=None) if left else None
        found = []
        for place, (models, rules) in enumerate(zip(side.models, own, strict=True)):
            held = [*common, *(k for k in rules if k.scope == "model"), *dict.fromkeys(lent)]
            keywords = keywords_of(side, (models,))
            for count, wounds_left in _by_wounds(models, left if models is largest else None):
                sheet = self.sheet(models.name, tracks.stats_at(models, wounds_left), models)
                found.append(Group(place, models, count, sheet, keywords, held, wounds_left))
        return found

    def _effects(self, side: Side, defending: bool) -> list[Known]:
        found = []
        for effect in side.effects:
            name = effects.name_of(effect)
            meaning = self.book.ability(Ability(name), False)
            if meaning.rules:
                self.explained.add(effect.source)
            if effect.phase in ("", self.scene.situation.phase):
                label = f"{effect.source} ({name})" if effect.source else name
                taken = self.take(meaning, defending)
                found += [replace(known, name=label) for known in taken]
                self.applied |= dict.fromkeys([effect.source] if effect.source and taken else [])
        return found

    def _models(self, group: Group) -> list[Model]:
        sheet, wounds, leadership = group.sheet, 1, None
        try:
            wounds = sheet.need("W", values.size) if "W" in sheet.stats else 1
            model = self._defences(group)
            if self.scene.ticked("morale"):
                leadership = sheet.get("Ld", values.leadership, "-")
        except Unanswered:
            self.ready, model = False, Defences(1)
        for known in group.rules:
            known.rule.protect(model, known.name)
            self.applied[known.name] = None
        left = min(group.wounds_left or wounds, wounds)
        body = (group.place, wounds, left, model.toughness, Guard.of(model))
        character = "character" in group.keywords
        return [Model(*body, character, leadership, model.demise, model.steadfast)] * group.count

    def _defences(self, group: Group) -> Defences:
        sheet, phase = group.sheet, self.scene.situation.phase
        if phase not in ("shooting", "melee"):
            return Defences(1)
        toughness = sheet.need("T", values.size)
        invulnerable = sheet.get("Inv", values.invulnerable, "")
        text = sheet.stats.get("Inv", "").casefold()
        if ("ranged" if phase == "melee" else "melee") in text or (
            text.endswith("*") and self._explains_invulnerable(group.models)
        ):
            invulnerable = None
        elif text.endswith("*"):
            self.note(f"{sheet.owner}: its invulnerable save {text} is taken to hold here.")
        save = sheet.get("Sv", values.save, "-")
        return Defences(toughness, save or NO_SAVE, invulnerable or NO_SAVE)

    def _explains_invulnerable(self, models: Models) -> bool:
        meanings = (self.book.ability(ability, True) for ability in models.rules)
        return any(isinstance(k.rule, Invulnerable) and k.phase for m in meanings for k in m.rules)

    def _shared_by_all(self) -> list[Known]:
        """A rule that hinders attacks at the unit needs every model to have it."""
        if not self.defenders:
            return []
        first, *others = self.defenders
        return [
            known
            for known in first.rules
            if all(any(known.rule == k.rule for k in group.rules) for group in others)
        ]

    def plan(self, target: Casualties, stages: Iterable[Stage]) -> Plan:
        unknown = (
            name
            for name in self.unknown
            if name not in self.explained and name.removesuffix(" (in part)") not in self.explained
        )
        return Plan(
            target,
            tuple(stages) if self.ready and target.models else (),
            tuple(self.applied),
            tuple(unknown),
            tuple(self.notes),
            tuple(self.questions.values()),
        )


def _led(side: Side) -> bool:
    return len({"character" in keywords_of(side, (m,)) for m in side.models if m.count}) == 2


def _by_wounds(models: Models, left: int | None) -> Iterator[tuple[int, int | None]]:
    """How many have each number of wounds left, the worst hurt first. `left` is one model's."""
    hurt: list[int] = []
    if models.hurt or left:
        wounds = tracks.printed_wounds(models)
        hurt = [left] if left else [max(wounds - lost, 1) for lost in models.hurt]
        hurt = sorted(each for each in hurt if each < wounds)[: models.count]
        yield from ((count, each) for each, count in Counter(hurt).items())
    if models.count > len(hurt):
        yield models.count - len(hurt), None
