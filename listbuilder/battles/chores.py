"""Carrying on with battles that wait for the computer and have no task."""

from datetime import timedelta

from listbuilder.work.housekeeping import chore


@chore(every=timedelta(hours=1))
def resume_computers() -> None:
    from listbuilder.battles.services import thinking  # It brings the battle engine.

    thinking.resume_all()
