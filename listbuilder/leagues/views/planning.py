"""The organiser's pages for an event's settings, schedule and log."""

from django.core.paginator import Paginator
from django.http import HttpResponse

from listbuilder.codices.models import Faction
from listbuilder.leagues.access import ACTION, FORM, EventVisit, Visit, club_view, event_view
from listbuilder.leagues.errors import Refused
from listbuilder.leagues.forms.events import PRESETS, EventForm, NewEventForm, RoundForm
from listbuilder.leagues.models import Role
from listbuilder.leagues.services import events
from listbuilder.leagues.views.clubs import LOG_LINES_A_PAGE

_SWITCHES = {
    "open-registration": ("registration_open", True, "Registration is open."),
    "close-registration": ("registration_open", False, "Registration is closed."),
    "open-check-in": ("check_in_open", True, "Only players who check in will be paired."),
    "close-check-in": ("check_in_open", False, "Everyone with a place will be paired."),
}


@club_view(Role.ORGANISER, FORM)
def new_event(visit: Visit) -> HttpResponse:
    preset = visit.request.GET.get("preset", "")
    preset = preset if preset in PRESETS else "league"
    initial = {"revision": _usual_data(visit), **PRESETS[preset][1]}
    form = NewEventForm(visit.posted, club=visit.club, **initial)
    if form.is_valid():
        event = events.create(visit.club, form.plan(), by=visit.member, **form.settings())
        return visit.on_to(event.get_absolute_url(), f"{event} is open for registration.")
    presets = [(key, name) for key, (name, _) in PRESETS.items()]
    return visit.page("events/new", form=form, presets=presets, preset=preset)


def _usual_data(visit: Visit) -> str | None:
    """What the club last played, or else what a new roster starts from."""
    played = visit.club.events.filter(revision__factions__is_current=True)
    found = played.first() or Faction.objects.current().first()
    return found.revision_id if found else None


@event_view(Role.ORGANISER, FORM)
def settings(visit: EventVisit) -> HttpResponse:
    form = EventForm(visit.posted, visit.event)
    if form.is_valid():
        try:
            events.change(visit.event, by=visit.member, **form.settings())
        except Refused as refusal:
            form.add_error(None, str(refusal))
        else:
            return visit.on_to(visit.home(), "Settings saved.")
    return visit.page("events/settings", tab="settings", form=form)


@event_view(Role.ORGANISER, FORM)
def schedule(visit: EventVisit) -> HttpResponse:
    forms = {}
    for round_ in visit.rounds:
        # A round added since the page was drawn is not in the post, and is left alone.
        posted = visit.posted if f"{round_.number}-mission" in visit.request.POST else None
        forms[round_] = RoundForm(posted, prefix=str(round_.number), initial=vars(round_))
    bound = {round_.number: form for round_, form in forms.items() if form.is_bound}
    if visit.posted is None or not all(form.is_valid() for form in bound.values()):
        return visit.page("events/schedule", tab="schedule", forms=forms.items())
    events.reschedule(visit.event, {n: one.changes() for n, one in bound.items()}, by=visit.member)
    if number := visit.number("add"):
        events.add_round(visit.event, number, by=visit.member)
    if number := visit.number("remove"):
        events.remove_round(visit.event, number, by=visit.member)
    return visit.on_to(visit.request.path, "Schedule saved.")


@event_view(Role.ORGANISER, ACTION)
def manage(visit: EventVisit) -> HttpResponse:
    event, me = visit.event, visit.member
    match visit.action:
        case "finish":
            events.finish(event, by=me)
            return visit.back("The event is finished.")
        case "reopen":
            events.reopen(event, by=me)
            return visit.back("The event is open again.")
        case "delete":
            events.delete(event, by=me)
            return visit.on_to(visit.club.get_absolute_url(), f"Deleted {event}.")
        case action if action in _SWITCHES:
            name, value, message = _SWITCHES[action]
            events.change(event, by=me, **{name: value})
            return visit.back(message)
    return visit.back()


@event_view(Role.ORGANISER)
def log(visit: EventVisit) -> HttpResponse:
    lines = visit.event.log.select_related("actor", "a", "b")
    page = Paginator(lines, LOG_LINES_A_PAGE).get_page(visit.request.GET.get("page"))
    return visit.page("events/log", tab="log", lines=page)
