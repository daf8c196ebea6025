"""Write this release's sample backup, which the tests make every later release open.

    .venv/bin/python scripts/release_backup.py

Run it from a clean checkout for each release, and commit the file. Once a release is out, its file
is never made again.
"""

import os
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

import django

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))


def main():
    target = ROOT / "tests" / "backups" / "releases" / f"{version('rollcall')}.rollcall"
    with tempfile.TemporaryDirectory() as home:
        os.environ.pop("DATABASE_URL", None)
        os.environ.update(
            ROLLCALL_HOME=home,
            ROLLCALL_SECRET_KEY="the-sample-backup-has-no-secret",
            DJANGO_SETTINGS_MODULE="listbuilder.settings",
        )
        django.setup()
        from listbuilder.backups.saving import back_up
        from listbuilder.database import prepare_database
        from listbuilder.trials import playing
        from tests.backups import sample

        prepare_database()
        trial = sample.fill_screen(sample.fill())
        while trial.is_running:
            playing.play.call(str(trial.pk))
            trial.refresh_from_db()
        target.parent.mkdir(exist_ok=True)
        rows = back_up(target)
    print(f"{target.relative_to(ROOT)}: {rows:,} rows, {target.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
