"""The sizes that a player can give to models in place of the usual ones."""

from __future__ import annotations

from dataclasses import replace

from rules_engine.battle.geometry.figures import MM, Figure

_ROUND = (25, 28, 32, 40, 50, 60, 80, 100, 130, 160)
_OVAL = ((60, 35), (75, 42), (90, 52), (105, 70), (120, 92), (170, 105))
_HULLS = ((3.5, 2.5), (4.5, 3), (5, 3.5), (6, 4), (7, 4.5), (6, 6), (9, 6), (12, 8))

SIZES: dict[str, tuple[float, float, bool]] = {
    **{f"{mm} mm": (mm * MM, mm * MM, False) for mm in _ROUND},
    **{f"{long} × {wide} mm": (long * MM, wide * MM, False) for long, wide in _OVAL},
    **{f'{long:g}" × {wide:g}" hull': (long, wide, True) for long, wide in _HULLS},
}
"""Length, width and whether it is a hull. Battles store these names, so keep them."""


def name_of(figure: Figure) -> str:
    if figure.hull:
        return f'{figure.length:g}" × {figure.width:g}" hull'
    long, wide = round(figure.length / MM), round(figure.width / MM)
    return f"{long} mm" if long == wide else f"{long} × {wide} mm"


def resized(figure: Figure, name: str) -> Figure:
    if not name:
        return figure
    length, width, hull = SIZES[name]
    return replace(figure, length=length, width=width, hull=hull)


def choices(usual: Figure) -> tuple[tuple[str, str], ...]:
    """Only what has a facing can be a hull."""
    others = (n for n, size in SIZES.items() if n != name_of(usual) and size[2] <= usual.faced)
    return (("", f"{name_of(usual)} (usual)"), *((name, name) for name in others))
