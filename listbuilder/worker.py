"""The task worker that `rollcall serve` keeps beside it.

It is a process of its own, so that an import does not slow the pages or swell their memory.
"""

from contextlib import AbstractContextManager

from listbuilder.hosting.processes import kept_running, stop_with_server


def task_worker() -> AbstractContextManager[None]:
    """Keep a worker running, restarting it if it dies, until the block ends."""
    return kept_running("task worker", __name__)


def _work() -> None:
    import django
    from django.core.management import call_command

    stop_with_server()
    django.setup()
    call_command("db_worker", skip_checks=True)


if __name__ == "__main__":
    _work()
