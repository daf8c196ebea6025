import pytest

from rules_engine.formats.decoding import decode
from tests.formats.names import CLUBS

LIST = "Khârn’s Own – 500 pts\n• 2× Brôkhyr, 12”\nNº 5, £3\n"


@pytest.mark.parametrize(("page", "names"), CLUBS, ids=[names[-1] for _, names in CLUBS])
def test_a_club_of_any_language_keeps_its_names(page, names):
    text = "\r\n".join(["Name", *names])
    assert decode(text.encode(page)) == text


def test_one_western_name_is_never_taken_for_another_language():
    western = [name for page, names in CLUBS if page == "cp1252" for name in names]
    for text in (*western, *LIST.split()):
        assert decode(text.encode("cp1252")) == text


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_a_list_reads_alike_in_what_notepad_offers(encoding):
    assert decode(LIST.encode(encoding)) == LIST


def test_a_line_added_by_another_editor_does_not_spoil_the_rest():
    assert decode("Zoë, Łukasz\n".encode() + "José".encode("cp1252")) == "Zoë, Łukasz\nJosé"


def test_an_xml_declaration_settles_what_spelling_cannot():
    text = '<?xml version="1.0" encoding="windows-1250"?><roster name="Děti a Ľ"/>'
    assert decode(text.encode("cp1250")) == text


def test_padding_at_the_end_is_dropped():
    assert decode(b"Army\r\n\x1a\0\0") == "Army\r\n"
