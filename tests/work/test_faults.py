"""Nothing confirmed is lost, and nothing is half written. `scripts/faults.py` goes on longer."""

import sys
from contextlib import closing
from itertools import count

import pytest
from django.db import OperationalError, connection
from django.test import Client

from listbuilder.battles.models import Battle
from listbuilder.codices.importing import import_files
from listbuilder.leagues.models import Event, Pairing
from listbuilder.leagues.services import results, rounds
from listbuilder.rosters import services
from listbuilder.rosters.models import Roster
from tests.backups import sample
from tests.backups.damage import stored
from tests.codices import data
from tests.leagues.world import World
from tests.rosters.driving import start_roster, store_codex
from tests.work.faults.stage import Stage


def cut_off_at_each_write(change):
    """Fail the first write, then the second, and so on until the change has no more."""
    before = stored()
    for fatal in count():
        writes = count()

        def write(execute, sql, *rest, fatal=fatal, writes=writes):
            if sql.startswith(("INSERT", "UPDATE", "DELETE")) and next(writes) == fatal:
                raise OperationalError("server closed the connection unexpectedly")
            return execute(sql, *rest)

        try:
            with connection.execute_wrapper(write):
                change()
        except OperationalError:
            assert stored() == before, f"Write {fatal + 1} failed, and left those before it."
        else:
            assert fatal > 1
            assert stored() != before
            return


def test_an_edit_is_whole_or_absent(member):
    start_roster(member, store_codex())
    cut_off_at_each_write(lambda: services.rename(Roster.objects.get(), 1, "Renamed"))


def test_an_import_is_whole_or_absent(db):
    cut_off_at_each_write(lambda: import_files(data.game(), origin="game.zip"))


def test_a_pairing_and_a_result_are_whole_or_absent(make_user):
    world = World(store_codex(), make_user)
    event = world.event()
    cut_off_at_each_write(lambda: rounds.pair(Event.objects.get(), 1, by=world.owner))
    world.publish(event, 1)
    score = results.Result(3, 1)
    cut_off_at_each_write(lambda: results.report(Pairing.objects.get(), score, by=world.ann))


def test_a_command_in_a_battle_is_whole_or_absent(starters, member):
    army = sample.roster(member, "drowned-court-500", "Low Tide")
    sample.friendly([(member, "Ada", army), (member, "Bo", army)])
    cut_off_at_each_write(lambda: sample.play(Battle.objects.get(), 1))


@pytest.mark.one_database
def test_a_full_database_says_so_and_keeps_what_it_confirmed(transactional_db, member):
    record, client = start_roster(member, store_codex()), Client(raise_request_exception=False)
    client.force_login(member)

    def copy():
        return client.post(f"{record.get_absolute_url()}duplicate/")

    with closing(connection):  # Which lifts the limit.
        connection.cursor().execute("VACUUM").execute("PRAGMA max_page_count = 1")
        answers = [copy() for _ in range(20)]
        assert client.get(record.get_absolute_url()).status_code == 200
    confirmed = [each["Location"] for each in answers if each.status_code == 302]
    assert (answers[-1].status_code, "disk is full" in answers[-1].text) == (503, True)
    copies = Roster.objects.exclude(pk=record.pk)
    assert sorted(each.get_absolute_url() for each in copies) == sorted(confirmed)
    assert all(each.steps.count() == 1 for each in copies)
    assert copy().status_code == 302


@pytest.mark.skipif(sys.platform != "linux", reason="finds a server's processes through /proc")
def test_two_servers_on_one_database_outlast_its_restart_and_each_other(
    postgres, postgres_url, tmp_path
):
    with Stage(tmp_path, servers=2, pause=0.7, DATABASE_URL=postgres_url) as stage:
        stage.carry_on()
        postgres.stop()
        try:
            stage.until(lambda: stage.told("cannot reach its database"), "somebody is told")
        finally:
            postgres.start()
        stage.kill(stage.homes[0], everything=False)
        stage.carry_on()
        assert stage.half_written() == []
    assert [file for home in stage.homes for file in home.iterdir()] == []
