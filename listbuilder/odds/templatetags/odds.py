"""Filters for chances and means, and the tag that shows rolled dice."""

from collections import Counter
from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from django import template

from listbuilder.odds.wording import mean, percent
from rules_engine.combat.roller import Handful

MOST_THROWS_DRAWN = 120

register = template.Library()
register.filter("percent", percent)
register.filter("mean", mean)
register.filter("query", urlencode)


@register.inclusion_tag("odds/_dice.html")
def dice(handfuls: Iterable[Handful]) -> dict[str, Any]:
    """Each handful in the order rolled. The page must link `odds/dice.css`."""
    return {"steps": [_step(handful) for handful in handfuls]}


def _step(handful: Handful) -> dict[str, Any]:
    throws = sorted((t for t in handful.throws if t.faces), key=lambda t: -sum(t.faces))
    amounts = [t.result.amount for t in handful.throws if t.result.amount is not None]
    faces = [face for throw in throws for face in throw.faces]
    return {
        "handful": handful,
        "is_one_die": len(faces) == 1 and faces == amounts,
        "throws": throws[:MOST_THROWS_DRAWN],
        "more": len(throws[MOST_THROWS_DRAWN:]),
        "total": mean(sum(amounts)) if amounts else "",
        "notes": list(Counter(t.result.note for t in handful.throws if t.result.note).items()),
    }
