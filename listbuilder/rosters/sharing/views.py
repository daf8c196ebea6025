"""The owner's page for a link, and everything that the link's holder can reach."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header, url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from listbuilder.accounts.guests import ensure_owner
from listbuilder.battles.sharing import Link
from listbuilder.codices import library
from listbuilder.printing.options import LAYOUTS, PAPERS
from listbuilder.printing.pdf import Options, PdfUnavailable, file_name, render_pdf
from listbuilder.rosters import services
from listbuilder.rosters.access import owned_roster
from listbuilder.rosters.builder.wording import figure
from listbuilder.rosters.exchange import exporting
from listbuilder.rosters.models import Roster
from listbuilder.rosters.sharing import links, pictures, reading
from listbuilder.work.costly import PDF, costly
from rules_engine.formats.rosters import FORMATS

CLUB_ONLY = "This roster uses a club's own game data, so only that club's members can copy it."


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def manage(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    record = owned_roster(request, roster_id)
    if request.method == "POST":
        return _change(request, record)
    context = {"record": record, "is_private": not library.may_use(None, record.revision_id)}
    if link := links.link_of(record):
        context |= {"link": link, "address": Link(links.address(request, link))}
    return render(request, "rosters/sharing/manage.html", context)


def _change(request: HttpRequest, record: Roster) -> HttpResponse:
    action, onward = request.POST.get("action"), request.POST.get("next", "")
    if action == "revoke":
        links.revoke(record)
        messages.success(request, "The link is revoked. It will never work again.")
    elif action == "share":
        links.share(record)
    if onward.startswith("/") and url_has_allowed_host_and_scheme(onward, None):
        return redirect(onward)
    return redirect("rosters:share", record.pk)


def _shared(token: str) -> Roster:
    return get_object_or_404(links.working(), token=token).roster


@require_safe
@never_cache
def page(request: HttpRequest, token: str) -> HttpResponse:
    link = links.working().filter(token=token).first()
    if link is None:
        return render(request, "rosters/sharing/gone.html", status=404)
    record = link.roster
    context = reading.page(record)
    context |= {
        "link": link,
        "address": links.address(request, link),
        "description": reading.description(record, context["report"]),
        "is_owner": record.owner_id == request.user.pk,
        "no_copy": "" if library.may_use(request.user, record.revision_id) else CLUB_ONLY,
        "formats": [FORMATS[key] for key in exporting.USES],
        "layouts": LAYOUTS.values(),
        "papers": PAPERS.items(),
    }
    response = render(request, "rosters/sharing/page.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


@require_safe
@never_cache
def picture(request: HttpRequest, token: str) -> HttpResponse:
    record = _shared(token)
    report = services.report_for(record)
    content = pictures.preview(
        record.name,
        record.faction,
        record.revision.system.name,
        figure(report.evaluation.points),
        report.legal,
        tuple((name, figure(points)) for name, points in reading.unit_lines(report)),
    )
    return HttpResponse(content, content_type="image/png")


@require_safe
@never_cache
def download(request: HttpRequest, token: str, key: str) -> HttpResponse:
    return exporting.as_file(_shared(token), key)


@costly(PDF)
@require_safe
@never_cache
def pdf(request: HttpRequest, token: str) -> HttpResponse:
    record = _shared(token)
    layout, paper = request.GET.get("layout", "full"), request.GET.get("paper", "a4")
    if layout not in LAYOUTS or paper not in PAPERS:
        raise Http404
    try:
        content = render_pdf(services.report_for(record), Options(layout=layout, paper=paper))
    except PdfUnavailable:
        messages.error(request, "This server cannot make PDFs. Print this page from your browser.")
        return redirect("shared:page", token)
    headers = {"Content-Disposition": content_disposition_header(False, file_name(record.name))}
    return HttpResponse(content, content_type="application/pdf", headers=headers)


@require_POST
def copy(request: HttpRequest, token: str) -> HttpResponse:
    """The same document on the same revision, which is why it costs the same."""
    record = _shared(token)
    if not library.may_use(request.user, record.revision_id):
        messages.error(request, CLUB_ONLY)
        return redirect("shared:page", token)
    made = services.create(ensure_owner(request), record.roster, record.revision_id)
    messages.success(request, "This copy is yours to change.")
    return redirect(made)
