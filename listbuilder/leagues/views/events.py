"""An event's front page and standings."""

from typing import Any

from django.db.models import Q
from django.http import HttpResponse

from listbuilder.leagues import charts, house_rules, loading
from listbuilder.leagues.access import ANYONE, EventVisit, event_view, whole_number
from listbuilder.leagues.forms.games import EntryForm
from listbuilder.leagues.models import Adjustment, Entry
from listbuilder.leagues.next_step import next_step
from listbuilder.leagues.services import lists, results
from rules_engine.league import knockout, ladder
from rules_engine.league.model import League
from rules_engine.league.standings import tie_breakers_of
from rules_engine.rulesets import RULESETS

LEADERS_SHOWN = 8


@event_view(ANYONE)
def overview(visit: EventVisit) -> HttpResponse:
    event, league = visit.event, loading.league_of(visit.event)
    scoring = loading.scoring_of(event)
    table = loading.table_of(league, scoring) if visit.current else []
    context = _my_part(visit, league)
    if visit.is_organiser and not event.finished_at:
        context["step"] = next_step(event, visit.rounds, league)
        context["checked_in"] = event.entries.filter(state="playing", checked_in=True).count()
        context["list_status"] = _list_status(visit)
    if visit.me and not visit.entry:
        context["entry_form"] = EntryForm()
    has_results = any(game.b and game.finished for game in league.games)
    switches = house_rules.switches(event.ruleset)
    return visit.page(
        "events/overview",
        tab="overview",
        current=visit.current,
        leaders=table[:LEADERS_SHOWN] if has_results or event.is_ladder else [],
        has_dates=any(each.starts_at for each in visit.rounds),
        has_missions=any(each.mission for each in visit.rounds),
        winners=[row.player.name for row in table if row.rank == 1],
        playing=sum(player.last_round is None for player in league.players),
        scoring=scoring,
        tie_breakers=tie_breakers_of(scoring),
        ruleset=RULESETS.get(event.ruleset),
        switches=[(each, event.house_rules.get(each.key)) for each in switches],
        **context,
    )


@event_view(ANYONE)
def my_table(visit: EventVisit) -> HttpResponse:
    """For a phone: the visitor's own game. Somebody without an account picks their name."""
    chosen = whole_number(visit.request.GET.get("player", ""))
    everyone = visit.event.entries.exclude(state=Entry.State.WAITING).select_related("player")
    entry = (everyone.filter(pk=chosen).first() if chosen else None) or visit.entry
    return visit.page(
        "events/my_table",
        tab="overview",
        current=visit.current,
        whose=entry,
        entries=everyone.order_by("player__name_key"),
        my_games=_games_of(visit, entry) if entry else [],
    )


@event_view(ANYONE)
def table(visit: EventVisit) -> HttpResponse:
    return visit.page("events/standings", tab="standings", **standings_context(visit))


@event_view(ANYONE)
def bracket(visit: EventVisit) -> HttpResponse:
    league = loading.league_of(visit.event)
    drawing = charts.drawn(knockout.bracket(league)) if league.knockout else None
    return visit.page("events/bracket", tab="bracket", drawing=drawing)


def standings_context(visit: EventVisit) -> dict[str, Any]:
    scoring = loading.scoring_of(visit.event)
    adjustments = Adjustment.objects.filter(entry__event=visit.event)
    return {
        "table": loading.standings_of(visit.event),
        "scoring": scoring,
        "tie_breakers": tie_breakers_of(scoring),
        "adjustments": adjustments.select_related("entry__player"),
        "own_id": str(visit.entry.pk) if visit.entry else "",
        "current": visit.current,
    }


def _my_part(visit: EventVisit, league: League) -> dict[str, Any]:
    entry = visit.entry
    if entry is None or visit.event.finished_at:
        return {}
    context: dict[str, Any] = {"my_games": _games_of(visit, entry), "whose": entry}
    if entry.is_waiting:
        waiting = visit.event.entries.filter(state=Entry.State.WAITING, pk__lte=entry.pk)
        context["place_in_queue"] = waiting.count()
    handed_in = {army.round_id: army for army in entry.lists.filter(is_current=True)}
    taking = [each for each in visit.rounds if each.takes_lists]
    wanted = [each for each in taking if each.is_published][-1:]
    wanted += [each for each in taking if not each.is_published][:1]
    context["my_lists"] = [(each, handed_in.get(each.pk)) for each in wanted]
    if visit.event.is_ladder and visit.current:
        targets = ladder.targets(league, str(entry.pk))
        context["targets"] = [(one, league.names[one]) for one in targets]
    return context


def _games_of(visit: EventVisit, entry: Entry) -> list[dict[str, Any]]:
    """This round's game, and any earlier one that is still out."""
    games = loading.published().filter(Q(a=entry) | Q(b=entry), round__event=visit.event)
    live = Q(round=visit.current) if not visit.event.is_ladder else Q(pk__in=[])
    games = games.filter(live | ~Q(state="confirmed"))
    return [
        {
            "game": game,
            "opponent": game.b if game.a == entry else game.a,
            "is_mine": entry == visit.entry,
            "to_answer": entry == visit.entry
            and results.may_answer(game, visit.me)
            and game.reported_by_id != entry.player_id,
        }
        for game in games.select_related("round", "a__player", "b__player").reverse()
    ]


def _list_status(visit: EventVisit) -> dict[str, Any] | None:
    """How the lists stand for the round that is next, or else for the one being played."""
    out = loading.published().filter(round__event=visit.event).exclude(state="confirmed")
    coming = next((each for each in visit.rounds if not each.is_published), None)
    playing = visit.current if out.exists() else coming
    round_ = lists.list_round(playing) if playing else None
    if round_ is None:
        return None
    armies = list(round_.lists.filter(is_current=True, entry__state="playing").defer("document"))
    return {
        "round": round_,
        "missing": visit.event.entries.filter(state="playing").count() - len(armies),
        "illegal": sum(not army.stands for army in armies),
    }
