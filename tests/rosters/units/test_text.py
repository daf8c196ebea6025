import re
from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from listbuilder.rosters.units.text import rules_html, rules_inline


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("one\r\ntwo", "one<br>\ntwo"),
        ("**^^Orks^^** only", '<strong><span class="caps">Orks</span></strong> only'),
        ("^^**Orks^^** only", '<strong><span class="caps">Orks</span></strong> only'),
        ("<b>a</b> & [b](c)", "&lt;b&gt;a&lt;/b&gt; &amp; [b](c)"),
        ("-", "-"),
        ("Strength * 2", "Strength * 2"),
    ],
)
def test_data_text_becomes_html(text, html):
    assert rules_inline(text) == html


PIECES = ["^^", "**", "*", "\n", "- ", "1. ", "|", ":-:", "<i>", '"', "&lt;", "\\", "![a](b)", "x"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_only_plain_formatting_comes_out(text):
    seen = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: seen.append((tag, attributes))
    parser.feed(rules_html(text))
    for tag, attributes in seen:
        assert re.fullmatch("p|br|em|strong|[uo]l|li|span|table|thead|tbody|t[rhd]", tag)
        assert all(pair == ("class", "caps") or pair[0] == "start" for pair in attributes)
