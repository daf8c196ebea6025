import io
import re

from PIL import Image

from listbuilder.rosters import services
from listbuilder.rosters.offline import shell
from listbuilder.rosters.sharing import links
from tests.rosters.keeping.pages import url


def stamps(client, *paths):
    return client.get("/offline/stamps/", {"path": paths}).json()


def test_the_manifests_icons_are_the_sizes_that_it_states(client):
    icons = client.get("/manifest.webmanifest").json()["icons"]
    for icon in icons:
        width, height = Image.open(io.BytesIO(client.get(icon["src"]).content)).size
        assert f"{width}x{height}" == icon["sizes"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    assert client.get("/offline/icon-9000.png").status_code == 404


def test_a_stamp_moves_with_an_edit_and_with_a_release(owner, record, monkeypatch):
    path = record.get_absolute_url()
    seen = {stamps(owner, path)[path]["stamp"] for _ in range(2)}
    services.rename(record, record.version, "Other")
    seen.add(stamps(owner, path)[path]["stamp"])
    monkeypatch.setattr(shell, "release", lambda: "next")
    seen.add(stamps(owner, path)[path]["stamp"])
    assert len(seen) == 3
    assert '"release": "next"' in owner.get("/service-worker.js").text


def test_anyone_else_may_keep_only_what_a_link_shows(outsider, record):
    link = links.share(record).get_absolute_url()
    asked = (record.get_absolute_url(), link, "/nowhere/", "", "/accounts/")
    assert list(stamps(outsider, *asked)) == [link]


def test_saved_pages_need_only_saved_files_and_hold_nothing_of_the_account(owner, record):
    owner.post(url("models", record))
    pages = [owner.get("/offline/copy/", {"path": record.get_absolute_url()})]
    for page in [*pages, owner.get("/offline/shell/")]:
        needed = re.findall(r'="/static/(?:v-\w+/)?([^"]+)', page.text)
        assert set(needed) <= set(shell.static_files())
        assert 'data-csrf=""' in page.text
        assert ">ada<" not in page.text
    assert "now covers this roster" in owner.get("/rosters/").text
