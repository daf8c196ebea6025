import pytest
from django.core.management import CommandError, call_command

from listbuilder.codices.candidates import candidates
from tests.codices.data import catalogue, game, on_offer, zipped


@pytest.fixture
def folder(tmp_path):
    files = [*game(), ("raiders.cat", catalogue("Raiders")), ("data.zip", zipped(game(price=9)))]
    for name, content in files:
        (tmp_path / name).write_bytes(content)
    return tmp_path


@pytest.mark.django_db
def test_loose_files_make_one_revision_in_any_order(folder, capsys):
    call_command("import", folder / "raiders.cat", folder / "game.gst", folder / "wardens.cat")
    assert on_offer()["Raiders"] == on_offer()["Wardens"]
    assert capsys.readouterr().out.count("Imported") == 1


@pytest.mark.django_db
def test_every_input_is_tried_and_a_bad_one_gives_status_2(folder):
    with pytest.raises(CommandError, match="no file or folder") as refusal:
        call_command("import", folder / "absent.zip", folder / "data.zip")
    assert refusal.value.returncode == 2
    assert "Wardens" in on_offer()


@pytest.mark.django_db
def test_a_broken_loose_file_holds_up_no_other(folder):
    (folder / "cut.cat").write_bytes((folder / "raiders.cat").read_bytes()[:-20])
    with pytest.raises(CommandError, match=r"cut\.cat is cut off"):
        call_command("import", folder / "cut.cat", folder / "game.gst", folder / "wardens.cat")
    assert "Wardens" in on_offer()


def test_named_data_needs_no_database(folder):
    (data,) = candidates(folder / "data.zip")
    assert [faction.name for faction in data.factions] == ["Wardens"]


@pytest.mark.django_db
def test_without_named_data_the_imports_and_starters_are_the_candidates(folder):
    call_command("import", folder / "data.zip")
    imported, *starters = candidates(None)
    assert imported.name == "Skirmish 2nd Edition"
    assert {data.system.ruleset for data in starters} >= {"playtest6", "ninth", "eleventh"}
