"""Guests: a visitor gets a user row at their first write, and keeps its things on signing in."""

import secrets
from contextlib import suppress

from django.conf import settings
from django.contrib.auth import login
from django.db import IntegrityError, models, transaction
from django.http import HttpRequest

from listbuilder.accounts.models import User
from listbuilder.accounts.signals import guest_merged
from listbuilder.work import rates

PASSWORD_BACKEND = "django.contrib.auth.backends.ModelBackend"
NEW_GUESTS = rates.Rate("new guests", 100, 3600)


class NoGuests(Exception):
    """This server keeps nothing for a visitor. The middleware sends them to log in."""


def current_owner(request: HttpRequest) -> User | None:
    """The guest or member behind a request; None for a visitor who has saved nothing yet."""
    return request.user if isinstance(request.user, User) else None


def current_guest(request: HttpRequest) -> User | None:
    owner = current_owner(request)
    return owner if owner and owner.is_guest else None


def ensure_owner(request: HttpRequest) -> User:
    """The user to own what this request saves, making the visitor a guest if need be."""
    if owner := current_owner(request):
        return owner
    if not settings.ROLLCALL_GUESTS:
        raise NoGuests
    rates.spend(request, NEW_GUESTS)
    guest = User.objects.create_user(f"guest-{secrets.token_hex(12)}", is_guest=True)
    csrf_secret = request.META.get("CSRF_COOKIE")
    login(request, guest, backend=PASSWORD_BACKEND)
    if csrf_secret:
        # Logging in changes the token, which would break the forms of the page still open.
        request.META["CSRF_COOKIE"] = csrf_secret
    request.user = guest
    return guest


@transaction.atomic
def merge_guest(*, guest: User, user: User) -> None:
    """Hand everything of the guest's to the user, and delete the guest."""
    guest_merged.send(sender=User, guest=guest, user=user)
    for relation in User._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel):
            _hand_over(relation.field, guest, user)
    guest.delete()


def _hand_over(field: "models.ForeignKey[User, User]", guest: User, user: User) -> None:
    rows = field.model._base_manager.filter(**{field.name: guest})
    for key in list(rows.values_list("pk", flat=True)):
        # Where a user may have only one such row and already has it, theirs stands.
        with suppress(IntegrityError), transaction.atomic():
            rows.filter(pk=key).update(**{field.name: user})
