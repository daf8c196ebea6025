"""`rollcall import`: add game data from files, folders and addresses."""

import shutil
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from listbuilder.codices.progress import Progress
from listbuilder.database import prepare_database
from rules_engine.errors import RollcallError

LOOSE_FILES = (".gst", ".cat", ".gstz", ".catz", ".json", ".xml")


class Command(BaseCommand):
    help = "Add game data from a zip, folder, file, GitHub repository or other address."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("inputs", nargs="+", metavar="PATH_OR_URL")

    def handle(self, *args: Any, inputs: list[str], **options: Any) -> None:
        prepare_database()
        loose = [name for name in inputs if _is_loose(name)]
        broken = {name: fault for name in loose if len(loose) > 1 and (fault := _fault_in(name))}
        faults = list(broken.values())
        # Loose files go last and together, as catalogues need their game system.
        together = [name for name in loose if name not in broken]
        for batch in filter(None, [*([name] for name in inputs if name not in loose), together]):
            try:
                self._import(batch)
            except RollcallError as fault:
                faults.append(str(fault))
        if faults:
            raise CommandError("\n".join(faults), returncode=2)

    def _import(self, batch: list[str]) -> None:
        from listbuilder.codices.feeds import import_address
        from listbuilder.codices.files import describe, read_path
        from listbuilder.codices.importing import import_files

        with _progress_bar() as progress:
            if "://" in batch[0]:
                imported = import_address(batch[0], progress)
            else:
                paths = [Path(name) for name in batch]
                origin = describe([path.resolve().name for path in paths])
                files = chain.from_iterable(map(read_path, paths))
                imported = import_files(files, origin=origin, progress=progress)
        for each in imported:
            self.stdout.write(str(each))
            for note in each.revision.notes:
                self.stdout.write(f"  {note}")


def _is_loose(name: str) -> bool:
    return "://" not in name and name.lower().endswith(LOOSE_FILES) and Path(name).is_file()


def _fault_in(name: str) -> str:
    """Why a file cannot be read by itself, so that it does not hold up the others."""
    from listbuilder.codices.files import read_path
    from rules_engine.formats.game_data import compile_file, unpack

    try:
        for source in unpack(read_path(Path(name))):
            compile_file(source.name, source.content, source.header.id)
    except RollcallError as fault:
        return str(fault)
    return ""


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    """Drawn on a terminal only, so that a log holds just the outcome."""
    from tqdm import tqdm

    columns, rows = shutil.get_terminal_size()
    layout = "{desc:44.44} {percentage:3.0f}%|{bar}|"
    with tqdm(leave=False, disable=None, ncols=columns, nrows=rows, bar_format=layout) as bar:

        def progress(step: str, done: int, total: int) -> None:
            bar.n, bar.total = done, max(total, done, 1)
            bar.set_description_str(step)

        yield progress
