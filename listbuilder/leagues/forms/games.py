"""Entering an event, results, and bonus points."""

from dataclasses import asdict, fields
from typing import Any

from django import forms

from listbuilder.leagues.forms.fields import Line, Points
from listbuilder.leagues.models import Adjustment, Pairing
from listbuilder.leagues.services import results


class EntryForm(forms.Form):
    faction = Line(
        label="Faction (optional)",
        required=False,
        widget=forms.TextInput(attrs={"list": "factions"}),
        help_text="Everyone can see this.",
    )
    team = Line(label="Team (optional)", required=False)


class AdjustmentForm(forms.Form):
    kind = forms.ChoiceField(label="For", choices=Adjustment.Kind.choices)
    points = Points(min_value=-1000, max_value=1000)
    reason = Line(max_length=200)


class ReasonForm(forms.Form):
    reason = Line(max_length=200)


class ResultForm(forms.Form):
    score_a = Points(required=False)
    score_b = Points(required=False)
    kills_a = Points(required=False)
    kills_b = Points(required=False)
    winner = forms.ChoiceField(required=False, help_text="After a concession or a roll-off.")
    forfeit = forms.ChoiceField(required=False, help_text="If the game was not played.")
    reason = Line(label="Reason, for the log", max_length=200, required=False)

    def __init__(self, posted: Any, game: Pairing) -> None:
        super().__init__(posted, initial=asdict(results.of(game)))
        sides = [("a", str(game.a)), ("b", str(game.b))]
        for side, name in sides:
            self.fields[f"score_{side}"].label = name
            self.fields[f"kills_{side}"].label = f"Kill points of {name}"
        choices: dict[str, Any] = self.fields
        choices["winner"].choices = [("", "As the scores say"), *sides]
        absent = [(side, f"{name} forfeits") for side, name in sides]
        choices["forfeit"].choices = [("", "None"), *absent, ("both", "Both forfeit")]

    def clean(self) -> dict[str, Any]:
        if not self.errors and not self.result().is_complete:
            raise forms.ValidationError("Give both scores, or a winner, or a forfeit.")
        return self.cleaned_data

    def result(self) -> results.Result:
        data = self.cleaned_data
        if data["forfeit"]:
            return results.Result(forfeit=data["forfeit"])
        return results.Result(**{field.name: data[field.name] for field in fields(results.Result)})
