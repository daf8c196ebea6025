from rules_engine.formats.game_data import read_game_data
from rules_engine.formats.rosters import read_roster


def test_a_detachment_named_like_an_older_editions_formation_does_not_pick_that_edition(shared):
    paths = [shared / f"data/systems/wh40k-{edition}.zip" for edition in ("7e", "11e")]
    seventh, eleventh = (read_game_data([(path.name, path.read_bytes())])[0] for path in paths)
    text = (shared / "data/text-lists/app-11e-orks.txt").read_text("utf-8")
    mistyped = text.replace("Warboss", "Warbos Xx", 1).encode()
    assert read_roster("list.txt", mistyped, [seventh, eleventh]).data is eleventh
