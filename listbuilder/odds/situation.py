"""The fields of the situation, read from a form or an address and written back to both."""

import math
from collections.abc import Mapping
from typing import Any

from rules_engine.combat.rules import CombatRules, Setting
from rules_engine.combat.sides import Situation
from rules_engine.errors import UnreadableInput

OPTION = "o-"
ANSWER = "q-"
MOVES = (("", "Not stated"), ("no", "Stood still"), ("yes", "Moved"))

_COMMON = ("distance", "cover", "moved", "still", "charged")
_ALWAYS_SHOWN = 4
_LONGEST = 40
_MOST_ANSWERS = 60
_FURTHEST = 1000


class SituationFields:
    """Values are kept as typed, so that a mistake can be shown and put right."""

    def __init__(self, data: Mapping[str, Any], combat: CombatRules) -> None:
        self.combat = combat
        phases = dict(combat.phases)
        self.phase: str = data["phase"] if data.get("phase") in phases else next(iter(phases))
        answers = [key for key in data if key.startswith(ANSWER)][:_MOST_ANSWERS]
        keys = (*_COMMON, *(OPTION + setting.key for setting in combat.options), *answers)
        typed = {key: str(data.get(key, "")).replace("\0", "").strip()[:_LONGEST] for key in keys}
        self.values = {key: text for key, text in typed.items() if text}
        for setting in combat.options:
            if setting.choices and self.values.get(OPTION + setting.key) == setting.choices[0][0]:
                del self.values[OPTION + setting.key]

    def preset(self, options: Mapping[str, str]) -> None:
        known = {setting.key for setting in self.combat.options}
        merged = self.values | {OPTION + key: options[key] for key in options if key in known}
        self.values = {key: text for key, text in merged.items() if text}

    def forget_answers(self) -> None:
        self.values = {k: text for k, text in self.values.items() if not k.startswith(ANSWER)}

    @property
    def answers(self) -> dict[str, str]:
        pairs = self.values.items()
        return {key.removeprefix(ANSWER): text for key, text in pairs if key.startswith(ANSWER)}

    @property
    def covers(self) -> list[tuple[str, str]]:
        saves = [(str(save), f"{save}+ cover") for save in self.combat.cover_saves]
        return [("", "None"), *(saves or [("yes", "In cover")])]

    def situation(self, phase: str = "") -> Situation:
        """Raises `UnreadableInput` for a nonsense value."""
        phase, values = phase or self.phase, self.values
        cover = values.get("cover", "") if values.get("cover") in dict(self.covers) else ""
        return Situation(
            phase,
            self._distance() if phase == "shooting" else None,
            int(cover) if cover.isdecimal() else bool(cover),
            {"yes": True, "no": False}.get(values.get("moved", "")),
            target_moved="still" not in values,
            charged="charged" in values and phase != "shooting",
            options={
                setting.key: _checked(setting, values[OPTION + setting.key])
                for setting in self.combat.options
                if OPTION + setting.key in values and _matters(setting, phase)
            },
            answers=self.answers,
        )

    @property
    def groups(self) -> list[dict[str, Any]]:
        """The ruleset's options for this phase under their headings, those with none first."""
        found: dict[str, list[dict[str, Any]]] = {"": []}
        for setting in self.combat.options:
            if _matters(setting, self.phase):
                name = OPTION + setting.key
                control = {"setting": setting, "name": name, "value": self.values.get(name, "")}
                found.setdefault(setting.group, []).append(control)
        if len(found[""]) > _ALWAYS_SHOWN:
            found = {"Position and state": found.pop(""), **found}
        return [
            {"title": title, "controls": own, "set": sum(bool(each["value"]) for each in own)}
            for title, own in found.items()
        ]

    @property
    def resting(self) -> list[tuple[str, str]]:
        """Values that have no control in this phase, kept for when the player comes back."""
        keys = ["charged"] if self.phase == "shooting" else ["distance"]
        keys += [OPTION + s.key for s in self.combat.options if not _matters(s, self.phase)]
        return [(key, self.values[key]) for key in keys if key in self.values]

    def _distance(self) -> float | None:
        text = self.values.get("distance", "").rstrip('"”″').replace(",", ".")
        try:
            distance = float(text) if text else None
        except ValueError:
            distance = math.nan
        if distance is not None and not 0 <= distance <= _FURTHEST:
            raise UnreadableInput(f"Distance: “{text}” is not from 0 to {_FURTHEST:,} inches.")
        return distance


def _matters(setting: Setting, phase: str) -> bool:
    return not setting.phases or phase in setting.phases


def _checked(setting: Setting, text: str) -> str:
    if setting.kind == "choice" and text not in dict(setting.choices):
        raise UnreadableInput(f"{setting.label}: “{text}” is not one of its choices.")
    return text
