"""The forms that start a battle and join one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.http import QueryDict

from listbuilder.accounts.models import User
from listbuilder.battles.access import whole_number
from listbuilder.battles.armies import Choice, rival_of
from listbuilder.battles.models import NAME_LENGTH, Seat
from listbuilder.battles.position import rules_of
from listbuilder.battles.services.clock import MOST_MINUTES
from listbuilder.battles.services.seating import Entrant, Terms
from listbuilder.maps import offers
from rules_engine.battle.geometry.maps import dump_map
from rules_engine.battle.tables import MEASURING
from rules_engine.combat.rules import Setting
from rules_engine.rulesets import RULESETS, Report

USUAL_PLAYERS = 2
BY_LINK, HERE = "link", "here"
_PLAYED_BY = (
    (Seat.Level.EASY.value, "The computer: easy"),
    (Seat.Level.HARD.value, "The computer: hard"),
    (BY_LINK, "A friend, by a link"),
    (HERE, "A friend, at this screen"),
)


def _name_field(label: str, placeholder: str) -> forms.CharField:
    widget = forms.TextInput(attrs={"placeholder": placeholder, "autocomplete": "off"})
    return forms.CharField(label=label, max_length=NAME_LENGTH, required=False, widget=widget)


def army_field(label: str, armies: Iterable[Choice], blank: str = "") -> forms.ChoiceField:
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

    name = _name_field("Your name", "For the score and the log")

    def __init__(self, data: QueryDict | None, armies: Mapping[str, Choice], name: str) -> None:
        super().__init__(data, initial={"name": name})
        self.armies = armies
        if armies:
            self.fields["army"] = army_field("Your army", armies.values())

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
        self,
        data: QueryDict | None,
        armies: Mapping[str, Choice],
        ruleset: str,
        own: Report | None,
        players: int = USUAL_PLAYERS,
    ) -> None:
        """`own` is the starter's army, which may have settled some options."""
        super().__init__(data, armies, "")
        self.ruleset, self.rules = RULESETS[ruleset], rules_of(ruleset)
        self.missions = [each for each in self.rules.missions if players in each.players]
        self.fields["mission"] = forms.ChoiceField(
            choices=[(each.key, each.name) for each in self.missions],
            initial=self.missions[0].key,
            required=False,
            error_messages={"invalid_choice": f"That is not a mission for {players} players."},
        )
        combat = self.ruleset.combat
        settled = combat.options_of(own.roster) if combat and own else {}
        for setting in self.rules.options:
            field = _setting_field(setting, settled.get(setting.key, ""))
            self.fields[f"option-{setting.key}"] = field

    def offer_opponent(self, field: str = "their_army") -> None:
        fitting = [army for army in self.armies.values() if army.ruleset == self.ruleset.key]
        self.fields[field] = army_field("Their army", fitting, "They bring their own")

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
        lacking = [n for n, v in self.cleaned_data.items() if n.startswith("their_army") and not v]
        which = "both armies" if "their_army_3" not in self.fields else "every army"
        for name in lacking if self.on_one_device else ():
            self.add_error(name, f"To play on one device, choose {which}.")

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
            self.ruleset.key, mission, options, data.get("dice") == "real", data["minutes"] or 0
        )


@dataclass(frozen=True)
class Opponent:
    """The names of one seat's fields."""

    number: int

    def __getitem__(self, part: str) -> str:
        return f"their_{part}" + (f"_{self.number}" if self.number > USUAL_PLAYERS else "")


