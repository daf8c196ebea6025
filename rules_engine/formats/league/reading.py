"""Players and past results from a club's spreadsheet: every row, or every fault."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from rules_engine.errors import LimitExceeded, UnreadableInput
from rules_engine.formats.league.cells import BadCell, decimal_mark, number, ordinal
from rules_engine.formats.league.columns import PLAYERS, RESULTS
from rules_engine.formats.league.sheets import Row, Sheet
from rules_engine.league.model import Forfeit, Game, League, Player
from rules_engine.league.names import name_key
from rules_engine.limits import LEAGUE_PLAYERS

__all__ = ["BYES", "UNREPORTED", "name_key", "read_players", "read_results"]

UNREPORTED = "unreported"
NAME_LENGTH = 100

_NOTHING = {"", "-", "--", "–", "—", "n/a"}
BYES = {*_NOTHING, "bye", "(bye)", "-bye-", "freilos"}
_NUMBERS = ("score_a", "score_b", "kills_a", "kills_b")
_LETTER = re.compile(r"[^\W\d]")
_TOTAL = re.compile(r"(grand )?totals?:?|sum:?|summe:?|gesamt:?", re.IGNORECASE)
_ROUND_TITLE = re.compile(r"(round|week) \d+\b.*", re.IGNORECASE)


def read_players(content: bytes) -> tuple[Player, ...]:
    """Each player's id is the `name_key` of their name."""
    sheet = Sheet(content, PLAYERS)
    players, lines = [], dict[str, int]()
    for row in _without_total(sheet.rows):
        name = _full_name(row)
        key = _player_id(row, name, "name")
        if key and lines.setdefault(key, row.line) != row.line:
            row.refuse(f"{name} is already on line {lines[key]}.")
        first, last = row.read("first_round", ordinal), row.read("last_round", _last_round)
        players.append(Player(key, name, row["team"], row["faction"], first or 1, last))
        _check_size(len(lines))
    sheet.check()
    if not players:
        raise UnreadableInput("There are no players under the header.")
    return tuple(players)


def read_results(content: bytes) -> League:
    """The games by round, and their players, each with the `name_key` of their name as id."""
    sheet = Sheet(content, RESULTS)
    rows = [row for row in _without_total(sheet.rows) if not _is_round_title(row)]
    marks = {decimal_mark(row[column]) for row in rows for column in _NUMBERS} - {None}
    mark = marks.pop() if len(marks) == 1 else "." if sheet.delimiter == "," else None
    entrants, games = _Entrants(), []
    seats: dict[tuple[int, str], int] = {}
    for row in rows:
        game = _game(row, entrants, mark)
        if game.a and game.a == game.b:
            row.refuse(f"{row['player_a']} is on both sides of the game.")
        for player in filter(None, game.players if game.round else ()):
            line = seats.setdefault((game.round, player), row.line)
            if line != row.line:
                name = entrants.name(player)
                row.refuse(f"{name} already has a game in round {game.round}, on line {line}.")
        games.append(game)
    sheet.check()
    if not games:
        raise UnreadableInput("There are no games under the header.")
    return League(entrants.players(), tuple(sorted(games, key=lambda game: game.round)))


class _Entrants:
    """The players named so far, each under their most usual spelling."""

    def __init__(self) -> None:
        self._spellings: dict[str, Counter[str]] = defaultdict(Counter)
        self._factions: dict[str, str] = {}

    def add(self, row: Row, side: str) -> str:
        name = row[f"player_{side}"]
        if key := _player_id(row, name, f"player_{side}"):
            self._spellings[key][name] += 1
            self._factions[key] = row[f"faction_{side}"] or self._factions.get(key, "")
            _check_size(len(self._spellings))
        return key

    def name(self, key: str) -> str:
        uses = self._spellings[key]
        return max(uses, key=lambda name: (not (name.islower() or name.isupper()), uses[name]))

    def players(self) -> tuple[Player, ...]:
        return tuple(Player(key, self.name(key), faction=f) for key, f in self._factions.items())


