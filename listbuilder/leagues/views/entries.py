"""Who is in an event: registration, check-in, drops, and each player's own page."""

from django.core.exceptions import PermissionDenied
from django.forms import Form
from django.http import HttpResponse
from django.urls import reverse

from listbuilder.leagues import loading
from listbuilder.leagues.access import ACTION, ANYONE, FORM, EventVisit, event_view, whole_number
from listbuilder.leagues.errors import Refused
from listbuilder.leagues.forms.games import AdjustmentForm, EntryForm
from listbuilder.leagues.models import Entry, Role
from listbuilder.leagues.services import entries
from rules_engine.league.standings import standings, tie_breakers_of


@event_view(ANYONE)
def players(visit: EventVisit) -> HttpResponse:
    everyone = list(visit.event.entries.select_related("player"))
    by_name = sorted(everyone, key=lambda entry: entry.player.name_key)
    playing = [entry for entry in by_name if entry.is_playing]
    members = visit.club.players.filter(role__gte=Role.MEMBER)
    return visit.page(
        "events/players",
        tab="players",
        playing=playing,
        checked_in=sum(entry.checked_in for entry in playing),
        waiting=[entry for entry in everyone if entry.is_waiting],
        dropped=[entry for entry in by_name if entry.is_dropped],
        others=members.exclude(entries__event=visit.event),
    )


@event_view(Role.MEMBER, ACTION)
def register(visit: EventVisit) -> HttpResponse:
    details = _cleaned(EntryForm(visit.posted))
    entry = entries.register(visit.event, visit.member, by=visit.member, **details)
    return visit.back("You are on the waiting list." if entry.is_waiting else "You are in.")


@event_view(Role.ORGANISER, ACTION)
def enter_players(visit: EventVisit) -> HttpResponse:
    post = visit.request.POST
    ticked = visit.club.players.filter(pk__in=[*map(whole_number, post.getlist("player"))])
    typed = post.get("names", "").replace("\0", "").splitlines()
    names = [*(player.name for player in ticked), *filter(str.strip, typed)]
    if not names:
        raise Refused("Tick some members, or type some names.")
    entered = set(entries.enter_by_name(visit.event, names, by=visit.member))
    waiting = sum(entry.is_waiting for entry in entered)
    return visit.back(
        f"Entered {len(entered)}{f', of whom {waiting} must wait' if waiting else ''}."
    )


@event_view(ANYONE)
def entry_page(visit: EventVisit, entry_id: int) -> HttpResponse:
    return _entry_page(visit, visit.entry_of(entry_id), AdjustmentForm())


@event_view(Role.MEMBER, ACTION)
def change_entry(visit: EventVisit, entry_id: int) -> HttpResponse:
    entry, me = visit.entry_of(entry_id), visit.member
    visit.require(entry)
    match visit.action:
        case "check-in" | "check-out":
            entries.check_in(entry, present=visit.action == "check-in", by=me)
            return visit.back()
        case "describe":
            entries.describe(entry, by=me, **_cleaned(EntryForm(visit.posted)))
            return visit.back("Saved.")
        case "drop":
            entries.drop(entry, by=me)
            page = reverse("leagues:players", args=[visit.event.pk])
            return visit.on_to(page, f"{entry} is out. Any game already paired still stands.")
        case "admit" if visit.is_organiser:
            entries.admit(entry, by=me)
            return visit.back(f"{entry} has a place.")
    raise PermissionDenied("Only an organiser can do that.")


@event_view(Role.ORGANISER, FORM)
def adjust(visit: EventVisit, entry_id: int) -> HttpResponse:
    entry, form = visit.entry_of(entry_id), AdjustmentForm(visit.posted)
    page = reverse("leagues:entry", args=[visit.event.pk, entry.pk])
    if number := visit.number("remove"):
        entries.remove_adjustment(entry, number, by=visit.member)
        return visit.on_to(page, "Points taken back.")
    if not form.is_valid():
        return _entry_page(visit, entry, form)
    entries.adjust(entry, by=visit.member, **form.cleaned_data)
    return visit.on_to(page, "Points recorded.")


def _entry_page(visit: EventVisit, entry: Entry, form: AdjustmentForm) -> HttpResponse:
    league, scoring = loading.league_of(visit.event), loading.scoring_of(visit.event)
    table, names = standings(league, scoring), league.names
    place = next((n for n, row in enumerate(table) if row.player.id == str(entry.pk)), None)
    row = None if place is None else table[place]
    armies = entry.lists.filter(is_current=True).select_related("round").order_by("round__number")
    return visit.page(
        "events/entry",
        tab="players",
        whose=entry,
        row=row,
        above=table[place - 1] if place else None,
        figures=zip(tie_breakers_of(scoring), row.tie_breakers, strict=True) if row else (),
        lines=[(line, names.get(line.opponent or "")) for line in row.lines] if row else [],
        armies=[army for army in armies.defer("document") if visit.may_read(army)],
        adjustment_form=form,
        entry_form=EntryForm(initial=vars(entry)),
        may_change=(visit.is_organiser or entry == visit.entry) and not visit.event.finished_at,
    )


def _cleaned(form: Form) -> dict[str, str]:
    if not form.is_valid():
        raise Refused("A team or faction is at most 80 characters of plain text.")
    return form.cleaned_data
