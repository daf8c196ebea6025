"""The columns of a players' sheet and of a results sheet, and what clubs call them."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass


def heading(text: str) -> str:
    """The same for Player A, player_a and PLAYER-A (name)."""
    text = re.sub(r"(?<=\w)\s*[(\[][^)\]]{3,}[)\]]", "", text)
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


@dataclass(frozen=True)
class Layout:
    headings: Mapping[str, Sequence[str]]
    """For each column, the headings that it may have, the surest first."""
    required: tuple[str, ...]

    def locate(self, cells: Sequence[str]) -> dict[str, int]:
        """Where each column is. Of two headed "Score", the first is player A's."""
        free: dict[str, list[int]] = {}
        for index, cell in enumerate(cells):
            free.setdefault(heading(cell), []).append(index)
        found = {}
        for column, names in self.headings.items():
            if name := next((name for name in names if free.get(name)), None):
                found[column] = free[name].pop(0)
        return found


_SIDES = {
    "a": ("a", "1", "playera", "player1", "p1", "one", "playerone", "home", "first", "for"),
    "b": (
        *("b", "2", "playerb", "player2", "p2", "two", "playertwo", "away", "second", "against"),
        *("opponent", "opponents", "opp"),
    ),
}


def _sided(column: str, words: str, **also: str) -> dict[str, list[str]]:
    return {
        f"{column}_{side}": [
            *(n for word in words.split() for mark in marks for n in (word + mark, mark + word)),
            *also.get(side, "").split(),
            *words.split(),
        ]
        for side, marks in _SIDES.items()
    }


_ROUND = "round roundnumber roundno rnd rd r runde ronde ronda week wk"
_PLAYER = "player name playername spieler joueur jugador giocatore gracz"
_GIVEN = ("firstname", "givenname", "forename", "vorname", "prenom")
_FACTION = "faction army codex race armee fraktion volk"

RESULTS = Layout(
    {
        "round": _ROUND.split(),
        **_sided("player", _PLAYER, a="p1 home a challenger", b="p2 away b opponent gegner vs"),
        **_sided("score", "score vp vps victorypoints battlepoints bp points pts punkte result"),
        **_sided("kills", "kills killpoints kp"),
        **_sided("faction", _FACTION),
        "table": ["table", "tablenumber", "tableno", "tisch"],
        "forfeit": ["forfeit", "forfeitedby", "noshow"],
        "winner": ["winner"],
        "status": ["status"],
    },
    ("round", "player_a", "player_b", "score_a", "score_b"),
)

PLAYERS = Layout(
    {
        "name": ["fullname", *_PLAYER.split(), "member", "nom", "players", "names", *_GIVEN],
        "given_name": _GIVEN,
        "surname": ["lastname", "surname", "familyname", "nachname"],
        "team": ["team", "teamname", "club", "verein", "equipe"],
        "faction": _FACTION.split(),
        "first_round": ["firstround"],
        "last_round": ["lastround", "droppedafter"],
    },
    ("name",),
)
