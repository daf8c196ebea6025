"""Filters for showing units and game data's text: `{% load units %}`."""

from functools import lru_cache

from django import template
from django.template.defaultfilters import stringfilter
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from listbuilder.rosters.units import cards, text

register = template.Library()
register.filter("rules_text", stringfilter(text.rules_html))
register.filter("rules_inline", stringfilter(text.rules_inline))
register.filter("card", cards.card_of)
register.filter("gear_line", cards.gear_line)


@register.filter
def card_part(part: cards.Table | cards.Text) -> SafeString:
    return _drawn(part)


@lru_cache(maxsize=2000)
def _drawn(part: cards.Table | cards.Text) -> SafeString:
    """An edit changes few of a card's tables and texts, so the markup of each is remembered."""
    name = "table" if isinstance(part, cards.Table) else "text"
    return render_to_string(f"rosters/units/_card.html#{name}", {name: part})
