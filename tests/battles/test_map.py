"""What the map is told, what it may ask, and moves that are dragged before they are declared."""

import json
import random
from functools import partial

import pytest
from lxml import html

from listbuilder.battles.position import Position
from listbuilder.battles.services import first_game, record
from rules_engine.battle.measuring import keys
from rules_engine.combat.roller import RandomDice
from tests.battles.devices import Device
from tests.battles.measured import start_measured

UNREADABLE = (
    "north", "{}", '["to", NaN, 1]', '["to", 1e999, 1]', '["at", [1, 2, 3, 4]]', "[" * 9000,
    '["at", [[1], 2, 3, 4]]', '[{"to": 1}]', '["to", "1", "2"]',
)  # fmt: skip


@pytest.fixture(autouse=True)
def _seeded(monkeypatch, starters):
    dice = RandomDice(random.Random(1))
    monkeypatch.setattr(record, "fresh_dice", lambda: dice)


def at(key, user=None):
    device = Device(user)
    device.key = key
    return device


def scene_of(device):
    return json.loads(device.screen.get_element_by_id("scene").text_content())


@pytest.fixture
def player(member):
    """In her first Movement phase, with three squads along the bottom edge."""
    return at(first_game.start(member, "Ada").key, member).press("Deployed")


def poses(player, unit):
    return [list(pose) for pose in Position.of(player.battle).game.get(keys.AT, unit)]


def forward(player, inches):
    """The first squad's Combat move, of 6", and the form that drags it so far."""
    move = scene_of(player)["moves"][0]
    assert move["fields"][0]["inches"] == 6
    ends = [[x, round(y - inches, 2), facing, z] for x, y, facing, z in poses(player, move["unit"])]
    order = {"field-move": json.dumps(["at", *ends]), "held": "move"}
    return move["unit"], ends, {"do": "act", "call": move["call"], "dragged": "", **order}


def sketch(device, **form):
    return device.client.post(device.url("sketch/"), {"seen": device.seen, **form})


def test_a_move_is_tried_out_without_being_declared(player):
    version, (_, ends, form) = player.battle.version, forward(player, 4)
    found = sketch(player, **form).json()
    assert (found["fault"], found["nearest"]) == ("", None)
    assert found["fields"]["move"]["lengths"] == [4] * len(ends)
    assert [each["unit"] for each in found["outlook"]] == Position.of(player.battle).game.enemies(0)
    assert player.battle.version == version


def test_a_move_that_is_too_long_says_why_and_how_far_it_could_go(player):
    _, ends, form = forward(player, 9)
    x, y = (sum(pose[axis] for pose in ends) / len(ends) for axis in (0, 1))
    found = sketch(player, **form, otherwise=json.dumps(["to", x, y])).json()
    assert 'would move 9.0", and may move 6"' in found["fault"]
    assert found["nearest"]["fault"] == ""
    assert max(found["nearest"]["lengths"]) == pytest.approx(6, abs=0.05)


def test_a_dragged_move_is_one_request_that_can_be_sent_twice_and_undone_in_one(player):
    unit, ends, form = forward(player, 4)
    start, seen = poses(player, unit), player.seen
    for _ in range(2):
        assert player.send(**form, seen=seen).status_code == 200
    assert (poses(player, unit), player.battle.last_step) == (ends, int(seen) + 2)
    player.press("Undo")
    assert poses(player, unit) == start
    assert scene_of(player)["beats"] == []
    assert scene_of(player)["moves"][0]["call"] == form["call"]


def test_an_illegal_dragged_move_is_not_even_declared(player):
    version, response = player.battle.version, player.send(**forward(player, 9)[2])
    assert (response.status_code, player.battle.version) == (422, version)
    assert "may move 6" in response.text


def test_an_order_that_cannot_be_read_is_refused_in_words(player):
    form = forward(player, 1)[2]
    for order in UNREADABLE:
        for response in (
            send(**form | {"field-move": order}) for send in (player.send, partial(sketch, player))
        ):
            assert response.status_code == 422, order
            assert "not an order" in response.text or "Give a place" in response.text


def test_an_assault_cannot_be_tried_out_and_nothing_tells_its_range(player):
    charge = player.screen.xpath("//*[starts-with(@aria-label, 'Charge')]//button/@value")[0]
    assert charge not in [move["call"] for move in scene_of(player)["moves"]]
    version, (unit, _, form) = player.battle.version, forward(player, 1)
    assert sketch(player, **form | {"call": charge}).status_code == 422
    assert player.send(**form | {"call": charge}).status_code == 422
    assert player.battle.version == version
    for enemy in player.get(f"outlook/{unit}/").json()["outlook"]:
        assert set(enemy) == {"unit", "sees", "seen", "cover", "its_cover"}


def test_a_sketch_for_an_earlier_step_is_stale(player):
    assert sketch(player, **forward(player, 1)[2], seen="1").status_code == 409


def test_a_watcher_is_told_what_happened_since_the_step_that_it_shows(player):
    seen, (unit, ends, form) = player.seen, forward(player, 4)
    player.send(**form)
    watcher = at(player.battle.watch_key)
    watcher.screen = html.fromstring(watcher.get("screen/", seen=seen).text)
    shown = scene_of(watcher)
    assert [beat["poses"] for beat in shown["beats"] if "poses" in beat] == [{unit: ends}]
    assert (shown["moves"], shown["asked"]) == ([], None)
    assert scene_of(watcher.look())["beats"] == []


def test_players_sketch_and_watchers_only_look(player, make_user):
    battle, (unit, _, form) = player.battle, forward(player, 1)

    def answers(device):
        tried = device.client.post(device.url("sketch/"), {"seen": player.seen, **form})
        return tried.status_code, device.get(f"outlook/{unit}/").status_code

    assert answers(player) == (200, 200)
    for user in (None, make_user("stranger"), make_user("guest-1", is_guest=True)):
        assert answers(at(battle.key, user)) == (404, 404)
        assert answers(at(battle.watch_key, user)) == (403, 200)
    assert sketch(player, **form, player="1").status_code == 403
    assert player.get("outlook/nobody/").status_code == 404


def test_only_the_player_who_is_asked_can_try_out_an_answer(make_user):
    users = [make_user(name) for name in ("ada", "bo", "cy")]
    battle = start_measured(*users)
    devices = [at(battle.key, user) for user in users]
    devices[Position.of(battle).awaited].press("Continue")
    asked = Position.of(devices[0].battle).awaited
    for number, device in enumerate(devices):
        assert (scene_of(device.look())["asked"] is not None) == (number == asked)
        assert sketch(device).status_code == (200 if number == asked else 422)


def test_a_battle_beside_a_real_table_has_no_map():
    ada = Device().start()
    Device().join(ada.battle.players[1])
    assert not ada.look().screen.xpath("//*[@id='scene']")
    assert sketch(ada).status_code == 404


def test_nothing_is_adjusted_by_hand_on_screen(player):
    unit = scene_of(player)["moves"][0]["unit"]
    assert "Adjust by hand" not in player.get(f"units/{unit}/").text + player.get("players/0/").text
