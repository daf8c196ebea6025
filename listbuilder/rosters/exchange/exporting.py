"""The export page, and the files that it offers."""

import re
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from listbuilder.rosters import services
from listbuilder.rosters.access import owned_roster
from listbuilder.rosters.models import Roster
from rules_engine.formats.rosters import FORMATS, export_roster, write_roster

USES = {
    "txt": "For a chat or a mail.",
    "tournament": "With the WTC header that events ask for.",
    "md": "For Discord, Reddit and notes.",
    "bbcode": "For forums.",
    "rosz": "The file that most list builders exchange.",
    "ros": "The same file, not zipped.",
    "json": "For tools that read New Recruit's export.",
}


@require_safe
def page(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    record = owned_roster(request, roster_id)
    chosen = FORMATS.get(request.GET.get("format", ""), FORMATS["txt"])
    export = export_roster(services.report_for(record), chosen.key)
    context = {
        "record": record,
        "formats": [(FORMATS[key], use) for key, use in USES.items()],
        "chosen": chosen,
        "text": "" if chosen.key == "rosz" else export.content.decode(),
        "size": len(export.content),
        "left_out": export.left_out,
    }
    return render(request, "rosters/exchange/export.html", context)


@require_safe
def download(request: HttpRequest, roster_id: UUID, key: str) -> HttpResponse:
    return as_file(owned_roster(request, roster_id), key)


def as_file(record: Roster, key: str) -> HttpResponse:
    if key not in FORMATS:
        raise Http404
    chosen = FORMATS[key]
    charset = "; charset=utf-8" if chosen.media_type.startswith("text/") else ""
    content = write_roster(services.report_for(record), key)
    response = HttpResponse(content, content_type=chosen.media_type + charset)
    stem = " ".join(re.findall(r"[\w'()-]+", record.name))[:80] or "roster"
    response["Content-Disposition"] = content_disposition_header(True, stem + chosen.suffix) or ""
    return response
