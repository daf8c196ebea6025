"""The form for one unit, weapon, rule or chart. Only Save writes; each other post redraws it."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from listbuilder.editor import drafts, trial, vocabulary
from listbuilder.editor.editing import Editing, fingerprint
from listbuilder.editor.models import Draft
from listbuilder.editor.sections import DETAILS, SECTIONS, Section
from listbuilder.editor.views.drafts import contents_url, draft_view, posted_number
from listbuilder.leagues.access import FORM

SAVING = ("save", "overwrite")


def _section(key: str) -> Section:
    if key not in SECTIONS and key != DETAILS.key:
        raise Http404
    return SECTIONS.get(key, DETAILS)


@require_http_methods(FORM)
@draft_view
def edit(request: HttpRequest, draft: Draft, key: str) -> HttpResponse:
    section, name = _section(key), request.GET.get("name", "")
    if request.POST.get("do") in SAVING:
        return _save(request, draft, section, name)
    editing = Editing(draft.codex, section, name)
    if request.method == "POST":
        editing.read(request.POST)
    elif name and section.item(editing.codex, name) is None:
        raise drafts.Refused(f"This codex has no {section.noun} called {name}.")
    elif not name and "copy" in request.GET:
        editing.start_from(request.GET["copy"])
    return _page(request, draft, editing)


def _save(request: HttpRequest, draft: Draft, section: Section, name: str) -> HttpResponse:
    with drafts.locked(draft) as fresh:
        editing = Editing(fresh.codex, section, name)
        editing.read(request.POST)
        seen = request.POST.get("seen" if request.POST["do"] == "save" else "warned_of")
        if seen != fingerprint(section, editing.codex, name):
            return _page(request, fresh, editing, status=409)
        if editing.outcome.errors:
            return _page(request, fresh, editing, status=422)
        drafts.store(fresh, editing.outcome.codex, editing.label)
    messages.success(request, f"Saved {editing.item.name.strip()}.")
    back = contents_url(draft, section.key)
    if "X-Editor" in request.headers:  # a script that followed a redirect would use up the message
        return HttpResponse(status=204, headers={"Location": back})
    return redirect(back)


def _page(request: HttpRequest, draft: Draft, editing: Editing, status: int = 200) -> HttpResponse:
    section, name, outcome = editing.section, editing.saved_name, editing.outcome
    insists = status != 200 or "insists" in request.POST
    now = fingerprint(section, editing.codex, name)
    seen = request.POST.get("seen", now)
    context = {
        "draft": draft,
        "section": section,
        "name": name,
        "is_saved": section is not DETAILS and section.item(editing.codex, name) is not None,
        "back": contents_url(draft, section.key),
        "fields": editing.fields(insists=insists),
        "focus": editing.focus,
        "insists": insists,
        "was_refused": status != 200,
        "seen": seen,
        "changed_to": now if seen != now or status == 409 else "",
        "elsewhere": outcome.errors.get("", ()),
        "mistakes": list(dict.fromkeys(e for found in outcome.errors.values() for e in found)),
        "suggestions": vocabulary.suggestions(outcome.codex),
        "users": section.users(editing.codex, name) if name else (),
    }
    if section.key == "units":
        steps = _steps(request)
        context |= {
            "steps": steps,
            "trial": trial.try_unit(outcome, editing.item.name.strip(), steps),
        }
    return render(request, "editor/item.html", context, status=status)


def _steps(request: HttpRequest) -> list[str]:
    verb, _, step = request.POST.get("do", "").partition(":")
    steps = [*request.POST.getlist("tried"), *([step] if verb == "try" else [])]
    return [] if verb == "reset" else steps[-trial.MOST_STEPS :]


@require_POST
@draft_view
def remove(request: HttpRequest, draft: Draft, key: str) -> HttpResponse:
    name = request.POST.get("name", "")
    drafts.remove(draft, posted_number(request), _section(key), name)
    messages.success(request, f"Deleted {name}. History can bring it back.")
    return redirect(contents_url(draft, key))
