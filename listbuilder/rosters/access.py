"""Who may open a roster: its owner, and nobody else."""

from uuid import UUID

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from listbuilder.rosters.models import Roster


def owned_roster(request: HttpRequest, roster_id: UUID | str) -> Roster:
    """To anyone but its owner, a roster does not exist."""
    return get_object_or_404(Roster.objects.owned_by(request.user), pk=roster_id)


def seen_version(request: HttpRequest) -> int:
    """The `version` field of a form. One that names none is taken to be stale."""
    try:
        return int(request.POST.get("version", ""))
    except ValueError:
        return 0
