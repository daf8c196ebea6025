"""Ways to damage a file: by its structure, by its lines and words, and by its bytes."""

import copy
import io
import json
import re
import zipfile

import yaml
from lxml import etree

from rules_engine.catalogue.options import MODIFIER_STEP
from rules_engine.formats.battlescribe import tree as trees
from rules_engine.formats.battlescribe import vocabulary
from rules_engine.formats.codex import source
from rules_engine.formats.codex.faults import Faults

NUMBERS = [
    *["0", "1", "-1", "-2", "2", "7", "0.5", "-0", "1e-320", "1e-9", "99", "499", "4999", "20001"],
    *["999999", "2147483648", "99999999999", "1e308", "1e999", "nan", "inf", "-inf", "9" * 5000],
    *["1,5", "1_0", "0x10", "²", "①", "٣", "３", "½", "1-", "5-2", "0-0", "1-999999", "1 per 0"],
]
WORDS = [
    *["", " ", "-", "*", "true", "false", "null", "::", "@", "a::b", "%s", "{0}", "{", "\\", "("],
    *["\0", "a\0b", "\ud83d", "\uffff", "\x1b[0m", "\u202e", "İ", "ß", "😀", "\n", "'", '"', "["],
    *["D6", "D0", "0D6", "99D99+999", "D3-9", "2D", "x0", "/0", "x99", "User", "7+", "0+", "1+"],
    *["x" * 3000, " " * 3000 + "x", "(" * 3000, "1 " * 1500, "a, " * 1000],
]
SHAPES = [None, True, 0, -1, 1.5, 1e308, float("nan"), 10**400, [], {}, [[]], [None], [{}], ["a"]]

_TOKEN = re.compile(r"\d+|[^\W\d]+|\s+|.", re.DOTALL)
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def mutate(name, content, dice):
    """`content` with a few faults; most leave it well formed, so that they get past the syntax."""
    if dice.random() < 0.12:
        return _bytes(content, dice)
    if content.startswith(b"PK"):
        return _archive(content, dice)
    if dice.random() < 0.85:
        if content.startswith(b"<"):
            root, tree = trees.parse(name, content)
            return as_xml(root, _values(tree, dice))
        if content.startswith(b"{"):
            return json.dumps(_values(json.loads(content), dice)).encode()
    if name.endswith(".yaml") and dice.random() < 0.5:
        document = _values(source.load(content, Faults(name)), dice)
        return yaml.safe_dump(document, sort_keys=False).encode()
    return _text(content.decode(errors="replace"), dice).encode(errors="surrogatepass")


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def as_xml(root, tree):
    return etree.tostring(_element(root, tree))


def _element(tag, tree):
    element = etree.Element(tag)
    for key, value in tree.items():
        plain = "" if isinstance(value, list) else _NOT_XML.sub("", str(value))
        if key == "$text":
            element.text = plain
        elif not re.fullmatch("[A-Za-z]+", key) or key == "xmlns":
            continue
        elif isinstance(value, list):
            inside = (_element("item", item) for item in value if isinstance(item, dict))
            etree.SubElement(element, key).extend(inside)
        else:
            element.set(key, plain)
    return element


def _few(dice):
    return range(dice.choice((1, 1, 2, 3, 6, 12)))


def _bytes(content, dice):
    damaged = bytearray(content)
    for _ in _few(dice):
        # A zip's directory is at its end, and every format's header at its start.
        ends = (0, len(damaged)), (0, 60), (max(0, len(damaged) - 120), len(damaged))
        at = dice.randint(*dice.choice(ends))
        match dice.randrange(6):
            case 0:
                del damaged[at : at + dice.choice((1, 8, 200, len(damaged)))]
            case 1:
                damaged[at:at] = damaged[at : at + dice.randint(1, 40)] * dice.choice((1, 3, 300))
            case 2:
                damaged[at : at + 4] = dice.choice((b"\xff" * 4, bytes(4), b"\xff\xfe", b"PK\3\4"))
            case _:
                damaged[at : at + 1] = dice.randbytes(1)
    return bytes(damaged)


def _archive(content, dice):
    if dice.random() < 0.6:
        return _bytes(content, dice)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    name = dice.choice(list(files))
    renamed = dice.choice((name, name, f"../{name}", f"{name}.zip", name.upper(), "", "é/" * 300))
    files[renamed] = dice.choice((mutate(name, files.pop(name), dice), content, b""))
    return zipped(files)


