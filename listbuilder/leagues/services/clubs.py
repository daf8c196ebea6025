"""Starting a club, joining it, and its members' records and roles."""

import secrets
from collections.abc import Mapping
from typing import Any

from django.db import IntegrityError, transaction
from django.utils.text import slugify

from listbuilder.accounts.models import User
from listbuilder.leagues.errors import Refused
from listbuilder.leagues.models import ArmyList, Club, Entry, LogLine, Pairing, Player, Role
from listbuilder.leagues.models.clubs import NAME_LENGTH, name_key, new_token
from listbuilder.leagues.services.log import lock_club, lock_events_of, note

_RESERVED_SLUGS = ("", "new", "join", "claim", "reset", "passwords")


@transaction.atomic
def start(user: User, player_name: str, **details: Any) -> Club:
    club = create(is_trusted=user.is_admin, **details)
    owner = _save(Player(club=club, user=user, role=Role.OWNER), player_name)
    note(club, owner, "started the club")
    return club


def create(**details: Any) -> Club:
    """A club with nobody in it, at an address made from its name."""
    stem = slugify(details["name"])[:48].strip("-")
    if stem not in _RESERVED_SLUGS:
        try:
            with transaction.atomic():
                return Club.objects.create(slug=stem, **details)
        except IntegrityError:
            pass
    return Club.objects.create(slug=f"{stem or 'club'}-{secrets.token_hex(4)}", **details)


@transaction.atomic
def change(club: Club, details: Mapping[str, Any], *, by: Player) -> None:
    Club.objects.filter(pk=club.pk).update(**details)
    note(club, by, "changed the club's settings")


@transaction.atomic
def renew_invitation(club: Club, *, by: Player) -> None:
    Club.objects.filter(pk=club.pk).update(invitation=new_token())
    note(club, by, "replaced the invitation link")


@transaction.atomic
def join(club: Club, user: User, name: str, *, allows_reset: bool = False) -> Player:
    """Somebody who comes back gets their old record, as a plain member."""
    lock_club(club)
    player = club.players.filter(user=user).first() or Player(club=club, user=user)
    if player.pk and player.role != Role.FORMER:
        return player
    player.role, player.allows_reset = Role.MEMBER, allows_reset
    note(club, _save(player, name), "joined the club")
    return player


@transaction.atomic
def add_player(club: Club, name: str, *, by: Player | None) -> Player:
    """A player without an account."""
    player = _save(Player(club=club, claim=new_token()), name)
    note(club, by, "added $a to the club", player)
    return player


def find_or_add(club: Club, name: str, *, by: Player | None) -> Player:
    return club.players.filter(name_key=name_key(name)).first() or add_player(club, name, by=by)


@transaction.atomic
def change_player(player: Player, name: str, *, by: Player, **choices: bool) -> None:
    lock_club(player.club)
    player.refresh_from_db()
    renamed = name != player.name
    for field, value in choices.items():
        setattr(player, field, value)
    _save(player, name)
    if renamed:
        note(player.club, by, "changed the name of $a", player)


@transaction.atomic
def renew_claim(player: Player, *, by: Player) -> None:
    if not Player.objects.filter(pk=player.pk, user=None).update(claim=new_token()):
        raise Refused(f"{player} already has an account.")
    note(player.club, by, "made a new claim link for $a", player)


@transaction.atomic
def claim(player: Player, user: User, *, allows_reset: bool = False) -> Player:
    """Give a record to an account. If that has one in the club already, the two become one."""
    lock_club(player.club)
    if not Player.objects.filter(pk=player.pk, user=None, claim=player.claim).exists():
        raise Refused("This record has been claimed already.")
    own = player.club.players.filter(user=user).first()
    if own:
        _merge(player, into=own)
    kept = own or player
    kept.user, kept.claim, kept.allows_reset = user, "", allows_reset
    kept.role = max(own.role, Role.MEMBER) if own else Role.MEMBER
    kept.save()
    note(kept.club, kept, "claimed their record")
    return kept


def _merge(record: Player, *, into: Player) -> None:
    shared = record.entries.filter(event__entries__player=into).first()
    if shared:
        raise Refused(
            f"You and {record} are both entered in {shared.event}, so the records cannot be "
            "joined. Ask an organiser to remove one of the two entries."
        )
    lock_events_of(record)
    record.entries.update(player=into)
    Pairing.objects.filter(reported_by=record).update(reported_by=into)
    for field in ("actor", "a", "b"):
        LogLine.objects.filter(**{field: record}).update(**{field: into})
    record.delete()


@transaction.atomic
def set_role(player: Player, role: Role, *, by: Player) -> None:
    """Owners give any role. Organisers remove and restore members, and anyone may leave."""
    lock_club(player.club)
    player.refresh_from_db()
    by.refresh_from_db()
    leaving = player == by and role == Role.FORMER
    if not (by.is_owner or leaving or (by.is_organiser and max(role, player.role) <= Role.MEMBER)):
        raise Refused("Only an owner can change an organiser's role.")
    if player.user_id and player.role == Role.FORMER and role != Role.FORMER:
        raise Refused(f"{player} has left. They can come back by the invitation link.")
    if role > Role.MEMBER and player.user_id is None:
        raise Refused(f"{player} needs an account to be an {role.label.lower()}.")
    other_owners = player.club.players.filter(role=Role.OWNER).exclude(pk=player.pk)
    if player.is_owner and role != Role.OWNER and not other_owners.exists():
        raise Refused("A club needs an owner. Make somebody else one first.")
    player.role = role
    player.save(update_fields=["role"])
    action = "left the club" if leaving else f"changed the role of $a to {role.label.lower()}"
    note(player.club, by, action, player)


@transaction.atomic
def delete(club: Club) -> None:
    club.events.all().delete()
    club.delete()


def heir_of(player: Player) -> Player | None:
    """The club's most senior other member who has an account."""
    others = player.club.players.exclude(pk=player.pk).exclude(user=None)
    return others.filter(role__gte=Role.MEMBER).order_by("-role", "pk").first()


def forget_account(user: User) -> None:
    """Before an account is deleted: its results stay, under no name, and its lists go."""
    for player in Player.objects.filter(user=user).select_related("club"):
        lock_club(player.club)
        heir = heir_of(player)
        if player.is_owner and heir and not heir.is_owner:
            Player.objects.filter(pk=heir.pk).update(role=Role.OWNER)
            note(player.club, None, "made $a an owner, as the last one's account was deleted", heir)
        lock_events_of(player)
        ArmyList.objects.filter(entry__player=player).delete()
        player.entries.filter(state=Entry.State.WAITING).delete()
        player.entries.filter(event__finished_at=None).update(state=Entry.State.DROPPED)
        player.user, player.role, player.claim = None, Role.FORMER, ""
        name = f"Former player {player.pk}"
        taken = player.club.players.filter(name_key=name_key(name)).exists()
        _save(player, f"{name}-{secrets.token_hex(3)}" if taken else name)


def _save(player: Player, name: str) -> Player:
    player.name, player.name_key = " ".join(name.split()), name_key(name)
    if not 0 < len(player.name) <= NAME_LENGTH:
        raise Refused(f"A player needs a name of 1 to {NAME_LENGTH} characters.")
    try:
        with transaction.atomic():
            player.save()
    except IntegrityError:
        raise Refused(
            f"The club already has a player called {player.name}. If that is the same person, "
            "an organiser has a link that claims the record. If not, add an initial."
        ) from None
    return player
