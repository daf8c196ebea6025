"""What every request passes through, beyond Django's own middleware."""

import ipaddress
import json
import socket
from collections.abc import Callable

from django.conf import settings
from django.contrib.messages import get_messages
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.http.request import split_domain_port, validate_host

Handler = Callable[[HttpRequest], HttpResponse]


def known_hosts(get_response: Handler) -> Handler:
    """Answer to IP addresses, this machine's names and the configured ones, and to no other.

    A stranger's domain pointed at this server is refused; a bare address cannot be abused so.
    """
    machine = socket.gethostname().lower()
    names = [".localhost", "testserver", machine, f"{machine}.local"]  # testserver: Django's Client

    def middleware(request: HttpRequest) -> HttpResponse:
        host, _port = split_domain_port(request.get_host())
        if _is_address(host) or validate_host(host, [*names, *settings.ROLLCALL_ALLOWED_HOSTS]):
            return get_response(request)
        return HttpResponseBadRequest(
            f"Rollcall does not answer to the name {host}. "
            "Whoever runs it can add the name to ROLLCALL_ALLOWED_HOSTS.",
            content_type="text/plain; charset=utf-8",
        )

    return middleware


def _is_address(host: str) -> bool:
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return False
    return True


def htmx_messages(get_response: Handler) -> Handler:
    """Send messages along with an htmx fragment, for the page to show as toasts."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        leaves_page = 300 <= response.status_code < 400 or any(
            header in response for header in ("HX-Redirect", "HX-Refresh", "HX-Location")
        )
        if "HX-Request" in request.headers and not leaves_page:
            pending = get_messages(request)
            if pending and not getattr(pending, "used", False):
                toasts = [{"level": each.level_tag, "text": str(each)} for each in pending]
                response["X-Toasts"] = json.dumps(toasts)
        return response

    return middleware
