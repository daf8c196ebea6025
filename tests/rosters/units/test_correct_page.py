import pytest
from django.urls import reverse

from listbuilder.rosters.units.forms import UnitForm


@pytest.fixture
def owner(client, member):
    client.force_login(member)
    return client


def squad_form(platoon, **changes):
    """The first Infantry Squad's form as the page fills it in. Its guardsmen are `count-1`."""
    squad = platoon.units()[1]
    filled = {field.name: field.value() for field in UnitForm(squad) if field.name != "unique"}
    changed = {name.replace("_", "-"): value for name, value in changes.items()}
    return {**filled, "unit": squad.id, "version": platoon.record.version, **changed}


def test_the_owner_corrects_a_count_and_resets_it(owner, platoon):
    page = owner.post(platoon.url, squad_form(platoon, count_1=12), follow=True)
    assert "Corrected by you" in page.text
    assert platoon.units()[1].model_count == 14
    owner.post(platoon.url, {"action": "reset", "version": platoon.record.version})
    assert platoon.units()[1].model_count == 9


def test_saving_what_the_page_shows_changes_nothing(owner, platoon):
    form = squad_form(platoon)
    owner.post(platoon.url, form)
    assert not platoon.units()[1].corrected
    assert platoon.record.version == form["version"]


def test_the_owner_combines_squads(owner, platoon):
    command, _, chimera, _ = platoon.units()
    form = {"action": "split", "apart": [command.id, chimera.id], "version": platoon.record.version}
    owner.post(platoon.url, form)
    assert sorted(unit.model_count for unit in platoon.units()) == [1, 5, 19]


def test_a_stranger_finds_nothing_and_changes_nothing(client, make_user, platoon):
    assert client.get(platoon.url).status_code == 404
    client.force_login(make_user("eve"))
    assert client.get(platoon.url).status_code == 404
    assert client.post(platoon.url, squad_form(platoon, count_1=12)).status_code == 404
    assert platoon.units()[1].model_count == 9


def test_a_stale_tab_is_refused(owner, platoon):
    stale = squad_form(platoon, count_1=3)
    owner.post(platoon.url, squad_form(platoon, count_1=12))
    page = owner.post(platoon.url, stale)
    assert page.status_code == 409
    assert "changed in another tab" in page.text
    assert platoon.units()[1].model_count == 14


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"count_1": "lots"}, "a whole number from 0 to 500"),
        ({"item_0_0": 501}, "a whole number from 0 to 500"),
        ({"count_0": 0, "count_1": 0, "count_2": 0}, "at least one model"),
    ],
)
def test_bad_input_is_named_and_kept_on_the_page(owner, platoon, changes, message):
    page = owner.post(platoon.url, squad_form(platoon, type_0="Typed in", **changes))
    assert page.status_code == 422
    assert message in page.text
    assert 'value="Typed in"' in page.text
    assert not platoon.units()[1].corrected


def test_only_a_top_level_selection_has_the_page(owner, platoon):
    for selection_id in ("nothing", platoon.units()[1].id):
        url = reverse("rosters:correct", args=[platoon.record.pk, selection_id])
        assert owner.get(url).status_code == 404
