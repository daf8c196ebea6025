"""The pages that belong to no one feature."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from listbuilder.codices.models import Faction


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    factions = Faction.objects.current()
    context = {
        "starters": factions.filter(revision__is_starter=True),
        "others": factions.filter(revision__is_starter=False).count(),
    }
    return render(request, "home.html", context)


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    """Browsers ask for this address beside a PDF or a download, where no page names the icon."""
    return redirect(static("base/favicon.svg"))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    return render(request, "403_csrf.html", status=403)
