"""The list of maps, and the editor."""

import json
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from listbuilder.accounts.guests import ensure_owner
from listbuilder.maps import offers, services
from listbuilder.maps.models import SavedMap
from listbuilder.rosters.access import seen_version
from listbuilder.work.rates import Rate, spend
from rules_engine.battle.geometry.maps import MOST_FEATURES, Map
from rules_engine.errors import RollcallError
from rules_engine.rulesets import RULESETS

NEW_MAPS = Rate("new maps", 60, 600)
_TEXT = "text/plain; charset=utf-8"


def _owned(request: HttpRequest, map_id: UUID) -> SavedMap:
    """To anyone but its owner, a map does not exist."""
    return get_object_or_404(SavedMap.objects.owned_by(request.user), pk=map_id)


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    games = [
        (RULESETS[key], offers.own(request.user, key), offers.ready_made(key))
        for key in offers.tabletops()
    ]
    return render(request, "maps/index.html", {"games": games})


@require_POST
def new(request: HttpRequest) -> HttpResponse:
    """`from` is the key of a map to copy, `random`, or empty for a bare table."""
    ruleset, source = request.POST.get("ruleset", ""), request.POST.get("from", "")
    if ruleset not in offers.tabletops():
        raise Http404
    spend(request, NEW_MAPS)
    if source == offers.RANDOM:
        layout = offers.at_random(ruleset)
    elif offer := offers.offers(request.user, ruleset).get(source):
        layout = offer.layout
    elif source:
        raise Http404
    else:
        layout = Map("My map")
    try:
        return redirect(services.create(ensure_owner(request), ruleset, layout))
    except RollcallError as refusal:
        messages.error(request, str(refusal))
        return redirect("maps:index")


def _kinds(ruleset: str) -> list[dict[str, Any]]:
    """A piece of each kind, round the origin."""
    from rules_engine.battle.geometry.layouts import outline

    rules = offers.tabletop_of(ruleset)
    return [
        asdict(rules.feature(key, outline(key, kind.size, 0, 0)))
        for key, kind in rules.terrain.items()
    ]


@never_cache
@require_safe
def edit(request: HttpRequest, map_id: UUID) -> HttpResponse:
    record = _owned(request, map_id)
    kinds = _kinds(record.ruleset)
    start = {"map": record.document, "kinds": kinds, "most": MOST_FEATURES}
    return render(request, "maps/edit.html", {"record": record, "kinds": kinds, "start": start})


@require_POST
def save(request: HttpRequest, map_id: UUID) -> HttpResponse:
    """It answers with the new version, or in plain text with why not."""
    record = _owned(request, map_id)
    try:
        document = json.loads(request.POST.get("document", ""))
    except (ValueError, RecursionError):
        return HttpResponse("That is not a map: it is not JSON.", _TEXT, status=422)
    try:
        services.save(record, seen_version(request), document)
    except services.StaleMap as stale:
        return HttpResponse(str(stale), _TEXT, status=409, headers={"Map-Version": record.version})
    except RollcallError as refusal:
        return HttpResponse(str(refusal).encode(errors="replace"), _TEXT, status=422)
    return HttpResponse(str(record.version), _TEXT)


@require_POST
def delete(request: HttpRequest, map_id: UUID) -> HttpResponse:
    record = _owned(request, map_id)
    record.delete()
    messages.success(request, f"{record} is deleted.")
    return redirect("maps:index")
