"""The kinds of costly request, their limits, and the decorator that puts a view under them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVar, cast

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.urls import Resolver404, resolve

from listbuilder.work.lanes import Lane
from listbuilder.work.rates import Rate, spend

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

EVERY_METHOD = ("GET", "HEAD", "POST", "PUT")


@dataclass(frozen=True)
class Kind:
    doing: str
    """Begins a sentence: “Making this PDF”."""
    lane: Lane
    seconds: float
    rate: Rate
    advice: str
    """What may bring it within the time limit."""


_ODDS = Lane(niceness=3, warm_seconds=900)
_LISTS = Lane(niceness=7, warm_seconds=600)
_PDFS = Lane(niceness=10, warm_seconds=1800)
_BATCHES = Lane(niceness=15, warm_seconds=5)

ODDS = Kind("Working out these odds", _ODDS, 30, Rate("odds", 600), "Try fewer attacks or models.")
SUGGESTIONS = Kind(
    "Looking for suggestions", _LISTS, 30, Rate("suggestions", 60), "Try a smaller list."
)
GENERATION = Kind(
    "Generating this army", _LISTS, 60, Rate("generated armies", 30), "Try fewer points."
)
IMPORT = Kind("Reading this", _LISTS, 90, Rate("imports", 60), "Try it in smaller parts.")
PDF = Kind(
    "Making this PDF", _PDFS, 120, Rate("PDFs", 60, 300), "Print the page from your browser."
)
ROUND_PDF = Kind(
    "Making this PDF",
    _BATCHES,
    1800,
    Rate("PDFs of a round", 10, 600),
    "Print each list from its own page.",
)
GAME_DATA = Rate("imports of game data", 30, 600)


def costly(kind: Kind, methods: Collection[str] = EVERY_METHOD) -> Callable[[View], View]:
    """Count each use of a view against the kind's rate, and run it `aside`. Put it outermost."""

    def decorate(view: View) -> View:
        @wraps(view)
        def counted(request: HttpRequest, /, *args: Any, **kwargs: Any) -> HttpResponseBase:
            if request.method in methods:
                spend(request, kind.rate)
            return view(request, *args, **kwargs)

        return aside(cast(View, counted), kind, methods)

    return decorate


def aside(view: View, kind: Kind, methods: Collection[str] = EVERY_METHOD) -> View:
    """Have the view's requests answered by a helper process, within the kind's time limit."""
    vars(view)["costly"] = dict.fromkeys(methods, kind)
    return view


def kind_of(method: str, path: str) -> Kind | None:
    try:
        kinds: dict[str, Kind] = getattr(resolve(path).func, "costly", {})
    except Resolver404:
        return None
    return kinds.get(method)


def to_set_aside(method: str, path: str) -> Kind | None:
    return kind_of(method, path) if settings.ROLLCALL_WORK_ASIDE else None
