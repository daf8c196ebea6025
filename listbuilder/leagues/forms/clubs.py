"""A club's details, joining one, and a new password."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password

from listbuilder.accounts.forms import PASSWORD_HELP
from listbuilder.accounts.models import User
from listbuilder.leagues.forms.fields import Line, Paragraphs, switch

RESET_LABEL = "Organisers may give me a password-reset link"
RESET_HELP = "Whoever holds such a link can open your account, so agree only if you know them."


@cache
def _zones() -> list[tuple[str, str]]:
    names = {name for name in available_timezones() if "/" in name} | {"UTC", settings.TIME_ZONE}
    return [(name, name.replace("_", " ")) for name in sorted(names)]


class ClubForm(forms.Form):
    name = Line(label="Club name")
    about = Paragraphs(help_text="Where and when you meet, for the club's page.")
    time_zone = forms.ChoiceField(choices=_zones, initial=settings.TIME_ZONE)
    is_public = switch(
        "Public",
        "Anyone can see the members, events and results. Joining still takes an invitation.",
    )


class NewClubForm(ClubForm):
    player_name = Line(label="Your name in the club")
    field_order = ["name", "player_name"]


class ClaimForm(forms.Form):
    allows_reset = switch(RESET_LABEL, RESET_HELP)


class JoinForm(ClaimForm):
    name = Line(label="Your name in the club", help_text="As it will stand in pairings and tables.")
    field_order = ["name"]


class NameForm(forms.Form):
    name = Line()


class OwnRecordForm(NameForm):
    allows_reset = switch(RESET_LABEL, RESET_HELP)
    wants_mail = switch("Mail me about pairings and results", "Sent to your account's address.")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not settings.ROLLCALL_SENDS_MAIL:
            del self.fields["wants_mail"]


class NewPasswordForm(forms.Form):
    password = forms.CharField(
        label="New password",
        strip=False,
        help_text=PASSWORD_HELP,
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )

    def __init__(self, user: User, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, self.user)
        return password
