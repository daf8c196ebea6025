"""A battle on screen, played on its map: by mouse, by keyboard and by touch."""

import random
import re

import pytest
from playwright.sync_api import expect

from listbuilder.battles.models import Battle
from listbuilder.battles.screen.story import events_of
from listbuilder.battles.services import first_game, record, thinking
from rules_engine.battle.geometry.maps import Map
from rules_engine.battle.state import PHASE
from rules_engine.combat.roller import RandomDice
from tests.battles.measured import start_measured
from tests.browser import table
from tests.browser.checks import assert_accessible
from tests.browser.table import carry, changed, drawn, drop, middle, settle, stored

MOST_COMMANDS = 90
LEAST_CHARGE = 12


@pytest.fixture(autouse=True)
def _seeded(monkeypatch, live_server, starters):
    dice = RandomDice(random.Random(1))
    monkeypatch.setattr(record, "fresh_dice", lambda: dice)
    monkeypatch.setattr(thinking.secrets, "randbits", lambda _: 1)


def units_of(page, player):
    pieces = table.scene(page)["pieces"]
    standing = (each for each in pieces if any(model["pose"] for model in each["models"]))
    return [each["id"] for each in standing if each["player"] == player]


def press(page, name):
    changed(page, page.get_by_role("button", name=name, exact=True).click)


def shifts(before, after):
    return [[b[0] - a[0], b[1] - a[1]] for a, b in zip(before, after, strict=True)]


def deploy_by_dragging(page):
    unit, status = table.scene(page)["asked"]["fields"][0]["unit"], page.locator("#map-status")
    carry(page, unit, 0, -12)
    expect(status).to_contain_text("outside the area")
    expect(page.locator(".is-faulty")).to_have_count(len(drawn(page, unit)))
    drop(page)
    expect(page.locator(".is-faulty")).to_have_count(0)
    shown = drawn(page, unit)
    press(page, "Deployed")
    assert shifts(shown, stored(unit)) == [pytest.approx([0, 0], abs=0.01)] * len(shown)
    # The table is 36" deep, and a zone ends 12" from the middle.
    assert min(y for _, y, *_ in stored(unit)) >= 30


def advance_by_dragging(page):
    first, second, third = units = units_of(page, 0)
    before, status = {unit: stored(unit) for unit in units}, page.locator("#map-status")
    carry(page, second, 0, -22)
    expect(status).to_contain_text("Not allowed")
    page.mouse.up()
    expect(status).to_contain_text("nearest legal place")
    page.get_by_role("button", name="Cancel").click()
    assert shifts(before[second], drawn(page, second))[0] == pytest.approx([0, 0], abs=0.01)

    for unit in (first, second, third):  # Picking up each confirms the one before.
        carry(page, unit, 0, -5)
        drop(page)
        expect(status).to_contain_text(re.compile(r"Combat move.*goes 5.*seen by"))
    press(page, "Confirm move")
    for unit in units:
        moved = shifts(before[unit], stored(unit))
        assert moved == [pytest.approx([0, -5], abs=0.15)] * len(moved)


def attack(page, unit, action):
    """With the nearest enemy that it can do that to. Gives whether there is one."""
    row = page.locator(f".order[data-unit='{unit}'] .aimed[aria-label^='{action}'] [data-target]")
    targets = row.evaluate_all("all => all.map(each => each.dataset.target)")
    ranked = sorted((table.gap(stored(unit), stored(each)), each) for each in targets)
    if not ranked or (action == "Charge" and ranked[0][0] > LEAST_CHARGE):
        return False
    table.click(page, unit)
    table.click(page, ranked[0][1])
    menu = page.locator("#map-menu")
    expect(menu).not_to_contain_text("range is")
    changed(page, menu.get_by_role("button", name=re.compile(f"^{action}")).click)
    return True


def play_on(page):
    """Charge what is near, shoot with the rest, and take every answer as it is offered."""
    tried = set()
    for _ in range(MOST_COMMANDS):
        if page.locator("#ending").count():
            return
        if page.locator("#answer").count():
            changed(page, page.locator("#answer").click)
            continue
        turn = page.locator(".score-turn").text_content()
        action = "Charge" if "Movement" in turn else "Shoot"
        fresh = [unit for unit in units_of(page, 0) if (turn, unit) not in tried]
        tried.update((turn, unit) for unit in fresh[:1])
        if fresh:
            attack(page, fresh[0], action)
        else:
            changed(page, page.locator("#dock [name=call]").first.click)
    pytest.fail("The game did not end.")


def phases_of_attacks(battle, units):
    phase, found = "", set()
    for event in (event for step in battle.steps.all() for event in events_of(step)):
        phase = event.changes.get(PHASE.path(), phase)
        found |= {phase} if event.details.get("attacker") in units else set()
    return found


