"""The collection, a faction's models to fill it from, and a roster set against it."""

from dataclasses import replace
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from listbuilder.accounts.guests import current_owner, ensure_owner
from listbuilder.codices import library
from listbuilder.codices.models import Faction
from listbuilder.rosters import services
from listbuilder.rosters.access import owned_roster
from listbuilder.rosters.collection import holdings, kinds
from listbuilder.rosters.collection.forms import HoldingForm
from listbuilder.rosters.collection.holdings import Line
from listbuilder.rosters.models import Roster
from rules_engine.errors import RollcallError


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    chosen = request.GET.get("faction", "")
    if chosen.isdecimal() and len(chosen) < 10:
        return redirect("rosters:faction_models", int(chosen))
    lines = list(holdings.lines_of(current_owner(request)).values())
    context = {
        "lines": lines,
        "totals": holdings.totals(lines),
        "factions": Faction.objects.current(request.user),
    }
    return render(request, "rosters/collection/index.html", context)


@require_safe
@never_cache
def faction_models(request: HttpRequest, faction_id: int) -> HttpResponse:
    faction = get_object_or_404(Faction.objects.visible_to(request.user), pk=faction_id)
    held = holdings.lines_of(current_owner(request))
    by_role = kinds.of_faction(library.game_data(faction.revision_id), faction.catalogue_id)
    shelves = [
        (role, [replace(held.get(k, Line(k)), kind=k, note=unit) for k, unit in listed.items()])
        for role, listed in by_role.items()
    ]
    context = {"faction": faction, "shelves": shelves}
    return render(request, "rosters/collection/faction.html", context)


@require_POST
def save(request: HttpRequest) -> HttpResponse:
    """Store one line, and answer with the parts of the page that follow from it."""
    form = HoldingForm(request.POST)
    if not form.is_valid():
        return _refusal(" ".join(dict.fromkeys(str(each[0]) for each in form.errors.values())))
    given = form.cleaned_data
    record = owned_roster(request, given["roster"]) if given["roster"] else None
    owner = ensure_owner(request)
    try:
        holdings.record(owner, given["kind"], given["owned"], given["painted"])
    except RollcallError as refusal:
        return _refusal(str(refusal))
    if record:
        context = _against(record)
    else:
        context = {"totals": holdings.totals(holdings.lines_of(owner).values())}
    return render(request, "rosters/collection/_saved.html", context)


def _refusal(reason: str) -> HttpResponse:
    return HttpResponse(reason, content_type="text/plain; charset=utf-8", status=422)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def roster_models(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    record = owned_roster(request, roster_id)
    if request.method != "POST":
        return render(request, "rosters/collection/roster.html", _against(record))
    needed = kinds.needed(services.report_for(record).units)
    try:
        holdings.cover(record.owner, needed, painted="painted" in request.POST)
        messages.success(request, "Your collection now covers this roster.")
    except RollcallError as refusal:
        messages.error(request, str(refusal))
    return redirect("rosters:models", record.pk)


def _against(record: Roster) -> dict[str, Any]:
    lines = holdings.against(record.owner, kinds.needed(services.report_for(record).units))
    return {"record": record, "lines": lines, "totals": holdings.totals(lines)}
