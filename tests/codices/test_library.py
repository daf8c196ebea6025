from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from listbuilder.codices import library, memory
from listbuilder.codices.importing import import_files
from rules_engine.errors import MissingData
from tests.codices.data import catalogue, game

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def cold_cache():
    library.forget()


def store(*others, price=35):
    files = [*game(price=price), *((f"{name}.cat", catalogue(name)) for name in others)]
    return import_files(files, origin="test")[0].revision


def test_only_the_files_that_a_faction_needs_are_compiled():
    data = library.game_data(store("Raiders"))
    data.faction("Wardens")
    assert data.loaded == {"game", "Wardens"}


def test_a_cached_faction_costs_no_query(django_assert_num_queries):
    revision = store()
    first = library.game_data(revision).faction("Wardens")
    with django_assert_num_queries(0):
        assert library.game_data(revision.digest).faction("Wardens") is first


def test_over_budget_the_least_recently_used_revision_goes(settings):
    settings.ROLLCALL_CACHE_MB = 0
    old, new = library.game_data(store("A", price=1)), library.game_data(store("A", price=2))
    for data in (old, new):
        data.faction("Wardens")
        data.faction("A")
    assert library.game_data(new.digest) is new
    assert library.game_data(old.digest) is not old


def test_a_revision_in_use_outlasts_the_budget_until_it_is_left_alone(settings, monkeypatch):
    monkeypatch.setattr(memory, "in_use", lambda: 2 * settings.ROLLCALL_CACHE_MB * 2**20)
    old, new = library.game_data(store("A", price=1)), library.game_data(store("A", price=2))
    for data in (old, new):
        data.faction("Wardens")
        data.faction("A")
    assert [library.game_data(data.digest) for data in (new, old, new)] == [new, old, new]
    old.used_at -= library.IN_USE_SECONDS
    assert library.game_data(new.digest) is new
    assert library.game_data(old.digest) is not old


def test_one_revision_over_budget_starts_afresh_past_three_factions(settings):
    settings.ROLLCALL_CACHE_MB = 0
    data = library.game_data(store("A", "B", "C"))
    for name in "ABC":
        data.faction(name)
    assert library.game_data(data.digest) is data
    data.faction("Wardens")
    assert library.game_data(data.digest).loaded == frozenset()


@pytest.mark.django_db(transaction=True)
def test_threads_that_ask_together_share_one_compiled_faction():
    revision = store()

    def ask(_):
        try:
            return library.game_data(revision).faction("Wardens")
        finally:
            connection.close()

    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(ask, range(8)))) == 1


def test_an_unknown_revision_is_missing_data():
    with pytest.raises(MissingData, match="not on this server"):
        library.game_data("0" * 64)
