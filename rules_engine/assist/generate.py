"""Builds a legal army for a limit, around whatever is locked in the roster that it starts from."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from random import Random
from statistics import median

from rules_engine.assist.drafts import Bench, Draft
from rules_engine.assist.goals import Goal, Scorer
from rules_engine.assist.locks import is_locked
from rules_engine.assist.mending import Mender
from rules_engine.assist.owned import Owned
from rules_engine.assist.reasons import reasons
from rules_engine.assist.recruiting import Recruiter
from rules_engine.assist.repair import mend_all
from rules_engine.assist.taste import places
from rules_engine.catalogue.game_data import GameData
from rules_engine.errors import RollcallError
from rules_engine.roster import defaults, edits
from rules_engine.roster.arithmetic import figure
from rules_engine.roster.model import Roster
from rules_engine.roster.offers import force_offers, offers
from rules_engine.roster.tree import Tree
from rules_engine.rulesets import Report, check, ruleset_for

WORK = 55_000
"""In selections judged. Most armies take a fifth of it."""
CLOSE_ENOUGH = 0.03
_RIVALS = 3
_ATTEMPTS = 6
_REDRAWS = 6
_KINDS_TRIED = 40
_SHARE_OF_A_KIND = 0.7
"""Of the work that is left, so that one kind of force cannot use it all up."""


class NoLegalArmy(RollcallError):
    """The search found none, and says what stood in its way."""


@dataclass(frozen=True)
class Army:
    report: Report
    reasons: Mapping[str, str]
    """Why each unit is there, by its selection's id."""

    @property
    def falls_short(self) -> bool:
        evaluation = self.report.evaluation
        return evaluation.points < (evaluation.points_limit or 0) * (1 - CLOSE_ENOUGH)


def generate(
    roster: Roster,
    data: GameData,
    random: Random,
    *,
    goal: Goal | None = None,
    owned: Owned | None = None,
    work: float = WORK,
) -> Army:
    """Keeps the roster's limit, first force, settings and locked units. Raises `NoLegalArmy`."""
    *_, army = generating(roster, data, random, goal=goal, owned=owned, work=work)
    assert isinstance(army, Army)
    return army


def generating(
    roster: Roster,
    data: GameData,
    random: Random,
    *,
    goal: Goal | None = None,
    owned: Owned | None = None,
    work: float = WORK,
) -> Iterator[Report | Army]:
    """As `generate`, for showing progress: each list on the way, and last the army."""
    return _search(Bench(data, random, work * (2 if goal else 1), owned), roster, goal)


def _search(bench: Bench, roster: Roster, goal: Goal | None) -> Iterator[Report | Army]:
    start = bench.begin(_cleared(roster, bench.data), beside=roster)
    _check_start(start)
    scorer = Scorer(bench.ruleset, goal) if goal else None
    recruiter = Recruiter(bench, scorer, _RIVALS)
    best = nearest = start
    for attempt in range(_ATTEMPTS):
        recruiter.forget()
        frugal = attempt > 1 and bool(nearest.faults)
        draft = mend_all(Mender(bench, building=True) if frugal else recruiter.mender, start)
        nearest = min(draft, nearest, key=lambda each: len(each.faults))
        if not draft.faults:
            draft = yield from _spend(recruiter, draft)
            best = draft if best.faults or draft.points > best.points else best
        if bench.spent or (not best.faults and _is_close(best)):
            break
    if best.faults or not best.points:
        raise NoLegalArmy(_obstacle(nearest, bench.owned))
    best = recruiter.attach_leaders(best)
    yield Army(best.report, reasons(best.report, scorer))


def _spend(recruiter: Recruiter, draft: Draft) -> Generator[Report, None, Draft]:
    """Where the last points will not go, take back a few steps and spend them otherwise."""
    path, best = [draft], draft
    for redraw in range(_REDRAWS):
        for better in recruiter.spend(path[-1]):
            path.append(better)
            if better.points > best.points:
                best = better
                yield best.report
        if _is_close(best, CLOSE_ENOUGH / 2) or recruiter.bench.spent:
            break
        if not _is_close(best, 0.15):
            break
        del path[max(1, len(path) - 2 - redraw) :]
        recruiter.forget()
    return best


def _is_close(draft: Draft, within: float = CLOSE_ENOUGH) -> bool:
    return draft.points_left <= (draft.points + draft.points_left) * within


