"""My rosters: list, search, start, rename, duplicate, delete and restore."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from listbuilder.accounts.guests import ensure_owner
from listbuilder.rosters import services, starting
from listbuilder.rosters.access import owned_roster, seen_version
from listbuilder.rosters.builder.focus import link
from listbuilder.rosters.forms import NewRosterForm
from listbuilder.rosters.models import Roster
from rules_engine.errors import RollcallError

PAGE_SIZE = 48
USUAL_LIMITS = (500, 1000, 1500, 2000, 3000)
MOST_SEARCH_WORDS = 10


@require_safe
@never_cache
def index(request: HttpRequest) -> HttpResponse:
    query = request.GET.get("q", "").replace("\0", "").strip()
    found = owned = Roster.objects.owned_by(request.user)
    for word in query.split()[:MOST_SEARCH_WORDS]:
        found = found.filter(
            Q(name__icontains=word)
            | Q(faction__icontains=word)
            | Q(revision__system__name__icontains=word)
        )
    listed = found.select_related("revision__system").defer("document", "revision__notes")
    context = {
        "query": query,
        "page": Paginator(listed, PAGE_SIZE).get_page(request.GET.get("page")),
    }
    if request.headers.get("HX-Target") == "rosters":
        return render(request, "rosters/index.html#list", context)
    more = {
        "has_any": owned.exists(),
        "deleted": _just_deleted(request),
        "examples": starting.examples_by_game(),
    }
    return render(request, "rosters/index.html", context | more)


def _just_deleted(request: HttpRequest) -> Roster | None:
    try:
        roster_id = UUID(request.GET.get("deleted", ""))
    except ValueError:
        return None
    return Roster.objects.deleted_by(request.user).filter(pk=roster_id).first()


@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest) -> HttpResponse:
    posted = request.method == "POST"
    form = NewRosterForm(request.POST if posted else request.GET, bound=posted, user=request.user)
    if form.is_valid():
        chosen, generating = form.cleaned_data, "generate" in request.POST
        record = starting.start(
            ensure_owner(request),
            form.chosen_faction,
            form.force_to_generate() if generating else chosen["force"],
            chosen["name"],
            chosen["points"],
        )
        if generating:
            return redirect(reverse("rosters:generate", args=[record.pk]) + "?now")
        return redirect(record.get_absolute_url() + _first_view(record))
    part = "#army" if request.headers.get("HX-Target") == "army-choice" else ""
    context = {"form": form, "usual_limits": USUAL_LIMITS}
    return render(request, f"rosters/new.html{part}", context, status=422 if posted else 200)


def _first_view(record: Roster) -> str:
    """Settings come before units, where there are any."""
    settings = services.report_for(record).settings
    return link(pane="unit", open=settings[0].force.id) if settings else ""


@require_POST
def example(request: HttpRequest) -> HttpResponse:
    chosen = starting.examples().get(request.POST.get("example", ""))
    if chosen is None:
        raise Http404
    try:
        return redirect(starting.copy_example(ensure_owner(request), chosen))
    except RollcallError as fault:
        messages.error(request, str(fault))
        return redirect("rosters:index")


@require_POST
def rename(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    record = owned_roster(request, roster_id)
    try:
        services.rename(record, seen_version(request), request.POST.get("name", ""))
    except RollcallError as refusal:
        messages.error(request, str(refusal))
    return redirect("rosters:index")


@require_POST
def duplicate(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    copy = services.duplicate(owned_roster(request, roster_id))
    messages.success(request, "This is the copy. The original is in My rosters.")
    return redirect(copy)


@require_POST
def delete(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    services.delete(owned_roster(request, roster_id))
    return redirect(f"{reverse('rosters:index')}?deleted={roster_id}")


@require_POST
def restore(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    record = get_object_or_404(Roster.objects.deleted_by(request.user), pk=roster_id)
    services.restore(record)
    messages.success(request, f"“{record.name}” is back.")
    return redirect("rosters:index")
