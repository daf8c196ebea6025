"""A roster's print view and its PDF, for its owner."""

from uuid import UUID

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.cache import patch_cache_control
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from listbuilder.battles.sharing import Link
from listbuilder.printing import renderer
from listbuilder.printing.layouts import markup
from listbuilder.printing.options import LAYOUTS, PAPERS, SWITCHES, Options
from listbuilder.printing.pdf import PdfUnavailable, file_name, render_pdf
from listbuilder.rosters.access import owned_roster
from listbuilder.rosters.models import Roster
from listbuilder.rosters.services import report_for
from listbuilder.rosters.sharing import links
from listbuilder.work.costly import PDF, costly

_PAPER = "printing.paper"


@require_safe
def preview(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    record = owned_roster(request, roster_id)
    options = _options(request, record)
    if "paper" in request.GET:
        request.session[_PAPER] = options.paper
    return _page(request, record, options)


@costly(PDF)
@require_safe
def pdf(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    record = owned_roster(request, roster_id)
    options = _options(request, record)
    try:
        content = render_pdf(report_for(record), options)
    except PdfUnavailable:
        return _page(request, record, options, status=503)
    title = record.name if options.layout == "full" else f"{record.name[:80]} {options.layout}"
    disposition = content_disposition_header(True, file_name(title))
    response = HttpResponse(
        content, content_type="application/pdf", headers={"Content-Disposition": disposition}
    )
    patch_cache_control(response, private=True, no_cache=True)
    return response


def _options(request: HttpRequest, record: Roster) -> Options:
    """What the address asks for; the paper is otherwise the one last chosen.

    A QR code is of the link that the roster already has. Asking for one never makes a link.
    """
    asked = request.GET
    link = links.link_of(record) if _is_on(request, "qr") else None
    try:
        return Options(
            layout=(asked.get("layout") or Options.layout).lower(),
            paper=(asked.get("paper") or request.session.get(_PAPER, Options.paper)).lower(),
            link=links.address(request, link) if link else "",
            **{name: _is_on(request, name) for name in SWITCHES},
        )
    except ValueError as fault:
        raise Http404(str(fault)) from fault


def _is_on(request: HttpRequest, name: str) -> bool:
    return request.GET.get(name, "").lower() in ("1", "on", "true", "yes")


def _page(
    request: HttpRequest, record: Roster, options: Options, status: int = 200
) -> HttpResponse:
    layout = LAYOUTS[options.layout]
    context = {
        "record": record,
        "options": options,
        "layout": layout,
        "layouts": LAYOUTS.values(),
        "papers": PAPERS.items(),
        "switches": [(name, label, getattr(options, name)) for name, label in SWITCHES.items()],
        "is_shared": links.link_of(record) is not None,
        "link_is_local": Link(options.link).is_local,
        "sheet": markup(report_for(record), options),
        "no_pdf": "" if status == 200 and renderer.available() else str(PdfUnavailable()),
    }
    return render(request, "printing/preview.html", context, status=status)
