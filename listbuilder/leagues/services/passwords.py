"""Password-reset links for servers without mail.

A link is the key to a whole account, and anybody can start a club, so an organiser's role is not
enough: `refusal` holds the rule. It is asked again when the link is used.
"""

from datetime import timedelta

from django.core import signing
from django.db import transaction
from django.utils.crypto import constant_time_compare, salted_hmac

from listbuilder.accounts.models import User
from listbuilder.leagues.errors import Refused
from listbuilder.leagues.models import Club, Player, Role
from listbuilder.leagues.services.log import note

LIFETIME = timedelta(hours=24)
_SALT = "rollcall.password-reset"
_ASK = "The server's administrator can issue the link instead."


def refusal(issuer: User, user: User) -> str:
    """Why `issuer` may not issue a link for `user`; empty if they may."""
    if user.is_admin or user.is_staff or user.is_guest or not user.is_active or user == issuer:
        return "No link can be issued for this account."
    if issuer.is_admin:
        return ""
    own = dict(Player.objects.filter(user=issuer).values_list("club", "role"))
    records = list(user.players.filter(role__gte=Role.MEMBER).select_related("club"))
    run = [each for each in records if own.get(each.club_id, 0) >= Role.ORGANISER]
    if not any(each.club.is_trusted for each in run):
        return "The server's administrator has not allowed this club to reset passwords."
    if not any(each.club.is_trusted and each.allows_reset for each in run):
        return f"They have not agreed to reset links from this club. {_ASK}"
    if len(run) < len(records) or any(own[each.club_id] <= each.role for each in run):
        return f"Their account opens more than you run: another club, or an equal role. {_ASK}"
    return ""


@transaction.atomic
def issue(issuer: User, user: User) -> str:
    """The token of a link that works once. Each club of the account's logs it."""
    if reason := refusal(issuer, user):
        raise Refused(reason)
    for player in user.players.filter(role__gte=Role.MEMBER).select_related("club"):
        actor = player.club.players.filter(user=issuer).first()
        note(player.club, actor, "issued a password-reset link for $a", player)
    return signing.dumps([issuer.pk, user.pk, _fingerprint(user)], salt=_SALT)


def account_for(token: str) -> User | None:
    """None if the link is forged, old, used, or no longer its issuer's to give."""
    try:
        issuer_id, user_id, fingerprint = signing.loads(token, salt=_SALT, max_age=LIFETIME)
    except signing.BadSignature:
        return None
    found = User.objects.filter(is_active=True).in_bulk([issuer_id, user_id])
    issuer, user = found.get(issuer_id), found.get(user_id)
    if not issuer or not user or not constant_time_compare(fingerprint, _fingerprint(user)):
        return None
    return None if refusal(issuer, user) else user


def reset(user: User, password: str) -> None:
    """Every session of the account ends, since sessions are tied to the password."""
    before = user.password
    user.set_password(password)
    if not User.objects.filter(pk=user.pk, password=before).update(password=user.password):
        raise Refused("This link has been used already.")


@transaction.atomic
def trust(club: Club, *, trusted: bool) -> None:
    Club.objects.filter(pk=club.pk).update(is_trusted=trusted)
    verb = "allowed" if trusted else "stopped"
    note(club, None, f"{verb} password-reset links for this club, at the administrator's word")


def _fingerprint(user: User) -> str:
    return salted_hmac(_SALT, user.password, algorithm="sha256").hexdigest()[:16]
