"""What an event's pages offer a player and an organiser."""

from lxml import html

from listbuilder.leagues.services import entries
from tests.leagues.world import client_of, entry, url


def test_a_bye_alone_makes_no_leaders(world):
    event, client = world.event(["Ann", "Bob", "Cy"]), client_of(world.ann.user)
    world.publish(event, 1)
    assert "Leaders" not in client.get(event.get_absolute_url()).text
    other = world.event(["Ann", "Bob", "Cy"])
    world.play(other, 1)
    assert "Leaders" in client.get(other.get_absolute_url()).text


def test_a_roster_built_for_a_round_starts_at_its_game_and_limit(world):
    event, client = world.event(), client_of(world.ann.user)
    page = html.fromstring(client.get(url("hand_in", event.pk, 2, entry(event, "Ann").pk)).text)
    [link] = page.xpath("//a[text()='Build a new one']/@href")
    form = client.get(link).context["form"]
    assert (form.game, form["points"].value()) == (event.revision.system, "1000")


def test_the_log_does_not_name_somebody_twice_for_entering_themselves(world):
    event = world.event([])
    entries.register(event, world.ann, by=world.ann)
    entries.register(event, world.bob, by=world.owner)
    assert list(map(str, event.log.all()[:2])) == ["Olga entered Bob", "Ann registered"]


def test_new_house_rules_start_at_the_game_that_the_club_plays(world):
    world.event()
    page = client_of(world.owner.user).get(f"/clubs/{world.club.slug}/house-rules/new/")
    assert page.context["form"]["base"].value() == world.revision.system_id
