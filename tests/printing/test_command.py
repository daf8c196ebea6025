"""`rollcall print`."""

import pytest
from django.core.management import CommandError, call_command

from tests.printing import reading
from tests.printing.reading import SMALL_ARMY

DATA = SMALL_ARMY.parent.parent


def test_it_writes_a_pdf_with_no_database(rollcall, tmp_path, pdf_tools):
    output = tmp_path / "army.pdf"
    done = rollcall("print", SMALL_ARMY, "-o", output, "--data", DATA, "--paper", "Letter")
    assert (done.returncode, done.stderr) == (0, "")
    assert reading.sizes_of(output.read_bytes()) == {(612, 792)}
    assert reading.missing(reading.starter_report(SMALL_ARMY), output.read_bytes()) == []
    assert not (tmp_path / "home").exists()


def test_it_takes_a_layout_and_options(tmp_path, pdf_tools):
    output = tmp_path / "army.pdf"
    call_command("print", SMALL_ARMY, "-o", output, "--data", DATA, "--layout=compact", "--wounds")
    (page,) = reading.pages_of(output.read_bytes())
    assert "Wounds" in page


def test_an_unreadable_roster_gets_one_message_and_leaves_the_output_alone(rollcall, tmp_path):
    roster, output = tmp_path / "cut.ros", tmp_path / "army.pdf"
    roster.write_bytes(SMALL_ARMY.read_bytes()[:500])
    output.write_text("older")
    done = rollcall("print", roster, "-o", output, "--data", DATA)
    assert done.returncode == 2
    assert len(done.stderr.splitlines()) == 1
    assert "cut.ros" in done.stderr
    assert output.read_text() == "older"


@pytest.mark.parametrize(
    ("output", "more", "message"),
    [
        ("nowhere/army.pdf", [], "Cannot write .*army.pdf: No such file"),
        ("army.ros", [], "is the roster itself"),
        ("army.pdf", ["--layout", "poster"], "no layout “poster”. Choose from: full"),
        ("army.pdf", ["--link", "my club"], "needs an http or https address"),
    ],
)
def test_a_refusal_names_its_cause(tmp_path, pdf_tools, output, more, message):
    roster = tmp_path / "army.ros"
    roster.write_bytes(SMALL_ARMY.read_bytes())
    with pytest.raises(CommandError, match=message) as refusal:
        call_command("print", roster, "-o", tmp_path / output, "--data", DATA, *more)
    assert refusal.value.returncode == 2


def test_without_pango_it_says_what_to_install(rollcall, tmp_path):
    (tmp_path / "weasyprint.py").write_text("print('advice'); raise OSError('no libpango')")
    output = tmp_path / "army.pdf"
    done = rollcall("print", SMALL_ARMY, "-o", output, "--data", DATA, PYTHONPATH=str(tmp_path))
    assert (done.returncode, done.stdout) == (2, "")
    assert len(done.stderr.splitlines()) == 1
    assert "apt-get install libpango" in done.stderr
    assert not output.exists()
