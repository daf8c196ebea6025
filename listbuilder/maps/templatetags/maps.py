"""Small pictures of maps: `{% load maps %}`."""

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from rules_engine.battle.geometry.maps import Map

_PIECE = '<g class="feature" data-kind="{}"><polygon class="feature-ground" points="{}"/></g>'

register = template.Library()


@register.simple_tag
def map_picture(layout: Map) -> SafeString:
    """Decoration: the map's name should stand beside it. It needs `table.css` and `maps.css`."""
    shapes = (
        (feature.kind, " ".join(f"{x:g},{y:g}" for x, y in feature.outline))
        for feature in layout.features
    )
    return format_html(
        '<svg class="map-picture table-view" viewBox="0 0 {0} {1}" aria-hidden="true">'
        '<rect class="table-cloth" width="{0}" height="{1}"/>{2}</svg>',
        f"{layout.width:g}",
        f"{layout.depth:g}",
        format_html_join("", _PIECE, shapes),
    )
