"""A disk that can be full for the programs that a test starts, and for no others."""

import os
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock


@contextmanager
def fillable_disk():
    """Gives `full`. Inside `with full():`, the programs started since find no room for any file."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)  # PostgreSQL may run as another user.
        library, flag = Path(folder, "no_room.so"), Path(folder, "full")
        source = Path(__file__).with_name("no_room.c")
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, source, "-ldl"], check=True)

        @contextmanager
        def full():
            flag.touch()
            try:
                yield
            finally:
                flag.unlink()

        with mock.patch.dict(os.environ, LD_PRELOAD=str(library), NO_ROOM=str(flag)):
            yield full
