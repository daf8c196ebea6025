"""What editors, spreadsheets, mail and people do to a file without meaning to change it."""

import json
import re
import unicodedata

from tests.fuzz.mutations import zipped


def _encoded(encoding):
    return lambda text: text.encode(encoding)


def _replaced(old, new):
    return lambda text: re.sub(old, new, text).encode()


ANY_TEXT = {
    "with a mark": _encoded("utf-8-sig"),
    "Notepad's Unicode": _encoded("utf-16"),
    "Windows' code page": _encoded("cp1252"),
    "Windows' line ends": _replaced("\n", "\r\n"),
    "old Mac line ends": _replaced("\n", "\r"),
    "accents as macOS writes them": lambda text: unicodedata.normalize("NFD", text).encode(),
    "blank lines around": lambda text: f"\n\n{text}\n\n".encode(),
    "from a chat": lambda text: f"```\n{text}\n```\n".encode(),
    "padded by a copy": lambda text: text.encode() + b"\x1a\0\0",
}
JSON = {
    **ANY_TEXT,
    "a comment above": lambda text: f"// for Saturday\n{text}".encode(),
    "comments inside": _replaced(r"\{\n", '{ // "a", b\n /* c\n */'),
    "last commas": _replaced(r'(["\d\]}])(\n *[\]}])', r"\1,\2"),
    "indented by a web page": _replaced(r"(?m)^ +", "\xa0\xa0"),
    "on one line": lambda text: json.dumps(json.loads(text)).encode(),
}
YAML = {
    **ANY_TEXT,
    "tabs": _replaced(r"(?m)^  ", "\t"),
    "no-break spaces": _replaced(" ", "\xa0"),
}
CSV = {
    **ANY_TEXT,
    "semicolons": _replaced(",", ";"),
    "tabs": _replaced(",", "\t"),
    "a title": lambda text: f"Winter League,,\n,,\n{text}".encode(),
    "a rule under the header": lambda text: text.replace("\n", "\n---,---,-\n", 1).encode(),
    "a total": lambda text: f"{text}Total,,,12,14\n".encode(),
    "fields of a fixed width": _replaced(r"([a-zé]),", "\\1\0\0,"),
}
ARCHIVE = {
    "zipped on a Mac": lambda name, content: zipped(
        {f"lists/{name}": content, f"__MACOSX/lists/._{name}": b"\0\5", ".DS_Store": b"\0"}
    ),
    "zipped twice": lambda name, content: zipped({f"{name}.zip": zipped({name: content})}),
}
