"""Tags for the pages of a roster."""

from django import template

from listbuilder.rosters.builder.wording import figure
from listbuilder.rosters.navigation import pages_of

register = template.Library()
register.simple_tag(pages_of, name="roster_pages")
register.filter("points", figure)
