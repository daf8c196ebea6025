"""The form that starts a roster."""

from typing import Any, cast

from django import forms
from django.http import QueryDict

from listbuilder.codices import library
from listbuilder.codices.models import Faction
from listbuilder.rosters.builder.actions import HIGHEST_LIMIT
from listbuilder.rosters.models import NAME_LENGTH
from listbuilder.rosters.starting import kinds_of_force
from rules_engine.assist.generate import openings


class NewRosterForm(forms.Form):
    """The game narrows the factions, and the faction the kinds of force. Only it is needed."""

    faction = forms.ChoiceField(
        error_messages={"invalid_choice": "That faction is not on offer in this game. Choose one."}
    )
    force = forms.ChoiceField(label="Kind of force", required=False)
    points = forms.IntegerField(
        label="Points limit",
        required=False,
        initial=1500,
        min_value=0,
        max_value=HIGHEST_LIMIT,
        widget=forms.NumberInput(attrs={"placeholder": "No limit", "inputmode": "numeric"}),
    )
    name = forms.CharField(
        required=False,
        max_length=NAME_LENGTH,
        widget=forms.TextInput(attrs={"placeholder": "Optional", "autocomplete": "off"}),
    )

    def __init__(self, chosen: QueryDict, *, bound: bool, user: object = None) -> None:
        super().__init__(chosen if bound else None)
        factions = list(Faction.objects.current(user))
        self.games = list(dict.fromkeys(faction.revision.system for faction in factions))
        imported = {f.revision.system for f in factions if not f.revision.is_starter}
        self.starter_games = set(self.games) - imported
        if not factions:
            return
        in_game = [f for f in factions if str(f.revision.system_id) == chosen.get("game")]
        asked = (f for f in in_game or factions if str(f.pk) == chosen.get("faction"))
        self.chosen_faction = next(asked, (in_game or factions)[0])
        self.game = self.chosen_faction.revision.system
        data = library.game_data(self.chosen_faction.revision_id)
        self._kinds = kinds_of_force(data, self.chosen_faction.catalogue_id)
        self.initial = {"faction": self.chosen_faction.pk, "force": chosen.get("force")}
        if "points" in chosen:
            self.initial["points"] = chosen["points"]
        self._offer("faction", [(f.pk, f.name) for f in factions if f.revision.system == self.game])
        self._offer("force", self._kinds)

    def _offer(self, field: str, choices: list[tuple[Any, str]]) -> None:
        cast(forms.ChoiceField, self.fields[field]).choices = choices

    def clean_points(self) -> int | None:
        points: int | None = self.cleaned_data["points"]
        if "generate" in self.data and not points:
            raise forms.ValidationError("An army is generated for a limit. Give one.")
        return points

    def force_to_generate(self) -> str:
        """The kind of force that was chosen; if that is the default, one that suits the limit."""
        faction, chosen = self.chosen_faction, str(self.cleaned_data["force"])
        if chosen != self._kinds[0][0]:
            return chosen
        data = library.game_data(faction.revision_id)
        suited = next(openings(data, faction.catalogue_id, self.cleaned_data["points"]), None)
        return suited.forces[0].entry_id if suited else chosen

    def clean_force(self) -> str:
        if not self.games or not self._kinds:
            raise forms.ValidationError("This faction's data has no kind of force to build.")
        return str(self.cleaned_data["force"] or self._kinds[0][0])
