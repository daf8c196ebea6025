"""The odds page: what its buttons do, and all that its template shows."""

from dataclasses import replace
from typing import Any

from listbuilder.odds import effects, results, sources, typed
from listbuilder.odds.matchup import ATTACKER, RIVAL, TARGET, Corner, Matchup
from listbuilder.odds.results import Answer
from listbuilder.odds.situation import ANSWER, MOVES
from listbuilder.odds.sources import ArmySource, RosterSource
from rules_engine.combat.sides import Situation

Context = dict[str, Any]

_LONGEST_RULE = 200


class Page:
    def __init__(self, matchup: Matchup) -> None:
        self.matchup = matchup
        key, _, rule = matchup.data.get("editing", "").replace("\0", "").partition(":")
        self.editing = (key, rule[:_LONGEST_RULE])
        """The unit and the rule whose menu of effects is open."""
        self.rolls = False

    def press(self, button: str) -> None:
        """`button` is a verb, a unit's key and an argument, joined by colons."""
        verb, key, argument = [*button.split(":", 2), "", ""][:3]
        corner = self.matchup.corners.get(key)
        if verb == "roll":
            self.rolls = True
        elif verb == "edit-effect":
            self.editing = (key, argument)
        elif verb == "add-effect" and corner and self.matchup.combat.effects:
            self._add_effect(corner)
        elif verb == "remove-effect" and corner:
            effects.remove(corner, argument, self._seen_version(corner))
        else:
            self.matchup.act(verb, key, argument)

    def context(self) -> Context:
        matchup = self.matchup
        address, answer = matchup.store(), results.answer(matchup, roll=self.rolls)
        corners = [*matchup.loadouts, matchup.corners[TARGET]]
        answers = matchup.fields.answers
        return {
            "matchup": matchup,
            "address": address,
            "armies_query": self._armies_query(),
            "rulesets": sources.playable(),
            "sources": sources.grouped(matchup.sources),
            "corners": [self._corner(corner, answer) for corner in corners],
            "is_comparing": RIVAL in matchup.corners,
            "fields": matchup.fields,
            "moves": MOVES,
            "answer": answer,
            "questions": [
                (ANSWER + key, question, answers.get(key, ""))
                for key, question in answer.questions.items()
            ],
            "notes": _of_plans(answer, "notes"),
            "applied": _of_plans(answer, "applied"),
        }

    def _add_effect(self, corner: Corner) -> None:
        combat = self.matchup.combat
        effect = effects.read(combat, self.matchup.data, self.editing[1])
        # A value that the ruleset refuses must not reach the roster.
        probe = replace(combat.typical_targets[0], effects=(replace(effect, phase=""),))
        combat.plan(probe, probe, Situation())
        effects.add(corner, effect, self._seen_version(corner))
        self.editing = ("", "")

    def _seen_version(self, corner: Corner) -> int:
        text = self.matchup.data.get(f"{corner.key}-version", "")
        return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else 0

    def _armies_query(self) -> Context:
        corners = self.matchup.corners
        pairs = (("mine", corners[ATTACKER].source), ("theirs", corners[TARGET].source))
        armies = {name: source.key for name, source in pairs if isinstance(source, ArmySource)}
        return {"ruleset": self.matchup.ruleset, **armies}

    def _corner(self, corner: Corner, answer: Answer) -> Context:
        matchup, source, side = self.matchup, corner.source, corner.side
        titles = {ATTACKER: "Attacker", TARGET: "Target"}
        if RIVAL in matchup.corners:
            titles |= {ATTACKER: "Loadout A", RIVAL: "Loadout B"}
        record = source.record if isinstance(source, RosterSource) else None
        units = source.units() if source else []
        wrong = {name: matchup.data[name] for name in corner.mistakes}
        return {
            "key": corner.key,
            "corner": corner,
            "title": titles[corner.key],
            "side": side,
            "units": units,
            "is_gone": not any(corner.pick.unit in dict(choices) for _, choices in units),
            "companions": source.companions(corner.pick.unit) if source else [],
            "record": record,
            "is_outdated": record and side.count and corner.current() != side,
            "points": wrong.get(f"{corner.key}-points", f"{side.points:g}" if side.points else ""),
            "groups": corner.is_typed and typed.fields(corner.key, side, wrong, matchup.combat),
            "weapons": [] if corner.key == TARGET else corner.weapon_names(matchup.fields.phase),
            "effects": [(e, effects.describe(e, matchup.combat)) for e in side.effects],
            "not_applied": self._not_applied(corner, answer),
            "editor": self._editor(corner) if self.editing[0] == corner.key else None,
        }

    def _not_applied(self, corner: Corner, answer: Answer) -> list[tuple[str, str]]:
        """Names and their prose. One that neither unit has by name is listed with the attacker."""
        own = {rule.name: rule.text for rule in effects.abilities(corner.side)}
        theirs = {rule.name for rule in effects.abilities(self.matchup.corners[TARGET].side)}
        names = (
            name
            for result in answer.results
            for name in result.odds.plan.not_applied
            if (name in own and corner.key in (TARGET, result.corner.key))
            or (result.corner is corner and name not in theirs)
        )
        return [(name, own.get(name, "")) for name in dict.fromkeys(names)]

    def _editor(self, corner: Corner) -> Context | None:
        combat, data = self.matchup.combat, self.matchup.data
        if not combat.effects:
            return None
        setting = effects.chosen_setting(combat, data, defends=corner.key == TARGET)
        kinds: dict[str, sources.Choices] = {}
        for each in combat.effects:
            kinds.setdefault(each.group or "Effects", []).append((each.key, each.label))
        name = f"effect-value-{setting.key}"
        default = "1" if setting.kind == "number" else ""
        return {
            "rule": self.editing[1],
            "kinds": list(kinds.items()),
            "setting": setting,
            "name": name,
            "value": data.get(name, default),
            "phases": effects.PHASES,
            "phase": data.get("effect-phase", ""),
        }


def _of_plans(answer: Answer, part: str) -> list[str]:
    lists = (getattr(result.odds.plan, part) for result in answer.results)
    return list(dict.fromkeys(item for items in lists for item in items))
