"""`rollcall serve`: the pages and the background tasks, from one command."""

import errno
import signal
import socket
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections

from listbuilder.accounts.administrator import setup_path
from listbuilder.database import prepare_database
from listbuilder.worker import task_worker

EVERY_ADDRESS = ("0.0.0.0", "::")
# Above the largest upload we accept, so that its own limit is the one a user hears about.
MAX_REQUEST_BYTES = 600 * 1024 * 1024


class Command(BaseCommand):
    help = "Serve the pages and run background tasks."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="0.0.0.0 lets phones on your network connect"
        )
        parser.add_argument("--port", type=_port, default=8000, help="0 picks a free one")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        from waitress.server import create_server

        from listbuilder.wsgi import application

        with _listen(host, port) as listener:
            prepare_database()
            server = create_server(application, sockets=[listener], **_server_options())
            # Waitress finishes the requests in hand when it meets KeyboardInterrupt.
            signal.signal(signal.SIGTERM, signal.default_int_handler)
            with task_worker():
                self._announce(host, listener.getsockname()[1])
                connections.close_all()
                server.run()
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


def _server_options() -> dict[str, Any]:
    options: dict[str, Any] = {
        "threads": settings.ROLLCALL_THREADS,
        "ident": "Rollcall",
        "max_request_body_size": MAX_REQUEST_BYTES,
        # Each browser keeps several connections open, and a tournament has many browsers.
        "connection_limit": 900,
        "asyncore_use_poll": True,
    }
    if settings.ROLLCALL_TRUSTED_PROXY:
        options["trusted_proxy"] = settings.ROLLCALL_TRUSTED_PROXY
        options["trusted_proxy_headers"] = "x-forwarded-for x-forwarded-proto"
    return options
