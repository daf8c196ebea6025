"""The pages outside any club: the list of clubs, starting one, invitations and claims."""

from django.contrib import messages
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from listbuilder.accounts.access import current_member, member_required
from listbuilder.accounts.guests import current_owner
from listbuilder.leagues.access import membership
from listbuilder.leagues.errors import Refused
from listbuilder.leagues.forms.clubs import ClaimForm, JoinForm, NewClubForm
from listbuilder.leagues.models import Club, Entry, Player, Role
from listbuilder.leagues.services import clubs

PUBLIC_CLUBS_SHOWN = 60


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    user = current_owner(request)
    own = Player.objects.filter(user=user, role__gte=Role.MEMBER) if user else Player.objects.none()
    counted = Club.objects.order_by("name", "pk").annotate(
        members=Count("players", filter=Q(players__role__gte=Role.MEMBER))
    )
    playing = Entry.objects.filter(player__in=own, event__finished_at=None)
    context = {
        "mine": counted.filter(pk__in=own.values("club")),
        "public": counted.filter(is_public=True).exclude(pk__in=own.values("club"))[
            :PUBLIC_CLUBS_SHOWN
        ],
        "playing": playing.exclude(state=Entry.State.DROPPED).select_related("event__club"),
    }
    return render(request, "leagues/index.html", context)


@member_required
def new_club(request: HttpRequest) -> HttpResponse:
    user = current_member(request)
    posted = request.POST if request.method == "POST" else None
    form = NewClubForm(posted, initial={"player_name": user.username})
    if form.is_valid():
        club = clubs.start(user, **form.cleaned_data)
        messages.success(request, f"{club} is ready. Invite your players, or plan an event.")
        return redirect(club)
    return render(request, "leagues/clubs/new.html", {"form": form})


@never_cache
def join(request: HttpRequest, token: str) -> HttpResponse:
    club = Club.objects.filter(invitation=token).first()
    if club is None:
        return spent(request)
    if membership(request, club):
        return redirect(club)
    user = current_owner(request)
    form = None
    if user and user.is_member:
        posted = request.POST if request.method == "POST" else None
        form = JoinForm(posted, initial={"name": user.username})
        if form.is_valid():
            try:
                clubs.join(club, user, **form.cleaned_data)
            except Refused as refusal:
                form.add_error("name", str(refusal))
            else:
                messages.success(request, f"Welcome to {club}.")
                return redirect(club)
    return render(request, "leagues/clubs/join.html", {"club": club, "form": form})


@never_cache
def claim(request: HttpRequest, token: str) -> HttpResponse:
    record = Player.objects.filter(claim=token, user=None).select_related("club").first()
    if record is None:
        return spent(request)
    user = current_owner(request)
    form = None
    if user and user.is_member:
        form = ClaimForm(request.POST if request.method == "POST" else None)
        if form.is_valid():
            try:
                player = clubs.claim(record, user, **form.cleaned_data)
            except Refused as refusal:
                form.add_error(None, str(refusal))
            else:
                messages.success(request, "This record is now yours.")
                return redirect(player)
    own = membership(request, record.club)
    context = {"club": record.club, "record": record, "own": own, "form": form}
    return render(request, "leagues/clubs/join.html", context)


def spent(request: HttpRequest) -> HttpResponse:
    return render(request, "leagues/clubs/spent.html", status=404)
