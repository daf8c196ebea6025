"""`rollcall demo`"""

from typing import Any

from django.conf import settings
from django.core.management import BaseCommand

from listbuilder.database import prepare_database


class Command(BaseCommand):
    help = "Add an example club with a season in progress."

    def handle(self, *args: Any, **options: Any) -> None:
        from listbuilder.leagues import demo

        prepare_database()
        club, is_new = demo.ensure()
        address = (settings.ROLLCALL_URL or "http://127.0.0.1:8000") + club.get_absolute_url()
        self.stdout.write(f"Added {club}." if is_new else f"{club} is here already.")
        self.stdout.write(f"With `rollcall serve` running, open {address}. It needs no account.")
