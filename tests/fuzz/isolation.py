"""What surrounds a fuzzed request: no network, and nothing kept afterwards."""

import socket
from contextlib import contextmanager
from unittest.mock import patch

from django.core.signals import request_finished, request_started
from django.db import close_old_connections, transaction


@contextmanager
def offline():
    """No name can be looked up and no socket connected. To have tried is a fault."""
    tried = []

    def refuse(*arguments, **_):
        tried.append(arguments)
        raise OSError("The fuzzer has no network.")

    with (
        patch.object(socket, "getaddrinfo", refuse),
        patch.object(socket.socket, "connect", refuse),
    ):
        yield
    assert not tried, f"the server tried to reach {tried}"


@contextmanager
def isolated():
    """Offline, in a transaction that is rolled back."""
    signals = [
        s for s in (request_started, request_finished) if s.disconnect(close_old_connections)
    ]
    try:
        with transaction.atomic(), offline():
            yield
            transaction.set_rollback(True)
    finally:
        for signal in signals:
            signal.connect(close_old_connections)
