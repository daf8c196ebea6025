"""The data folder. Nothing here touches the disk until a database or the secret key is needed."""

import secrets
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path


def create_home(home: Path) -> None:
    """Make the data folder, readable by its owner alone."""
    home.mkdir(mode=0o700, parents=True, exist_ok=True)


@cache
def secret_key(home: Path) -> str:
    """Read the folder's secret key, generating it on first use."""
    path = home / "secret-key"
    if not path.exists():
        create_home(home)
        # Written aside (mode 600) and linked into place, so workers starting together agree.
        with tempfile.NamedTemporaryFile("w", dir=home) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            with suppress(FileExistsError):
                path.hardlink_to(draft.name)
    return path.read_text().strip()
