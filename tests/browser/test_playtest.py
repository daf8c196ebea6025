import pytest
from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.checks import assert_accessible, settle
from tests.rosters.playtest.records import example_record

pytestmark = pytest.mark.django_db(transaction=True)


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    settle(page)


def test_a_plan_is_made_and_then_bought_at_the_table(new_page, live_server, member, starters):
    record = example_record(member, starters)
    page = new_page(width=360, dark=True, user=member)
    page.goto(live_server.url + reverse("rosters:playtest", args=[record.pk]))
    page.get_by_label("New budget in SP").fill("6")
    press(page, "Add budget")
    press(page, "Take Air Defences")
    expect(page.get_by_role("button", name="Drop Air Defences")).to_be_focused()
    page.get_by_label("Air Defences, unit 1").select_option(index=1)
    settle(page)
    press(page, "One more Weathered Bastion")
    press(page, "Add a bastion (40 points)")
    expect(page.get_by_text("Bastions: 40 points of at most 20.")).to_be_visible()
    expect(page.get_by_role("button", name="Add a bastion")).to_be_in_viewport()
    assert_accessible(page)
    press(page, "One more Weathered Bastion")
    expect(page.get_by_text("2 of 6 SP left")).to_be_visible()
    page.get_by_label("Seize the Initiative").check()
    press(page, "Save settings")
    expect(page.get_by_text("Settings saved.")).to_be_visible()

    page.get_by_role("link", name="Start a Tactical Gambit").click()
    page.get_by_label("Player 1", exact=True).fill("Ada")
    page.get_by_label("Player 2", exact=True).fill("Bea")
    press(page, "Add a player")
    press(page, "Remove player 3")
    assert_accessible(page)
    press(page, "Start the gambit")
    press(page, "Ada")
    press(page, "Increase the bid")
    press(page, "Bid")
    page.get_by_label("Bid in SP").fill("1")
    press(page, "Raise")
    expect(page.get_by_role("alert")).to_contain_text("higher than the last bid of 1 SP")
    assert_accessible(page)
    page.get_by_label("Bid in SP").fill("6")
    press(page, "Raise")
    page.reload()
    press(page, "Bail out and take 7 SP")
    press(page, "Ada goes first")
    press(page, "Undo")
    press(page, "Bea goes first")
    expect(page.get_by_role("heading", name="Ada has 7 SP to spend")).to_be_focused()
    expect(page.get_by_text("3 of 7 SP left")).to_be_visible()
    press(page, "Take Orbital Surveillance")
    assert_accessible(page)
    press(page, "Done")
    press(page, "Rolled a 2")
    press(page, "Rolled a 3")
    expect(page.get_by_role("heading", name="Ready: Bea goes first")).to_be_visible()
    expect(page.get_by_text("Bea, then Ada")).to_have_count(2)
    assert_accessible(page)


def test_a_stale_plan_page_catches_up_and_says_so(new_page, live_server, member, starters):
    url = live_server.url + reverse("rosters:playtest", args=[example_record(member, starters).pk])
    first, second = new_page(user=member), new_page(user=member)
    first.goto(url)
    press(first, "Add budget")
    assert_accessible(first)
    second.goto(url)
    second.get_by_label("Melta adds both dice").check()
    press(second, "Save settings")
    expect(second.get_by_text("Settings saved.")).to_be_visible()
    press(first, "Take Warp Calm")
    expect(first.get_by_text("changed in another tab")).to_be_visible()
    expect(first.get_by_label("Melta adds both dice")).to_be_checked()
    press(first, "Take Warp Calm")
    expect(first.get_by_text("1 of 3 SP left")).to_be_visible()
