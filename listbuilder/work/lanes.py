"""A lane is one helper process and the requests that wait for it, served caller by caller."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from listbuilder.work.helpers import Helper, Serve
from listbuilder.work.refusals import Busy

PLACES = 40
PLACES_FOR_ONE = 10
PATIENCE_SECONDS = 45
"""Under the minute after which a proxy commonly gives up."""
RETRY_SECONDS = 5
_LOOK_UP_SECONDS = 0.25


def busy() -> Busy:
    message = "The server is busy with other work of this kind. Try again in a few seconds."
    return Busy(message, RETRY_SECONDS)


@dataclass(eq=False)
class _Place:
    caller: str
    round: int
    """A caller's second request comes after everybody else's first."""


class Lane:
    def __init__(self, *, niceness: int, warm_seconds: float) -> None:
        self.niceness, self.warm_seconds = niceness, warm_seconds
        self._changed = threading.Condition()
        self._line: list[_Place] = []
        """The first is being served."""
        self._helper: Helper | None = None

    @contextmanager
    def turn(self, caller: str, has_left: Callable[[], bool]) -> Iterator[None]:
        """Wait to be the only user of the helper, or raise `Busy`."""
        place, deadline = self._join(caller), time.monotonic() + PATIENCE_SECONDS
        try:
            with self._changed:
                while self._line[0] is not place:
                    self._changed.wait(_LOOK_UP_SECONDS)
                    if has_left() or time.monotonic() > deadline:
                        raise busy()
            yield
        finally:
            with self._changed:
                if self._helper and self._line[0] is place:
                    self._helper.idle_since = time.monotonic()
                self._line.remove(place)
                self._changed.notify_all()

    def _join(self, caller: str) -> _Place:
        with self._changed:
            own = [place.round for place in self._line if place.caller == caller]
            if len(self._line) >= PLACES or len(own) >= PLACES_FOR_ONE:
                raise busy()
            place = _Place(caller, own[-1] + 1 if own else self._line[0].round if self._line else 0)
            self._line.insert(sum(each.round <= place.round for each in self._line), place)
            return place

    def helper(self, serve: Serve) -> Helper:
        """In one's turn: the helper, started if there is none or it died while idle."""
        if self._helper and self._helper.line.poll():
            self.dismiss()
        if self._helper is None:
            self._helper = Helper(serve, self.niceness)
            threading.Thread(target=self._retire, args=[self._helper], daemon=True).start()
        return self._helper

    def dismiss(self) -> None:
        """In one's turn: stop the helper, whatever it is doing."""
        helper, self._helper = self._helper, None
        if helper:
            helper.stop()

    def _retire(self, helper: Helper) -> None:
        while self._helper is helper:
            time.sleep(min(self.warm_seconds, 10))
            with self._changed:
                is_cold = time.monotonic() - helper.idle_since >= self.warm_seconds
                if is_cold and not self._line and self._helper is helper:
                    self.dismiss()
