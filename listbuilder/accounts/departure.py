"""Deleting an account. What was only theirs goes; what others share stays, without their name."""

from dataclasses import dataclass
from typing import Any

from axes.utils import reset as forget_failed_log_ins
from django.db import transaction
from django.db.models import QuerySet
from django_tasks_db.models import DBTaskResult

from listbuilder.accounts.models import User
from listbuilder.accounts.names import Rewrite, renaming
from listbuilder.battles.services import leaving
from listbuilder.leagues.models import Adjustment, ArmyList, Club, Entry, LogLine, Player, Role
from listbuilder.leagues.services.clubs import heir_of
from rules_engine.errors import RollcallError

OUTLIVE_THE_ACCOUNT = {"battles.Seat.user", "editor.Publication.author", "leagues.Player.user"}
"""Every other relation to a user cascades. One added here needs a place in `export` as well."""


class LastAdministrator(RollcallError):
    def __init__(self) -> None:
        super().__init__(
            "You are this server's only administrator. Add another with "
            "`rollcall createsuperuser` first."
        )


@dataclass(frozen=True)
class Handover:
    """A club of which the user is the only owner, and who would take it on."""

    club: Club
    heir: Player | None


def is_last_administrator(user: User) -> bool:
    """Without one, the link that made the first would work again for whoever still has it."""
    others = User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk)
    return user.is_admin and not others.exists()


def handovers(user: User) -> list[Handover]:
    owned = user.players.filter(role=Role.OWNER).select_related("club")
    found = (Handover(player.club, heir_of(player)) for player in owned)
    return [each for each in found if not (each.heir and each.heir.is_owner)]


@transaction.atomic
def delete_account(user: User) -> None:
    if user.is_admin:
        list(User.objects.select_for_update().filter(is_superuser=True).order_by("pk"))
    if not User.objects.select_for_update().filter(pk=user.pk).first():
        return
    if is_last_administrator(user):
        raise LastAdministrator
    players = list(user.players.select_related("club"))
    leaving.leave_all(user)
    forget_failed_log_ins(username=user.username.casefold())
    if user.email:
        DBTaskResult.objects.finished().filter(args_kwargs__icontains=user.email).delete()
    User.objects.filter(pk=user.pk).delete()  # The clubs' app hears of it, and renames each player.
    for player in players:
        names = [player.name, user.username]
        player.refresh_from_db(fields=["name"])
        _leave_notes(player, names)


def _leave_notes(player: Player, names: list[str]) -> None:
    """Take the names out of what people have typed in the player's club."""
    club = player.club
    others = set(club.players.values_list("name", flat=True))
    names = [name for name in names if name not in others]
    rewrite = renaming(names, player.name, sparing=others)
    typed: list[tuple[QuerySet[Any], str]] = [
        (Club.objects.filter(pk=club.pk), "about"),
        (club.events.all(), "about"),
        (LogLine.objects.filter(club=club), "reason"),
        (Adjustment.objects.filter(entry__event__club=club), "reason"),
        (Entry.objects.filter(event__club=club), "team"),
        (ArmyList.objects.filter(round__event__club=club), "accepted_because"),
    ]
    for rows, column in typed:
        _rewrite(rows, column, rewrite)


def _rewrite(rows: QuerySet[Any], column: str, rewrite: Rewrite) -> None:
    longest = rows.model._meta.get_field(column).max_length
    for key, text in rows.exclude(**{column: ""}).values_list("pk", column):
        if (changed := rewrite(text)) != text:
            rows.filter(pk=key).update(**{column: changed[:longest]})
