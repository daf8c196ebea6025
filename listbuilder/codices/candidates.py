"""The game data that a command may use: its `--data`, or else the starters and what is stored."""

from argparse import ArgumentParser
from pathlib import Path

from listbuilder.codices import library
from listbuilder.codices.files import read_path, starter_files
from listbuilder.database import database_exists, prepare_database
from rules_engine.catalogue.game_data import GameData
from rules_engine.formats.game_data import read_game_data


def add_data_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--data",
        metavar="P",
        type=Path,
        help="a game data zip, folder or file (default: the starter armies and imported data)",
    )


def candidates(data: Path | str | None) -> list[GameData]:
    """One `GameData` for each game or revision, the preferred first. Raises `UnreadableInput`.

    With `data`, or where nothing was ever stored, no database is opened and nothing is written.
    """
    if data is not None:
        return read_game_data(read_path(Path(data)))
    if not database_exists():
        return read_game_data(starter_files())
    prepare_database()
    return list(library.stored_game_data())
