"""What every API request passes before its route: who is calling, and how often.

Cookies count for nothing here, so another site cannot make a browser act for its user.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers
from django.views.decorators.csrf import csrf_exempt
from ninja.errors import HttpError
from ninja.security import HttpBearer

from listbuilder.api import rates, tokens
from listbuilder.api.errors import NEEDS_TOKEN, refusal
from listbuilder.api.models import Token
from listbuilder.work.rates import Allowance

View = Callable[..., HttpResponse]

_TOKEN = "rollcall.token"


def gate(view: View) -> View:
    @csrf_exempt
    @wraps(view)
    def checked(request: HttpRequest, /, **arguments: Any) -> HttpResponse:
        scheme, _, secret = request.headers.get("Authorization", "").strip().partition(" ")
        token = tokens.recognise(secret.strip()) if scheme.lower() == "bearer" else None
        request.user = token.owner if token else AnonymousUser()
        request.META[_TOKEN] = token
        allowance = rates.spend(token, request.META.get("REMOTE_ADDR", ""))
        if allowance.left < 0:
            response = _too_many(allowance)
        elif scheme and token is None:
            response = refusal(401, f"That token is not known, or was revoked. {NEEDS_TOKEN}")
        else:
            response = _route(view, request, arguments)
        for name, value in rates.headers(allowance).items():
            response[name] = value
        add_never_cache_headers(response)
        return response

    return checked


def _too_many(allowance: Allowance) -> HttpResponse:
    response = refusal(
        429,
        f"This {allowance.whose} is past the limit of {allowance.limit} requests a minute. "
        f"Try again in {allowance.seconds} s.",
    )
    response["Retry-After"] = str(allowance.seconds)
    return response


def _route(view: View, request: HttpRequest, arguments: dict[str, Any]) -> HttpResponse:
    if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
        return refusal(400, "The address holds a NUL character.")
    response = view(request, **arguments)
    if response.status_code == 405:
        allowed = ", ".join(sorted(response["Allow"].split(", ")))
        response = refusal(405, f"This address takes {allowed}.")
        response["Allow"] = allowed
    return response


class PersonalToken(HttpBearer):
    """For routes that need a token: only one that may write gets past with anything but GET."""

    openapi_description = "Make one on your account page."

    def __call__(self, request: HttpRequest) -> Token | None:
        return self.authenticate(request, "")

    def authenticate(self, request: HttpRequest, token: str) -> Token | None:
        found: Token | None = request.META[_TOKEN]
        if found and request.method != "GET" and not found.may_write:
            raise HttpError(403, "This token can only read. Make one that may change rosters.")
        return found
