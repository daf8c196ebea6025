"""All of somebody's data as one zip. docs/accounts.md lists what is in it."""

import base64
import json
import re
import zipfile
from collections.abc import Iterable, Iterator
from typing import IO, Any

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models import Q, QuerySet
from django.utils import timezone

from listbuilder.accounts.models import User
from listbuilder.battles.models import Battle, Seat, standing_steps
from listbuilder.battles.services.leaving import seats_of
from listbuilder.codices import library
from listbuilder.leagues.models import Adjustment, ArmyList, Entry, LogLine, Pairing, Round
from rules_engine import rulesets
from rules_engine.errors import RollcallError
from rules_engine.formats.codex.documents import write_yaml
from rules_engine.formats.rosters import write_roster
from rules_engine.roster.document import from_document

VERSION = 1
SECRETS = {"digest", "token", "key", "watch_key", "invitation", "claim", "password"}
"""Columns that open something. The zip may be passed around, so it holds none of them."""

_README = """\
Your data from Rollcall

account.json  Your account.
rosters/      Each roster, deleted ones too. "Import a list" reads them, as other list builders do.
lists/        The lists that you handed in to events, in the same format.
codices/      Your codices. "My codices" imports them.
battles/      Each battle, with its log.
data/         Everything else, as JSON, with each roster's history and what .rosz cannot hold.
"""

Record = dict[str, Any]


def write(user: User, file: IO[bytes]) -> None:
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        names, faults = _Names(), list[str]()
        archive.writestr("account.json", _json(_account(user)))
        for folder, row in _armies(user):
            try:
                report = rulesets.check(
                    from_document(row.document), library.game_data(row.revision_id)
                )
                archive.writestr(names.new(folder, row.name, "rosz"), write_roster(report, "rosz"))
            except RollcallError as fault:
                faults.append(f"\n{row.name} is only in data/: {fault}\n")
        for draft in user.drafts.iterator(10):
            archive.writestr(names.new("codices", str(draft), "yaml"), write_yaml(draft.codex))
        battles = Battle.objects.filter(pk__in=Seat.objects.filter(seats_of(user)).values("battle"))
        for battle in battles.defer("setup").iterator():
            archive.writestr(names.new("battles", str(battle), "json"), _json(_battle(battle)))
        for name, records in (*_owned(user), *_shared(user)):
            _write_table(archive, f"data/{name}.json", records)
        archive.writestr("README.txt", _README + "".join(faults))


class _Names:
    """File names that are safe and distinct on any system."""

    def __init__(self) -> None:
        self._used: set[str] = set()

    def new(self, folder: str, title: str, suffix: str) -> str:
        stem = " ".join(re.findall(r"[\w'()-]+", title))[:60] or "unnamed"
        name = f"{folder}/{stem}.{suffix}"
        if name.casefold() in self._used:
            name = f"{folder}/{stem} [{len(self._used)}].{suffix}"
        self._used.add(name.casefold())
        return name


def _json(content: Record) -> str:
    document = {"version": VERSION, **content}
    return json.dumps(document, cls=DjangoJSONEncoder, indent=1)


def _account(user: User) -> Record:
    shown = ("email", "date_joined", "last_login", "is_guest", "is_admin")
    return {"name": str(user), "exported_at": timezone.now()} | {k: getattr(user, k) for k in shown}


def _armies(user: User) -> Iterator[tuple[str, Any]]:
    for roster in user.rosters.iterator(10):
        yield "rosters/deleted" if roster.deleted_at else "rosters", roster
    for army in ArmyList.objects.filter(entry__player__user=user, is_current=True).iterator(10):
        yield "lists", army


def _battle(battle: Battle) -> Record:
    """What its pages show. The setup and the state can hold an opponent's secrets."""
    steps = standing_steps(battle).only("battle", "moment", "events").iterator(50)
    shown = ("ruleset", "mission", "standing", "scores", "created_at", "finished_at")
    return {name: getattr(battle, name) for name in shown} | {
        "players": [{"name": str(seat), "army": seat.army_name} for seat in battle.players],
        "log": [event["text"] for step in steps for event in step.events if event["text"]],
    }


def _owned(user: User) -> Iterator[tuple[str, Iterable[Record]]]:
    """Every row that is deleted with the account, found from the models."""
    paths: dict[type[models.Model], Q] = {}
    for model, path in _dependants(User, ()):
        paths[model] = paths.get(model, Q()) | Q(**{"__".join(path): user})
    for model, theirs in paths.items():
        yield model._meta.label_lower, _records(model._base_manager.filter(theirs))


def _dependants(
    model: type[models.Model], path: tuple[str, ...], above: tuple[type, ...] = ()
) -> Iterator[tuple[type[models.Model], tuple[str, ...]]]:
    for relation in model._meta.get_fields(include_hidden=True):
        if isinstance(relation, models.ManyToOneRel) and relation.on_delete is models.CASCADE:
            below, longer = relation.field.model, (relation.field.name, *path)
            if below not in above:
                yield below, longer
                yield from _dependants(below, longer, (*above, below))


def _shared(user: User) -> Iterator[tuple[str, Iterable[Record]]]:
    """Their part in what outlives the account."""
    entered = {"club": "event__club__name", "event": "event__name"}
    yield "editor.publication", _records(user.publications.all(), club="club__name")
    yield "leagues.player", _records(user.players.all(), club="club__name")
    yield "leagues.entry", _records(Entry.objects.filter(player__user=user), **entered)
    yield "leagues.adjustment", _records(Adjustment.objects.filter(entry__player__user=user))
    yield "leagues.armylist", _records(ArmyList.objects.filter(entry__player__user=user))
    games = Pairing.objects.filter(Q(a__player__user=user) | Q(b__player__user=user))
    named = {"player_a": "a__player__name", "player_b": "b__player__name"}
    named |= {"event": "round__event__name", "round": "round__number"}
    yield "leagues.pairing", _records(games.filter(round__state=Round.State.PUBLISHED), **named)
    done = LogLine.objects.filter(actor__user=user).select_related("actor", "a", "b", "club")
    lines = (
        {"club": str(x.club), "at": x.at, "did": str(x), "why": x.reason} for x in done.iterator()
    )
    yield "leagues.logline", lines


def _records(rows: QuerySet[Any], **named: str) -> Iterator[Record]:
    fields = [field for field in rows.model._meta.concrete_fields if not _is_secret(field)]
    columns = {field.attname: field.attname for field in fields} | named
    for values in rows.values_list(*columns.values()).iterator(20):
        yield dict(zip(columns, map(_plain, values), strict=True))


def _is_secret(field: "models.Field[Any, Any]") -> bool:
    return field.name in SECRETS and isinstance(field, models.CharField)


def _plain(value: Any) -> Any:
    return base64.b64encode(value).decode() if isinstance(value, bytes | memoryview) else value


def _write_table(archive: zipfile.ZipFile, name: str, records: Iterable[Record]) -> None:
    """A row at a time, and no file for a table that has none."""
    lines = (json.dumps(record, cls=DjangoJSONEncoder).encode() for record in records)
    if first := next(lines, None):
        entry = zipfile.ZipInfo(name, timezone.localtime().timetuple()[:6])
        entry.compress_type, entry.external_attr = archive.compression, 0o600 << 16
        with archive.open(entry, "w", force_zip64=True) as file:
            file.write(b'{"version": %d, "rows": [\n%s' % (VERSION, first))
            for line in lines:
                file.write(b",\n" + line)
            file.write(b"\n]}\n")
