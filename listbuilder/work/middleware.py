"""Sends costly requests to a helper process, and answers for a `Refusal` from any view."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase

from listbuilder.work import relay
from listbuilder.work.costly import to_set_aside
from listbuilder.work.refusals import Refusal, answer


class CostlyWork:
    """It comes before all that reads the body or the database, so waiting holds neither."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        # Django's test client leaves this mark. A helper would not see its test's database.
        stays = relay.IN_HELPER in request.META or hasattr(request, "_dont_enforce_csrf_checks")
        kind = None if stays else to_set_aside(request.method or "", request.path_info)
        if kind is None:
            return self.get_response(request)
        try:
            return relay.relay(request, kind)
        except Refusal as refusal:
            return answer(request, refusal)

    def process_exception(self, request: HttpRequest, fault: Exception) -> HttpResponse | None:
        return answer(request, fault) if isinstance(fault, Refusal) else None
