"""Clearing away what the limits and the tasks leave behind."""

from datetime import timedelta

from listbuilder.work import ledger, rates
from listbuilder.work.housekeeping import chore


@chore(every=timedelta(hours=1))
def prune() -> None:
    rates.forget_past()
    ledger.forget_before(timedelta(days=1))
