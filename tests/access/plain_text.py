"""Reads an answer as the program that it is meant for would, and gives the text found in it."""

import csv
import io
import json
import re
from email.message import Message

import icalendar
import yaml
from lxml import etree, html
from markdown_it import MarkdownIt

from tests.access.walking import files_in
from tests.printing.reading import text_of

TAIL = r"""</title><x-y>"'&lt;{{7}}{%x%}$a%s{0}\1[b](c),qz"""
"""HTML, quotes, an entity, four kinds of template, a back-reference, BBCode, Markdown and CSV."""
_UNTAGGED = TAIL.replace("[b]", "")
"""A collection leaves tags such as [Legends] out of a faction's name."""
_NAME = re.compile(r"=Zq([A-Za-z0-9]+)")
_FORMULA = re.compile(r"[=+@\t\r]|-\D")


class NotText(AssertionError):
    pass


def hostile(label):
    """It starts as a spreadsheet's formula does."""
    return f"=Zq{label.title().replace(' ', '').replace('-', '')}{TAIL}"


def names_in(texts):
    """The label of each hostile name, which must be whole, or else cut short by a limit."""
    for text in texts:
        for found in _NAME.finditer(text):
            rest = text[found.end() :][: len(TAIL)]
            if not TAIL.startswith(rest.partition("…")[0]) and not rest.startswith(_UNTAGGED):
                raise NotText(f"{found[0]} goes on {rest}")
            if rest == TAIL:
                yield found[1]


def texts_of(response, content):
    """(kind, texts) for the headers, and for each file in the body."""
    yield "header", list(_headers(response))
    name = _file_name(response) or "." + response["Content-Type"].split(";")[0].split("/")[1]
    for inner, part in files_in(name, content):
        if inner != name and re.search(r'[<>"\\:]|\.\.|^/', inner):
            raise NotText(f"The zip holds {inner}")
        kind = inner.rpartition(".")[2]
        if kind == "pdf" and not part.startswith(b"%PDF"):
            kind, part = "html", part.replace("\u200b".encode(), b"")
        if part and kind != "png":
            yield kind, list(_READERS[kind](part))


def _file_name(response):
    message = Message()
    message["Content-Disposition"] = response.get("Content-Disposition", "")
    return message.get_filename("")


def _headers(response):
    if re.search(r'[<>"/\\:=\r\n]', _file_name(response)):
        raise NotText(f"The file is called {_file_name(response)}")
    for name, value in response.headers.items():
        if name != "Content-Disposition":
            yield from _strings(value)


def _html(content):
    if b"<x-y" in content:
        start = content.index(b"<x-y")
        raise NotText(f"A name became an element: {content[max(start - 90, 0) : start + 9]}")
    if content.strip():
        yield from _tree(html.fromstring(content.decode()))


def _tree(root):
    for element in root.iter():
        for text in (element.text, element.tail, *element.attrib.values()):
            yield from _strings(text)


def _strings(value):
    """JSON is opened wherever it stands, such as in an attribute."""
    if isinstance(value, dict):
        for key, each in value.items():
            if key == "source" and "\n" in str(each):  # A codex's file, in a user's data.
                yield from _strings(yaml.safe_load(each))
            else:
                yield from _html(each.encode()) if key == "html" else _strings([key, each])
    elif isinstance(value, list):
        for each in value:
            yield from _strings(each)
    elif isinstance(value, str) and "=Zq" in value:
        try:
            yield from _strings(json.loads(value))
        except ValueError:
            yield value


def _json_lines(content):
    return _strings([json.loads(line) for line in content.splitlines()])


def _csv(content):
    for row in csv.reader(io.StringIO(content.decode("utf-8-sig"))):
        for cell in row:
            if _FORMULA.match(cell):
                raise NotText(f"A cell is a formula: {cell}")
            yield cell


def _calendar(content):
    for component in icalendar.Calendar.from_ical(content).walk():
        yield from map(str, component.values())


def _markdown(content):
    rendered = MarkdownIt("commonmark").render(content.decode())
    if "<a " in rendered:
        raise NotText("A name became a link.")
    return _html(rendered.encode())


def _text(content):
    """BBCode has no escape, so there a name's square brackets are the full-width ones."""
    text = content.decode()
    if "[/b]" in text and "[b](c)" in text:
        raise NotText("A name became a BBCode tag.")
    return [text.replace("［", "[").replace("］", "]")]


def _pdf(content):
    """A page can end within a name, so only the whole ones count."""
    whole = _NAME.pattern + re.escape(TAIL)
    return [each[0] for each in re.finditer(whole, re.sub(r"[\s\u200b]", "", text_of(content)))]


_READERS = {
    "html": _html,
    "csv": _csv,
    "calendar": _calendar,
    "md": _markdown,
    "pdf": _pdf,
    "x-ndjson": _json_lines,
    "yaml": lambda content: _strings(yaml.safe_load(content)),
    **dict.fromkeys(("json", "manifest+json"), lambda content: _strings(json.loads(content))),
    **dict.fromkeys(("ros", "cat", "gst"), lambda content: _tree(etree.fromstring(content))),
    **dict.fromkeys(("txt", "bbcode", "plain", "javascript"), _text),
}
