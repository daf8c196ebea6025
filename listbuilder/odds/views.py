"""The odds page, army against army, and the builder's typical targets."""

from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_safe

from listbuilder.odds import heat, sources
from listbuilder.odds.matchup import Matchup
from listbuilder.odds.page import Page
from listbuilder.odds.situation import SituationFields
from listbuilder.odds.sources import ArmySource, RosterSource, Source
from listbuilder.rosters.access import owned_roster
from listbuilder.rosters.services import StaleRoster
from listbuilder.work.costly import ODDS, costly
from rules_engine.errors import RollcallError


@costly(ODDS)
@require_http_methods(["GET", "HEAD", "POST"])
def index(request: HttpRequest) -> HttpResponse:
    page = Page(Matchup(request.user, request.POST if request.method == "POST" else request.GET))
    status = 200
    try:
        page.press(request.POST.get("do", ""))
    except RollcallError as refusal:
        messages.error(request, str(refusal))
        status = 409 if isinstance(refusal, StaleRoster) else 422
    try:
        context = page.context()
    except RollcallError as refusal:
        return HttpResponse(str(refusal), content_type="text/plain; charset=utf-8", status=422)
    context["link"] = request.build_absolute_uri(context["address"])
    template = "odds/index.html#odds" if "HX-Request" in request.headers else "odds/index.html"
    return render(request, template, context, status=status)


@require_safe
def armies(request: HttpRequest) -> HttpResponse:
    return render(request, "odds/armies.html", _armies(request, _ruleset(request)))


@require_safe
def roster(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    record = owned_roster(request, roster_id)
    ruleset = sources.ruleset_of(record.revision_id)
    plays = ruleset in dict(sources.playable())
    context = _armies(request, ruleset, RosterSource(record).key) if plays else {}
    return render(request, "odds/roster.html", context | {"record": record})


@costly(ODDS)
@require_safe
def grid(request: HttpRequest) -> HttpResponse:
    """One direction of the heat map."""
    ruleset = _ruleset(request)
    known = _army_sources(request, ruleset)
    attackers, targets = (known.get(request.GET.get(name, "")) for name in ("of", "on"))
    if not isinstance(attackers, ArmySource) or not isinstance(targets, ArmySource):
        raise Http404
    fields = SituationFields(request.GET, sources.combat_of(ruleset))
    fields.preset(attackers.options())
    context: dict[str, Any] = {"attackers": attackers, "targets": targets}
    try:
        context["grid"] = _grid(ruleset, fields, heat.entries(attackers), heat.entries(targets))
    except RollcallError as fault:
        context["fault"] = str(fault)
    return render(request, "odds/_grid.html", context)


@costly(ODDS)
@require_safe
def typical(request: HttpRequest, roster_id: UUID, selection_id: str) -> HttpResponse:
    """What the units in one selection do to the ruleset's typical targets."""
    source = RosterSource(owned_roster(request, roster_id))
    ruleset = sources.ruleset_of(source.record.revision_id)
    if ruleset not in dict(sources.playable()):
        return HttpResponse()
    combat, army = sources.combat_of(ruleset), source.army
    units = [
        heat.Entry(source.key, each.id, army.side(each.members), each.label)
        for each in army.fielded
        if any(unit.node.top.id == selection_id for unit in each.members)
    ]
    plain = sources.TypicalSource(combat)
    targets = [heat.Entry(plain.key, key, side, side.name) for key, side in plain.sides.items()]
    fields = SituationFields({}, combat)
    fields.preset(source.options())
    grids = [_grid(ruleset, fields, [unit], targets) for unit in units[: heat.MOST_UNITS]]
    tables = [(g, list(zip(*(rows[0] for rows in g.phases.values()), strict=True))) for g in grids]
    return render(request, "odds/_typical.html", {"tables": tables})


def _ruleset(request: HttpRequest) -> str:
    stated = request.GET.get("ruleset", "")
    return stated if stated in dict(sources.playable()) else sources.usual_ruleset(request.user)


def _army_sources(request: HttpRequest, ruleset: str) -> dict[str, Source]:
    every = sources.sources_for(request.user, ruleset)
    return {key: source for key, source in every.items() if isinstance(source, ArmySource)}


def _armies(request: HttpRequest, ruleset: str, mine: str = "") -> dict[str, Any]:
    known = _army_sources(request, ruleset)
    mine, theirs = mine or request.GET.get("mine", ""), request.GET.get("theirs", "")
    mine, usual = sources.opponents(known, mine if mine in known else "")
    theirs = theirs if theirs in known else usual
    fields = SituationFields(request.GET, sources.combat_of(ruleset))
    return {
        "ruleset": ruleset,
        "rulesets": sources.playable(),
        "sources": sources.grouped(known),
        "mine": mine,
        "theirs": theirs,
        "fields": fields,
        "odds_query": {"ruleset": ruleset, "a-from": mine, "t-from": theirs},
        "directions": [
            (known[of], known[on], {"ruleset": ruleset, "of": of, "on": on, **fields.values})
            for of, on in dict.fromkeys([(mine, theirs), (theirs, mine)])
            if of
        ],
    }


def _grid(
    ruleset: str, fields: SituationFields, attackers: list[heat.Entry], targets: list[heat.Entry]
) -> heat.Grid:
    situations = [fields.situation(phase) for phase in heat.PHASES]
    query = {"ruleset": ruleset, **fields.values}
    return heat.Grid(fields.combat, attackers, targets, situations, query)
