"""Who may see and change a club and its events. Every page goes through one of the decorators."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, wraps
from typing import Any, Concatenate

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect

from listbuilder.accounts.guests import current_owner
from listbuilder.leagues.models import ArmyList, Club, Entry, Event, Player, Role, Round
from rules_engine.errors import RollcallError

ANYONE = Role.FORMER
"""As the least role for a page: whoever can see the club."""

View = Callable[..., HttpResponse]
Methods = tuple[str, ...]
PAGE, ACTION, FORM = ("GET", "HEAD"), ("POST",), ("GET", "HEAD", "POST")


@dataclass
class Visit:
    """A request to a club, and the member behind it, if it is one."""

    request: HttpRequest
    club: Club
    me: Player | None

    @property
    def is_organiser(self) -> bool:
        return self.me is not None and self.me.is_organiser

    @property
    def member(self) -> Player:
        if self.me is None:
            raise PermissionDenied("Only the club's members can do that.")
        return self.me

    @property
    def posted(self) -> Any:
        """What to bind a form to."""
        return self.request.POST if self.request.method == "POST" else None

    @property
    def action(self) -> str:
        """Which of a form's buttons was pressed."""
        return self.request.POST.get("do", "")

    def number(self, name: str) -> int:
        """A posted id or version. Anything else is 0, which names nothing."""
        return whole_number(self.request.POST.get(name, ""))

    def context(self) -> dict[str, Any]:
        return {"club": self.club, "me": self.me, "is_organiser": self.is_organiser}

    def page(self, template: str, status: int = 200, **context: Any) -> HttpResponse:
        name = f"leagues/{template}.html"
        return render(self.request, name, self.context() | context, status=status)

    def home(self) -> str:
        return self.club.get_absolute_url()

    def back(self, message: str = "") -> HttpResponse:
        """To the page that the form was on."""
        if message:
            messages.success(self.request, message)
        page = self.request.headers.get("Referer", "")
        is_ours = url_has_allowed_host_and_scheme(page, {self.request.get_host()})
        return redirect(page if is_ours else self.home())

    def on_to(self, url: str, message: str) -> HttpResponse:
        messages.success(self.request, message)
        return redirect(url)


@dataclass
class EventVisit(Visit):
    event: Event

    @cached_property
    def entry(self) -> Entry | None:
        """The visitor's own."""
        return self.event.entries.filter(player=self.me).first() if self.me else None

    @cached_property
    def rounds(self) -> list[Round]:
        return list(self.event.rounds.all())

    @property
    def current(self) -> Round | None:
        """The latest published round."""
        return next((each for each in reversed(self.rounds) if each.is_published), None)

    def round(self, number: int) -> Round:
        return get_object_or_404(self.event.rounds, number=number)

    def entry_of(self, entry_id: int) -> Entry:
        return get_object_or_404(self.event.entries.select_related("player"), pk=entry_id)

    def require(self, entry: Entry) -> None:
        """Only the player, or an organiser, acts for an entry."""
        if not self.is_organiser and entry != self.entry:
            raise PermissionDenied("Only that player or an organiser can do that.")

    @property
    def is_referee(self) -> bool:
        """An organiser who has not entered, and so gains nothing by reading lists early."""
        return self.is_organiser and self.entry is None

    def may_read(self, army: ArmyList) -> bool:
        """The one rule for lists: a hidden one is for its player and the referees alone."""
        if self.is_referee or (self.entry is not None and army.entry_id == self.entry.pk):
            return True
        return army.round.lists_are_shown and (army.is_current or self.is_organiser)

    def context(self) -> dict[str, Any]:
        return super().context() | {"event": self.event, "entry": self.entry, "rounds": self.rounds}

    def home(self) -> str:
        return self.event.get_absolute_url()


def whole_number(text: str) -> int:
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 10 else 0


def membership(request: HttpRequest, club: Club) -> Player | None:
    user = current_owner(request)
    return club.players.filter(user=user, role__gte=Role.MEMBER).first() if user else None


def club_view(
    least: Role, methods: Methods = PAGE
) -> Callable[[Callable[Concatenate[Visit, ...], HttpResponse]], View]:
    def decorate(view: Callable[Concatenate[Visit, ...], HttpResponse]) -> View:
        @wraps(view)
        def checked(request: HttpRequest, slug: str, **arguments: Any) -> HttpResponse:
            club = Club.objects.filter(slug=slug).first()
            if club is None:
                return _turn_away(request, Http404())
            return _admit(
                Visit(request, club, membership(request, club)), least, methods, view, arguments
            )

        return checked

    return decorate


def event_view(
    least: Role, methods: Methods = PAGE
) -> Callable[[Callable[Concatenate[EventVisit, ...], HttpResponse]], View]:
    def decorate(view: Callable[Concatenate[EventVisit, ...], HttpResponse]) -> View:
        @wraps(view)
        def checked(request: HttpRequest, event_id: int, **arguments: Any) -> HttpResponse:
            event = Event.objects.select_related("club").filter(pk=event_id).first()
            if event is None:
                return _turn_away(request, Http404())
            visit = EventVisit(request, event.club, membership(request, event.club), event)
            return _admit(visit, least, methods, view, arguments)

        return checked

    return decorate


def _admit(
    visit: Visit, least: Role, methods: Methods, view: View, arguments: dict[str, Any]
) -> HttpResponse:
    """Run the view in the club's time zone. A refused action goes back with its reason."""
    request = visit.request
    if visit.me is None and not visit.club.is_public:
        return _turn_away(request, Http404())
    if (visit.me.role if visit.me else ANYONE) < least:
        refusal = f"Only the club's {least.label.lower()}s can do that."
        return _turn_away(request, PermissionDenied(refusal))
    if request.method not in methods:
        return HttpResponseNotAllowed(methods)
    with timezone.override(visit.club.zone):
        try:
            response = view(visit, **arguments)
        except RollcallError as refusal:
            messages.error(request, str(refusal))
            response = visit.back() if request.method == "POST" else redirect(visit.home())
    patch_cache_control(response, private=True, no_cache=True)
    return response


def _turn_away(request: HttpRequest, refusal: Exception) -> HttpResponse:
    """Somebody who is not logged in may be a member following a link, so they are asked to."""
    user = current_owner(request)
    if user and user.is_member:
        raise refusal
    response = redirect_to_login(request.get_full_path() if request.method == "GET" else "/clubs/")
    if "HX-Request" in request.headers:
        return HttpResponseClientRedirect(response.url)
    return response
