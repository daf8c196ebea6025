"""My rosters."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from listbuilder.rosters.access import owned_roster


def index(request: HttpRequest) -> HttpResponse:
    return render(request, "base.html")


def builder(request: HttpRequest, roster_id: UUID) -> HttpResponse:
    return render(request, "rosters/base_side.html", {"record": owned_roster(request, roster_id)})
