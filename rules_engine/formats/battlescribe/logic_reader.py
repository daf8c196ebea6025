"""Modifiers, conditions and constraints from a data tree."""

from __future__ import annotations

import re

from rules_engine.catalogue.logic import (
    Affects,
    Condition,
    ConditionGroup,
    Constraint,
    Gate,
    LocalGroup,
    Modifier,
    Query,
    Repeat,
)
from rules_engine.catalogue.options import MODIFIER_STEP
from rules_engine.formats.battlescribe import vocabulary
from rules_engine.formats.battlescribe.tree import (
    Tree,
    flag,
    items,
    keyword,
    number,
    prose,
    storable,
    text,
)

Test = Condition | ConditionGroup | LocalGroup

_CLASSIC_MODIFIERS = frozenset(
    ("set", "add", "remove", "set-primary", "unset-primary", "append", "increment", "decrement")
)
_QUERY_KEYS = (
    "field",
    "scope",
    "childId",
    "shared",
    "percentValue",
    "includeChildSelections",
    "includeChildForces",
)
_PROFILES = re.compile(r"(?:^|\.)profiles\.(.*)", re.DOTALL)
_AFFECTS_WORDS = ("self", "entries", "forces", "recursive", "associations", "group", "rules", "")


class LogicReader:
    """Reads the logic of one file, and notes what it does not understand."""

    def __init__(self) -> None:
        self.unknown: dict[str, None] = {}
        self.names_used: dict[tuple[str, str], None] = {}
        """Scopes and fields, which are unknown if they turn out to be neither keyword nor id."""
        self.extended = False
        """Whether the file uses anything that only New Recruit knows."""
        self._gates: dict[tuple[object, ...], Gate] = {}
        self._queries: dict[str, Query] = {}

    def note_keys(self, tree: Tree) -> None:
        if not vocabulary.KEYS.issuperset(tree):
            for key in tree.keys() - vocabulary.KEYS:
                kind = "element" if isinstance(tree[key], list | dict) else "attribute"
                self.unknown[f"{kind} “{storable(key)}”"] = None

    def modifiers(self, tree: Tree, gates: tuple[Gate, ...] = ()) -> tuple[Modifier, ...]:
        if "modifiers" not in tree and "modifierGroups" not in tree:
            return ()
        found = [
            modifier for item in items(tree, "modifiers") if (modifier := self._one(item, gates))
        ]
        for group in items(tree, "modifierGroups"):
            found += self.modifiers(group, gates + self._gate(group))
        return tuple(found)

    def constraints(self, tree: Tree) -> tuple[Constraint, ...]:
        found = []
        for item in items(tree, "constraints"):
            self.note_keys(item)
            kind = keyword(item, "type")
            if kind not in ("min", "max", "exactly"):
                self.unknown[f"constraint type “{kind}”"] = None
                continue
            found += [
                Constraint(
                    text(item, "id"),
                    bound,
                    number(item, "value"),
                    self.query(item),
                    text(item, "message"),
                    flag(item, "automatic"),
                    flag(item, "negative"),
                )
                for bound in (("min", "max") if kind == "exactly" else (kind,))
            ]
        return tuple(found)

    def query(self, tree: Tree) -> Query:
        key = repr([*map(tree.get, _QUERY_KEYS)])
        if key not in self._queries:
            query = self._queries[key] = Query(
                keyword(tree, "field") or "selections",
                keyword(tree, "scope") or "parent",
                text(tree, "childId") or "any",
                flag(tree, "shared"),
                flag(tree, "percentValue"),
                flag(tree, "includeChildSelections"),
                flag(tree, "includeChildForces"),
            )
            self.names_used["scope", query.scope] = self.names_used["field", query.field] = None
        return self._queries[key]

    def tests(self, tree: Tree) -> tuple[Test, ...]:
        found: list[Test] = [self._condition(item) for item in items(tree, "conditions")]
        if "conditionGroups" in tree:
            found += [self._group(item) for item in items(tree, "conditionGroups")]
        if "localConditionGroups" in tree:
            found += [self._local(item) for item in items(tree, "localConditionGroups")]
        return tuple(found)

    def _one(self, tree: Tree, gates: tuple[Gate, ...]) -> Modifier | None:
        self.note_keys(tree)
        kind, scope, affects = keyword(tree, "type"), keyword(tree, "scope"), text(tree, "affects")
        if kind not in MODIFIER_STEP:
            self.unknown[f"modifier type “{kind}”"] = None
            return None
        self.extended |= kind not in _CLASSIC_MODIFIERS or bool(scope or affects)
        self.names_used["field", keyword(tree, "field")] = self.names_used["scope", scope] = None
        deletes = kind == "replace" and tree.get("value") is True
        return Modifier(
            kind,
            keyword(tree, "field"),
            "" if deletes else prose(tree, "value"),
            gates + self._gate(tree),
            scope or "self",
            _affects(affects) if affects or scope not in ("", "self") else None,
            text(tree, "join", " "),
            prose(tree, "arg"),
            int(number(tree, "position")),
            text(tree, "skipIfPresent"),
        )

    def _gate(self, tree: Tree) -> tuple[Gate, ...]:
        tests = self.tests(tree)
        repeats: list[Repeat | LocalGroup] = [*self._repeats(tree)]
        repeats += [test for test in tests if isinstance(test, LocalGroup) and test.repeats]
        if not tests and not repeats:
            return ()
        when = ConditionGroup("and", tests) if len(tests) > 1 else next(iter(tests), None)
        key = (when, *repeats)
        if (gate := self._gates.get(key)) is None:  # one object, so that its answer is reused
            gate = self._gates[key] = Gate(when, tuple(repeats))
        return (gate,)

    def _repeats(self, tree: Tree) -> list[Repeat]:
        found = [
            Repeat(
                number(item, "value", 1),
                self.query(item),
                int(number(item, "repeats", 1)),
                flag(item, "roundUp"),
            )
            for item in items(tree, "repeats")
        ]
        for group in items(tree, "conditionGroups"):
            found += self._repeats(group)
        return found

    def _condition(self, tree: Tree) -> Condition:
        self.note_keys(tree)
        kind = keyword(tree, "type")
        if kind not in vocabulary.CONDITIONS:
            self.unknown[f"condition type “{kind}”"] = None
        return Condition(kind, number(tree, "value"), self.query(tree), flag(tree, "queryFromSelf"))

    def _group(self, tree: Tree) -> ConditionGroup:
        self.note_keys(tree)
        kind = keyword(tree, "type") or "and"
        if kind not in vocabulary.CONDITION_GROUPS:
            self.unknown[f"condition group type “{kind}”"] = None
        least, most = (number(tree, key, -1) for key in ("min", "max"))
        return ConditionGroup(
            kind, self.tests(tree), least if least >= 0 else None, most if most >= 0 else None
        )

    def _local(self, tree: Tree) -> LocalGroup:
        self.extended = True
        condition = self._condition(tree)
        tests = ConditionGroup("and", self.tests(tree))
        repeats = 0 if isinstance(tree.get("repeats"), list) else int(number(tree, "repeats"))
        return LocalGroup(condition.type, condition.value, condition.query, tests, repeats)


def _affects(pattern: str) -> Affects:
    profiles = _PROFILES.search(pattern)
    words = (pattern[: profiles.start()] if profiles else pattern).split(".")
    return Affects(
        anchor="self" in words or not {"entries", "forces", "associations"} & set(words),
        entries="entries" in words,
        forces="forces" in words,
        recursive="recursive" in words,
        associations="associations" in words,
        group="group" in words,
        filters=tuple(word for word in words if word not in _AFFECTS_WORDS),
        profile_type=profiles[1] if profiles else None,
        rules="rules" in words,
    )
