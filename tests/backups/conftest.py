from pathlib import Path

import pytest
from django.core.management import call_command

from listbuilder.backups.saving import back_up
from listbuilder.odds.models import Snapshot

RELEASES = sorted((Path(__file__).parent / "releases").glob("*.rollcall"))


@pytest.fixture
def fixed_key(settings):
    """As from the environment, so that a restore leaves the test run's own key alone."""
    settings.SECRET_KEY = "The key of this test's server."


@pytest.fixture
def sound(transactional_db, fixed_key, member, tmp_path):
    """A small backup, of what is still in the database."""
    member.api_tokens.create(name="Club bot", digest="0" * 64, ending="0000")
    Snapshot.objects.create(digest="abc", document='{"version": 1}')
    back_up(tmp_path / "sound.rollcall")
    return tmp_path / "sound.rollcall"


@pytest.fixture
def earlier(sound):
    """The same backup, as a release from before the column `Snapshot.used_at` would make it."""
    call_command("migrate", "odds", "0001", verbosity=0)
    try:
        back_up(sound)
    finally:
        call_command("migrate", verbosity=0)
    return sound
