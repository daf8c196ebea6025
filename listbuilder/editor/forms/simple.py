"""The editor's flat forms: starting a codex, importing one, and house rules."""

from collections.abc import Mapping
from typing import Any, cast

from django import forms
from django.db.models import QuerySet

from listbuilder.codices.models import GameSystem
from listbuilder.leagues.forms.fields import Line
from rules_engine import limits
from rules_engine.errors import UnreadableInput
from rules_engine.formats.codex.documents import Document, read_document
from rules_engine.formats.codex.names import fold

Origins = Mapping[str, Mapping[str, str]]
"""Under each heading, the label of each thing that a codex can start from, by key."""


class NewCodexForm(forms.Form):
    name = Line(label="Codex name")
    origin = forms.ChoiceField(label="Start from")

    def __init__(self, posted: Any, origins: Origins, chosen: str) -> None:
        super().__init__(posted, initial={"origin": chosen})
        groups = [(heading, list(found.items())) for heading, found in origins.items() if found]
        cast(forms.ChoiceField, self.fields["origin"]).choices = groups

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not fold(name) or not name.isprintable():
            raise forms.ValidationError("Give a name in letters or figures.")
        return name


class ImportForm(forms.Form):
    file = forms.FileField(label="Codex file", widget=forms.FileInput({"accept": ".yaml,.yml"}))
    codex: Document

    def clean_file(self) -> str:
        upload = self.cleaned_data["file"]
        try:
            self.codex = read_document(upload.name, upload.read(limits.TEXT_BYTES + 1))
        except UnreadableInput as fault:
            raise forms.ValidationError(str(fault).splitlines()) from fault
        return str(upload.name)


class NewHouseRulesForm(forms.Form):
    name = Line(label="Name", help_text="Players see it beside the game's, such as Winter league.")
    base = forms.ModelChoiceField(GameSystem.objects.none(), label="Game", empty_label=None)

    def __init__(self, posted: Any, games: QuerySet[GameSystem], usual: int | None) -> None:
        super().__init__(posted, initial={"base": usual})
        cast(Any, self.fields["base"]).queryset = games


class RulingForm(forms.Form):
    points = forms.FloatField(
        label="Price change",
        required=False,
        min_value=-99_999,
        max_value=99_999,
        help_text="For each one taken: 10 makes it dearer, -10 cheaper.",
    )
    most = forms.IntegerField(
        label="Most in an army",
        required=False,
        min_value=1,
        max_value=9999,
        help_text="Empty for no cap. The data's own limits still hold.",
    )
    banned = forms.BooleanField(label="Ban it altogether", required=False)
