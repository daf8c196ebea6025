"""Small pieces of the club and event pages."""

import segno
from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from listbuilder.leagues import calendars, rows
from listbuilder.leagues.models import Pairing
from listbuilder.leagues.services import results
from rules_engine.league.standings import figure

register = template.Library()
register.filter("figure", figure)
register.simple_tag(rows.standings, name="standing_rows")
register.filter("game_row", rows.game)


@register.simple_tag(takes_context=True)
def full_url(context: template.Context, path: str) -> str:
    """An address to give to somebody else."""
    if settings.ROLLCALL_URL:
        return f"{settings.ROLLCALL_URL}{path}"
    return str(context["request"].build_absolute_uri(path))


@register.simple_tag(takes_context=True)
def feed_url(context: template.Context, path: str) -> str:
    keyed = not context["club"].is_public
    return full_url(context, f"{path}?key={calendars.key_for(context['me'])}" if keyed else path)


@register.simple_tag
def qr_code(url: str, label: str) -> SafeString:
    source = segno.make(url, error="m", micro=False).svg_data_uri(light="#fff", omitsize=True)
    return format_html('<img class="qr" src="{}" alt="{}">', source, label)


@register.simple_tag
def in_place(route: str, *arguments: object) -> SafeString:
    """A form's attributes, to post it and redraw the page without losing scroll or focus."""
    return format_html(
        'method="post" action="{0}" hx-post="{0}" hx-target="#live" hx-swap="outerHTML"',
        reverse(f"leagues:{route}", args=arguments),
    )


@register.filter
def result_in_words(game: Pairing) -> str:
    return results.in_words(game)


@register.filter
def percent(share: float) -> str:
    return f"{100 * share:.0f}%"


@register.filter
def clock_face(seconds: int) -> str:
    hours, rest = divmod(max(seconds, 0), 3600)
    return f"{hours}:{rest // 60:02}:{rest % 60:02}"
