"""A club's own game data. Its members see it, and its organisers write the house rules."""

from itertools import islice
from typing import Any

from django.db.models import OuterRef, Subquery
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from listbuilder.codices import library, sheets
from listbuilder.codices.models import Faction, Revision
from listbuilder.editor import publishing
from listbuilder.editor.drafts import Stale
from listbuilder.editor.forms.simple import NewHouseRulesForm, RulingForm
from listbuilder.editor.models import HouseRules
from listbuilder.leagues.access import ACTION, FORM, Visit, club_view
from listbuilder.leagues.models import Role
from rules_engine.catalogue.house_rules import Overlay, Ruling, Subject, subjects

MOST_FOUND = 60


def _page(visit: Visit, template: str, status: int = 200, **context: Any) -> HttpResponse:
    context |= visit.context() | {"tab": "codices"}
    return render(visit.request, f"editor/{template}.html", context, status=status)


def _home(visit: Visit) -> str:
    return reverse("editor:club", args=[visit.club.slug])


@club_view(Role.MEMBER)
def shelf(visit: Visit) -> HttpResponse:
    author = visit.club.players.filter(user=OuterRef("author")).values("name")
    codices = [
        (each, publishing.faction_of(each), publishing.may_withdraw(each, visit.member))
        for each in visit.club.publications.annotate(author_name=Subquery(author))
    ]
    rules = visit.club.house_rules.select_related("base", "revision", "club")
    listed = rules if visit.is_organiser else rules.exclude(revision=None)
    return _page(visit, "club", codices=codices, house_rules=listed)


@club_view(Role.MEMBER, ACTION)
def withdraw(visit: Visit, publication_id: int) -> HttpResponse:
    publication = get_object_or_404(visit.club.publications, pk=publication_id)
    publishing.withdraw(publication, visit.member)
    return visit.on_to(_home(visit), f"Withdrew {publication}. Saved rosters still open.")


@club_view(Role.ORGANISER, FORM)
def new_house_rules(visit: Visit) -> HttpResponse:
    games = publishing.games_to_amend(visit.club)
    played = visit.club.events.filter(revision__system__in=games)
    usual = played.first() or Faction.objects.current().first()
    form = NewHouseRulesForm(visit.posted, games, usual.revision.system_id if usual else None)
    if form.is_valid():
        document = Overlay(form.cleaned_data["name"]).to_document()
        base = form.cleaned_data["base"]
        return redirect(visit.club.house_rules.create(base=base, document=document))
    return _page(visit, "new_house_rules", 422 if form.errors else 200, form=form)


@club_view(Role.MEMBER)
def house_rules(visit: Visit, rules_id: int) -> HttpResponse:
    rules = get_object_or_404(visit.club.house_rules, pk=rules_id)
    published = rules.revision.house_rules if rules.revision else None
    if not visit.is_organiser:
        if published is None:
            raise Http404
        rulings = [(each, True) for each in Overlay.from_document(published).rulings]
        return _page(visit, "house_rules", rules=rules, rulings=rulings)
    base = publishing.base_of(rules)
    return _page(
        visit,
        "house_rules",
        rules=rules,
        rulings=[(r, _still_there(base, r)) for r in Overlay.from_document(rules.document).rulings],
        has_changes=published != rules.document,
        has_newer_base=rules.laid_over_id not in (None, base.pk),
        **_search(visit, base),
    )


def _still_there(base: Revision, ruling: Ruling) -> bool:
    data = library.game_data(base)
    known = ruling.catalogue_id in data.headers
    return known and data.faction(ruling.catalogue_id).entry(ruling.entry_id) is not None


def _search(visit: Visit, base: Revision) -> dict[str, Any]:
    """A faction's units; with words, whatever in it matches by its own name or its unit's."""
    asked, data = visit.request.GET, library.game_data(base)
    chosen = next((h for h in data.factions if h.id == asked.get("faction")), data.factions[0])
    words, faction = asked.get("q", "").casefold().split(), data.faction(chosen.id)

    def matches(subject: Subject) -> bool:
        text = " ".join((subject.name, *subject.within)).casefold()
        return all(word in text for word in words) if words else not subject.within

    found = list(islice(filter(matches, subjects(faction)), MOST_FOUND + 1))
    by_key = sheets.prices(base.pk, chosen.id)
    as_it_comes = {each.target_id: by_key.get(each.key) for each in faction.roots.entries}
    return {
        "factions": data.factions,
        "faction": chosen,
        "query": asked.get("q", ""),
        "found": [(s, as_it_comes.get(s.entry_id) or s.points) for s in found[:MOST_FOUND]],
        "more": len(found) > MOST_FOUND,
    }


@club_view(Role.ORGANISER, FORM)
def ruling(visit: Visit, rules_id: int) -> HttpResponse:
    rules = get_object_or_404(visit.club.house_rules, pk=rules_id)
    now = _ruling(visit, rules)
    form = RulingForm(
        visit.posted,
        initial={"points": f"{now.points:g}", "most": now.most or None, "banned": now.most == 0},
    )
    status = 422 if form.errors else 200
    if form.is_valid():
        asked = form.cleaned_data
        most = 0 if asked["banned"] else asked["most"]
        changed = Ruling(now.entry_id, now.name, now.catalogue_id, asked["points"] or 0, most)
        try:
            publishing.set_ruling(rules, visit.number("version"), changed)
        except Stale:
            status = 409
        else:
            back = f"{rules.get_absolute_url()}?{visit.request.GET.urlencode()}"
            return visit.on_to(back, f"{now.name}: {str(changed) or 'as the data has it'}.")
    version = visit.number("version") if status == 422 else rules.version
    context = {"rules": rules, "ruling": now, "form": form, "version": version}
    return _page(visit, "ruling", status, is_stale=status == 409, **context)


def _ruling(visit: Visit, rules: HouseRules) -> Ruling:
    """The one that the address names, or an empty one for an entry of the data."""
    entry_id, catalogue_id = (visit.request.GET.get(key, "") for key in ("entry", "faction"))
    for each in Overlay.from_document(rules.document).rulings:
        if each.entry_id == entry_id:
            return each
    data = library.game_data(publishing.base_of(rules))
    offered = subjects(data.faction(catalogue_id)) if catalogue_id in data.headers else ()
    for subject in offered:
        if subject.entry_id == entry_id:
            unit = f" ({subject.within[0]})" if subject.within and not subject.is_shared else ""
            return Ruling(entry_id, subject.name + unit, catalogue_id)
    raise Http404


@club_view(Role.ORGANISER, ACTION)
def change_house_rules(visit: Visit, rules_id: int) -> HttpResponse:
    rules, seen = get_object_or_404(visit.club.house_rules, pk=rules_id), visit.number("version")
    if visit.action == "delete":
        publishing.delete_house_rules(rules, seen)
        return visit.on_to(_home(visit), f"Deleted {rules}. Saved rosters and events keep them.")
    if visit.action == "publish":
        publishing.publish_house_rules(rules, seen)
        return visit.on_to(rules.get_absolute_url(), "Published. Members and events can use them.")
    publishing.set_ruling(rules, seen, Ruling(visit.request.POST.get("drop", ""), ""))
    return visit.on_to(rules.get_absolute_url(), "Removed the ruling.")
