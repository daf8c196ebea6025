"""Writing a codex through its forms."""

import pytest
from django.urls import reverse

from listbuilder.editor import drafts, trial
from listbuilder.editor.sections import SECTIONS
from rules_engine.formats.battlescribe.data_writer import write_data_zip
from rules_engine.formats.codex.documents import check_document, read_document, write_yaml
from tests.editor.driving import Form, stats, text_of
from tests.formats.codex.building import Army
from tests.formats.codex.samples import EVERYTHING

MODEL = "WS BS S T W I A Ld Sv"


def saved(draft):
    draft.refresh_from_db()
    return draft.codex


def compiled(codex):
    return write_data_zip(*check_document(codex).files)


@pytest.mark.parametrize("source", ["everything", *drafts.starters()])
def test_saving_forms_untouched_changes_nothing_that_compiles(client, member, source):
    client.force_login(member)
    codex = drafts.starters().get(source) or read_document("a.yaml", EVERYTHING.encode())
    draft = drafts.create(member, codex, "Start")
    every = 1 if source == "everything" else 15
    for key in SECTIONS:
        for name in list(codex.get(key, ()))[::every]:
            Form(client, draft, key, name).save()
    assert compiled(saved(draft)) == compiled(codex)


def test_a_squad_is_written_with_its_weapon_and_rule_and_tried_before_it_is_saved(client, draft):
    form = Form(client, draft, "units").press("add:item.models.0.options")
    form.press(
        "check",
        {
            "item.name": "Divers",
            "item.slot": "Elites",
            "item.rules": ["Always Strike First", "Deep Breath"],
            "item.models.0.name": "Diver",
            "item.models.0.points": "9",
            "item.models.0.gear": "Pistol",
            "item.models.0.options.0.kind": "for",
            "item.models.0.options.0.who": "per",
            **stats("item.models.0", MODEL, "3 3 3 3 1 3 1 7 5+"),
        },
    )
    option = "item.models.0.options.0"
    choice = {f"{option}.choices.0.name": "Harpoon", f"{option}.choices.0.points": "4"}
    form.press("check", {f"{option}.swap": "Pistol", **choice})
    form.click("Make “Harpoon” a new weapon").click("Write the rule “Deep Breath”")
    line = stats("new.weapons.0.lines.0", "Range Strength AP", '12" 5 4')
    form.press("check", {**line, "new.weapons.0.lines.0.rules": ["Assault 1", "Rending"]})
    assert form.points == "45 pts"
    assert form.click("Diver with Harpoon").points == "58 pts"
    assert "Assault 1, Rending" in text_of(form.response)
    assert "Divers" not in saved(draft)["units"]

    form.save({"new.rules.0.text": "Ignores water."})
    army = Army(write_yaml(saved(draft)))
    army.set(army.add("Divers"), "Diver with Harpoon")
    assert army.points == 6 * 9 + 4
    assert draft.codex["rules"]["Deep Breath"] == "Ignores water."


@pytest.mark.parametrize(
    ("name", "typed", "field", "said"),
    [
        ("item.name", "van", "item-name", "is here already"),
        ("item.name", " ", "item-name", "Give the unit a name"),
        ("item.models.1.points", "six", "item-models-1-points", "is not a price"),
        ("item.models.1.most", "2", "item-models-1-most", "below the least"),
        ("item.models.1.least", "-1", "item-models-1-least", "whole number"),
        ("item.models.1.name", "Sergeant", "item-models-1-name", "is here already"),
        ("item.models.0.stats.Ld", "", "item-models-0-stats", "has no Ld"),
        ("item.gear", "Riffle", "item-gear", 'Did you mean "Rifle"'),
        ("item.rules", "Sulky", "item-rules", "no rule called"),
        ("item.transports", "Bus", "item-transports", "no unit called"),
        ("item.models.0.options.0.swap", "Rifle", "item-models-0-options-0-swap", "has no Rifle"),
        ("item.models.1.options.0.per", "0", "item-models-1-options-0-per", "whole number"),
        ("item.options.0.choices.0.name", "Bomb", "item-options-0-choices-0-name", "no gear"),
        ("item.options.0.choices.0.points", "x", "item-options-0-choices-0-points", "not a price"),
        ("item.options.0.requires", "Luck", "item-options-0-requires", "no gear or unit"),
    ],
)
def test_a_mistake_shows_at_its_field_and_keeps_the_form(client, draft, name, typed, field, said):
    form = Form(client, draft, "units", "Patrol").press("save", {name: typed, "item.about": "Wet"})
    assert form.response.status_code == 422
    assert list(form.errors) == [f"f-{field}"]
    assert said in form.errors[f"f-{field}"]
    assert (form.values[name][0], form.values["item.about"]) == (typed, ["Wet"])
    draft.refresh_from_db()
    assert draft.version == 1


