"""The costly work of a busy run. Each kind is asked for again as soon as it is done."""

import io
import itertools
import re
import time
import zipfile

from urllib3 import encode_multipart_formdata

from benchmarks.armies import SYSTEMS

GAME_DATA = SYSTEMS / "wh40k-9e.zip"
PDF, PROGRESS = "PDF", "Progress of a task"


class Chore:
    """`step` makes one request, and gives the seconds to wait before the next."""

    def __init__(self, browser, morning):
        self.browser, self.done = browser, 0
        self.rosters = itertools.cycle(morning["host"]["rosters"])


class Printing(Chore):
    name = "PDFs"

    def step(self):
        answer = self.browser.get(PDF, f"/print/{next(self.rosters)}/pdf/")
        self.browser.expect(answer.text.startswith("%PDF"), "a PDF")
        self.done += 1
        return 0


class Importing(Chore):
    name, job = "Imports", None

    def step(self):
        if not self.job:
            body, kind = encode_multipart_formdata({"uploads": ("game.zip", _new_release())})
            sent = self.browser.ask(PROGRESS, "/data/import/", body, {"Content-Type": kind}, [302])
            self.job = sent.location
            return 0.6
        status = self.browser.get(PROGRESS, self.job, HX_Request="true").text
        if "<progress" not in status:
            self.job = None
            self.browser.expect("Imported " in status, "a new revision")
            self.done += 1
        return 0.6


def _new_release():
    """Data that the server has seen is not read again, so each file ends in a new comment."""
    packed = io.BytesIO()
    with zipfile.ZipFile(GAME_DATA) as source, zipfile.ZipFile(packed, "w") as copy:
        for name in source.namelist():
            mark = f"<!-- {time.time_ns()} -->" if name.endswith((".cat", ".gst")) else ""
            copy.writestr(name, source.read(name) + mark.encode())
    return packed.getvalue()


class Simulating(Chore):
    """A test of a list, which is longer than any run."""

    name, page = "Games simulated", None

    def step(self):
        if not self.page:
            fields = {"opponent": "drowned-court-1000", "games": 100}
            path = f"/rosters/{next(self.rosters)}/tests/"
            self.page = self.browser.post(PROGRESS, path, fields, [302]).location
        path = f"{self.page}?seen={self.done}"
        answer = self.browser.ask(PROGRESS, path, None, {"HX-Request": "true"}, [200, 204])
        if answer.status == 200:
            seen = re.search(r"\?seen=(\d+)", answer.text)
            self.browser.expect(seen, "the test to be running")
            self.done = int(seen[1])
        return 2


CHORES = (Printing, Importing, Simulating)
