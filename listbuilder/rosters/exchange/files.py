"""Rosters on disk, for commands."""

from collections.abc import Sequence
from pathlib import Path

from listbuilder.codices.candidates import candidates
from rules_engine import limits
from rules_engine.catalogue.game_data import GameData
from rules_engine.errors import MissingData, UnreadableInput
from rules_engine.formats.rosters import read_roster
from rules_engine.formats.text.reading import Reading


def read_roster_file(
    path: Path | str, data: Path | str | Sequence[GameData] | None = None
) -> Reading:
    """A roster in any format, with the game data that it fits. Raises `UnreadableInput`.

    `data` is a command's `--data`, or for several rosters the `candidates` that came of it.
    """
    content = _content(Path(path))
    games = candidates(data) if data is None or isinstance(data, Path | str) else data
    try:
        return read_roster(str(path), content, games)
    except MissingData as fault:
        raise MissingData(f"{fault} Give it with --data, or run `rollcall import`.") from fault


def _content(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(limits.ROSTER_BYTES + 1)
    except FileNotFoundError as error:
        raise UnreadableInput(f"There is no file {path}.") from error
    except IsADirectoryError as error:
        raise UnreadableInput(f"{path} is a folder, not a roster.") from error
    except OSError as error:
        raise UnreadableInput(f"Cannot read {path}: {error.strerror}.") from error
