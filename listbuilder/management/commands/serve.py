"""`rollcall serve`: the pages and the background tasks, from one command."""

import errno
import socket
from argparse import ArgumentParser, ArgumentTypeError
from contextlib import ExitStack, suppress
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections

from listbuilder.accounts.administrator import setup_path
from listbuilder.database import prepare_database
from listbuilder.hosting import web
from listbuilder.hosting.processes import kept_running
from listbuilder.worker import task_worker

EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Serve the pages and run background tasks."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets phones on your network connect"
        )
        parser.add_argument("--port", type=_port, default=8000, help="0 picks a free one")
        parser.add_argument(
            "--processes",
            type=_processes,
            default=settings.ROLLCALL_PROCESSES,
            help="how many serve pages; each can use one core (default: %(default)s)",
        )

    def handle(self, *args: Any, host: str, port: int, processes: int, **options: Any) -> None:
        with _listen(host, port) as listener, ExitStack() as others:
            prepare_database()
            str(settings.SECRET_KEY)  # Generated now, outside any request's transaction.
            serve = web.prepare(listener)
            with suppress(KeyboardInterrupt):
                others.enter_context(task_worker())
                for _ in range(processes - 1):
                    sharing = kept_running("web process", web.__name__, [listener.fileno()])
                    others.enter_context(sharing)
                self._announce(host, listener.getsockname()[1])
                connections.close_all()
                serve()
        self.stdout.write("Rollcall has stopped.")

    def _announce(self, host: str, port: int) -> None:
        shown = "localhost" if host == "::" else "127.0.0.1" if host == "0.0.0.0" else host
        url = f"http://[{shown}]:{port}" if ":" in shown else f"http://{shown}:{port}"
        lines = [f"Rollcall is running at {url}/ (Ctrl+C stops it)"]
        if host in EVERY_ADDRESS:
            lines.append(f"Other devices can use this computer's address, with port {port}.")
        lines.append(f"Data folder: {settings.ROLLCALL_HOME}")
        if path := setup_path():
            lines.append("Create the administrator with this one-time link:")
            lines.append(f"  {settings.ROLLCALL_URL or url}{path}")
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _processes(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise ArgumentTypeError("it should be a whole number above 0")
    return int(text)


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use. Stop what is using it, or choose one with --port."
        else:
            message = f"Cannot listen on {host}, port {port}: {error.strerror}."
        raise CommandError(message, returncode=2) from error
