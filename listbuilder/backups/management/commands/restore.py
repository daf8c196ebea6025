"""`rollcall restore`"""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error


class Command(BaseCommand):
    help = "Bring back everything in a backup, to SQLite or PostgreSQL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="made by `rollcall backup`")
        parser.add_argument(
            "--replace", action="store_true", help="lose whatever is stored here now"
        )

    def handle(self, *args: Any, file: Path, replace: bool, **options: Any) -> None:
        from listbuilder.backups.restoring import restore

        try:
            restored = restore(file, replace=replace)
        except (OSError, Error) as error:
            cause = " ".join(str(error).split())
            raise CommandError(f"Nothing was restored: {cause}", returncode=2) from error
        except MemoryError:
            raise CommandError("Nothing was restored: memory ran out.", returncode=2) from None
        made = f"{restored.header.made_at:%Y-%m-%d %H:%M %Z}"
        self.stdout.write(f"Restored {restored.rows:,} rows, as they were at {made}.")
        for note in restored.notes:
            self.stdout.write(note)
        self.stdout.write("Start Rollcall, or restart it if it is running.")
