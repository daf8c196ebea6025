"""An owner, a member of the same club, a member of none, and a guest."""

import pytest

from listbuilder.leagues.services import clubs


@pytest.fixture
def callers(make_user):
    found = {name: make_user(name) for name in ("owner", "clubmate", "stranger")}
    clubs.join(clubs.start(found["owner"], "Ada", name="Tin"), found["clubmate"], "Bo")
    return found | {"guest": make_user("guest-1", is_guest=True)}
