"""The manifest, the service worker, and the pages that the worker saves.

What is saved is rendered without the request, so it holds no user name, token or message.
"""

import json
from importlib.metadata import version

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import Resolver404, resolve, reverse
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_safe

from listbuilder.rosters.builder.wording import figure
from listbuilder.rosters.models import Roster
from listbuilder.rosters.offline import shell
from listbuilder.rosters.sharing import links, pictures, reading

MOST_SAVED = 40
ICON_SIZES = (180, 192, 512)
DAY = 24 * 60 * 60


@require_safe
@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": reverse("offline:icon", args=[size]),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    content = {
        "id": "/",
        "name": "Rollcall",
        "short_name": "Rollcall",
        "description": "Build an army, print it, see its odds and play it.",
        "start_url": reverse("rosters:index"),
        "scope": "/",
        "display": "standalone",
        "background_color": pictures.INK,
        "theme_color": pictures.INK,
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


@require_safe
@cache_control(max_age=DAY)
def icon(request: HttpRequest, size: int) -> HttpResponse:
    if size not in ICON_SIZES:
        raise Http404
    return HttpResponse(pictures.icon(size), content_type="image/png")


@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, which is what gives it the whole site as its scope."""
    config = {
        "release": shell.release(),
        "static": settings.STATIC_URL,
        "files": shell.static_files(),
        "most": MOST_SAVED,
        "list": reverse("offline:shell"),
        "listedAt": [reverse(name) for name in ("home", "rosters:index", "offline:list")],
        "stamps": reverse("offline:stamps"),
        "copy": reverse("offline:copy"),
        "logout": reverse("accounts:logout"),
    }
    script = render_to_string("rosters/offline/worker.js", {"config": json.dumps(config)})
    return HttpResponse(script, content_type="text/javascript; charset=utf-8")


@require_safe
def saved_list(request: HttpRequest) -> HttpResponse:
    return render(request, "rosters/offline/list.html", {"most": MOST_SAVED})


@require_safe
@never_cache
def saved_list_shell(request: HttpRequest) -> HttpResponse:
    context = {"most": MOST_SAVED, "offline": True}
    return HttpResponse(render_to_string("rosters/offline/list.html", context))


@require_safe
@never_cache
def stamps(request: HttpRequest) -> HttpResponse:
    """Of the pages that a device holds, those that it may still read, and how each now stands."""
    found = {path: _readable(request, path) for path in request.GET.getlist("path")[:MOST_SAVED]}
    edition = f"{version('rollcall')}-{shell.release()}"
    return JsonResponse(
        {
            path: {
                "stamp": f"{record.version}-{edition}",
                "name": record.name,
                "faction": record.faction,
                "points": figure(record.points),
                "shared": path != record.get_absolute_url(),
            }
            for path, record in found.items()
            if record
        }
    )


@require_safe
@never_cache
def saved_copy(request: HttpRequest) -> HttpResponse:
    record = _readable(request, request.GET.get("path", ""))
    if record is None:
        raise Http404
    context = reading.page(record) | {"offline": True}
    return HttpResponse(render_to_string("rosters/offline/roster.html", context))


def _readable(request: HttpRequest, path: str) -> Roster | None:
    """The roster that a builder's or a link's address would show to this user."""
    try:
        match = resolve(path)
    except Resolver404:
        return None
    if match.view_name == "rosters:builder":
        return Roster.objects.owned_by(request.user).filter(pk=match.kwargs["roster_id"]).first()
    link = match.view_name == "shared:page" and links.working().filter(**match.kwargs).first()
    return link.roster if link else None
