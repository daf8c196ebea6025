"""The design system's template tags, available in every template without `{% load %}`."""

from dataclasses import dataclass
from functools import cache
from urllib.parse import urlencode

from django import template
from django.http import HttpRequest
from django.urls import NoReverseMatch, reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from listbuilder.icons import ICONS

register = template.Library()

SECTIONS = [
    ("Rosters", "rosters:index", "list"),
    ("Odds", "odds:index", "dice"),
    ("Battles", "battles:index", "sword"),
    ("Clubs", "leagues:index", "trophy"),
    ("Gambit", "rosters:gambit", "flag"),
    ("Game data", "codices:index", "book"),
]
PART_OF = {"maps": "battles", "trials": "rosters", "printing": "rosters", "editor": "codices"}


@dataclass(frozen=True)
class NavLink:
    label: str
    url: str
    icon: str
    current: bool


@register.simple_tag
def icon(name: str, label: str = "") -> SafeString:
    """An inline icon. Without a label it is decoration, hidden from screen readers."""
    if label:
        return _svg(name, format_html('role="img" aria-label="{}"', label))
    return _decoration(name)


@cache
def _decoration(name: str) -> SafeString:
    return _svg(name, SafeString('aria-hidden="true"'))


def _svg(name: str, attributes: SafeString) -> SafeString:
    markup = '<svg class="icon" viewBox="0 0 24 24" {}><path d="{}"/></svg>'
    return format_html(markup, attributes, ICONS[name])


@register.simple_tag(takes_context=True)
def nav_links(context: template.Context) -> list[NavLink]:
    """The main sections. The current one has the longest address that leads the request's."""
    request: HttpRequest | None = context.get("request")
    match = request.resolver_match if request else None
    urls = {}
    for _label, route, _icon in SECTIONS:
        try:
            urls[route] = reverse(route)
        except NoReverseMatch:
            continue
    current = None
    if request and match:
        app = PART_OF.get(match.namespace, match.namespace)
        in_app = [route for route in urls if route.startswith(f"{app}:")]
        leading = [route for route in urls if request.path.startswith(urls[route])]
        current = max(leading or in_app[:1], key=lambda route: len(urls[route]), default=None)
    return [
        NavLink(label, urls[route], name, route == current)
        for label, route, name in SECTIONS
        if route in urls
    ]


@register.simple_tag(takes_context=True)
def return_query(context: template.Context) -> str:
    """The `?next=` that brings somebody back to this page after logging in or signing up."""
    request: HttpRequest | None = context.get("request")
    if not request or not request.resolver_match:
        return ""
    if request.resolver_match.namespace == "accounts":
        page = request.GET.get("next") or request.POST.get("next")
    else:
        page = request.get_full_path() if request.method == "GET" else None
    return f"?{urlencode({'next': page})}" if page else ""
