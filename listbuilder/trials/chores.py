"""Carrying on with tests that have no task."""

from datetime import timedelta

from listbuilder.work.housekeeping import chore


@chore(every=timedelta(hours=1))
def resume_tests() -> None:
    from listbuilder.trials import services  # It brings the battle engine.

    services.resume_lost()
