"""What a club offers its members: published codices, and house rules. Each change is a revision."""

from dataclasses import replace
from uuid import uuid4

from django.db import transaction
from django.db.models import QuerySet

from listbuilder.codices import importing, library
from listbuilder.codices.models import Faction, GameSystem, Revision
from listbuilder.editor import drafts
from listbuilder.editor.drafts import Refused, Stale
from listbuilder.editor.editing import describe_mistake
from listbuilder.editor.models import ClubGame, Draft, HouseRules, Publication
from listbuilder.leagues.models import Club, Player
from rules_engine.catalogue.house_rules import Overlay, Ruling
from rules_engine.formats.codex.documents import check_document, write_yaml
from rules_engine.formats.codex.names import fold
from rules_engine.formats.codex.systems import SYSTEMS
from rules_engine.formats.game_data import Source, unpack

_CODICES = "codices:"


def publish(draft: Draft, seen: int, by: Player) -> Publication:
    """Any member may add a codex. Only its author or an organiser may replace one."""
    with drafts.locked(draft, seen) as fresh:
        club, codex = _lock(by.club), fresh.codex
        checked = check_document(codex, empty_slots=False)
        if checked.files is None:
            raise Refused(f"Not published. {describe_mistake(*checked.mistakes[0])}")
        if not checked.files[1].roots:
            raise Refused("Add a unit before you publish.")
        header = checked.files[1].header
        earlier = club.publications.filter(catalogue_id=header.id).first()
        if earlier and not may_withdraw(earlier, by):
            raise Refused(f"Somebody else published {earlier} to {club}. Fork it to make your own.")
        publication, _ = club.publications.update_or_create(
            catalogue_id=header.id,
            defaults={
                "ruleset": codex["ruleset"],
                "name": header.name,
                "source": write_yaml(codex),
                "draft": fresh,
                "version": fresh.version,
                "author": by.user,
            },
        )
        sources = _sources(club, publication.ruleset)
        if any(fold(s.header.name) == fold(header.name) and s.header != header for s in sources):
            raise Refused(f"{club} has another faction called {header.name}. Rename yours.")
        _offer(club, publication.ruleset, sources, f"{header.name}, version {fresh.version}")
        return publication


def may_withdraw(publication: Publication, by: Player) -> bool:
    return by.is_organiser or publication.author_id == by.user_id


@transaction.atomic
def withdraw(publication: Publication, by: Player) -> None:
    if not may_withdraw(publication, by):
        raise Refused("Only its author or an organiser can withdraw a codex.")
    club, ruleset = _lock(publication.club), publication.ruleset
    publication.delete()
    if club.publications.filter(ruleset=ruleset).exists():
        _offer(club, ruleset, _sources(club, ruleset), f"Without {publication.name}")
    else:
        importing.withdraw_private(_key(club, ruleset))


def faction_of(publication: Publication) -> Faction | None:
    key = _key(publication.club, publication.ruleset)
    return Faction.objects.filter(
        revision__system__private_key=key, catalogue_id=publication.catalogue_id, is_current=True
    ).first()


def _lock(club: Club) -> Club:
    return Club.objects.select_for_update().get(pk=club.pk)


def _key(club: Club, ruleset: str) -> str:
    """Of the club's game under a ruleset; a new one if it has none yet."""
    game = club.games.filter(
        system__data_id=SYSTEMS[ruleset].id, system__private_key__startswith=_CODICES
    ).first()
    return game.system.private_key if game else f"{_CODICES}{uuid4()}"


def _sources(club: Club, ruleset: str) -> list[Source]:
    """The club's codices and the public ones, so that all can meet in one army or event."""
    own = club.publications.filter(ruleset=ruleset)
    public = Revision.objects.visible_to(None).filter(system__data_id=SYSTEMS[ruleset].id).first()
    found = [
        *(library.sources(public) if public else ()),
        *unpack((f"{each.catalogue_id}.yaml", each.source.encode()) for each in own),
    ]
    by_id = {source.header.id: source for source in found}
    return sorted(by_id.values(), key=lambda source: not source.header.is_system)


def _offer(club: Club, ruleset: str, sources: list[Source], origin: str) -> None:
    name = f"{SYSTEMS[ruleset].name} · {club}"
    revision = importing.store_private(sources, key=_key(club, ruleset), name=name, origin=origin)
    ClubGame.objects.get_or_create(system=revision.system, club=club)


def games_to_amend(club: Club) -> QuerySet[GameSystem]:
    """The public games, and those of the club's own codices."""
    own = GameSystem.objects.filter(club_game__club=club, private_key__startswith=_CODICES)
    offered = GameSystem.objects.visible_to(None) | own
    return offered.filter(revisions__factions__is_current=True).distinct()


def base_of(rules: HouseRules) -> Revision:
    """The revision that publishing would lay them over."""
    return rules.base.revisions.latest("imported_at")


@transaction.atomic
def set_ruling(rules: HouseRules, seen: int, ruling: Ruling) -> None:
    """One that changes nothing takes the entry's ruling away."""
    fresh = _locked_rules(rules, seen)
    overlay = Overlay.from_document(fresh.document)
    by_id = {each.entry_id: each for each in (*overlay.rulings, ruling)}
    rulings = tuple(each for each in by_id.values() if each.points or each.most is not None)
    fresh.document, fresh.version = replace(overlay, rulings=rulings).to_document(), seen + 1
    fresh.save()


@transaction.atomic
def publish_house_rules(rules: HouseRules, seen: int) -> None:
    fresh = _locked_rules(rules, seen)
    overlay = Overlay.from_document(fresh.document)
    if not overlay.rulings and fresh.revision is None:
        raise Refused("Add a ruling before you publish.")
    fresh.laid_over = base_of(fresh)
    fresh.revision = importing.store_overlay(
        fresh.laid_over,
        overlay,
        key=f"house:{fresh.key}",
        name=f"{fresh.base} · {overlay.name}",
        origin=f"House rules of {fresh.club}",
    )
    fresh.save()
    ClubGame.objects.get_or_create(system=fresh.revision.system, club=fresh.club)


@transaction.atomic
def delete_house_rules(rules: HouseRules, seen: int) -> None:
    importing.withdraw_private(f"house:{rules.key}")
    _locked_rules(rules, seen).delete()


def _locked_rules(rules: HouseRules, seen: int) -> HouseRules:
    fresh = HouseRules.objects.select_for_update().filter(pk=rules.pk, version=seen).first()
    if fresh is None:
        raise Stale
    return fresh
