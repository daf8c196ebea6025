"""The calendar feeds of a club and of one event."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from listbuilder.leagues import calendars
from listbuilder.leagues.access import membership
from listbuilder.leagues.models import Club, Event, Round


@never_cache
@require_safe
def of_club(request: HttpRequest, slug: str) -> HttpResponse:
    club = get_object_or_404(Club, slug=slug)
    return _feed(request, club, club.name, event__club=club)


@never_cache
@require_safe
def of_event(request: HttpRequest, event_id: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=event_id)
    return _feed(request, event.club, event.name, event=event)


def _feed(request: HttpRequest, club: Club, title: str, **which: object) -> HttpResponse:
    key = request.GET.get("key", "")
    if not (club.is_public or calendars.opens(club, key) or membership(request, club)):
        raise Http404
    rounds = Round.objects.filter(**which).select_related("event__club")
    content = calendars.feed(title, rounds, request.build_absolute_uri("/").rstrip("/"))
    return HttpResponse(content, content_type="text/calendar; charset=utf-8")
