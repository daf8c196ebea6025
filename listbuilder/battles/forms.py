"""The forms that start a battle and join one."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.http import QueryDict

from listbuilder.battles.armies import Choice
from listbuilder.battles.models import NAME_LENGTH
from listbuilder.battles.position import rules_of
from listbuilder.battles.services.clock import MOST_MINUTES
from listbuilder.battles.services.seating import Terms
from rules_engine.combat.rules import Setting
from rules_engine.rulesets import RULESETS, Report

PLAYERS = 2


def _name_field(label: str, placeholder: str) -> forms.CharField:
    widget = forms.TextInput(attrs={"placeholder": placeholder, "autocomplete": "off"})
    return forms.CharField(label=label, max_length=NAME_LENGTH, required=False, widget=widget)


def _army_field(label: str, armies: Iterable[Choice], blank: str = "") -> forms.ChoiceField:
    groups: dict[str, list[tuple[str, str]]] = {}
    for army in armies:
        groups.setdefault(army.group, []).append((army.key, army.label))
    return forms.ChoiceField(
        label=label,
        choices=[*([("", blank)] if blank else []), *groups.items()],
        required=not blank,
        error_messages={"invalid_choice": "That army is not on offer for this game. Choose one."},
    )


def _setting_field(setting: Setting, value: str) -> forms.Field:
    shared: dict[str, Any] = {"label": setting.label, "help_text": setting.help, "required": False}
    if setting.kind == "choice":
        return forms.ChoiceField(choices=setting.choices, initial=value, **shared)
    if setting.kind == "number":
        return forms.IntegerField(min_value=0, max_value=9_999, initial=value, **shared)
    return forms.BooleanField(initial=bool(value), **shared)


class JoinForm(forms.Form):
    """With no `armies`, the seat has one already."""

    name = _name_field("Your name", "So that the log can tell you apart")

    def __init__(self, data: QueryDict | None, armies: Mapping[str, Choice], name: str) -> None:
        super().__init__(data, initial={"name": name})
        self.armies = armies
        if armies:
            self.fields["army"] = _army_field("Your army", armies.values())

    def report(self, field: str = "army") -> Report | None:
        key = self.cleaned_data.get(field)
        return self.armies[key].report() if key else None


class TermsForm(JoinForm):
    """A league game's: the pairing gives the names, and the armies where lists were handed in."""

    devices = forms.ChoiceField(
        label="Played on",
        choices=[("two", "Two phones"), ("one", "This device")],
        initial="two",
        required=False,
    )
    dice = forms.ChoiceField(
        choices=[("server", "Rollcall rolls"), ("real", "Real dice")],
        initial="server",
        required=False,
    )
    minutes = forms.IntegerField(
        label="Chess clock",
        help_text="Minutes for each player. It can be set during the game too.",
        min_value=0,
        max_value=MOST_MINUTES,
        required=False,
        widget=forms.NumberInput(attrs={"placeholder": "No clock", "inputmode": "numeric"}),
    )

    def __init__(
        self, data: QueryDict | None, armies: Mapping[str, Choice], ruleset: str, own: Report | None
    ) -> None:
        """`own` is the starter's army, which may have settled some options."""
        super().__init__(data, armies, "")
        self.ruleset, self.rules = RULESETS[ruleset], rules_of(ruleset)
        self.missions = [each for each in self.rules.missions if PLAYERS in each.players]
        self.fields["mission"] = forms.ChoiceField(
            choices=[(each.key, each.name) for each in self.missions],
            initial=self.missions[0].key,
            required=False,
        )
        combat = self.ruleset.combat
        settled = combat.options_of(own.roster) if combat and own else {}
        for setting in self.rules.options:
            field = _setting_field(setting, settled.get(setting.key, ""))
            self.fields[f"option-{setting.key}"] = field

    def offer_opponent(self) -> None:
        fitting = [army for army in self.armies.values() if army.ruleset == self.ruleset.key]
        self.fields["their_army"] = _army_field("Their army", fitting, "They bring their own")

    def fit_pairing(self, mission: str, *, has_own: bool, has_theirs: bool, hidden: bool) -> None:
        """While lists are hidden, nobody may sit down for the opponent."""
        named = [each.key for each in self.missions if each.name.casefold() == mission.casefold()]
        self.initial["mission"] = (named or [self.missions[0].key])[0]
        del self.fields["name"]
        if has_own:
            self.fields.pop("army", None)
        if hidden:
            del self.fields["devices"]
        elif not has_theirs:
            self.offer_opponent()

    @property
    def options(self) -> list[forms.BoundField]:
        return [self[f"option-{setting.key}"] for setting in self.rules.options]

    @property
    def on_one_device(self) -> bool:
        return bool(self.cleaned_data.get("devices") == "one")

    def clean(self) -> None:
        if self.on_one_device and self.cleaned_data.get("their_army") == "":
            self.add_error("their_army", "To play on one device, choose both armies.")

    def terms(self) -> Terms:
        data, options = self.cleaned_data, {}
        for setting in self.rules.options:
            value = data[f"option-{setting.key}"]
            if setting.kind == "tick":
                options[setting.key] = "on" if value else ""
            elif value not in (None, ""):
                options[setting.key] = str(value)
        mission = data["mission"] or self.missions[0].key
        return Terms(
            self.ruleset.key, mission, options, data["dice"] == "real", data["minutes"] or 0
        )


class StartForm(TermsForm):
    """The starter's army settles the game, and so the missions and armies on offer."""

    their_name = _name_field("Their name", "Optional")

    def __init__(self, chosen: QueryDict, armies: Mapping[str, Choice], *, bound: bool) -> None:
        army = armies.get(chosen.get("army", "")) or next(iter(armies.values()))
        super().__init__(chosen if bound else None, armies, army.ruleset, army.report())
        self.offer_opponent()
        kept = ("name", "their_name", "their_army", "devices", "dice", "minutes")
        self.initial = {name: chosen[name] for name in kept if name in chosen} | {"army": army.key}
        if chosen.get("mission") in [each.key for each in self.missions]:
            self.initial["mission"] = chosen["mission"]
