"""The solver, the sampler and the roller, against icepool and each other, with no ruleset."""

import functools
import random
from dataclasses import dataclass

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_engine.combat.dice import Dice
from rules_engine.combat.plan import Aside, Branch, Plan, Pool, Target, Update, Volley, Wound, once
from rules_engine.combat.roller import RandomDice, ScriptedDice, play
from rules_engine.combat.rolls import Result, amount, at_least, roll
from rules_engine.combat.solver import solve
from rules_engine.errors import LimitExceeded, UnreadableInput


@dataclass
class Squad(Target):
    """The state is the wounds lost. A wound's kind is its damage, which does not spill over."""

    models: int
    wounds: int
    save: int = 7
    ignore: int = 7
    start = 0

    def facing(self, state, kind):
        return "model" if state < self.models * self.wounds else None

    def defence(self, facing, kind):
        point = at_least("Ignore", self.ignore, failure=("lost",)) if self.ignore < 7 else "lost"
        damage = amount("Damage", Dice.parse(kind), lambda n: (point,) * n)
        return (at_least("Save", self.save, failure=(damage,)),) if self.save < 7 else (damage,)

    def apply(self, state, kind, leaves):
        return state + min(leaves.get("lost", 0), self.wounds - state % self.wounds)

    def slain(self, state):
        return state // self.wounds

    def lost(self, state):
        return state


def gun(attacks, damage="D3", hit=3, wound=4, reroll=""):
    wounding = at_least("Wound", wound, (Wound(damage),))
    return Pool("Gun", attacks, Dice.fixed(1), (at_least("Hit", hit, (wounding,), reroll=reroll),))


def plan_of(target, *pools):
    return Plan(target, (Volley(pools),))


@pytest.mark.parametrize(("scale", "mean"), [(1, 2.358812), (10, 25.650090)])
def test_the_benchmark_attack_slays_its_known_mean(scale, mean):
    odds = solve(plan_of(Squad(10 * scale, 3, 4, 5), gun(40 * scale)))
    assert (odds.mean_slain, odds.trials) == (pytest.approx(mean, abs=1e-6), 0)


def test_the_funnel_gives_the_mean_at_each_step():
    [funnel] = solve(plan_of(Squad(10, 3, 4), gun(36, reroll="ones"))).funnels
    steps = [(s.step, s.need, s.rolled, s.amount or s.passed) for s in funnel.steps.values()]
    expected = [
        ("Hit", "3+", 36, 28),
        ("Wound", "4+", 28, 14),
        ("Save", "4+", 14, 7),
        ("Damage", "D3", 7, 14),
    ]
    assert steps == [pytest.approx(row) for row in expected]


KINDS = [Wound("1", 0), Wound("D3", 1), Wound("2", 2), Wound("1", 3)]
faces = st.lists(st.lists(st.sampled_from(KINDS), max_size=2), min_size=6, max_size=6)
weapons = st.lists(
    st.tuples(st.integers(1, 2), st.sampled_from(["1", "2", "D3"]), faces), min_size=1, max_size=2
)
squads = st.builds(Squad, st.integers(1, 4), st.integers(1, 3), st.integers(3, 7))


def pools_of(drawn):
    def tree(table):
        return (roll("Attack", "", lambda shown: Result(tuple(table[shown[0] - 1]))),)

    return [
        Pool(f"Gun {n}", count, Dice.parse(shots), tree(table))
        for n, (count, shots, table) in enumerate(drawn)
    ]


def icepool_losses(squad, drawn):
    """Count every kind of wound over all weapons, then take them in order."""

    def die(text):
        return icepool.d3 if text == "D3" else icepool.Die([int(text)])

    @functools.cache
    def after(kind, lost):
        if lost == squad.models * squad.wounds:
            return lost
        dealt = (icepool.d6 < squad.save).if_else(die(kind), 0)
        return dealt.map(lambda points: lost + min(points, squad.wounds - lost % squad.wounds))

    def in_order(counts):
        lost = icepool.Die([0])
        for wound, number in zip(KINDS, counts, strict=True):
            for _ in range(number):
                lost = lost.map(lambda n, kind=wound.kind: after(kind, n))
        return lost

    total = icepool.Die([icepool.Vector([0] * len(KINDS))])
    for count, shots, table in drawn:
        one = icepool.Die([icepool.Vector([face.count(kind) for kind in KINDS]) for face in table])
        total += count @ die(shots) @ one
    return total.map(in_order, star=False)


