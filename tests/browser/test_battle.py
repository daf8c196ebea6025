"""A league game from two phones, and what a phone does when things go wrong."""

import re

import pytest
from playwright.sync_api import expect

from listbuilder.battles.models import Battle
from rules_engine.rulesets.playtest6 import Playtest6
from tests.battles.club import league_game
from tests.battles.skirmish import Skirmish
from tests.browser.checks import assert_accessible, settle

PHONE = {"width": 360, "height": 740, "has_touch": True}
MOST_TAPS = 150


def tap(page, name):
    page.get_by_role("button", name=name).tap()
    settle(page)


def awaited(*phones):
    """The phone that the game waits for, once all of them show its last step."""
    for phone in phones:
        phone.evaluate("dispatchEvent(new Event('online'))")  # Asks now, and not in a second.
    version = str(Battle.objects.get().version)
    for phone in phones:
        expect(phone.locator("#score")).to_have_attribute("data-version", version)
    return next((p for p in phones if p.locator("#score").get_attribute("data-moment")), None)


def play_until(phones, done):
    """Accept every likely answer, and end every phase."""
    for _ in range(MOST_TAPS):
        phone = awaited(*phones)
        if done(phone):
            return phone
        onward = phone.locator("#answer, #dock [name=call]")
        if not onward.count():
            phone.locator(".order details:not([open]) summary").first.tap()
            onward = phone.locator("#play [name=call]:visible")
        onward.first.tap()
        settle(phone)
    pytest.fail("The game did not get there.")


def shooters(phone):
    return phone.locator(".units:not(.is-spent) > .order").filter(
        has=phone.locator(".unit-hint", has_text="Shoot")
    )


def shoot(phone):
    """Gives the number of taps from the list of units to the dice."""
    unit = shooters(phone).first
    unit.locator("summary").tap()
    assert_accessible(phone)
    unit.get_by_role("group", name="Shoot", exact=True).get_by_role("button").first.tap()
    settle(phone)
    taps, saw_odds = 2, False
    while not phone.locator("#latest .event-attack").count():
        if phone.locator("#odds").count():
            expect(phone.locator(".odds-figures")).to_contain_text("%")
            assert_accessible(phone)
            saw_odds = True
        phone.locator("#answer").tap()
        settle(phone)
        taps += 1
    assert saw_odds
    return taps


def test_a_league_game_is_played_from_two_phones(live_server, starters, make_user, new_page):
    users = make_user("ada"), make_user("bo")
    game = league_game(starters, users)
    ada, bo = phones = new_page(user=users[0], **PHONE), new_page(dark=True, **PHONE)
    ada.goto(live_server.url + game.get_absolute_url())
    ada.get_by_role("link", name="Play", exact=True).tap()
    ada.wait_for_url("**/pairing/*/")
    ada.get_by_label("Chess clock").fill("60")
    assert_accessible(ada)
    tap(ada, "Start the battle")
    ada.get_by_label("Link to join").wait_for()
    assert_accessible(ada)
    bo.goto(ada.get_by_label("Link to join").input_value())
    assert_accessible(bo)
    tap(bo, "Join the battle")

    attacker = play_until(phones, lambda phone: shooters(phone).count())
    defender = bo if attacker is ada else ada
    assert shoot(attacker) <= 4
    expect(defender.locator("#latest .die").first).to_be_visible()
    dice = attacker.locator("#latest .die").all_inner_texts()
    attacker.reload()
    assert attacker.locator("#latest .die").all_inner_texts() == dice
    assert_accessible(defender)

    tap(attacker, "Undo")
    tap(attacker, "The whole action")
    expect(attacker.get_by_text("Waiting for your opponent")).to_be_visible()
    tap(defender, "Allow it")
    expect(attacker.locator("#latest")).to_contain_text("takes back")

    ada.locator("#player-0").tap()
    ada.get_by_label("Victory points", exact=True).fill("7")
    assert_accessible(ada)
    tap(ada, "Save the change")
    expect(bo.locator("#toasts")).to_contain_text("7 victory points")
    play_until(phones, lambda phone: phone is None)
    expect(bo.locator("#ending")).to_contain_text("Victory for Ada")
    bo.get_by_role("link", name="Battle report").tap()
    bo.wait_for_url("**/report/")
    assert_accessible(bo)
    bo.get_by_role("link", name="Replay").tap()
    bo.wait_for_url("**/replay/")
    tap(bo, "Step forward")
    expect(bo.locator("#replay")).to_contain_text("Step 2 of")
    assert_accessible(bo)

    game.refresh_from_db()
    other = new_page(user=next(u for u in users if u != game.reported_by.user), **PHONE)
    other.goto(live_server.url + game.get_absolute_url())
    tap(other, "Confirm this result")
    other.get_by_role("button", name="Confirm this result").wait_for(state="detached")
    other.get_by_role("link", name="Standings").first.tap()
    expect(other.locator("main tbody tr").first).to_contain_text(re.compile(r"1\s*Ada"))


def test_a_phone_loses_neither_a_half_filled_form_nor_a_command(
    live_server, starters, new_page, monkeypatch
):
    monkeypatch.setattr(Playtest6, "battle", Skirmish())
    ada, bo = new_page(allow_errors=True, **PHONE), new_page(width=1280)
    ada.goto(f"{live_server.url}/battles/new/")
    ada.get_by_label("Your army").select_option("lamplighter-companies-500")
    settle(ada)
    ada.get_by_label("Real dice").check()
    tap(ada, "Start the battle")
    bo.goto(ada.get_by_label("Link to join").input_value())
    bo.get_by_role("button", name="Join the battle").click()
    ada.locator(".targets button").tap()
    tap(ada, "One more: Shots")
    ada.get_by_label("None").check()
    expect(ada.locator(".odds-figures")).to_contain_text("1 slain")  # 3 × 2/3 × 1/2

    bo.locator("#armies .unit").first.click()
    bo.get_by_text("Adjust by hand").click()
    bo.get_by_label("Pinned").check()
    assert_accessible(bo)
    bo.get_by_role("button", name="Save the change").click()
    expect(ada.locator("#toasts")).to_contain_text("Pinned")
    expect(ada.get_by_label("Shots", exact=True)).to_have_value("3")

    ada.context.set_offline(True)
    tap(ada, "Fire")
    expect(ada.locator("#offline")).to_be_visible()
    ada.context.set_offline(False)
    tap(ada, "Retry")
    ada.get_by_text("Enter each die instead").tap()
    for face in (6, 1, 2):
        tap(ada, f"Rolled a {face}")
    assert_accessible(ada)
    tap(ada, "Enter 3 of 3 dice")
    tap(ada, "Rolled a 5")
    expect(bo.get_by_role("heading", name="Remove the fallen")).to_be_visible()
    assert_accessible(bo)
