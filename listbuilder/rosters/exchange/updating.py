"""Moving a roster to newer game data: first what would change, then the move, if it is wanted."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from listbuilder.codices import library
from listbuilder.codices.models import Revision
from listbuilder.rosters import services
from listbuilder.rosters.access import owned_roster, seen_version
from listbuilder.rosters.models import Roster
from rules_engine.roster.compare import compare
from rules_engine.roster.relink import relink
from rules_engine.rulesets import check

CHANGED = "The roster or the game data changed while this page was open. This is how it stands now."


@require_http_methods(["GET", "POST"])
def page(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    record = owned_roster(request, roster_id)
    newer = library.newer_revision(record.revision, record.catalogue_id, request.user)
    if request.method == "GET":
        return _preview(request, record, newer)
    if newer is None or newer.pk != request.POST.get("revision"):
        return _preview(request, record, newer, CHANGED)
    try:
        label = "Move to newer data"
        services.apply_edit(record, seen_version(request), relink, label=label, revision=newer)
    except services.StaleRoster:
        return _preview(request, record, newer, CHANGED)
    messages.success(request, f"{record.name} now uses the newer data. Undo takes it back.")
    return redirect(record)


def _preview(
    request: HttpRequest, record: Roster, newer: Revision | None, refusal: str = ""
) -> HttpResponse:
    context: dict[str, object] = {"record": record, "newer": newer, "refusal": refusal}
    if newer:
        data = library.game_data(newer)
        after = check(relink(record.roster, data), data)
        context |= {"changes": compare(services.report_for(record), after), "legal": after.legal}
    return render(request, "rosters/exchange/update.html", context, status=409 if refusal else 200)
