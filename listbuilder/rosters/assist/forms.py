"""What to ask of a generated army."""

from typing import cast

from django import forms
from django.http import QueryDict

from listbuilder.rosters import services
from listbuilder.rosters.assist import collection
from listbuilder.rosters.models import Roster
from rules_engine.assist import goals
from rules_engine.assist.owned import Owned
from rules_engine.rulesets import Report

MOST_ENEMIES = 100


class GenerateForm(forms.Form):
    goal = forms.ChoiceField(
        required=False,
        help_text="With a goal, each unit is the best of several by its odds against the targets.",
        error_messages={"invalid_choice": "That goal is not on offer. Choose another."},
    )
    owned = forms.BooleanField(label="Use only models that I own", required=False)

    def __init__(self, record: Roster, report: Report, posted: QueryDict | None = None) -> None:
        super().__init__(posted)
        self._ruleset = report.ruleset
        self._collection = collection.of(record)
        others = Roster.objects.owned_by(record.owner).exclude(pk=record.pk)
        self._enemies = others.filter(revision__system=record.revision.system_id, points__gt=0)
        named = [
            (str(pk), name) for pk, name in self._enemies.values_list("pk", "name")[:MOST_ENEMIES]
        ]
        cast(forms.ChoiceField, self.fields["goal"]).choices = [
            ("", "None: a varied army"),
            *goals.GOALS.items(),
            *([("Against one of my rosters", named)] if named else []),
        ]
        if report.ruleset.combat is None:
            del self.fields["goal"]
        if self._collection is None:
            del self.fields["owned"]

    def clean_goal(self) -> goals.Goal | None:
        key = self.cleaned_data["goal"]
        if not key or key in goals.GOALS:
            return goals.named_goal(self._ruleset, key)
        goal = goals.against(services.report_for(self._enemies.get(pk=key)))
        if goal is None:
            raise forms.ValidationError("That roster has no models to aim at. Choose another.")
        return goal

    def clean_owned(self) -> Owned | None:
        return self._collection if self.cleaned_data["owned"] else None
