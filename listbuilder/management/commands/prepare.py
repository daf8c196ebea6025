"""`rollcall prepare`: what `rollcall serve` does first, for those who serve in another way."""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from listbuilder.accounts.administrator import setup_path
from listbuilder.database import prepare_database


class Command(BaseCommand):
    help = "Migrate the database and load the starter armies, without serving."

    def handle(self, *args: Any, **options: Any) -> None:
        prepare_database()
        self.stdout.write("The database is ready.")
        if path := setup_path():
            self.stdout.write("Create the administrator with this one-time link:")
            self.stdout.write(f"  {settings.ROLLCALL_URL}{path}")
