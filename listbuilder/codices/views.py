"""Browsing game data. These pages are public, but a club's own data is for its members."""

from functools import lru_cache

from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from listbuilder.codices import library
from listbuilder.codices.models import CodexEntry, Faction, GameSystem, Slot
from listbuilder.codices.samples import POINTS
from listbuilder.codices.sheets import prices, sheet
from rules_engine.rulesets import ruleset_for

MOST_RESULTS = 60
NO_ROLE = "Other"


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    query = _query(request)
    if query:
        entries = _entries(request).filter(faction__is_current=True, is_hidden=False)
        found = _matching(entries, query).select_related("faction__revision__system")
        results = list(found.order_by("name", "pk")[: MOST_RESULTS + 1])
        context: dict[str, object] = {
            "results": results[:MOST_RESULTS],
            "more": len(results) > MOST_RESULTS,
        }
    else:
        context = {"systems": _systems(request.user)}
    return render(request, "codices/index.html", {"query": query, **context})


@require_safe
def system(request: HttpRequest, system_id: int) -> HttpResponse:
    found = get_object_or_404(GameSystem.objects.visible_to(request.user), pk=system_id)
    factions = Faction.objects.current(request.user).filter(revision__system=found)
    context = {
        "system": found,
        "factions": factions.annotate(size=Count("entries", filter=Q(entries__is_hidden=False))),
        "revisions": found.revisions.annotate(
            size=Count("factions"), in_use=Count("factions", filter=Q(factions__is_current=True))
        ).order_by("-imported_at"),
    }
    return render(request, "codices/system.html", context)


@require_safe
def faction(request: HttpRequest, faction_id: int) -> HttpResponse:
    found, query, everything = _faction(request, faction_id), _query(request), "all" in request.GET
    entries = found.entries.all() if everything else found.entries.filter(is_hidden=False)
    context = {
        "faction": found,
        "query": query,
        "everything": everything,
        "hidden": found.entries.filter(is_hidden=True).count(),
        "roles": _by_role(found, _matching(entries, query)),
    }
    return render(request, "codices/faction.html", context)


@require_safe
def charts(request: HttpRequest, faction_id: int) -> HttpResponse:
    found = _faction(request, faction_id)
    context = {"faction": found, "charts": found.charts.prefetch_related("slots"), "points": POINTS}
    return render(request, "codices/charts.html", context)


@require_safe
def entry(request: HttpRequest, entry_id: int) -> HttpResponse:
    entries = _entries(request).select_related("faction__revision__system")
    found = get_object_or_404(entries, pk=entry_id)
    context = {"entry": found, "faction": found.faction, "sheet": sheet(found)}
    return render(request, "codices/entry.html", context)


def _systems(user: object) -> list[tuple[GameSystem, list[Faction], str]]:
    """Each game with its factions on offer, and the ruleset that they play under."""
    systems: dict[GameSystem, list[Faction]] = {}
    for each in Faction.objects.current(user):
        systems.setdefault(each.revision.system, []).append(each)
    empty = GameSystem.objects.visible_to(None).exclude(pk__in=[each.pk for each in systems])
    return [
        *((game, found, _ruleset_note(found[0].revision_id)) for game, found in systems.items()),
        *((game, [], "") for game in empty),
    ]


@lru_cache(maxsize=256)
def _ruleset_note(digest: str) -> str:
    data = library.game_data(digest)
    ruleset = ruleset_for(data)
    if not ruleset.key:
        return "No ruleset: lists are checked by the data alone"
    roughly = " (approximate)" if ruleset.fit(data.system) == "approximate" else ""
    return f"Ruleset: {ruleset.name}{roughly}"


def _faction(request: HttpRequest, faction_id: int) -> Faction:
    factions = Faction.objects.visible_to(request.user).select_related("revision__system")
    return get_object_or_404(factions, pk=faction_id)


def _entries(request: HttpRequest) -> QuerySet[CodexEntry]:
    return CodexEntry.objects.filter(faction__in=Faction.objects.visible_to(request.user))


def _query(request: HttpRequest) -> str:
    return request.GET.get("q", "").replace("\0", "").strip()[:100]


def _matching(entries: QuerySet[CodexEntry], query: str) -> QuerySet[CodexEntry]:
    for word in query.split():
        entries = entries.filter(Q(name__icontains=word) | Q(keywords__icontains=word))
    return entries


def _by_role(
    faction: Faction, entries: QuerySet[CodexEntry]
) -> list[tuple[str, list[tuple[CodexEntry, float]]]]:
    """Priced entries by role, in the charts' order. Roles with nothing priced come last."""
    listed = Slot.objects.filter(chart__faction=faction).values_list("name", flat=True)
    order = {name: place for place, name in enumerate(dict.fromkeys(listed))}
    points = prices(faction.revision_id, faction.catalogue_id)
    roles: dict[str, list[tuple[CodexEntry, float]]] = {}
    for each in sorted(entries, key=lambda e: (order.get(e.role, len(order)), e.role, e.name)):
        roles.setdefault(each.role or NO_ROLE, []).append((each, points.get(each.key, 0)))
    return sorted(roles.items(), key=lambda role: not any(price for _, price in role[1]))
