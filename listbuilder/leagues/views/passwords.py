"""Password-reset links: the administrator's page, and the page that a link opens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from listbuilder.accounts.access import admin_required, current_member
from listbuilder.accounts.models import User
from listbuilder.leagues.access import whole_number
from listbuilder.leagues.errors import Refused
from listbuilder.leagues.forms.clubs import NewPasswordForm
from listbuilder.leagues.models import Club, Player, Role
from listbuilder.leagues.services import passwords
from listbuilder.leagues.views.joining import spent


def link_page(request: HttpRequest, user: User, back: str) -> HttpResponse:
    """Issue a link, and show it this once."""
    token = passwords.issue(current_member(request), user)
    context = {"account": user, "path": reverse("leagues:reset", args=[token]), "back": back}
    return render(request, "leagues/clubs/reset_link.html", context)


@never_cache
@admin_required
def administer(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        owners = Player.objects.filter(role=Role.OWNER).select_related("club", "user")
        context = {"owners": owners.order_by("club__name", "club")}
        return render(request, "leagues/clubs/passwords.html", context)
    if "club" in request.POST:
        club = get_object_or_404(Club, pk=whole_number(request.POST["club"]))
        passwords.trust(club, trusted=request.POST.get("do") == "allow")
        return redirect("leagues:passwords")
    name = request.POST.get("username", "").replace("\0", "").strip()
    user = User.objects.filter(username__iexact=name).first()
    try:
        if user is None:
            raise Refused("No account has that username.")
        return link_page(request, user, request.path)
    except Refused as refusal:
        messages.error(request, str(refusal))
        return redirect("leagues:passwords")


@never_cache
@sensitive_post_parameters()
def reset(request: HttpRequest, token: str) -> HttpResponse:
    user = passwords.account_for(token)
    if user is None:
        return spent(request)
    form = NewPasswordForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            passwords.reset(user, form.cleaned_data["password"])
        except Refused:
            return spent(request)
        messages.success(request, f"Password changed. Log in as {user}.")
        return redirect("accounts:login")
    return render(request, "leagues/clubs/reset.html", {"form": form, "account": user})
