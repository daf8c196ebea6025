"""A web process: Waitress on a listening socket that it may share with others.

One Python process can use only one core, so `rollcall serve` is the first and starts the rest.
"""

import gc
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import django
from django.conf import settings
from django.urls import reverse

from listbuilder.hosting.processes import stop_with_server

# Above the largest upload we accept, so that its own limit is the one a user hears about.
MAX_REQUEST_BYTES = 600 * 1024 * 1024


def prepare(listener: socket.socket) -> Callable[[], None]:
    """Load everything, and give the function that serves until SIGTERM or Ctrl+C."""
    from waitress.server import create_server

    from listbuilder.work.threads import keep_apart
    from listbuilder.wsgi import application

    reverse("home")  # Imports every view now, so that no visitor waits for it.
    gc.freeze()  # What is loaded so far stays for good, so the collector need not walk it.
    # Waitress finishes the requests in hand when it meets KeyboardInterrupt.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    server = create_server(application, sockets=[listener], **_options())
    keep_apart(server)
    return server.run


def _options() -> dict[str, Any]:
    options: dict[str, Any] = {
        "threads": settings.ROLLCALL_THREADS,
        "ident": "Rollcall",
        "max_request_body_size": MAX_REQUEST_BYTES,
        # Each browser keeps several connections open, and a tournament has many browsers.
        "connection_limit": 900,
        "asyncore_use_poll": True,
        # Notices a browser that has moved on, so that its costly request gives up its place.
        "channel_request_lookahead": 1,
    }
    if settings.ROLLCALL_TRUSTED_PROXY:
        options["trusted_proxy"] = settings.ROLLCALL_TRUSTED_PROXY
        options["trusted_proxy_headers"] = "x-forwarded-for x-forwarded-proto"
    return options


if __name__ == "__main__":
    stop_with_server()
    django.setup()
    with suppress(KeyboardInterrupt):
        prepare(socket.socket(fileno=int(sys.argv[1])))()