def _text(text, dice):
    lines = text.split("\n")
    for _ in _few(dice):
        at, other = dice.randrange(len(lines)), dice.choice(lines)
        match dice.randrange(10):
            case 0:
                lines[at] = ""
            case 1:
                lines[at:at] = [other] * dice.choice((1, 1, 2, 30))
            case 2:
                lines[at] = dice.choice(("", " ", "    ", "\t", ". ", "• ")) + lines[at].lstrip()
            case 3:
                lines[at] = lines[at][: dice.randint(0, len(lines[at]))] + dice.choice(("", other))
            case _:
                lines[at] = _words(lines[at], other, dice)
    return "\n".join(lines)


def _words(text, other, dice):
    tokens = _TOKEN.findall(text) or [""]
    numbers = [n for n, token in enumerate(tokens) if token.isdigit()]
    if numbers and dice.random() < 0.5:
        tokens[dice.choice(numbers)] = dice.choice(NUMBERS)
    else:
        at = dice.randrange(len(tokens))
        borrowed = dice.choice(_TOKEN.findall(other) or [""])
        new = (dice.choice(WORDS), dice.choice(NUMBERS), borrowed, "", tokens[at][:9] * 400)
        tokens[at] = dice.choice(("", tokens[at])) + dice.choice(new)
    return "".join(tokens)


def _places(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from _places(value[key])


def _values(document, dice):
    """A key is chosen before a place, so that rare keys are tried as often as common ones."""
    by_key = {}
    for holder, key in _places(document):
        by_key.setdefault(key if isinstance(key, str) else "", []).append(holder)
    for _ in _few(dice) if by_key else ():
        name = dice.choice(list(by_key))
        holder, donor = dice.choice(by_key[name]), dice.choice(by_key[name])
        if "targetId" in by_key and dice.random() < 0.5:
            _add_logic(by_key, dice)
        elif not name and holder and donor:
            holder[dice.randrange(len(holder)) :: len(holder)] = [copy.deepcopy(dice.choice(donor))]
            holder += copy.deepcopy(holder[:1]) * dice.choice((0, 1, 5))
        elif name and name in holder:
            _change(holder, name, donor.get(name), by_key, dice)
    return document


def _change(holder, key, borrowed, by_key, dice):
    old, other = holder[key], dice.choice([each for each in by_key if each])
    match dice.randrange(9):
        case 0:
            del holder[key]
        case 1:
            holder[key] = copy.deepcopy(dice.choice(SHAPES))
        case 2:
            holder[key] = copy.deepcopy(borrowed)
        case 3:
            holder[other] = copy.deepcopy(dice.choice(by_key[other]).get(other))
        case 4:
            holder[dice.choice((other, *WORDS))] = holder.pop(key)
        case 5 if key.endswith("Id") and "id" in by_key:
            holder[key] = copy.deepcopy(dice.choice(by_key["id"]).get("id"))
        case 5 | 6 if isinstance(old, str):
            holder[key] = _words(old, str(borrowed), dice)
        case _:
            holder[key] = dice.choice(dice.choice((NUMBERS, WORDS)))


def _add_logic(by_key, dice):
    """A constraint, modifier or link of any kind, on any entry of some game data."""
    owner = dice.choice(by_key[dice.choice([k for k in ("costs", "targetId") if k in by_key])])

    def some(key):
        return str(dice.choice(by_key.get(key, [{}])).get(key))

    def word(role):
        known = dice.choice(sorted(vocabulary.KEYWORDS[role]))
        return dice.choice((known, known, some(role), some("id"), some("typeId")))

    def query(kinds):
        flags = ("shared", "percentValue", "includeChildSelections", "automatic", "roundUp")
        return {flag: dice.random() < 0.3 for flag in flags} | {
            "id": some("id"),
            "type": dice.choice(sorted(kinds)),
            "value": dice.choice(NUMBERS[:17]),
            "field": dice.choice(("selections", word("field"))),
            "scope": dice.choice(("parent", word("scope"))),
            "childId": dice.choice(("any", some("childId"), some("id"))),
        }

    modifier = query(MODIFIER_STEP) | {
        "field": word("field"),
        "value": dice.choice((dice.choice(NUMBERS), dice.choice(WORDS), some("id"))),
        "scope": dice.choice(("", word("scope"))),
        "affects": dice.choice(("", "", "self.entries.recursive", "forces", some("affects"))),
        "conditions": [query(vocabulary.CONDITIONS)] * dice.randrange(2),
        "repeats": [query([""]) | {"repeats": dice.choice(NUMBERS[:17])}] * dice.randrange(2),
    }
    link = {"id": some("id"), "targetId": dice.choice((some("id"), some("targetId")))}
    key, item = dice.choice(
        [("modifiers", modifier), ("constraints", query(("min", "max")))] * 2
        + [(dice.choice(("entryLinks", "infoLinks", "categoryLinks", "forceEntryLinks")), link)]
    )
    owner[key] = [*trees.items(owner, key), item]
