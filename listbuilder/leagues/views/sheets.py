"""Spreadsheets: exports, and imports with a preview."""

import base64
import binascii
from typing import Any

from django.http import HttpResponse
from django.urls import reverse
from django.utils.http import content_disposition_header

from listbuilder.leagues import loading
from listbuilder.leagues.access import ANYONE, FORM, EventVisit, Visit, club_view, event_view
from listbuilder.leagues.errors import Refused
from listbuilder.leagues.models import Event, Role
from listbuilder.leagues.services import importing
from listbuilder.printing.pdf import file_name
from listbuilder.work.costly import IMPORT, costly
from rules_engine import limits
from rules_engine.errors import LimitExceeded, RollcallError
from rules_engine.formats.league import reading, writing
from rules_engine.formats.league.sheets import BadRows

ROWS_PREVIEWED = 200


@event_view(ANYONE)
def export(visit: EventVisit, sheet: str) -> HttpResponse:
    league = loading.league_of(visit.event)
    if sheet == "standings":
        content = writing.write_standings(league, loading.scoring_of(visit.event))
    else:
        content = (writing.write_players if sheet == "players" else writing.write_results)(league)
    name = file_name(f"{visit.event} {sheet}").removesuffix(".pdf") + ".csv"
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, "text/csv; charset=utf-8", headers=headers)


@costly(IMPORT, ["POST"])
@club_view(Role.ORGANISER, FORM)
def import_to_club(visit: Visit) -> HttpResponse:
    return _import(visit, None, reverse("leagues:members", args=[visit.club.slug]))


@costly(IMPORT, ["POST"])
@event_view(Role.ORGANISER, FORM)
def import_to_event(visit: EventVisit) -> HttpResponse:
    return _import(visit, visit.event, visit.home())


def _import(visit: Visit, event: Event | None, afterwards: str) -> HttpResponse:
    """The file travels in the preview's form, so nothing is stored until it is confirmed."""
    kind = "results" if event and visit.request.POST.get("kind") == "results" else "players"
    context: dict[str, Any] = {"kind": kind}
    try:
        if visit.action == "import":
            return visit.on_to(afterwards, _store(visit, event, kind, _content(visit)))
        if visit.posted is not None:
            context |= _preview(visit, event, kind, _content(visit))
    except RollcallError as fault:
        faults = fault.faults if isinstance(fault, BadRows) else str(fault).splitlines()
        context |= {"faults": faults[:ROWS_PREVIEWED], "more": len(faults[ROWS_PREVIEWED:])}
    frame = "leagues/events/base.html" if event else "leagues/clubs/base.html"
    return visit.page("import", tab="import", frame=frame, **context)


def _preview(visit: Visit, event: Event | None, kind: str, content: bytes) -> dict[str, Any]:
    context: dict[str, Any] = {"content": base64.b64encode(content).decode()}
    if event and kind == "results":
        league = reading.read_results(content)
        importing.check_results(event, league)
        names, players = league.names, league.players
        shown = league.games[:ROWS_PREVIEWED]
        context["games"] = [(game, names[game.a], names.get(game.b or "")) for game in shown]
        context["game_count"] = len(league.games)
    else:
        players = reading.read_players(content)
    matches = importing.match(visit.club, players)
    return context | {"matches": matches, "new": sum(each.known is None for each in matches)}


def _store(visit: Visit, event: Event | None, kind: str, content: bytes) -> str:
    if event and kind == "results":
        league = reading.read_results(content)
        importing.import_results(event, league, by=visit.member)
        return f"Games imported: {len(league.games)}."
    players = reading.read_players(content)
    importing.import_players(visit.club, event, players, by=visit.member)
    return f"Players imported: {len(players)}."


def _content(visit: Visit) -> bytes:
    if upload := visit.request.FILES.get("file"):
        if (upload.size or 0) > limits.TEXT_BYTES:
            raise LimitExceeded(f"A CSV file is at most {limits.TEXT_BYTES // limits.MB} MB.")
        return bytes(upload.read())
    try:
        return base64.b64decode(visit.request.POST["content"], validate=True)
    except (KeyError, ValueError, binascii.Error):
        raise Refused("Choose a CSV file.") from None
