"""Filters for showing units and game data's text: `{% load units %}`."""

from django import template
from django.template.defaultfilters import stringfilter

from listbuilder.rosters.units import cards, text

register = template.Library()
register.filter("rules_text", stringfilter(text.rules_html))
register.filter("rules_inline", stringfilter(text.rules_inline))
register.filter("card", cards.card_of)
register.filter("gear_line", cards.gear_line)
