"""For the day: the projector, the clock that phones follow, and what goes on paper."""

from django.http import Http404, HttpResponse

from listbuilder.leagues import loading
from listbuilder.leagues.access import ANYONE, EventVisit, event_view
from listbuilder.leagues.models import Entry, Pairing
from listbuilder.leagues.views.events import standings_context


@event_view(ANYONE)
def projector(visit: EventVisit) -> HttpResponse:
    """It shows what is published, even to an organiser: the whole room is watching."""
    round_, show = visit.current, visit.request.GET.get("show")
    if show == "standings":
        return visit.page("day/projector", show="standings", **standings_context(visit))
    pairings = loading.pairings_of(round_) if round_ else []
    if show == "names":
        return visit.page("day/projector", show=show, current=round_, seats=_by_name(pairings))
    return visit.page("day/projector", show="pairings", current=round_, pairings=pairings)


@event_view(ANYONE)
def print_round(visit: EventVisit, number: int, sheet: str) -> HttpResponse:
    round_ = visit.round(number)
    if not round_.is_published:
        raise Http404
    pairings = loading.pairings_of(round_)
    return visit.page(f"day/{sheet}", round=round_, pairings=pairings, seats=_by_name(pairings))


def _by_name(pairings: list[Pairing]) -> list[tuple[Entry, Entry | None, Pairing]]:
    seats: list[tuple[Entry, Entry | None, Pairing]] = [(g.a, g.b, g) for g in pairings]
    seats += [(game.b, game.a, game) for game in pairings if game.b]
    return sorted(seats, key=lambda seat: seat[0].player.name_key)


@event_view(ANYONE)
def print_standings(visit: EventVisit) -> HttpResponse:
    return visit.page("day/standings", **standings_context(visit))
