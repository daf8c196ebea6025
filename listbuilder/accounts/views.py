"""Sign-up, log-in, the account page, invitations and the administrator's first visit."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.contrib.auth import views as auth_views
from django.contrib.auth.forms import AuthenticationForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from listbuilder.accounts import administrator, admission, forms, services
from listbuilder.accounts.access import admin_required, current_member, member_required
from listbuilder.accounts.guests import PASSWORD_BACKEND, current_guest, current_owner, merge_guest
from listbuilder.work import rates

SIGN_UPS = rates.Rate("new accounts", 60, 3600)
LOG_INS = rates.Rate("tries at logging in", 40, 300)
"""Checking a password is slow on purpose, and the pause after five guesses is for one name."""


class LogIn(auth_views.LoginView):
    template_name = "accounts/login.html"
    authentication_form = forms.LogInForm

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        rates.spend(request, LOG_INS, otherwise="")
        return super().post(request, *args, **kwargs)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        guest = current_guest(self.request)
        response = super().form_valid(form)
        if guest:
            merge_guest(guest=guest, user=current_member(self.request))
            messages.success(self.request, "What you made as a guest is now in your account.")
        return response


@require_POST
def log_out(request: HttpRequest) -> HttpResponse:
    """Log a member out. A guest stays: their session is the only key to their rosters."""
    if not current_guest(request):
        logout(request)
    return redirect("home")


@never_cache
@sensitive_post_parameters()
def sign_up(request: HttpRequest) -> HttpResponse:
    destination = request.POST.get("next") or request.GET.get("next", "")
    if not destination.startswith("/") or not url_has_allowed_host_and_scheme(destination, None):
        destination = ""
    owner = current_owner(request)
    if owner and owner.is_member:
        return redirect(destination or "home")
    token = request.GET.get("invitation", "")
    if admission.admits(token, destination):
        form = forms.SignUpForm(request.POST if request.method == "POST" else None)
        with suppress(admission.NotInvited):
            if _register(request, form, also=partial(admission.use, token, destination)):
                messages.success(request, f"Welcome, {request.user}.")
                return redirect(destination or "home")
            return render(request, "accounts/signup.html", {"form": form, "next": destination})
    return render(request, "accounts/not_open.html", {"token": token}, status=403)


@never_cache
@sensitive_post_parameters()
def set_up(request: HttpRequest, token: str) -> HttpResponse:
    if not administrator.accepts(token):
        return render(request, "accounts/setup_spent.html", status=404)
    form = forms.SignUpForm(request.POST if request.method == "POST" else None)
    if _register(request, form, admin=True):
        messages.success(request, "You are this server's administrator.")
        return redirect("home")
    return render(request, "accounts/setup.html", {"form": form})


def _register(
    request: HttpRequest,
    form: forms.SignUpForm,
    *,
    admin: bool = False,
    also: Callable[[], None] = lambda: None,
) -> bool:
    """Create the account and log it in; False if the form has something to say instead."""
    if not form.is_valid():
        return False
    rates.spend(request, SIGN_UPS)
    try:
        user = services.sign_up(
            **form.cleaned_data, guest=current_guest(request), admin=admin, also=also
        )
    except services.NameTaken:
        form.add_error("username", forms.NAME_TAKEN)
        return False
    login(request, user, backend=PASSWORD_BACKEND)
    return True


@member_required
def account(request: HttpRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = forms.EmailForm(posted, instance=current_member(request))
    if form.is_valid():
        form.save()
        messages.success(request, "Email saved.")
        return redirect("accounts:account")
    return render(request, "accounts/account.html", {"form": form})


@member_required
@sensitive_post_parameters()
def change_password(request: HttpRequest) -> HttpResponse:
    posted = request.POST if request.method == "POST" else None
    form = forms.PasswordChangeForm(current_member(request), posted)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        messages.success(request, "Password changed. Your other devices are logged out.")
        return redirect("accounts:account")
    return render(request, "accounts/password.html", {"form": form})


@never_cache
@admin_required
def invitations(request: HttpRequest) -> HttpResponse:
    form = forms.InvitationForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        admission.invite(form.cleaned_data["note"])
        messages.success(request, "Invitation made. Copy its link and send it.")
        return redirect("accounts:invitations")
    links = [
        (each, request.build_absolute_uri(each.get_absolute_url()))
        for each in admission.open_invitations()
    ]
    context = {"form": form, "links": links, "days": admission.INVITATION_DAYS}
    return render(request, "accounts/invitations.html", context)


@require_POST
@admin_required
def withdraw(request: HttpRequest, invitation_id: int) -> HttpResponse:
    admission.open_invitations().filter(pk=invitation_id).delete()
    messages.success(request, "That link no longer works.")
    return redirect("accounts:invitations")
