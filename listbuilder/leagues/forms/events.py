"""An event's settings and schedule."""

import re
from datetime import timedelta
from typing import Any

from django import forms
from django.db.models import Q
from django.utils.formats import date_format
from django.utils.text import Truncator
from django.utils.timezone import localtime

from listbuilder.codices.models import Revision
from listbuilder.leagues import house_rules
from listbuilder.leagues.forms.fields import Line, Moment, Paragraphs, Points, switch
from listbuilder.leagues.loading import scoring_of
from listbuilder.leagues.models import Club, Event
from listbuilder.leagues.services import events
from rules_engine.league.escalation import Escalation
from rules_engine.league.model import InvalidSetting
from rules_engine.league.scoring import Scoring, System
from rules_engine.league.tie_breakers import TIE_BREAKERS
from rules_engine.rulesets import RULESETS

TIE_BREAKER_PLACES = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth")
MOST_POINTS = 1_000_000
_DAY = 24 * 60
GAPS = [
    (0, "Same day, back to back"),
    (_DAY, "Daily"),
    (7 * _DAY, "Weekly"),
    (14 * _DAY, "Every two weeks"),
    (28 * _DAY, "Every four weeks"),
]
BREAK_MINUTES = 30
PRESETS: dict[str, tuple[str, dict[str, Any]]] = {
    "league": ("League", {"rounds": 12, "points": 500, "step": 250, "every": 2, "gap": 7 * _DAY}),
    "tournament": ("Tournament", {"rounds": 3, "points": 1500, "gap": 0, "teams_apart": True}),
    "knockout": ("Knockout", {"format": "knockout", "rounds": 3, "points": 1000, "gap": 7 * _DAY}),
    "ladder": ("Ladder", {"format": "ladder", "rounds": 1, "points": 1000, "gap": 28 * _DAY}),
}


def _whole(label: str, least: int, most: int, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, **options)


class RevisionField(forms.ModelChoiceField):  # type: ignore[type-arg]
    def label_from_instance(self, obj: Any) -> str:
        origin = Truncator(obj.origin.removeprefix("https://github.com/")).chars(40)
        source = f"{origin}, {date_format(localtime(obj.imported_at), 'j M Y')}"
        return f"{obj.system.name} ({'starter armies' if obj.is_starter else source})"


class EventForm(forms.Form):
    name = Line(label="Event name")
    format = forms.ChoiceField(
        choices=Event.Format.choices,
        initial=Event.Format.SWISS,
        help_text="Swiss and round robin can end in a top cut.",
    )
    revision = RevisionField(
        Revision.objects.none(),
        label="Game and data",
        empty_label=None,
        help_text="Every list is checked against this data, whatever is imported later.",
    )
    venue = Line(max_length=200, required=False)
    about = Paragraphs(label="Notes for players")
    capacity = _whole("Places", 2, 2048, required=False, help_text="Empty for no cap.")
    round_minutes = _whole("Minutes a round", 5, _DAY, initial=150)
    ladder_reach = _whole("Places a challenge reaches", 1, 2048, initial=3)
    teams_apart = switch("Keep team mates apart in round one")
    factions_apart = switch("Keep the same faction apart in round one")
    vary_tables = switch("Vary tables", "Players are moved to tables that they have not had.")

    system = forms.ChoiceField(
        label="Points", choices=[(each.value, each.label) for each in System]
    )
    win = Points()
    draw = Points()
    loss = Points(min_value=-100)
    margins = Line(
        max_length=200, help_text="The widest gap that gives 10-10, then 11-9, and so on."
    )
    bye = Points(
        label="A bye or a win by forfeit",
        required=False,
        help_text="Empty for a win's points, or what that round's winners averaged.",
    )

    def __init__(
        self, posted: Any, event: Event | None = None, *, club: Club | None = None, **initial: Any
    ) -> None:
        super().__init__(posted, initial=_initial(event) | initial)
        ours = Q(system__private_key="") | Q(
            system__club_game__club__in=[event.club if event else club]
        )
        offered = (Q(factions__is_current=True) & ours) | Q(pk=event.revision_id if event else "")
        revisions = Revision.objects.filter(offered).distinct().select_related("system")
        field: Any = self.fields["revision"]
        field.queryset = revisions.order_by("-is_starter", "system__name", "-imported_at")
        choices = [("", "None"), *((key, each.name) for key, each in TIE_BREAKERS.items())]
        for n, place in enumerate(TIE_BREAKER_PLACES):
            self.fields[f"tie_{n}"] = forms.ChoiceField(
                label=place, choices=choices, required=False
            )
        for ruleset in [event.ruleset] if event else RULESETS:
            on = event.house_rules if event else house_rules.defaults(ruleset)
            for key, name, effect in house_rules.switches(ruleset):
                self.fields[f"rule_{key}"] = switch(name, effect, initial=on.get(key, False))
        if event:
            self._fix("format", events.has_begun(event), "a round has been paired")
            self._fix("revision", events.has_lists(event), "a list has been handed in")

    def _fix(self, name: str, is_fixed: bool, why: str) -> None:
        if is_fixed:
            self.fields[name].disabled, self.fields[name].help_text = True, f"Fixed, as {why}."

    @property
    def tie_breakers(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("tie_")]

    @property
    def house_rules(self) -> list[forms.BoundField]:
        return [field for field in self if field.name.startswith("rule_")]

    def clean_margins(self) -> tuple[float, ...]:
        gaps = re.split(r"[\s,;]+", self.cleaned_data["margins"].strip(" ,;"))
        if not all(re.fullmatch(r"[0-9]{1,6}(\.[0-9]+)?", gap) for gap in gaps):
            raise forms.ValidationError("Give rising numbers, such as 5, 10, 15.")
        return tuple(map(float, gaps))

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not self.errors:
            order = dict.fromkeys(filter(None, (data[field.name] for field in self.tie_breakers)))
            points = {name: data[name] for name in ("win", "draw", "loss", "margins", "bye")}
            try:
                data["scoring"] = Scoring(System(data["system"]), **points, tie_breakers=(*order,))
            except InvalidSetting as fault:
                raise forms.ValidationError(str(fault)) from fault
        return data

    def settings(self) -> dict[str, Any]:
        data = self.cleaned_data
        switches = {one.name.removeprefix("rule_"): data[one.name] for one in self.house_rules}
        return {name: data[name] for name in (*_COLUMNS, "scoring")} | {"house_rules": switches}