@pytest.mark.parametrize("section", SECTIONS)
def test_an_empty_form_blames_nothing_until_it_is_saved(client, draft, section):
    form = Form(client, draft, section)
    assert not form.errors
    assert "f-item-name" in form.press("save").errors


@pytest.mark.parametrize(
    "action", ["remove:item.models.9", "up:item.name.0", "add:item.gear", "add:", "try:x|y|z", "?"]
)
def test_a_button_that_names_nothing_changes_nothing(client, draft, action):
    form = Form(client, draft, "units", "Patrol")
    before = form.values["item.models.1.name"]
    assert form.press(action).values["item.models.1.name"] == before


def test_what_a_change_of_kind_hides_comes_back(client, draft):
    form = Form(client, draft, "units", "Patrol")
    before = form.values
    form.press("check", {"item.shape": "single", "item.type": "Skimmer"})
    after = form.press("check", {"item.shape": "squad", "item.type": ""}).values
    for name, values in before.items():
        assert name.startswith("csrf") or [*filter(None, values)] == [
            *filter(None, after.get(name, ()))
        ]


def test_a_stale_tab_overwrites_nothing_until_told_to(client, draft):
    first, second = (Form(client, draft, "units", "Van") for _ in range(2))
    other = Form(client, draft, "rules", "Local Knowledge")
    first.save({"item.points": "35"})
    second.press("check", {"item.points": "50"}).press("save")
    assert (second.response.status_code, second.values["item.points"]) == (409, ["50"])
    other.save({"item.text": "Knows the way."})
    assert saved(draft)["units"]["Van"]["points"] == "35"
    second.click("Save mine over it")
    assert saved(draft)["units"]["Van"]["points"] == "50"
    assert draft.codex["rules"]["Local Knowledge"] == "Knows the way."


def test_a_new_name_is_followed_everywhere_and_keeps_its_ids(client, draft):
    def ids():
        return [entry.id for entry in check_document(saved(draft)).files[1].shared]

    before = ids()
    for section, old in [
        ("weapons", "Burner"),
        ("weapons", "Club"),
        ("wargear", "Scooter"),
        ("units", "Van"),
        ("rules", "Local Knowledge"),
        ("armouries", "Lock-up"),
        ("details", ""),
    ]:
        Form(client, draft, section, old).save({"item.name": f"Big {old}"})
    assert ids() == before
    Form(client, draft, "wargear").save({"item.name": "Scooter"})
    assert set(ids()) > set(before)


def test_a_chart_may_have_a_slot_of_its_own_that_a_unit_then_fills(client, draft):
    form = Form(client, draft, "charts").press("add:item.slots")
    form.save({"item.name": "Raid", "item.slots.5.name": "Boats", "item.slots.5.least": "1"})
    Form(client, draft, "units", "Van").save({"item.slot": "Boats"})
    army = Army(write_yaml(saved(draft)), chart="Raid")
    assert any(problem.startswith("Boats: 0 of at least 1") for problem in army.problems())
    form = Form(client, draft, "charts", "Raid").click("Remove slot 6").press("save")
    assert 'Van: "Boats" is not a slot' in text_of(form.response)


def test_what_is_in_use_is_not_deleted_and_history_brings_back_what_was(client, draft):
    def remove(section, name, version):
        address = reverse("editor:remove", args=[draft.pk, section])
        return text_of(client.post(address, {"name": name, "version": version}, follow=True))

    assert "It is used by Harbourmaster, Patrol." in remove("weapons", "Club", 1)
    assert "Deleted Patrol" in remove("units", "Patrol", 1)
    assert "another tab" in remove("units", "Van", 1)
    assert list(saved(draft)["units"]) == ["Harbourmaster", "Van"]
    client.post(reverse("editor:history", args=[draft.pk]), {"number": 1, "version": 2})
    assert (len(saved(draft)["units"]), draft.version) == (3, 3)


def test_a_copy_is_a_unit_of_its_own(client, draft):
    Form(client, draft, "units", copy="Patrol").save()
    assert {"Patrol", "Patrol copy"} <= saved(draft)["units"].keys()


def test_markup_in_a_name_stays_text(client, draft):
    name = '<b id="x">&: #'
    Form(client, draft, "units", "Van").save({"item.name": name})
    for response in (
        client.get(draft.get_absolute_url()),
        Form(client, draft, "units", name).response,
    ):
        assert name in text_of(response)
        assert b'<b id="x">' not in response.content


def test_a_dedicated_transport_is_listed_with_its_price(draft):
    assert trial.starting_prices(draft.codex) == {"Harbourmaster": 40, "Patrol": 36, "Van": 30}
