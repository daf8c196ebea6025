"""What the renderer may read, what is kept of its work, and how files are named."""

import re
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st

from listbuilder.printing import pdf, renderer
from tests.printing.armies import watch
from tests.printing.reading import text_of


@pytest.fixture
def listener():
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_the_renderer_asks_no_server_and_reads_no_other_file(pdf_tools, listener, tmp_path):
    url, asked = listener
    local = tmp_path / "local.css"
    local.write_text("p::after { content: ' and a local file' }")
    html = f"""<link rel=stylesheet href="{url}/a.css"><link rel=stylesheet href="{local.as_uri()}">
        <style>@import "{url}/b.css";</style><img src="{url}/c.png"><p>Only this</p>"""
    assert text_of(renderer.to_pdf(html, ())) == "Only this"
    assert asked == []


def test_only_styles_and_fonts_inside_the_static_folder_are_served(settings, tmp_path):
    settings.ASSETS_DIR = tmp_path
    (tmp_path / "static").mkdir()
    for name in ("static/own.css", "static/own.js", "beside.css"):
        (tmp_path / name).write_text("p {}")
    assert renderer.static_file(renderer.BASE_URL + "own.css") == (b"p {}", "text/css")
    for name in ("own.js", "../beside.css", str(tmp_path / "beside.css")):
        with pytest.raises(ValueError, match="own styles and fonts"):
            renderer.static_file(renderer.BASE_URL + name)


@pytest.fixture
def drawn(monkeypatch):
    """The documents laid out, each as a stand-in of a third of the cache's size."""
    documents = []

    def draw(html, stylesheets):
        documents.append(html)
        return bytes(pdf.CACHE_BYTES // 3)

    monkeypatch.setattr(renderer, "to_pdf", draw)
    pdf.forget()
    yield documents
    pdf.forget()


def test_only_a_changed_roster_or_paper_is_laid_out_again(drawn):
    pdf.render_pdf(watch())
    pdf.render_pdf(watch())
    assert len(drawn) == 1
    pdf.render_pdf(watch(3))
    pdf.render_pdf(watch(), pdf.Options(paper="letter"))
    assert len(drawn) == 3


def test_a_full_cache_drops_the_pdf_longest_unused(drawn):
    for name in "ABCDDA":
        pdf.render_pdf(watch(0, name=name))
    assert [re.search("<title>(.)", html)[1] for html in drawn] == list("ABCDA")


@pytest.mark.parametrize(
    ("title", "name"),
    [
        ("Kell's 1st / 2nd", "Kells-1st-2nd.pdf"),
        ('a"\r\nb: c', "a-b-c.pdf"),
        ("第一中隊", "第一中隊.pdf"),
        ("../..", "roster.pdf"),
    ],
)
def test_a_file_is_named_for_its_roster(title, name):
    assert pdf.file_name(title) == name


@given(st.text(max_size=400))
def test_any_title_gives_a_short_plain_file_name(title):
    name = pdf.file_name(title)
    assert re.fullmatch(r"\w[\w-]*\.pdf", name)
    assert len(name.encode()) < 128