class StartForm(TermsForm):
    """The starter's army settles the game, and with the number of players the missions on offer.

    Unbound, it is drawn again with whatever has been `chosen` so far.
    """

    def __init__(self, chosen: QueryDict, armies: Mapping[str, Choice], *, bound: bool) -> None:
        self.own = army = armies.get(chosen.get("army", "")) or next(iter(armies.values()))
        counts = sorted({n for each in rules_of(army.ruleset).missions for n in each.players})
        asked = whole_number(chosen.get("players"))
        players = asked if asked in counts else USUAL_PLAYERS
        super().__init__(chosen if bound else None, armies, army.ruleset, army.report(), players)
        self.fields["players"] = forms.ChoiceField(
            choices=[(str(n), n) for n in counts], initial=str(players), required=False
        )
        if players > USUAL_PLAYERS:
            self.fields["devices"].choices = [("two", "A phone each"), ("one", "This device")]  # type: ignore[attr-defined]
        self.seats = [Opponent(number) for number in range(2, players + 1)]
        for seat in self.seats:
            self.offer_opponent(seat["army"])
            self.fields[seat["name"]] = _name_field("Their name", "Optional")
        self.add_fields()
        self.initial = {name: chosen[name] for name in self.fields if self._keeps(name, chosen)}
        self.initial["army"] = army.key

    def add_fields(self) -> None:
        """For a subclass."""

    def _keeps(self, name: str, chosen: QueryDict) -> bool:
        field = self.fields[name]
        if name.startswith("option-") and chosen.get("options_of") != self.own.key:
            return False  # Another army may have settled them.
        fits = not isinstance(field, forms.ChoiceField) or field.valid_value(chosen.get(name))
        return name in chosen and fits

    @property
    def opponents(self) -> list[dict[str, Any]]:
        parts = ("player", "army", "name")
        return [
            {"number": seat.number} | {p: self[seat[p]] for p in parts if seat[p] in self.fields}
            for seat in self.seats
        ]

    def played_by(self, seat: Opponent) -> str:
        return HERE if self.on_one_device else BY_LINK

    def entrants(self, user: User) -> list[Entrant]:
        found = [Entrant(self.cleaned_data["name"], user, self.report())]
        for seat in self.seats:
            who, army = self.played_by(seat), self.report(seat["army"])
            if who in Seat.Level:
                found.append(Entrant(army=army, computer=who))
            else:
                here = user if who == HERE else None
                found.append(Entrant(self.cleaned_data[seat["name"]], here, army))
        return found


class ScreenForm(StartForm):
    """A battle on screen: any seat may be the computer's, and there is a map."""

    def __init__(
        self, chosen: QueryDict, armies: Mapping[str, Choice], user: object, *, bound: bool
    ) -> None:
        self.user = user
        super().__init__(chosen, armies, bound=bound)
        for seat in self.seats:
            who = self.initial.setdefault(seat["player"], self.kinds[0][0])
            # Until another is picked, the computer's army follows the starter's in size.
            follows = self.initial.get(seat["army"], "") in ("", chosen.get("offered"))
            if follows and who != BY_LINK:
                self.initial[seat["army"]] = self.rival.key

    def add_fields(self) -> None:
        del self.fields["devices"], self.fields["dice"]
        self.rival = rival_of(self.own, self.armies.values())
        self.maps = offers.offers(self.user, self.ruleset.key)
        self.fields["map"] = forms.ChoiceField(
            choices=[(key, key) for key in (*self.maps, offers.RANDOM)],
            initial=next(iter(self.maps)),
            required=False,
            error_messages={"invalid_choice": "That map is not on offer. Choose one."},
        )
        self.kinds = [
            each for each in _PLAYED_BY if self.rules.tactics or each[0] not in Seat.Level
        ]
        for seat in self.seats:
            self.fields[seat["player"]] = forms.ChoiceField(
                label="Played by", choices=self.kinds, required=False
            )

    def played_by(self, seat: Opponent) -> str:
        return str(self.cleaned_data.get(seat["player"]) or self.kinds[0][0])

    def clean(self) -> None:
        for seat in self.seats:
            if self.played_by(seat) != BY_LINK and self.cleaned_data.get(seat["army"]) == "":
                self.add_error(seat["army"], "Choose one. Only a friend with a link can bring one.")

    def terms(self) -> Terms:
        key = self.cleaned_data["map"] or next(iter(self.maps))
        layout = self.maps[key].layout if key in self.maps else offers.at_random(self.ruleset.key)
        return replace(super().terms(), table=MEASURING, layout={"map": dump_map(layout)})
