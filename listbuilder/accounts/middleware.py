"""Notes each guest's visits, since only a guest who has stopped coming expires."""

from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from listbuilder.accounts.models import User
from listbuilder.middleware import Handler

NOTED_EVERY = timedelta(days=1)


def guest_visits(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        user = getattr(request, "_cached_user", None)  # No query, if the view needed no user.
        if response.status_code < 500 and isinstance(user, User) and user.is_guest:
            now = timezone.now()
            if user.seen_at < now - NOTED_EVERY:
                User.objects.filter(pk=user.pk).update(seen_at=now)
                request.session.modified = True  # The cookie's life starts afresh too.
        return response

    return middleware
