"""The pictures that the server draws: a roster's preview for chat apps, and the app's icon."""

import io
import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from django.conf import settings
from PIL import Image, ImageDraw, ImageFont

PREVIEW_SIZE = (1200, 630)
INK, PANEL, BRASS, WHITE, MUTED = "#16222b", "#22323e", "#eab54e", "#f4f2ed", "#a9b8c2"
GREEN, RED = "#7ad69a", "#ff9d94"
MOST_LINES = 9

# The ranges of the site's two font files, as in tokens.css. Other letters would come out as boxes.
_EXTENDED = "\u0100-\u0130\u0132-\u0151\u0154-\u017e\u0218-\u021b\u1ea0-\u1ef9"
_UNDRAWABLE = re.compile(f"[^ -~\u00a0-\u00ff\u0131\u0152\u0153\u2013-\u2026{_EXTENDED}]")
_RUN = re.compile(f"([{_EXTENDED}]+)|[^{_EXTENDED}]+")


class _Canvas:
    def __init__(self, size: tuple[int, int]) -> None:
        self.image = Image.new("RGB", size, INK)
        self.draw = ImageDraw.Draw(self.image)
        self._fonts: dict[tuple[int, bool], ImageFont.FreeTypeFont] = {}

    def _runs(self, text: str, size: int) -> list[tuple[str, ImageFont.FreeTypeFont]]:
        return [(run[0], self._font(size, bool(run[1]))) for run in _RUN.finditer(text)]

    def _font(self, size: int, extended: bool) -> ImageFont.FreeTypeFont:
        if (size, extended) not in self._fonts:
            name = f"barlow-semi-condensed-latin{'-ext' * extended}-600-normal.woff2"
            path = Path(settings.ASSETS_DIR, "static", "base", "fonts", name)
            self._fonts[size, extended] = ImageFont.truetype(path, size)
        return self._fonts[size, extended]

    def width(self, text: str, size: int) -> float:
        return sum(font.getlength(run) for run, font in self._runs(text, size))

    def write(self, x: float, y: float, text: str, size: int, colour: str, room: float) -> float:
        """One line on the baseline `y`, cut to fit. Gives where it ends."""
        text = _drawable(text)[:120]
        while len(text) > 1 and self.width(text, size) > room:
            text = text[:-2].rstrip() + "…"
        for run, font in self._runs(text, size):
            self.draw.text((x, y), run, fill=colour, font=font, anchor="ls")
            x += font.getlength(run)
        return x

    def mark(self, x: int, y: int, size: int) -> None:
        """The shield of favicon.svg, drawn large and reduced, since polygons are not smoothed."""
        large = Image.new("RGB", (1024, 1024), INK)
        draw = ImageDraw.Draw(large)
        draw.polygon([32 * n for n in (4, 2, 28, 2, 28, 21, 16, 30, 4, 21)], fill=BRASS)
        for top in (7.8, 14.8):
            chevron = (10.9, 0, 16, 3.8, 21.1, 0, 22.9, 2.4, 16, 7.6, 9.1, 2.4)
            draw.polygon([32 * (n + top * (i % 2)) for i, n in enumerate(chevron)], fill=INK)
        self.image.paste(large.resize((size, size), Image.Resampling.LANCZOS), (x, y))

    def png(self) -> bytes:
        output = io.BytesIO()
        self.image.save(output, "PNG")
        return output.getvalue()


def _drawable(text: str) -> str:
    return " ".join(_UNDRAWABLE.sub(" ", unicodedata.normalize("NFC", text)).split())


@lru_cache(maxsize=4)
def icon(size: int) -> bytes:
    """The mark keeps to the middle, which survives any shape that a launcher cuts."""
    canvas, margin = _Canvas((size, size)), size // 5
    canvas.mark(margin, margin, size - 2 * margin)
    return canvas.png()


@lru_cache(maxsize=32)
def preview(
    name: str, faction: str, game: str, points: str, legal: bool, units: Sequence[tuple[str, str]]
) -> bytes:
    canvas = _Canvas(PREVIEW_SIZE)
    canvas.mark(58, 52, 52)
    canvas.write(120, 92, "ROLLCALL", 38, WHITE, 300)
    title = _drawable(name)
    if 2 * len(title) < len(name):
        title = _drawable(faction) or "Army list"
    first, rest = _broken(canvas, title, 72, 590)
    canvas.write(64, 230, first, 72, WHITE, 590)
    canvas.write(64, 306, rest, 72, WHITE, 590)
    below = 366 if rest else 290
    canvas.write(64, below, faction, 36, BRASS, 590)
    canvas.write(64, below + 44, game, 28, MUTED, 590)
    end = canvas.write(64, 566, points, 96, WHITE, 320)
    end = canvas.write(end + 14, 566, "points", 36, MUTED, 120)
    canvas.write(end + 28, 566, "Legal" if legal else "Not legal", 36, GREEN if legal else RED, 150)
    _list(canvas, units)
    return canvas.png()


def _broken(canvas: _Canvas, text: str, size: int, room: float) -> tuple[str, str]:
    words = text.split()
    count = 1
    while count < len(words) and canvas.width(" ".join(words[: count + 1]), size) <= room:
        count += 1
    return " ".join(words[:count]), " ".join(words[count:])


def _list(canvas: _Canvas, units: Sequence[tuple[str, str]]) -> None:
    canvas.draw.rectangle((700, 0, *PREVIEW_SIZE), fill=PANEL)
    if len(units) > MOST_LINES:
        units = [*units[: MOST_LINES - 1], (f"and {len(units) - MOST_LINES + 1} more", "")]
    top = 354 - 29 * len(units)
    for place, (name, points) in enumerate(units):
        y = top + 58 * place
        canvas.write(744, y, name, 31, WHITE if points else MUTED, 330)
        canvas.write(1156 - canvas.width(points, 31), y, points, 31, BRASS, 200)
