import pytest
from django.core.management import call_command

from listbuilder.accounts.models import User
from listbuilder.leagues import calendars, demo
from listbuilder.leagues.errors import Refused
from listbuilder.leagues.models import Club, Pairing, Role
from listbuilder.leagues.services import clubs, passwords
from tests.leagues.world import client_of, points, url


def test_a_replaced_invitation_stops_working(world, member):
    old = url("join", world.club.invitation)
    clubs.renew_invitation(world.club, by=world.owner)
    assert client_of(member).post(old, {"name": "Ada"}).status_code == 404


def test_joining_under_a_taken_name_does_not_take_the_record(world, member):
    clubs.add_player(world.club, "Walk In", by=world.owner)
    response = client_of(member).post(url("join", world.club.invitation), {"name": "walk  in"})
    assert "already has a player" in response.text
    assert not member.players.exists()


def test_a_claim_works_once_and_joins_two_records(world, member):
    event = world.event(["Annie", "Bob"])
    world.play(event, 1)
    link = url("claim", world.club.players.get(name="Annie").claim)
    client_of(world.ann.user).post(link)
    assert points(event) == {"Ann": 3, "Bob": 0}
    assert client_of(member).post(link).status_code == 404


def test_roles_are_the_owners_to_give_and_a_club_keeps_an_owner(world):
    clubs.set_role(world.ann, Role.ORGANISER, by=world.owner)
    for player, role, by in [
        (world.ann, Role.OWNER, world.ann),
        (world.bob, Role.ORGANISER, world.bob),
        (world.owner, Role.FORMER, world.ann),
        (world.owner, Role.FORMER, world.owner),
    ]:
        with pytest.raises(Refused):
            clubs.set_role(player, role, by=by)


def test_a_removed_member_loses_the_pages_and_the_calendar(world):
    feed = f"{url('club_calendar', world.club.slug)}?key={calendars.key_for(world.ann)}"
    assert client_of(None).get(feed).status_code == 200
    clubs.set_role(world.ann, Role.FORMER, by=world.owner)
    assert client_of(None).get(feed).status_code == 404
    assert client_of(world.ann.user).get(world.club.get_absolute_url()).status_code == 404


def test_a_deleted_account_leaves_the_table_whole_and_nameless(world):
    event = world.event()
    world.play(event, 1)
    world.ann.user.delete()
    assert points(event) == {f"Former player {world.ann.pk}": 3, "Bob": 0}
    assert not [line for line in world.club.log.all() if "Ann" in str(line)]


def test_a_club_with_results_can_be_deleted(world):
    world.play(world.event(), 1)
    clubs.delete(world.club)
    assert not Pairing.objects.exists()


@pytest.fixture
def forgetful(world):
    passwords.trust(world.club, trusted=True)
    return world.member("Fay", allows_reset=True)


def test_a_reset_link_works_once(world, forgetful):
    change = url("change_player", world.club.slug, forgetful.pk)
    link = client_of(world.owner.user).post(change, {"do": "reset"}).context["path"]
    client_of(None).post(link, {"password": "a-new-long-password"})
    assert User.objects.get(username="fay").check_password("a-new-long-password")
    assert client_of(None).get(link).status_code == 404


RISKS = {
    "untrusted club": lambda world, fay: passwords.trust(world.club, trusted=False),
    "no consent": lambda world, fay: fay.user.players.update(allows_reset=False),
    "administrator": lambda world, fay: User.objects.filter(players=fay).update(is_superuser=True),
    "equal role": lambda world, fay: clubs.set_role(fay, Role.OWNER, by=world.owner),
    "another club": lambda world, fay: clubs.start(fay.user, "Fay", name="Her own"),
    "has left": lambda world, fay: clubs.set_role(fay, Role.FORMER, by=fay),
}


@pytest.mark.parametrize("risk", RISKS)
def test_a_reset_is_refused_when_issued_and_when_used(world, forgetful, risk):
    token = passwords.issue(world.owner.user, forgetful.user)
    RISKS[risk](world, forgetful)
    assert passwords.account_for(token) is None
    with pytest.raises(Refused):
        passwords.issue(world.owner.user, User.objects.get(username="fay"))


def test_starting_a_club_gives_no_power_over_those_who_join(db, member, make_user):
    details = {"name": "Lure", "player_name": "Ada", "time_zone": "UTC", "is_trusted": "on"}
    client_of(member).post(url("new_club"), details)
    victim = clubs.join(Club.objects.get(), make_user("vic"), "Vic", allows_reset=True)
    with pytest.raises(Refused, match="administrator has not allowed"):
        passwords.issue(member, victim.user)


def test_the_demo_is_made_once_has_no_accounts_and_is_open_to_all(starters, client):
    call_command("demo")
    club, is_new = demo.ensure()
    assert not is_new
    assert not User.objects.exists()
    league = club.events.get(name="Escalation League")
    states = league.rounds.get(number=6).pairings.values_list("state", flat=True)
    assert set(states) == set(Pairing.State.values)
    assert "Maren Oakhollow" in client.get(url("ratings", club.slug)).text
