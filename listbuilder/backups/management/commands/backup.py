"""`rollcall backup`"""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error


class Command(BaseCommand):
    help = "Write everything stored to one file. The server can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="replaced if it exists")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        from listbuilder.backups.saving import back_up

        try:
            rows = back_up(file)
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.", returncode=2) from error
        except Error as error:
            cause = " ".join(str(error).split())
            raise CommandError(f"Cannot read the database: {cause}", returncode=2) from error
        self.stdout.write(
            f"Backed up {rows:,} rows to {file} ({file.stat().st_size // 1024:,} KB)."
        )
