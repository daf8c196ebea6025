"""What can be asked of a printout."""

from dataclasses import dataclass
from urllib.parse import urlsplit

PAPERS = {"a4": "A4", "letter": "Letter"}
SWITCHES = {
    "merge": "Merge identical units",
    "wounds": "Wound boxes",
    "large": "Large type",
    "ink": "Ink saver",
}
"""The options that are on or off, with their labels."""
TYPE_SIZE = 7.5
"""In points, as in paper.css."""

_LONGEST_LINK = 300


@dataclass(frozen=True)
class Layout:
    """Its template is `printing/layouts/KEY.html`, and its content comes from `layouts.py`."""

    key: str
    name: str
    about: str
    switches: tuple[str, ...] = tuple(SWITCHES)
    """Those that change it."""


_NO_BOXES = ("merge", "large", "ink")
LAYOUTS = {
    layout.key: layout
    for layout in (
        Layout("full", "Full roster", "A summary, a card for each unit, and every rule."),
        Layout("compact", "Compact", "The army, its profiles and its weapons on one page."),
        Layout(
            "tournament",
            "Tournament",
            "The list to hand in, with what each unit paid for.",
            _NO_BOXES,
        ),
        Layout("cards", "Unit cards", "A card for each unit. Cut along the dashed lines."),
        Layout(
            "stratagems",
            "Stratagem cards",
            "Stratagems or reactions as cards. Cut along the dashed lines.",
            ("large", "ink"),
        ),
        Layout("phases", "By phase", "The army's abilities and weapons, phase by phase."),
        Layout("reference", "Quick reference", "The turn and the charts, then the army's figures."),
    )
}


@dataclass(frozen=True, kw_only=True)
class Options:
    layout: str = "full"
    paper: str = "a4"
    merge: bool = False
    wounds: bool = False
    large: bool = False
    ink: bool = False
    link: str = ""
    """An address to print as a QR code."""

    def __post_init__(self) -> None:
        for kind, key, known in (("layout", self.layout, LAYOUTS), ("paper", self.paper, PAPERS)):
            if key not in known:
                raise ValueError(f"There is no {kind} “{key}”. Choose from: {', '.join(known)}.")
        if self.link and not _is_address(self.link):
            raise ValueError(
                f"A QR code needs an http or https address of at most {_LONGEST_LINK} characters."
            )

    @property
    def zoom(self) -> float:
        return 1.28 if self.large else 1

    @property
    def page_height(self) -> float:
        """Between the margins, in points."""
        return 759 if self.paper == "a4" else 709

    @property
    def stylesheets(self) -> tuple[str, ...]:
        """Static files, for both the print view and the PDF."""
        own = () if self.layout == "full" else ("printing/layouts.css",)
        return ("printing/paper.css", *own, f"printing/{self.paper}.css")


def _is_address(link: str) -> bool:
    if len(link) > _LONGEST_LINK or not link.isprintable():
        return False
    parts = urlsplit(link)
    return parts.scheme in ("http", "https") and bool(parts.netloc)
