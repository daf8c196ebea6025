"""Who may sign up: anybody, nobody, or whoever holds an invitation."""

from datetime import timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.db.models import QuerySet
from django.urls import Resolver404, resolve
from django.utils import timezone

from listbuilder.accounts.models import Invitation
from listbuilder.leagues.models import Club, Role

INVITATION_DAYS = 14


class NotInvited(Exception):
    """The invitation was used or withdrawn a moment ago."""


def invite(note: str) -> Invitation:
    return Invitation.objects.create(
        note=note, expires_at=timezone.now() + timedelta(INVITATION_DAYS)
    )


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now())


def admits(token: str, destination: str) -> bool:
    """`destination` is the page that the visitor goes back to, which may be a club's invitation."""
    if settings.ROLLCALL_SIGN_UP == "closed":
        return False
    return _needs_no_token(destination) or open_invitations().filter(token=token).exists()


def use(token: str, destination: str) -> None:
    """In the transaction that makes the account, so that one invitation makes only one."""
    spent, _ = open_invitations().filter(token=token).delete()
    if not spent and not _needs_no_token(destination):
        raise NotInvited


def _needs_no_token(destination: str) -> bool:
    return settings.ROLLCALL_SIGN_UP == "open" or _is_a_clubs_invitation(destination)


def _is_a_clubs_invitation(destination: str) -> bool:
    """Only while the club has an owner, who can replace a link that has got out."""
    try:
        page = resolve(urlsplit(destination).path)
    except (Resolver404, ValueError):
        return False
    clubs = Club.objects.filter(players__role=Role.OWNER, players__user__isnull=False)
    if page.view_name == "leagues:join":
        return clubs.filter(invitation=page.kwargs["token"]).exists()
    if page.view_name == "leagues:claim":
        return clubs.filter(players__claim=page.kwargs["token"]).exists()
    return False
