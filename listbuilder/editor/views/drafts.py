"""An author's codices: starting one, its contents and history, its files, and publishing it."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate
from urllib.parse import urlencode
from uuid import UUID

from django.contrib import messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from listbuilder.accounts.access import current_member, member_required
from listbuilder.editor import drafts, publishing, trial
from listbuilder.editor.forms.simple import ImportForm, NewCodexForm
from listbuilder.editor.models import Draft, Publication
from listbuilder.editor.sections import SECTIONS
from listbuilder.leagues.access import FORM, whole_number
from listbuilder.leagues.models import Player, Role
from listbuilder.work.costly import IMPORT, costly
from rules_engine.formats.battlescribe.data_writer import write_data_zip
from rules_engine.formats.codex.documents import Document, check_document, read_document, write_yaml
from rules_engine.formats.codex.systems import SYSTEMS


def draft_view(
    view: Callable[Concatenate[HttpRequest, Draft, ...], HttpResponse],
) -> Callable[..., HttpResponse]:
    """For its owner alone. A refusal goes back to the draft with its reason."""

    @wraps(view)
    def checked(request: HttpRequest, /, draft_id: UUID, **arguments: Any) -> HttpResponse:
        draft = get_object_or_404(current_member(request).drafts, pk=draft_id)
        try:
            return view(request, draft, **arguments)
        except drafts.Refused as refusal:
            messages.error(request, str(refusal))
            return redirect(contents_url(draft, arguments.get("key", "units")))

    return never_cache(member_required(checked))


def contents_url(draft: Draft, key: str) -> str:
    return f"{draft.get_absolute_url()}?{urlencode({'show': key})}"


def posted_number(request: HttpRequest, name: str = "version") -> int:
    return whole_number(request.POST.get(name, ""))


def _memberships(request: HttpRequest) -> QuerySet[Player]:
    return current_member(request).players.filter(role__gte=Role.MEMBER).select_related("club")


@costly(IMPORT, ["POST"])
@never_cache
@member_required
@require_http_methods(FORM)
def index(request: HttpRequest) -> HttpResponse:
    owner, importing = current_member(request), "import" in request.POST
    shared = Publication.objects.filter(club__in=_memberships(request).values("club"))
    origins = {
        "An empty codex": {f"empty:{key}": f"Empty, {s.name}" for key, s in SYSTEMS.items()},
        "A copy of a starter": {
            f"starter:{key}": f"{codex['codex']} ({SYSTEMS[codex['ruleset']].name})"
            for key, codex in drafts.starters().items()
        },
        "A copy of a club's codex": {
            f"club:{each.pk}": f"{each} ({each.club})" for each in shared.select_related("club")
        },
    }
    posted = request.POST if request.method == "POST" and not importing else None
    new = NewCodexForm(posted, origins, request.GET.get("from", ""))
    upload = ImportForm(request.POST, request.FILES) if importing else ImportForm()
    if upload.is_valid():
        return redirect(drafts.create(owner, upload.codex, f"Import {upload.cleaned_data['file']}"))
    if new.is_valid():
        codex = _origin(new.cleaned_data["origin"])
        label = f"Fork {codex['codex']}" if "codex" in codex else "Start"
        return redirect(drafts.fork(owner, codex, new.cleaned_data["name"], label))
    listed = [(each, SYSTEMS[each.codex["ruleset"]].name) for each in owner.drafts.all()]
    context = {"drafts": listed, "new": new, "upload": upload}
    return render(request, "editor/index.html", context, status=422 if request.POST else 200)


def _origin(chosen: str) -> Document:
    kind, _, key = chosen.partition(":")
    if kind == "club":
        publication = get_object_or_404(Publication, pk=key)
        return read_document(publication.name, publication.source.encode())
    return drafts.starters()[key] if kind == "starter" else drafts.empty_codex(key)


def _frame(draft: Draft, tab: str) -> dict[str, Any]:
    codex = draft.codex
    tabs = [(each, len(codex.get(key, ()))) for key, each in SECTIONS.items()]
    return {"draft": draft, "game": SYSTEMS[codex["ruleset"]].name, "tabs": tabs, "tab": tab}


@require_safe
@draft_view
def contents(request: HttpRequest, draft: Draft) -> HttpResponse:
    section, codex = SECTIONS.get(request.GET.get("show", ""), SECTIONS["units"]), draft.codex
    system, is_units = SYSTEMS[codex["ruleset"]], section.key == "units"
    prices = trial.starting_prices(codex) if is_units else {}
    groups: dict[str, list[tuple[str, str, float | None]]] = {slot: [] for slot in system.slots}
    for name, item in codex.get(section.key, {}).items():
        row = (name, section.summary(system, item), prices.get(name))
        groups.setdefault(item["slot"] if is_units else "", []).append(row)
    context = {"section": section, "groups": [each for each in groups.items() if each[1]]}
    return render(request, "editor/contents.html", _frame(draft, section.key) | context)


@require_http_methods(FORM)
@draft_view
def history(request: HttpRequest, draft: Draft) -> HttpResponse:
    if request.method == "POST":
        number = posted_number(request, "number")
        drafts.restore(draft, posted_number(request), number)
        messages.success(request, f"The codex is as it was in version {number}.")
        return redirect(draft)
    context = {"versions": draft.versions.defer("document")}
    return render(request, "editor/history.html", _frame(draft, "history") | context)


@costly(IMPORT, ["POST"])
@require_http_methods(FORM)
@draft_view
def publish(request: HttpRequest, draft: Draft) -> HttpResponse:
    memberships = _memberships(request)
    if request.method == "POST":
        me = get_object_or_404(memberships, club=posted_number(request, "club"))
        publishing.publish(draft, posted_number(request), me)
        messages.success(request, f"Published to {me.club}. Its members can build with it now.")
        return redirect("editor:publish", draft.pk)
    published = {each.club_id: each for each in draft.publications.all()}
    clubs = [
        (me.club, done := published.get(me.club_id), done and publishing.faction_of(done))
        for me in memberships
    ]
    return render(request, "editor/publish.html", _frame(draft, "publish") | {"clubs": clubs})


@costly(IMPORT, ["POST"])
@require_http_methods(FORM)
@draft_view
def files(request: HttpRequest, draft: Draft) -> HttpResponse:
    upload = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    if upload.is_valid():
        drafts.replace(draft, posted_number(request), upload.codex, upload.cleaned_data["file"])
        messages.success(request, "Imported. The version before it is under History.")
        return redirect(draft)
    context = _frame(draft, "files") | {"upload": upload}
    return render(request, "editor/files.html", context, status=422 if upload.errors else 200)


@require_safe
@draft_view
def export(request: HttpRequest, draft: Draft, suffix: str) -> HttpResponse:
    if suffix == "yaml":
        response = HttpResponse(write_yaml(draft.codex), "application/yaml; charset=utf-8")
    elif suffix == "zip" and (compiled := check_document(draft.codex).files):
        response = HttpResponse(write_data_zip(*compiled), "application/zip")
    else:
        raise Http404
    name = f"{slugify(str(draft)) or 'codex'}.{suffix}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response


@require_POST
@draft_view
def delete(request: HttpRequest, draft: Draft) -> HttpResponse:
    with drafts.locked(draft, posted_number(request)) as fresh:
        fresh.delete()
    messages.success(request, f"Deleted the draft of {draft}.")
    return redirect("editor:index")
