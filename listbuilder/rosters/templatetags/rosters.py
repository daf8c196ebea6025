"""Tags for the pages of a roster."""

from django import template

from listbuilder.rosters.navigation import pages_of

register = template.Library()
register.simple_tag(pages_of, name="roster_pages")


@register.filter
def points(value: float) -> str:
    """`1,500` or `12.5`, without a fraction where there is none."""
    return f"{value:,.2f}".rstrip("0").rstrip(".")
