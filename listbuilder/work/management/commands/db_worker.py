"""`rollcall db_worker`. Its name hides django-tasks-db's own, which keeps no time limit."""

import signal
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from listbuilder.work.tasks import QUEUES
from listbuilder.work.worker import Worker


class Command(BaseCommand):
    help = "Run background tasks, beside a server or on another machine."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--queue", action="append", choices=list(QUEUES), help="only this; may be repeated"
        )
        parser.add_argument("--batch", action="store_true", help="stop when no task is left")

    def handle(self, *args: Any, queue: list[str] | None, batch: bool, **options: Any) -> None:
        worker = Worker(queue or list(QUEUES))
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, lambda *_: setattr(worker, "stopping", True))
        worker.run(until_idle=batch)
