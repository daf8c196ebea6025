"""Clearing away abandoned guests, and sessions and invitations that have run out."""

import logging
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.utils import timezone

from listbuilder.accounts.middleware import NOTED_EVERY
from listbuilder.accounts.models import Invitation, User
from listbuilder.work.housekeeping import chore

logger = logging.getLogger(__name__)


@chore(every=timedelta(hours=6))
def expire_guests() -> None:
    from listbuilder.accounts.departure import delete_account  # It brings the battle engine.

    since = timezone.now() - timedelta(days=settings.ROLLCALL_GUEST_DAYS) - NOTED_EVERY
    abandoned = User.objects.filter(is_guest=True, seen_at__lt=since)
    for key in list(abandoned.values_list("pk", flat=True)):
        try:
            with transaction.atomic():
                # Asked again, as they may have come back or signed up since.
                if guest := abandoned.select_for_update().filter(pk=key).first():
                    delete_account(guest)
        except Exception:
            logger.exception("The data of guest %s could not be deleted.", key)


@chore(every=timedelta(days=1))
def forget_expired() -> None:
    Session.objects.filter(expire_date__lt=timezone.now()).delete()
    Invitation.objects.filter(expires_at__lt=timezone.now()).delete()
