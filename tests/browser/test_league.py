"""Seven players, from the invitation to the winner, on phones."""

from string import ascii_uppercase

from playwright.sync_api import expect

from listbuilder.leagues import loading
from listbuilder.leagues.models import Event
from listbuilder.rosters import services as rosters
from tests.browser.checks import assert_accessible, settle
from tests.conftest import PASSWORD
from tests.leagues.world import World, army, url

WALK_INS = ["Cy", "Di", "Ed", "Flo", "Gus"]


def press(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).first.click()
    page.wait_for_load_state()
    settle(page)


def follow(page, name):
    press(page, name, "link")


def start_league(host, site):
    host.goto(f"{site}/clubs/new/")
    host.get_by_label("Club name").fill("Night Watch")
    press(host, "Start the club")
    follow(host, "Invite")
    invitation = host.get_by_label("Invitation link").input_value()
    follow(host, "New event")
    fields = {"Event name": "Winter", "Rounds": "3", "Rising by": "500", "Rounds per rise": "1"}
    for label, value in fields.items():
        host.get_by_label(label, exact=True).fill(value)
    assert_accessible(host)
    press(host, "Create the event")
    follow(host, "Enter players")
    host.get_by_label("Names, one a line").fill("\n".join(WALK_INS))
    press(host, "Enter them")
    return invitation


def join(page, name):
    page.get_by_label("Your name in the club").fill(name)
    press(page, "Join the club")
    follow(page, "Winter")
    press(page, "Register")
    expect(page.get_by_text("You have a place.")).to_be_visible()


def publish(host, number, *, bob_meets_ann=False):
    follow(host, "Overview")
    press(host, f"Pair round {number}")
    games = loading.pairings_of(Event.objects.get().rounds.get(number=number))
    if bob_meets_ann:
        # Whoever has the bye changes places with a walk-in, then Bob takes the seat facing Ann.
        if str(games[-1].a) == "Ann":
            swap(host, "Ann", "Gus")
            games = loading.pairings_of(games[0].round)
        sides = next(names for game in games if "Ann" in (names := set(map(str, game.sides))))
        if "Bob" not in sides:
            swap(host, "Bob", (sides - {"Ann"}).pop())
    press(host, f"Publish round {number}")


def swap(host, one, other):
    host.get_by_label("Swap", exact=True).select_option(label=one)
    host.get_by_label("With", exact=True).select_option(label=other)
    press(host, "Swap")


def enter_results(host):
    """The name that is first in the alphabet wins."""
    while (form := host.locator(".quick-score").first).count():
        for name, score in zip(sorted(form.locator("label").all_inner_texts()), "95", strict=True):
            form.get_by_label(name, exact=True).fill(score)
        form.get_by_role("button").click()
        settle(host)


def score(page, **scores):
    for name, value in scores.items():
        page.get_by_label(name, exact=True).fill(str(value))


def test_an_escalation_league_runs_from_invitation_to_winner(
    live_server, starters, new_page, make_user, django_user_model
):
    host, bob = (new_page(width=360, user=make_user(name)) for name in ("olga", "bob"))
    ann = new_page(width=360, dark=True)
    for page in (host, ann, bob):
        page.on("dialog", lambda dialog: dialog.accept())
    invitation = start_league(host, live_server.url)

    ann.goto(invitation)
    follow(ann, "Create an account")
    ann.get_by_label("Username").fill("ann")
    ann.get_by_label("Password").fill(PASSWORD)
    ann.get_by_label("Password").press("Enter")
    join(ann, "Ann")
    bob.goto(invitation)
    join(bob, "Bob")

    rosters.create(django_user_model.objects.get(username="ann"), army(1000, "Tide"), starters)
    follow(ann, "Hand in")
    press(ann, "Hand in Tide")
    expect(ann.get_by_text("over the limit").first).to_be_visible()
    follow(host, "Lists")
    expect(host.get_by_text("1 illegal")).to_be_visible()
    follow(host, "Ann")
    host.get_by_label("Reason to accept it anyway").fill("She fields half of it")
    press(host, "Accept")
    expect(host.get_by_text("Accepted by an organiser")).to_be_visible()

    publish(host, 1, bob_meets_ann=True)
    expect(host.get_by_text("Bye", exact=True)).to_be_visible()
    assert_accessible(host)
    follow(bob, "Overview")
    follow(bob, "Report the result")
    score(bob, Ann=3, Bob=8)
    press(bob, "Report")
    follow(ann, "Overview")
    assert_accessible(ann)
    follow(ann, "That is wrong")
    ann.get_by_label("Or say what is wrong").fill("The other way round")
    press(ann, "Dispute")
    assert_accessible(ann)

    host.reload()
    enter_results(host)
    host.locator("li", has_text="Disputed").get_by_role("link").click()
    score(host, Ann=8, Bob=3)
    press(host, "Record as final")
    follow(host, "Players")
    follow(host, "Gus")
    press(host, "Drop from the event")

    for number, limit in ((2, "1,000"), (3, "1,500")):
        publish(host, number)
        expect(host.get_by_text(f"{limit} points")).to_be_visible()
        expect(host.locator(".games")).not_to_contain_text("Gus")
        enter_results(host)
    follow(host, "Overview")
    press(host, "Finish the event")
    expect(host.locator(".champion h2")).to_have_text("Ann")

    follow(ann, "Standings")
    ann.get_by_label("Explain the order").check()
    expect(ann.locator(".standings tbody tr").first).to_contain_text("3–0–0")
    expect(ann.locator(".why").first).to_contain_text("Ann has more points than")
    assert_accessible(ann)


def test_an_organiser_keys_in_a_large_round_without_losing_what_is_typed(
    live_server, starters, new_page, make_user
):
    world = World(starters, make_user)
    games = world.publish(world.event([f"Player {letter}" for letter in ascii_uppercase]), 1)
    host = new_page(user=world.owner.user)
    host.goto(live_server.url + games[0].round.get_absolute_url())
    boxes = [host.get_by_label(str(game.a), exact=True) for game in games]

    def key_in(box):
        box.fill("9")
        host.keyboard.press("Tab")
        host.keyboard.type("5\n")
        box.wait_for(state="detached")

    boxes[2].fill("33")
    key_in(boxes[0])
    expect(boxes[1]).to_be_focused()
    expect(boxes[2]).to_have_value("33")

    find, shown = host.get_by_label("Find a player or table"), host.locator(".games > li:visible")
    find.fill("9")
    expect(shown).to_have_count(1)
    key_in(boxes[8])
    expect(find).to_be_focused()
    expect(shown).to_contain_text(["9 – 5"])
    find.fill("")
    host.get_by_label("Still out").check()
    expect(shown).to_have_count(11)
    expect(host.get_by_text("2 of 13 results in")).to_be_visible()
    assert_accessible(host)

    host.goto(live_server.url + url("projector", games[0].round.event_id))
    follow(host, "By name")
    table = next(game.table for game in games if "Player A" in map(str, game.sides))
    expect(host.locator(".board > li").first).to_have_text(f"Player A{table}")