@given(
    squads, weapons.filter(lambda drawn: sum(n * Dice.parse(a).highest for n, a, _ in drawn) <= 5)
)
def test_wounds_of_several_kinds_resolve_in_order_as_icepool_has_it(squad, drawn):
    expected = icepool_losses(squad, drawn)
    found = solve(plan_of(squad, *pools_of(drawn))).lost
    assert found == pytest.approx({n: float(expected.probability(n)) for n in expected.outcomes()})


MIXED = [
    (6, "D3", [[], KINDS[:1], KINDS[1:3], KINDS[2:3], KINDS[3:], []]),
    (4, "2", [[], [], [], KINDS[1:2], KINDS[1:2], KINDS[2:]]),
]


def test_a_sampled_answer_says_so_and_is_within_its_error():
    plan = plan_of(Squad(8, 3, 4), *pools_of(MIXED))
    sampled = solve(plan, work=0)
    assert sampled.trials
    assert sampled.slain == pytest.approx(solve(plan).slain, abs=1.5 * sampled.error)


def test_the_rollers_frequencies_agree_with_the_solver():
    plan = plan_of(Squad(8, 3, 4), *pools_of(MIXED))
    dice = RandomDice(random.Random(1))
    slain = [plan.target.slain(play(plan, dice).state) for _ in range(1500)]
    assert [slain.count(k) / 1500 for k in range(9)] == pytest.approx(solve(plan).slain, abs=0.035)


def test_a_target_of_many_states_gives_the_binomial_mean():
    odds = solve(plan_of(Squad(500, 2), gun(600, "1")))
    assert (odds.mean_lost, sum(odds.slain), odds.trials) == (
        pytest.approx(200),
        pytest.approx(1),
        0,
    )


def test_the_roller_shows_each_handful_with_its_rerolls():
    dice = ScriptedDice([1, 2, 5, 6, 4, 4, 3, 4, 1, 6, 3])
    rolled = play(plan_of(Squad(2, 2, 4), gun(4, reroll="ones")), dice)
    shown = [(h.step, [t.faces[0] for t in h.throws], h.passed) for h in rolled.handfuls]
    assert shown == [
        ("Hit", [4, 2, 5, 6], 3),
        ("Wound", [4, 3, 4], 2),
        ("Save", [1, 6], 1),
        ("Damage", [3], 1),
    ]
    assert (rolled.handfuls[0].throws[0].first, rolled.state, dice.left) == ((1,), 2, [])


def test_a_branch_runs_only_where_its_key_calls_for_it():
    flees = once("Morale", at_least("Morale", 4, failure=(Wound("1"), Aside("Fled"))))
    stages = (
        Volley((gun(1, "1"),)),
        Branch(bool, lambda hurt: [flees] if hurt else []),
        Update(lambda n: 2 * n),
    )
    odds = solve(Plan(Squad(4, 1), stages))
    assert odds.slain == pytest.approx([2 / 3, 0, 1 / 6, 0, 1 / 6])
    assert odds.figures == pytest.approx({"Fled": 1 / 6})


def test_attacks_past_the_limits_are_refused():
    with pytest.raises(LimitExceeded, match="limit of 5,000"):
        plan_of(Squad(1, 1), gun(5001))
    with pytest.raises(LimitExceeded, match="limit of 500"):
        plan_of(Squad(501, 1), gun(1))


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [("3", 3, 3), ("d6", 1, 6), ("2D3 + 1", 3, 7), ("3+D3", 4, 6), ("D6–1", 0, 5)],
)
def test_dice_read_as_printed(text, low, high):
    assert (Dice.parse(text).lowest, Dice.parse(text).highest) == (low, high)


@given(st.text("0123456789dD+- x²", max_size=8))
def test_any_text_is_dice_that_print_back_or_a_refusal(text):
    try:
        dice = Dice.parse(text)
    except UnreadableInput:
        return
    assert Dice.parse(str(dice)) == dice
