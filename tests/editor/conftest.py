import pytest

from listbuilder.editor import drafts
from listbuilder.leagues.services import clubs
from rules_engine.formats.codex.documents import read_document
from tests.conftest import PROJECT


@pytest.fixture
def draft(member, client):
    """The example codex as the draft of `member`, who is logged in."""
    client.force_login(member)
    content = (PROJECT / "examples" / "codex.yaml").read_bytes()
    return drafts.create(member, read_document("codex.yaml", content), "Import")


@pytest.fixture
def organiser(make_user):
    return make_user("olga")


@pytest.fixture
def clubmate(make_user):
    return make_user("ben")


@pytest.fixture
def stranger(make_user):
    """An administrator with a club of their own: neither opens another club's data."""
    user = make_user("sam", is_superuser=True)
    clubs.start(user, "Sam", name="Elsewhere")
    return user


@pytest.fixture
def club(organiser, member, clubmate):
    made = clubs.start(organiser, "Olga", name="Quay Street", is_public=True)
    for user in (member, clubmate):
        clubs.join(made, user, user.username)
    return made
