"""Filters for a battle's pages: `{% load battles %}`."""

from functools import lru_cache

from django import template

from listbuilder.rosters.units.text import rules_html

register = template.Library()
# The same reminders are drawn at every command of a phase.
register.filter("ability_text", lru_cache(maxsize=1024)(rules_html))


@register.filter
def clock_time(seconds: int) -> str:
    minutes, rest = divmod(abs(seconds), 60)
    return f"{'−' if seconds < 0 else ''}{minutes}:{rest:02}"


@register.filter
def signed(value: float) -> str:
    rounded = round(value, 1)
    return f"{'−' if rounded < 0 else '+'}{abs(rounded):g}" if rounded else "0"