def _game(row: Row, entrants: _Entrants, mark: str | None) -> Game:
    if not row["round"]:
        row.refuse("round is empty.")
    round_number = row.read("round", ordinal) or 0
    if row["player_b"].casefold() in BYES:
        return Game(round_number, entrants.add(row, "a"))
    if row["player_a"].casefold() == "bye":
        return Game(round_number, entrants.add(row, "b"))
    game = Game(round_number, entrants.add(row, "a"), entrants.add(row, "b"))
    score_a, score_b, kills_a, kills_b = (
        None if row[column].casefold() in _NOTHING else row.read(column, lambda x: number(x, mark))
        for column in _NUMBERS
    )
    game = replace(
        game,
        score_a=score_a,
        score_b=score_b,
        kills_a=kills_a or 0,
        kills_b=kills_b or 0,
        forfeit=row.read("forfeit", lambda text: _forfeit(text, game)) or Forfeit.NONE,
        winner=row.read("winner", lambda text: _winner(text, game)),
        table=row.read("table", _table),
    )
    if not game.finished and row["status"].casefold() != UNREPORTED:
        _require(row, ("score_a", "score_b"))
    return game


def _require(row: Row, columns: Iterable[str]) -> None:
    if missing := [column for column in columns if row[column].casefold() in _NOTHING]:
        verb = "are" if len(missing) > 1 else "is"
        row.refuse(f"{' and '.join(missing)} {verb} empty. Only a bye has no scores.")


def _side(text: str, game: Game) -> Forfeit | None:
    sides = {"a": Forfeit.A, "b": Forfeit.B, game.a: Forfeit.A, game.b: Forfeit.B}
    return sides.get(name_key(text))


def _forfeit(text: str, game: Game) -> Forfeit:
    if text.casefold() in ("both", "double"):
        return Forfeit.BOTH
    if side := _side(text, game):
        return side
    if text.casefold() in {*_NOTHING, "no", "n", "false", "0"}:
        return Forfeit.NONE
    raise BadCell("is neither one of the two players nor “both”")


def _winner(text: str, game: Game) -> str | None:
    if side := _side(text, game):
        return game.a if side is Forfeit.A else game.b
    if text.casefold() in {*_NOTHING, "draw", "drawn", "tie", "none"}:
        return None
    raise BadCell("is neither one of the two players nor “draw”")


def _table(text: str) -> int | None:
    """A table that has a name and no number has no bearing on the result."""
    try:
        return ordinal(text)
    except BadCell:
        return None


def _last_round(text: str) -> int:
    return 0 if text == "0" else ordinal(text)


def _full_name(row: Row) -> str:
    first, surname = row["given_name"] or row["name"], row["surname"]
    if row["given_name"] and row["name"]:
        # Beside a first name, "Name" is either the whole name or the surname.
        whole = name_key(first) in name_key(row["name"]).split() or surname
        return row["name"] if whole else f"{first} {row['name']}"
    return first if first.endswith(f" {surname}") else f"{first} {surname}".strip()


def _player_id(row: Row, name: str, column: str) -> str:
    if not name:
        row.refuse(f"{column} is empty.")
    elif len(name) > NAME_LENGTH:
        row.refuse(f"{column} is longer than the limit of {NAME_LENGTH} characters.")
        return ""
    return name_key(name)


def _without_total(rows: list[Row]) -> list[Row]:
    """A last row that sums the others up holds its label, and otherwise only numbers."""
    words = [cell for row in rows[-1:] for cell in row.cells.values() if _LETTER.search(cell)]
    return rows[:-1] if len(rows) > 1 and len(words) == 1 and _TOTAL.fullmatch(words[0]) else rows


def _is_round_title(row: Row) -> bool:
    filled = [cell for cell in row.cells.values() if cell]
    return len(filled) == 1 and _ROUND_TITLE.fullmatch(filled[0]) is not None


def _check_size(players: int) -> None:
    if players > LEAGUE_PLAYERS:
        raise LimitExceeded(f"The file is past the limit of {LEAGUE_PLAYERS:,} players a league.")
