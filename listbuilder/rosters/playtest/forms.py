"""The settings of a roster and of a gambit."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.http import QueryDict

from listbuilder.rosters.models import Roster
from rules_engine.roster.nodes import Node
from rules_engine.rulesets.playtest6.house_rules import SWITCHES, HouseRules
from rules_engine.rulesets.playtest6.setup import Setup
from rules_engine.rulesets.playtest6.stratagems.bastion import Prices
from rules_engine.rulesets.playtest6.stratagems.buying import MOST_POINTS

NAME_LENGTH = 60
MOST_PLAYERS = 12
USUAL_LIMIT = 1500


class BudgetForm(forms.Form):
    points = forms.IntegerField(
        min_value=1,
        max_value=MOST_POINTS,
        error_messages=dict.fromkeys(
            ("required", "invalid", "min_value", "max_value"),
            f"A budget is a whole number of SP from 1 to {MOST_POINTS}.",
        ),
    )


class TableForm(forms.Form):
    """What the players agree on before a game."""

    long_edge = forms.IntegerField(
        label="Long table edge",
        min_value=12,
        max_value=1200,
        help_text="In inches. Each full 48″ gives a minefield or a ruin.",
    )
    bastion = forms.IntegerField(label="Bastion price", min_value=0, max_value=1000)
    upgrade = forms.IntegerField(label="Upgrade price", min_value=0, max_value=1000)

    def __init__(self, data: QueryDict | None, setup: Setup) -> None:
        initial = {**asdict(setup.house_rules), **asdict(setup.prices)}
        super().__init__(data, initial={**initial, "long_edge": setup.long_edge}, label_suffix="")
        self.setup = setup
        for switch in SWITCHES:
            self.fields[switch.key] = forms.BooleanField(
                label=switch.name, help_text=switch.effect, required=False
            )

    def switches(self) -> list[forms.BoundField]:
        return [self[switch.key] for switch in SWITCHES]

    def applied(self) -> Setup:
        data = self.cleaned_data
        return replace(
            self.setup,
            house_rules=HouseRules(**{switch.key: data[switch.key] for switch in SWITCHES}),
            prices=Prices(data["bastion"], data["upgrade"]),
            long_edge=data["long_edge"],
        )


class RosterSettingsForm(TableForm):
    is_team = forms.BooleanField(
        label="This is a team army",
        required=False,
        help_text="Members share the points limit. Each has their own codex and chart: "
        "add a detachment for each in the builder.",
    )

    def __init__(self, data: QueryDict | None, setup: Setup, forces: Sequence[Node]) -> None:
        super().__init__(data, setup)
        self.initial["is_team"] = setup.is_team
        self._force_ids = [force.id for force in forces]
        for place, force in enumerate(forces):
            self.fields[f"commander_{place}"] = forms.CharField(
                label=f"Who commands {force.option.faction.name} ({force.title})?",
                initial=setup.members.get(force.id, ""),
                max_length=NAME_LENGTH,
                required=False,
                widget=forms.TextInput({"placeholder": f"Member {place + 1}"}),
            )

    def commanders(self) -> list[forms.BoundField]:
        return [self[f"commander_{place}"] for place in range(len(self._force_ids))]

    def applied(self) -> Setup:
        names = (self.cleaned_data[field.name] for field in self.commanders())
        members = {force: name for force, name in zip(self._force_ids, names, strict=True) if name}
        return replace(super().applied(), is_team=self.cleaned_data["is_team"], members=members)


class GambitForm(TableForm):
    points_limit = forms.IntegerField(
        label="Points limit",
        min_value=1,
        max_value=1_000_000,
        required=False,
        help_text=f"If empty, the rosters' limit, or {USUAL_LIMIT:,}.",
    )

    def __init__(
        self, data: QueryDict | None, setup: Setup, rosters: Sequence[Roster], seats: int
    ) -> None:
        super().__init__(data, setup)
        self.seats = seats
        self.rosters = {str(record.pk): record for record in rosters}
        choices = [("", "No roster"), *((key, each.name) for key, each in self.rosters.items())]
        for seat in range(seats):
            self.fields[f"name_{seat}"] = forms.CharField(
                label=f"Player {seat + 1}",
                max_length=NAME_LENGTH,
                required=False,
                widget=forms.TextInput({"placeholder": "Name", "autocomplete": "off"}),
            )
            self.fields[f"roster_{seat}"] = forms.ChoiceField(
                label=f"Roster of player {seat + 1}",
                choices=choices,
                required=False,
                error_messages={"invalid_choice": "That roster is not one of yours any more."},
            )

    def seat_fields(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name_{seat}"], self[f"roster_{seat}"]) for seat in range(self.seats)]

    def players(self) -> list[tuple[str, Roster | None]]:
        data = self.cleaned_data
        return [
            (
                data.get(f"name_{seat}") or f"Player {seat + 1}",
                self.rosters.get(data.get(f"roster_{seat}", "")),
            )
            for seat in range(self.seats)
        ]

    def points(self) -> float:
        limits = [record.points_limit or 0 for _, record in self.players() if record]
        return self.cleaned_data["points_limit"] or max(limits, default=0) or USUAL_LIMIT

    def clean(self) -> dict[str, Any]:
        names = [name.casefold() for name, _ in self.players()]
        for seat, name in enumerate(names):
            if name in names[:seat]:
                self.add_error(f"name_{seat}", "Another player has this name. Choose another.")
        return self.cleaned_data