def _cleared(roster: Roster, data: GameData) -> Roster:
    """Without its unlocked units, and the forces that only they called for."""
    tree, ruleset = Tree(roster, data), ruleset_for(data)
    first = tree.root.forces[:1]
    kept = {*first, *(f for force in first for f in force.forces if f.option.may_be_compulsory)}
    pointed_at = {
        to
        for node in tree.nodes.values()
        if node.kind == "selection" and is_locked(node)
        for _, to in getattr(node.source, "associations", ())
    }
    for node in tree.root.walk()[1:]:
        if node.id not in tree.nodes or node is not node.top or is_locked(node):
            continue
        if not pointed_at.isdisjoint(inner.id for inner in node.walk()):
            continue
        if node.kind == "force":
            needed = node in kept
        else:
            needed = ruleset.is_setting(node) or (not node.points and not ruleset.units(node))
        if not needed:
            tree.remove(node)
    defaults.follow(tree, {})
    return tree.freeze()


def _check_start(start: Draft) -> None:
    evaluation = start.report.evaluation
    if not evaluation.forces:
        raise NoLegalArmy("The roster has no force to put units in. Add one.")
    if not evaluation.points_limit:
        raise NoLegalArmy("An army is generated for a points limit. Set one.")
    if start.points_left < 0:
        raise NoLegalArmy(
            f"What has to stay costs {figure(start.points)} points, which is over the limit of "
            f"{figure(evaluation.points_limit)}. Unlock a unit, or raise the limit."
        )


def _obstacle(nearest: Draft, owned: Owned | None) -> str:
    evaluation = nearest.report.evaluation
    faction, limit = evaluation.forces[0].option.faction.name, evaluation.points_limit or 0
    if not any(o.points for force in evaluation.forces for o in offers(force)):
        lead = (
            f"{faction} cannot be an army of its own: its data offers no unit in "
            f"{evaluation.forces[0].name}."
        )
    else:
        source = " from the models that you own" if owned else ""
        lead = f"No legal {faction} army of {figure(limit)} points can be made{source}."
    unmet = [problem.message for problem in nearest.problems.values()]
    if not unmet:
        return f"{lead} No unit fits."
    spent = figure(nearest.points)
    return f"{lead} The nearest list, at {spent} points, fails on this: {' '.join(unmet[:3])}"


def openings(data: GameData, catalogue_id: str, points: float, name: str = "") -> Iterator[Roster]:
    """An empty roster for each kind of force to try, that which suits the limit first."""
    blank = check(edits.new_roster(data, name, points), data)
    kinds = [
        offer.option
        for offer in force_offers(blank.evaluation.root, catalogue_id)
        if not blank.ruleset.optional_content(offer.carrier)
    ]
    rosters = (
        blank.ruleset.start(edits.add_force(blank.roster, data, k.entry_id, catalogue_id)[0], data)
        for k in kinds[:_KINDS_TRIED]
    )
    first = list(islice(rosters, 2))
    if len(first) == 2 and _outgrows(*(check(roster, data) for roster in first)):
        first.reverse()
    yield from first
    yield from rosters


def _outgrows(first: Report, second: Report) -> bool:
    """Whether the limit is too much for the first kind of force, and the second is roomier."""
    small, large = (report.evaluation.forces[0] for report in (first, second))
    if not places(small) < places(large) < float("inf"):
        return False
    prices = [offer.points for offer in offers(small)[::3] if offer.points > 0]
    return bool(prices) and places(small) * median(prices) < (first.evaluation.points_limit or 0)


def generate_for(
    data: GameData, catalogue_id: str, points: float, random: Random, name: str = ""
) -> Army:
    """From nothing, in the first kind of force that will do. Raises `NoLegalArmy`."""
    if data.points_type is None:
        raise NoLegalArmy(f"{data.name} prices nothing in points.")
    refusals: list[NoLegalArmy] = []
    armies: list[Army] = []
    work: float = WORK
    for roster in openings(data, catalogue_id, points, name):
        bench = Bench(data, random, allowance := work * _SHARE_OF_A_KIND)
        try:
            armies += [step for step in _search(bench, roster, None) if isinstance(step, Army)]
        except NoLegalArmy as refusal:
            refusals.append(refusal)
        work -= allowance - bench.work
        if work <= 0 or (armies and not armies[-1].falls_short):
            break
    if armies:
        return max(armies, key=lambda army: army.report.evaluation.points)
    faction = data.headers[catalogue_id].name
    raise refusals[0] if refusals else NoLegalArmy(f"{faction} has no kind of force to build.")
