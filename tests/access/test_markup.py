"""Markup, template syntax and a formula in every name and note stay text, wherever they go."""

import re
from collections import defaultdict
from copy import copy
from dataclasses import replace

import pytest
from django.http import HttpResponse
from lxml import etree

from listbuilder.codices.importing import import_files
from listbuilder.editor import drafts
from listbuilder.leagues.services import lists, results
from listbuilder.printing.layouts import LAYOUTS
from listbuilder.rosters import services
from listbuilder.rosters.sharing import links
from rules_engine.formats.battlescribe.data_writer import write_data_zip
from rules_engine.formats.codex.documents import check_document
from rules_engine.formats.rosters import read_roster, write_roster
from tests.access.plain_text import NotText, hostile, names_in, texts_of
from tests.access.routes import ARGUMENTS, OWNER, ROUTES, get
from tests.access.scene import PEOPLE
from tests.access.walking import Walker, files_in, pdfs_as_html, served

pytestmark = pytest.mark.one_database

ENTRIES = "catalogue forceEntry selectionEntry selectionEntryGroup entryLink profile rule infoLink"
VOCABULARY = "gameSystem categoryEntry categoryLink costType cost profileType characteristicType"
"""A ruleset reads these by name, so data that has them hostile plays under none."""
OF_GAME_DATA = re.compile("codices|rosters|shared|offline:copy|printing|odds|api-v1:(read|export)")
MUST_REACH = {
    "pdf": "Roster RosterPart Unit Weapon RuleText HiddenList Owner Player SelectionEntry",
    "csv": "Owner Team Side",
    "calendar": "Club Event Venue Mission",
    "txt": "Roster RosterPart Unit SelectionEntry",
    "md": "Roster RosterPart Unit SelectionEntry",
    "ros": "Roster RosterPart RosterNote RosterRemark Weapon SelectionEntry Imported",
    "cat": "Draft Unit RuleText",
    "yaml": "Draft Unit RuleText",
    "json": "Roster Club Event Owner Unit Holding Player SelectionEntry",
}


def import_hostile(starter, tags):
    """A starter as BattleScribe files, with a hostile name on each of `tags`. Gives its faction."""
    compiled = check_document(drafts.starters()[starter]).files
    files, numbers = [], defaultdict(lambda: len(numbers))
    for name, content in files_in("", write_data_zip(*compiled)):
        root = etree.fromstring(content)
        for element in root.iter():
            tag = etree.QName(element).localname
            if tag in tags.split():
                element.set("name", f"{hostile(tag_label(tag))} {numbers[element.get('name')]}")
            if tag == "description" or (tag == "characteristic" and "costType" in tags):
                element.text = hostile(tag)
        files.append((name, etree.tostring(root)))
    [imported] = import_files(files, origin=hostile("origin"))
    return imported.revision.factions.get()


def tag_label(tag):
    return re.sub("[A-Z]", r" \g<0>", tag)


def with_imported(scene, faction):
    """The scene about a roster file on that faction, which names one unit that the data lacks."""
    scene, built = copy(scene), scene.army(faction, "imported")
    root = etree.fromstring(write_roster(services.report_for(built), "ros"))
    root.set("name", root.get("name") + "\r\nSet-Cookie: a=b")
    root.findall(".//{*}force/{*}selections/{*}selection")[-1].set("entryId", "lost")
    scene.exported = etree.tostring(root).decode()
    reading = read_roster(
        "a.ros", etree.tostring(root), [services.report_for(built).evaluation.data]
    )
    scene.roster = services.create(scene.owner, reading.roster, faction.revision)
    scene.selection = scene.roster.roster.forces[0].selections[0].id
    scene.faction, scene.codex_entry = faction, faction.entries.filter(is_hidden=False).first()
    scene.link = links.share(scene.roster)
    return scene


class Reader:
    """Gathers the names that it finds whole, by the kind of file, and the faults."""

    def __init__(self):
        self.found, self.faults = defaultdict(set), []

    def read(self, scene, route, request):
        who = next((who for who in PEOPLE if who in request.who), "owner")
        answer = Walker(scene, ARGUMENTS).send(who, route, request, follow=True)
        if answer.response.status_code >= 500:
            self.faults.append(f"{request.method} {route} fails: {answer.response.exc_info}")
        try:
            for kind, texts in texts_of(answer.response, answer.content):
                self.found[kind].update(names_in(texts))
        except NotText as fault:
            self.faults.append(f"{request.method} {route} {request.query} {request.at}: {fault}")

    def walk(self, scene, chosen=lambda route: True):
        for route in filter(chosen, sorted(ROUTES.keys() & served().keys())):
            for request in ROUTES[route]:
                if request.who:
                    self.read(scene, route, request)


def walk_everywhere(reader, scene):
    """Gives the scene about the first imported game."""
    reader.walk(scene)
    results.confirm(scene.game, scene.game.version, by=scene.host)
    lists.reveal(scene.list.round, shown=True, by=scene.host)
    for route in (each for each in ROUTES if each.startswith("leagues:")):
        for request in (each for each in ROUTES[route] if each.method == "GET"):
            reader.read(scene, route, replace(request, who={"founder"}))
    games = {"orchard-wardens.yaml": ENTRIES, "cinder-march-levy.yaml": f"{ENTRIES} {VOCABULARY}"}
    imported = [with_imported(scene, import_hostile(*each)) for each in games.items()]
    for each in imported:
        reader.walk(each, OF_GAME_DATA.match)
    return imported[0]


def test_every_name_and_note_stays_text_in_every_page_pdf_export_and_header(make_scene, pdf_tools):
    labels = set()
    scene, reader = make_scene(lambda label: labels.add(label) or hostile(label)), Reader()
    with pdfs_as_html():
        imported = walk_everywhere(reader, scene)
        for layout in LAYOUTS:
            reader.read(scene, "printing:pdf", *get(OWNER, f"layout={layout}"))
    for route in ("printing:pdf", "leagues:lists_pdf", "battles:pdf"):
        reader.read(scene, route, *get(OWNER))
    reader.read(imported, "shared:pdf", *get(OWNER, "layout=cards"))

    assert not reader.faults, "\n".join(reader.faults)
    shown = (each for each in labels if not each.startswith(("army ", "deleted ")))
    on_no_page = set(names_in(map(hostile, shown))) - reader.found["html"]
    lacking = {kind: {*names.split()} - reader.found[kind] for kind, names in MUST_REACH.items()}
    assert not on_no_page
    assert not any(lacking.values()), lacking


@pytest.mark.parametrize(
    ("kind", "body"),
    [
        ("text/html", "<p>{}</p>"),
        ("text/html", "<p>=ZqName&amp;lt;/title</p>"),
        ("text/csv", "name\n=1+1\n"),
        ("text/md", "{}"),
    ],
)
def test_a_name_that_is_not_escaped_or_is_escaped_twice_would_be_noticed(kind, body):
    response = HttpResponse(body.format(hostile("name")), kind)
    with pytest.raises(NotText):
        [list(names_in(texts)) for _, texts in texts_of(response, response.content)]