_COLUMNS = [field.name for field in Event._meta.fields if field.name in EventForm.base_fields]


def _initial(event: Event | None) -> dict[str, Any]:
    scoring = scoring_of(event) if event else Scoring()
    return {
        **({name: getattr(event, name) for name in _COLUMNS} if event else {}),
        **{name: getattr(scoring, name) for name in ("system", "win", "draw", "loss", "bye")},
        **{f"tie_{n}": key for n, key in enumerate(scoring.tie_breakers)},
        "margins": ", ".join(f"{gap:g}" for gap in scoring.margins),
    }


class NewEventForm(EventForm):
    rounds = _whole("Rounds", 1, events.MOST_ROUNDS)
    starts_at = Moment(label="First round")
    gap = forms.TypedChoiceField(label="Rounds are", choices=GAPS, coerce=int)
    points = _whole("Points limit", 1, MOST_POINTS, required=False)
    step = _whole("Rising by", 0, MOST_POINTS, required=False)
    every = _whole("Rounds per rise", 1, events.MOST_ROUNDS, required=False, initial=1)
    missions = Paragraphs(help_text="One a line. They are played in turn.")
    takes_lists = switch(
        "Players hand in lists", "A new one is due whenever the limit changes.", initial=True
    )

    def plan(self) -> events.Plan:
        data = self.cleaned_data
        missions = (" ".join(line.split())[:120] for line in data["missions"].splitlines())
        return events.Plan(
            rounds=data["rounds"],
            points=data["points"]
            and Escalation(data["points"], data["step"] or 0, data["every"] or 1),
            starts_at=data["starts_at"],
            gap=timedelta(minutes=data["gap"] or data["round_minutes"] + BREAK_MINUTES),
            takes_lists=data["takes_lists"],
            missions=tuple(filter(None, missions)),
        )


class RoundForm(forms.Form):
    points_limit = _whole("Points limit", 1, 200 * MOST_POINTS, required=False)
    mission = Line(max_length=120, required=False)
    starts_at = Moment(label="Starts")
    lists_due = Moment(label="Lists due")
    takes_lists = switch("New lists for this round")

    def clean(self) -> dict[str, Any]:
        if self.cleaned_data.get("lists_due") and "lists_due" in self.changed_data:
            self.cleaned_data["takes_lists"] = True
            self.changed_data.append("takes_lists")
        return self.cleaned_data

    def changes(self) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in self.changed_data}
