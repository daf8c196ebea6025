"""What shooting and fighting share: one form with the odds, then the plan that it describes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from rules_engine.battle.prompts import Answers, Field, Prompt
from rules_engine.battle.queries import folded
from rules_engine.battle.run import Run
from rules_engine.combat.plan import Plan, Question
from rules_engine.combat.roller import Rolled
from rules_engine.combat.sides import Side, Situation, Weapon
from rules_engine.errors import RollcallError
from rules_engine.rulesets.turns import casualties, state, stratagems, units
from rules_engine.rulesets.turns.edition import Form, edition

SELF_HARM = "Mortal wounds to the attacker"

_NUMBERS = tuple(map(str, range(1, 21)))
_ROLLS = ("2+", "3+", "4+", "5+", "6+")
_VALUES = {
    **dict.fromkeys(("A", "D", "S"), (*_NUMBERS, "D3", "D6", "2D6", "3D6")),
    **dict.fromkeys(("BS", "WS", "Sv", "Inv"), _ROLLS),
    "AP": ("0", "-1", "-2", "-3", "-4", "-5"),
    "type": tuple(f"Assault {n}" for n in (*_NUMBERS, "D3", "D6", "2D6")),
    "range": tuple(f'{n}"' for n in range(6, 78, 6)),
}


@dataclass
class Attack:
    run: Run
    unit: str
    target: str
    form: Form
    attackers: Callable[[Answers], Side]
    situation: Callable[[Answers], Situation]

    def ask(self, key: str, title: str, button: str) -> Answers:
        run, fields = self.run, list(self.form.fields)
        player = run.owner(self.unit)
        unasked = run.get(state.ASK_REROLLS, player) != "every"
        if unasked and stratagems.can_use(run, stratagems.COMMAND_REROLL, self.unit):
            label = "Stop at each poor roll for a Command Re-roll"
            fields.append(folded(Field("rerolls", label, "yes", False)))
        about = (self.unit, self.target)
        prompt = Prompt(key, player, title, (*fields,), "", about, button, preview=self._preview)
        return run.survey(prompt, **self.form.queries)

    def plan(self, answers: Answers, target: Side) -> Plan:
        combat = edition(self.run).combat
        given = {
            setting.key: "on" if value is True else value
            for setting in combat.options
            if isinstance(value := answers.get(setting.key), str) or value is True
        }
        situation = replace(
            self.situation(answers),
            options={**given, **self.form.options, **self.form.read(answers)},
            answers=dict(self.run.get(state.VALUES)),
        )
        return combat.plan(self.attackers(answers), target, situation)

    def _preview(self, answers: Answers) -> Plan | None:
        try:
            return self.plan(answers, units.side(self.run, self.target))
        except RollcallError:
            return None

    def is_possible(self, answers: Answers) -> bool:
        """Ask for any value that the datasheets leave open; log the reason if nothing attacks."""
        run = self.run
        if not (units.stands(run, self.unit) and units.stands(run, self.target)):
            return False
        try:
            plan = self.plan(answers, units.side(run, self.target))
            if plan.questions:
                self._fill_in(plan.questions)
                plan = self.plan(answers, units.side(run, self.target))
        except RollcallError as fault:
            run.log(f"Not applied, so settle this attack by hand: {fault}", unit=self.unit)
            return False
        if not plan.stages:
            why = " ".join(note for note in plan.notes if " is not used: " in note)
            text = f"{run.name(self.unit)} has nothing to attack {run.name(self.target)} with."
            run.log(f"{text} {why}".strip(), unit=self.unit)
        return bool(plan.stages)

    def _fill_in(self, questions: Iterable[Question]) -> None:
        run, known, fields = self.run, dict(self.run.get(state.VALUES)), []
        for question in questions:
            offered = _VALUES.get(question.key.rpartition("/")[2], _NUMBERS)
            choices = (("", "Leave it out"), *((value, value) for value in offered))
            label = f"{question.label} is printed as “{question.printed}”"
            fields.append(
                Field(question.key, label, "choice", known.get(question.key, ""), choices)
            )
        title = "What does the datasheet give?"
        known |= run.ask(Prompt("values", run.owner(self.unit), title, (*fields,)))
        run.set(state.VALUES, tuple(known.items()))
        left_out = tuple(field.label for field in fields if not known[field.key])
        if left_out:
            run.log(f"Not applied: {'; '.join(left_out)}.", not_applied=left_out)

    def roll(self, answers: Answers) -> Rolled | None:
        run = self.run
        for key, stratagem in self.form.stratagems.items():
            if answers.get(key):
                stratagems.pay(run, stratagem, self.unit)
        notes = [stratagems.EVERY_ROLL] if answers.get("rerolls") else []
        notes += [stratagems.NO_HIT_REROLLS] if answers.get("sight") else []
        rolled = casualties.strike(
            run, self.target, lambda side: self.plan(answers, side), self.unit, notes
        )
        if rolled and (harm := rolled.asides[SELF_HARM]):
            run.then("mortal wounds", self.unit, str(harm), "Harm from its own attack", "")
        return rolled


def weapon_fields(weapons: Iterable[Weapon], note: str) -> list[Field]:
    """All are ticked, and the plan takes the best of those that exclude each other."""
    names = tuple(dict.fromkeys(weapon.name for weapon in weapons))
    if len(names) < 2:
        return []
    choices = tuple((name, name) for name in names)
    return [
        folded(Field("weapons", "Weapons", "several", names, choices, least=1, help=note)),
        folded(Field("overcharge", "Use profiles that can harm the bearer", "yes", False)),
    ]


def armed(side: Side, weapons: Callable[[str, Weapon], bool]) -> Side:
    """With only the weapons that pass, given the id of their group."""
    groups = (
        replace(models, weapons=tuple(w for w in models.weapons if weapons(models.id, w)))
        for models in side.models
    )
    return replace(side, models=tuple(groups))
