"""Making, finding and revoking a roster's link."""

from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest

from listbuilder.rosters.models import Roster, ShareLink


def share(record: Roster) -> ShareLink:
    """The roster's link, made now if it has none."""
    return ShareLink.objects.get_or_create(roster=record)[0]


def link_of(record: Roster) -> ShareLink | None:
    return ShareLink.objects.filter(roster=record).first()


def revoke(record: Roster) -> None:
    ShareLink.objects.filter(roster=record).delete()


def working() -> QuerySet[ShareLink]:
    """A deleted roster's link works again if the deletion is undone."""
    return ShareLink.objects.filter(roster__deleted_at=None).select_related("roster")


def address(request: HttpRequest, link: ShareLink) -> str:
    """The link as another device needs it."""
    path = link.get_absolute_url()
    base: str = settings.ROLLCALL_URL
    return base + path if base else request.build_absolute_uri(path)
