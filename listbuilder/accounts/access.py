"""View decorators. Django's `login_required` is not enough here: a guest counts as logged in."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar
from urllib.parse import urlsplit, urlunsplit

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django_htmx.http import HttpResponseClientRedirect

from listbuilder.accounts.guests import current_owner
from listbuilder.accounts.models import User

P = ParamSpec("P")
Response = TypeVar("Response", bound=HttpResponseBase)


def member_required(
    view: Callable[Concatenate[HttpRequest, P], Response],
) -> Callable[Concatenate[HttpRequest, P], Response | HttpResponse]:
    """Send visitors and guests to log in, and back here afterwards."""

    @wraps(view)
    def checked(
        request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs
    ) -> Response | HttpResponse:
        owner = current_owner(request)
        if owner is None or owner.is_guest:
            return ask_to_log_in(request)
        return view(request, *args, **kwargs)

    return checked


def owner_required(
    view: Callable[Concatenate[HttpRequest, P], Response],
) -> Callable[Concatenate[HttpRequest, P], Response | HttpResponse]:
    """As `member_required`, but a guest may pass."""

    @wraps(view)
    def checked(
        request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs
    ) -> Response | HttpResponse:
        if current_owner(request) is None:
            return ask_to_log_in(request)
        return view(request, *args, **kwargs)

    return checked


def admin_required(
    view: Callable[Concatenate[HttpRequest, P], Response],
) -> Callable[Concatenate[HttpRequest, P], Response | HttpResponse]:
    """As `member_required`, and refuse members who are not administrators."""

    @wraps(view)
    def checked(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> Response:
        if not current_member(request).is_admin:
            raise PermissionDenied("Only this server's administrator can do that.")
        return view(request, *args, **kwargs)

    return member_required(checked)


def current_member(request: HttpRequest) -> User:
    """`request.user` with its real type, for a view behind `member_required`."""
    owner = current_owner(request)
    if owner is None or owner.is_guest:
        raise PermissionDenied("Log in to do that.")
    return owner


def ask_to_log_in(request: HttpRequest) -> HttpResponse:
    """And then back to the page that they were on: a form's own address may take no GET."""
    if "HX-Request" in request.headers:
        back = _within_site(request.headers.get("HX-Current-URL", "/"))
        return HttpResponseClientRedirect(redirect_to_login(back).url)
    if request.method == "POST" and "Referer" in request.headers:
        return redirect_to_login(_within_site(request.headers["Referer"]))
    return redirect_to_login(request.get_full_path())


def _within_site(address: str) -> str:
    try:
        page = urlsplit(address)
    except ValueError:
        return "/"
    return urlunsplit(("", "", page.path, page.query, ""))
