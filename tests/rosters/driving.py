"""Works the builder through Django's test client, posting what its controls would post."""

from urllib.parse import parse_qsl

from lxml import html

from listbuilder.codices.importing import import_files
from listbuilder.codices.models import Faction
from listbuilder.rosters import starting
from tests.conftest import PROJECT

CODEX = (PROJECT / "examples" / "codex.yaml").read_text()


def store_codex(text=CODEX):
    return import_files([("codex.yaml", text.encode())], origin="test")[0].revision


def start_roster(owner, revision, faction="Harbour Militia", points=500):
    chosen = Faction.objects.get(revision=revision, name=faction)
    data = starting.library.game_data(revision)
    kind, _ = starting.kinds_of_force(data, chosen.catalogue_id)[0]
    return starting.start(owner, chosen, kind, "", points)


def words(element):
    return " ".join(element.text_content().split())


class Tab:
    """One browser tab: it knows the version that it last saw, and what it has open."""

    def __init__(self, client, record):
        self.client, self.url = client, record.get_absolute_url()
        self.status = None
        self._see(client.get(self.url))

    def _see(self, response):
        self.status = response.status_code
        self.screen = html.fromstring(response.text)
        self.state = {k[5:]: v for k, v in self.part("state").items() if k.startswith("data-")}
        return self

    def part(self, name):
        return self.screen.get_element_by_id(name)

    def text(self, name):
        return words(self.part(name))

    @property
    def points(self):
        return float(self.part("total").find(".//strong").text.replace(",", ""))

    @property
    def unit_names(self):
        return [words(link) for link in self.part("army").find_class("unit-name")]

    def post(self, **fields):
        seen = {name: self.state[name] for name in ("version", "open", "force")}
        return self._see(self.client.post(f"{self.url}parts/", seen | fields))

    def unit_list(self):
        response = self.client.get(f"{self.url}unit-list/", {"force": self.state["force"]})
        return html.fromstring(response.text)

    def use(self, control, **fields):
        command = control.xpath("ancestor-or-self::*[@data-edit]")[-1].get("data-edit")
        return self.post(**fields | dict(parse_qsl(command)))

    def follow(self, link):
        return self.post(**{"open": ""} | dict(parse_qsl(link.get("href")[1:])))

    def control(self, name):
        named = "@aria-label=$name or normalize-space(parent::label)=$name"
        path = f".//*[self::input or self::textarea or self::button][{named}]"
        return self.screen.xpath(f"{path} | .//button[normalize-space()=$name]", name=name)[0]

    def add(self, name):
        return self.use(self.unit_list().xpath("//*[@aria-label=$name]", name=f"Add {name}")[0])

    def press(self, name):
        control = self.control(name)
        return self.use(control, by=control.get("data-by", ""), value="1")

    def type(self, name, value):
        return self.use(self.control(name), value=value)

    def problem(self, start):
        return next(a for a in self.part("problems").iter("a") if start in words(a))
