"""Clearing away the snapshots of addresses that nobody opens."""

from datetime import timedelta

from django.utils import timezone

from listbuilder.odds.models import Snapshot
from listbuilder.work.housekeeping import chore

KEPT_UNUSED = timedelta(days=365 + 7)
"""A year, and the week within which a use is noted."""


@chore(every=timedelta(days=1))
def forget_unused() -> None:
    Snapshot.objects.filter(used_at__lt=timezone.now() - KEPT_UNUSED).delete()
