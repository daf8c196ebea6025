"""The parts of `CombatRules` that are the same in both editions."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import replace

from rules_engine.combat.dice import Dice
from rules_engine.combat.from_units import side_of
from rules_engine.combat.plan import Plan, Pool, Volley
from rules_engine.combat.rules import CombatRules, Setting
from rules_engine.combat.sides import Models, Side, Situation
from rules_engine.errors import UnreadableInput
from rules_engine.roster.units import Unit
from rules_engine.rulesets.strikes import sequence
from rules_engine.rulesets.strikes.book import Book
from rules_engine.rulesets.strikes.briefing import Briefing
from rules_engine.rulesets.strikes.casualties import Casualties

SHOOTING = ("shooting",)
ATTACKS = ("shooting", "melee")

OPTIONS = (
    Setting("half_range", "Within half range", phases=SHOOTING, help="If no distance is given."),
    Setting("advanced", "Attacker advanced", phases=SHOOTING),
    Setting("wounds_left", "Attacker's wounds left", "number", help="Of its largest model."),
    Setting("target_wounds_left", "Target's wounds left", "number", help="Of its largest model."),
    Setting("overcharge", "Use profiles that can harm the bearer", phases=ATTACKS, group="Choices"),
    Setting("one_shot_spent", "One-shot weapons are spent", phases=SHOOTING, group="Choices"),
    Setting(
        "order",
        "Order of weapons",
        "choice",
        (("", "As listed"), ("damage", "Highest Damage first")),
        ATTACKS,
        "Choices",
    ),
    Setting(
        "starting_strength",
        "Target's starting strength",
        "number",
        group="Morale",
        help="In models, if it has lost some already.",
    ),
    Setting(
        "command_reroll",
        "Command Re-roll",
        "choice",
        (
            ("", "Not used"),
            ("hit", "A failed hit roll"),
            ("wound", "A failed wound roll"),
            ("damage", "A low damage roll"),
            ("save", "A failed save (target)"),
        ),
        ATTACKS,
        "Stratagems",
    ),
    Setting("overwatch", "Fire Overwatch", phases=SHOOTING, group="Stratagems"),
    Setting("insane_bravery", "Insane Bravery (target)", group="Stratagems"),
)


class StrikeRules(CombatRules):
    book: Book

    @abstractmethod
    def casualties(self, briefing: Briefing) -> Casualties:
        """The target's models in the order in which the edition has them take wounds."""

    def briefing(self, target: Side, situation: Situation) -> Briefing:
        if situation.phase not in dict(self.phases):
            known = ", ".join(dict(self.phases))
            raise UnreadableInput(f"phase: “{situation.phase[:40]}” is not one of {known}.")
        return Briefing(self.book, target, situation)

    def mortal_wounds(self, unit: Side, number: Dice | int, name: str = "Mortal wounds") -> Plan:
        """Mortal wounds from any source, such as those that an attack leaves to its own side."""
        briefing = Briefing(self.book, unit, Situation("mortal wounds"))
        dice = Dice.fixed(number) if isinstance(number, int) else number
        pool = Pool(name, 1, dice, sequence.mortal_wounds(Dice.fixed(1)))
        return briefing.plan(self.casualties(briefing), [Volley((pool,))])


def rank_and_file_first(unit: Unit, attached: Sequence[Unit]) -> Side:
    """Casualties fall in the order listed, so leaders and specialists are put last."""
    side = side_of(unit, attached)
    units = (unit, *attached)
    inert = {p.name for each in units for p in each.abilities if p.type_name == "Transport"}
    # A codex's switch for the whole unit has already handed its gear to the models.
    inert |= {f"{gear.name} for all" for each in units for m in each.models for gear in m.gear}
    groups = [
        replace(m, rules=tuple(r for r in m.rules if r.name not in inert)) for m in side.models
    ]
    own = len(unit.models)
    ordered = sorted(groups[:own], key=lambda models: -models.count)
    return replace(side, models=(*ordered, *groups[own:]))


def typical(name: str, count: int, keyword: str, stats: Mapping[str, object]) -> Side:
    printed = {field: str(value) for field, value in stats.items()}
    return Side(name, (Models(name, count, printed, keywords=(keyword,)),))
