from pathlib import Path

import pytest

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
