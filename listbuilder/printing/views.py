"""A roster's print view and its PDF, for its owner."""

from dataclasses import fields
from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from listbuilder.printing import renderer
from listbuilder.printing.layouts import LAYOUTS, PAPERS, Options, markup
from listbuilder.printing.pdf import PdfUnavailable, file_name, render_pdf
from listbuilder.rosters.access import owned_roster
from listbuilder.rosters.models import Roster
from listbuilder.rosters.services import report_for

_PAPER = "printing.paper"


@require_safe
def preview(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    record, options = owned_roster(request, roster_id), _options(request)
    if "paper" in request.GET:
        request.session[_PAPER] = options.paper
    return _page(request, record, options)


@require_safe
def pdf(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    record, options = owned_roster(request, roster_id), _options(request)
    try:
        content = render_pdf(report_for(record), options)
    except PdfUnavailable:
        return _page(request, record, options, status=503)
    disposition = content_disposition_header(True, file_name(record.name))
    response = HttpResponse(
        content, content_type="application/pdf", headers={"Content-Disposition": disposition}
    )
    patch_cache_control(response, private=True, no_cache=True)
    return response


def _options(request: HttpRequest) -> Options:
    """What the address asks for; the paper is otherwise the one last chosen."""
    asked = {f.name: value.lower() for f in fields(Options) if (value := request.GET.get(f.name))}
    try:
        return Options(**{"paper": request.session.get(_PAPER, Options.paper), **asked})
    except ValueError as fault:
        raise Http404(str(fault)) from fault


def _page(
    request: HttpRequest, record: Roster, options: Options, status: int = 200
) -> HttpResponse:
    context = {
        "record": record,
        "options": options,
        "layouts": LAYOUTS.values(),
        "papers": PAPERS.items(),
        "sheet": markup(report_for(record), options),
        "no_pdf": "" if renderer.available() else str(PdfUnavailable()),
    }
    return render(request, "printing/preview.html", context, status=status)