def test_a_small_game_is_played_against_the_computer_and_replayed(live_server, member, new_page):
    battle, page = first_game.start(member, "Ada"), new_page(user=member)
    page.goto(f"{live_server.url}/battles/{battle.key}/")
    settle(page)
    deploy_by_dragging(page)
    own, deployed = units_of(page, 0), Battle.objects.get().last_step
    start = stored(own[0])
    advance_by_dragging(page)
    play_on(page)

    battle.refresh_from_db()
    assert battle.finished_at
    assert phases_of_attacks(battle, own) >= {"Assault", "Shooting"}
    assert battle.steps.filter(player=0, label__contains=": Charge").exists()
    for unit in (*units_of(page, 0), *units_of(page, 1)):
        assert middle(drawn(page, unit)) == pytest.approx(middle(stored(unit)), abs=0.01)
    ends = {unit: drawn(page, unit) for unit in own}

    page.emulate_media(reduced_motion="no-preference")
    page.goto(f"{live_server.url}/battles/{battle.key}/replay/?at={deployed}")
    assert middle(drawn(page, own[0])) == pytest.approx(middle(start), abs=0.01)
    page.get_by_role("button", name="Play").click()
    page.locator(".trail").first.wait_for(state="attached")
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("slider", name="Step").press("End")
    expect(page.locator("#replay-step")).to_contain_text("Game over")
    assert {unit: drawn(page, unit) for unit in own} == ends
    assert_accessible(page)


def test_a_turn_is_played_by_keyboard_alone(live_server, member, new_page):
    battle, page = first_game.start(member, "Ada"), new_page(user=member, dark=True)
    page.goto(f"{live_server.url}/battles/{battle.key}/")
    settle(page)
    status, keyboard = page.locator("#map-status"), page.keyboard

    def keys(*names):
        for name in names:
            keyboard.press(name)
        settle(page)

    unit = table.scene(page)["asked"]["fields"][1]["unit"]
    proposed = drawn(page, unit)
    page.get_by_role("application", name="The table").focus()
    keys("n", "ArrowLeft", "ArrowLeft", "Shift+ArrowLeft")
    changed(page, lambda: keys("Enter"))
    start = stored(unit)
    assert shifts(proposed, start) == [pytest.approx([-2.25, 0], abs=0.01)] * len(start)

    page.locator(f".order[data-unit='{unit}'] summary").press("Enter")
    page.get_by_role("button", name=re.compile("^Combat move")).press("Enter")
    keys(*["ArrowUp"] * 7)
    expect(status).to_contain_text('would move 7.0", and may move 6"')
    assert_accessible(page)
    keys("ArrowDown", "ArrowDown", "m", "Shift+ArrowUp")
    changed(page, lambda: keys("Enter"))
    expected = [[0, -5.25]] + [[0, -5]] * (len(start) - 1)
    assert shifts(start, stored(unit)) == [pytest.approx(each, abs=0.01) for each in expected]

    changed(page, lambda: page.get_by_role("button", name="End Movement").press("Enter"))
    expect(status).to_contain_text("Sees")
    page.get_by_role("application").focus()
    keys("t")
    expect(page.locator("#map-menu")).to_contain_text("In sight")
    assert_accessible(page)
    changed(page, lambda: keys("Enter"))
    expect(page.locator(".question")).to_contain_text("The range is")
    changed(page, lambda: keys("Enter"))
    assert Battle.objects.get().steps.filter(player=0, label__startswith="Shoot at").exists()


def test_three_play_on_one_phone_and_a_watcher_sees_it(live_server, member, new_page):
    battle = start_measured(member, member, member, layout=Map(width=60, depth=48))
    phone, watcher = new_page(width=360, height=740, has_touch=True, user=member), new_page()
    phone.goto(f"{live_server.url}/battles/{battle.key}/")
    watcher.goto(f"{live_server.url}/battles/{battle.watch_key}/")
    changed(phone, phone.locator("#answer").tap)
    expect(phone.locator(".question h2")).to_contain_text("Place objective 1")
    phone.get_by_role("button", name="Zoom in").tap()
    phone.touchscreen.tap(*table.pixels(phone, 33, 20))
    settle(phone)
    assert_accessible(phone)
    changed(phone, phone.get_by_role("button", name="Place it").tap)

    expect(watcher.locator(".layer-objectives .objective")).to_have_count(1)
    assert table.scene(watcher)["objectives"] == [pytest.approx([33, 20], abs=0.3)]
    fills = watcher.locator(".zone").evaluate_all("all => all.map(z => getComputedStyle(z).fill)")
    assert len(set(fills)) == 3
    expect(watcher.locator("#map-tools button:visible, .is-planned")).to_have_count(0)
