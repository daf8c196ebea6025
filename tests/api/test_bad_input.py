"""Bad input gets a 4xx in the one shape, which names the cause."""

from random import Random

from rules_engine import limits
from tests.api.calling import ATTACK, NIGHT_WATCH, refused

HUGE = "9" * 30
FORM = "multipart/form-data"
CASES = [
    ("GET", "/nothing", b"", 404, "no such route"),
    ("POST", "/rosters/", b"", 404, "slash"),
    ("DELETE", "/systems", b"", 405, "GET"),
    ("GET", "/systems?limit=0", b"", 422, "limit"),
    ("GET", "/systems?limit=201", b"", 422, "200"),
    ("GET", f"/systems?offset={HUGE}", b"", 422, "offset"),
    ("GET", f"/revisions?system={HUGE}", b"", 422, "system"),
    ("GET", f"/factions/{HUGE}", b"", 404, ""),
    ("GET", f"/entries/-{HUGE}", b"", 404, ""),
    ("GET", f"/events/{HUGE}/standings", b"", 404, ""),
    ("GET", "/factions/first", b"", 422, "integer"),
    ("GET", "/factions?revision=%00", b"", 400, "NUL"),
    ("GET", "/clubs/%00/events", b"", 400, "NUL"),
    ("GET", "/clubs/%ff%ed%a0%80/events", b"", 404, ""),
    ("GET", "/systems?" + "a=1&" * 10_001, b"", 400, "parameters"),
    ("GET", "/rosters/7", b"", 422, "UUID"),
    ("GET", "{roster}/export?format=pdf", b"", 422, "rosz"),
    ("PATCH", "{roster}", b"", 422, "required"),
    ("PATCH", "{roster}", b"{", 400, "not JSON"),
    ("PATCH", "{roster}", b"\xff\xfe\xfd", 400, "not JSON"),
    ("PATCH", "{roster}", b"[" * 100_000, 400, ""),
    ("PATCH", "{roster}", b"[]", 422, "required"),
    ("PATCH", "{roster}", b'{"name": "A"}', 422, "version"),
    ("PATCH", "{roster}", b'{"name": " ", "version": 1}', 422, "needs a name"),
    ("PATCH", "{roster}", b'{"name": "\\ud800", "version": 1}', 422, "name"),
    ("PATCH", "{roster}", b'{"name": "A", "version": NaN}', 422, "version"),
    ("PUT", "{roster}", NIGHT_WATCH, 422, "version"),
    ("PUT", f"{{roster}}?version={HUGE}", NIGHT_WATCH, 409, "version"),
    ("POST", "/rosters", b"", 422, "no body"),
    ("POST", "/rosters", b"PK\3\4 broken", 422, "zip"),
    ("POST", "/rosters", b"%PDF-1.7", 422, "not a roster"),
    ("POST", "/rosters", b'{"name": "A"}', 422, "roster"),
    ("POST", "/rosters", NIGHT_WATCH[:900], 422, "The roster"),
    ("POST", "/rosters?name=" + "x" * 201, NIGHT_WATCH, 422, "200"),
    ("POST", "/validate?points=nan", NIGHT_WATCH, 422, "points"),
    ("POST", "/validate?points=-1", NIGHT_WATCH, 422, "points"),
    ("POST", "/validate?revision=none", NIGHT_WATCH, 404, ""),
    ("POST", "/odds", b"[]", 422, "ruleset"),
    ("POST", "/odds", ATTACK.replace(b"playtest6", b"tenth"), 422, "tenth"),
    ("POST", "/odds", ATTACK.replace(b"count: 10", b"count: 501"), 413, "500"),
]


def test_each_mistake_is_named(ada):
    roster = f"/rosters/{ada.store()['id']}"
    for method, path, body, status, cause in CASES:
        response = ada(method, path.format(roster=roster), body)
        assert response.status_code == status, (method, path[:80], body[:40], response.content)
        assert cause in refused(response, status)["message"], (method, path[:80])
    assert ada.get(roster)["version"] == 1


def test_a_body_past_its_limit_is_refused(ada):
    assert "20 MB" in str(refused(ada("POST", "/rosters", b" " * (limits.ROSTER_BYTES + 1)), 413))
    assert "5 MB" in str(refused(ada("POST", "/odds", b" " * (limits.TEXT_BYTES + 1)), 413))


def test_a_broken_form_is_refused(ada):
    refused(ada("POST", "/rosters", b"junk", FORM), 400)
    assert "0 files" in str(refused(ada("POST", "/rosters", b"junk", f"{FORM}; boundary=x"), 422))


def test_half_an_emoji_in_a_roster_is_no_fault_of_the_server(ada):
    content = ada("GET", f"/rosters/{ada.store()['id']}/export?format=json").content
    for odd in (rb"\ud83d", rb"\u0000"):
        stored = ada.store(content.replace(b"Night Watch", b"Night" + odd))
        assert ada("GET", f"/rosters/{stored['id']}/export").status_code == 200


def test_damaged_files_never_give_a_500(ada, settings):
    settings.ROLLCALL_API_RATE = 1000
    roster, random = f"/rosters/{ada.store()['id']}", Random(7)
    exports = [ada("GET", f"{roster}/export?format={key}").content for key in ("json", "txt")]
    sound = [("/odds", ATTACK), *(("/rosters", each) for each in (NIGHT_WATCH, *exports))]
    for path, content in sound * 12:
        at = random.randrange(len(content))
        junk = random.choice([b"", b"-1", b"1e999", b'"', b"\0", b"null", b"\xff", HUGE.encode()])
        response = ada("POST", path, content[:at] + junk + content[at + random.randrange(9) :])
        if response.status_code >= 300:
            refused(response, 413 if response.status_code == 413 else 422)
