"""The form that starts a test."""

from collections.abc import Mapping

from django import forms
from django.http import QueryDict

from listbuilder.battles.armies import Choice, rival_of
from listbuilder.battles.forms import USUAL_PLAYERS, army_field
from listbuilder.battles.position import rules_of
from listbuilder.trials.services import Plan

GAMES = (10, 20, 50, 100)


class TrialForm(forms.Form):
    games = forms.TypedChoiceField(
        choices=[(str(number), number) for number in GAMES],
        coerce=int,
        initial=str(GAMES[1]),
        error_messages={"invalid_choice": "Choose one of the numbers of games on offer."},
    )

    def __init__(self, data: QueryDict | None, own: Choice, armies: Mapping[str, Choice]) -> None:
        super().__init__(data)
        self.armies = {key: army for key, army in armies.items() if army.ruleset == own.ruleset}
        self.fields["opponent"] = army_field("Against", self.armies.values())
        self.initial["opponent"] = rival_of(own, self.armies.values()).key
        missions = [m for m in rules_of(own.ruleset).missions if USUAL_PLAYERS in m.players]
        self.fields["mission"] = forms.ChoiceField(
            choices=[(each.key, each.name) for each in missions], required=False
        )
        self._usual_mission = missions[0].key

    def plan(self) -> Plan:
        data = self.cleaned_data
        opponent = self.armies[data["opponent"]].report()
        return Plan(opponent, data["mission"] or self._usual_mission, data["games"])
