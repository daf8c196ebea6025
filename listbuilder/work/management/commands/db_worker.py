"""`rollcall db_worker`: our worker, under the name and with the flags of django-tasks-db's."""

import math
import signal
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django_tasks_db.management.commands import db_worker

from listbuilder.work.tasks import QUEUES
from listbuilder.work.worker import Worker


class Command(db_worker.Command):
    help = "Run background tasks, beside a server or on another machine."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.set_defaults(queue_name="*")

    def handle(self, **options: Any) -> None:  # type: ignore[override]
        named = list(QUEUES) if options["queue_name"] == "*" else options["queue_name"].split(",")
        if unknown := [name for name in named if name not in QUEUES]:
            message = f"There is no queue {unknown[0]!r}. The queues are {', '.join(QUEUES)}."
            raise CommandError(message, returncode=2)
        queues = [name for name in named if name not in options["exclude_queues"].split(",")]
        worker = Worker(queues, options["worker_id"])
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, lambda *_: setattr(worker, "stopping", True))
        worker.run(until_idle=options["batch"], most=options["max_tasks"] or math.inf)
