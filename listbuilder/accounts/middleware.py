"""Notes guests' visits, since only one who stops coming expires; or turns would-be guests away."""

from datetime import timedelta

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from listbuilder.accounts.access import ask_to_log_in
from listbuilder.accounts.guests import NoGuests
from listbuilder.accounts.models import User
from listbuilder.middleware import Handler

NOTED_EVERY = timedelta(days=1)


class Guests:
    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        user = getattr(request, "_cached_user", None)  # No query, if the view needed no user.
        if response.status_code < 500 and isinstance(user, User) and user.is_guest:
            now = timezone.now()
            if user.seen_at < now - NOTED_EVERY:
                User.objects.filter(pk=user.pk).update(seen_at=now)
                request.session.modified = True  # The cookie's life starts afresh too.
        return response

    def process_exception(self, request: HttpRequest, fault: Exception) -> HttpResponse | None:
        if not isinstance(fault, NoGuests):
            return None
        messages.info(request, "This server keeps nothing for guests. Log in to do that.")
        return ask_to_log_in(request)
