"""The odds of the attack that a half-filled form would lead to."""

from typing import Any

from rules_engine.battle.prompts import Answers, Prompt
from rules_engine.combat.solver import solve
from rules_engine.errors import RollcallError

WORK = 1.5e8
"""A tenth of what the odds page allows itself, since these are asked for at every tap."""
TRIALS = 2_000
MOST_BARS = 13
_NEGLIGIBLE = 0.005


def preview(prompt: Prompt, answers: Answers) -> dict[str, Any]:
    assert prompt.preview is not None
    try:
        plan = prompt.preview(prompt.accept(answers))
        if plan is None:
            return {"fault": "No attack would be made."}
        odds = solve(plan, work=WORK, trials=TRIALS)
    except RollcallError as fault:
        return {"fault": str(fault)}
    target = plan.target
    slain, lost = target.slain(target.start), target.lost(target.start)
    chances = odds.slain[slain:]
    return {
        "odds": odds,
        "plan": plan,
        "is_lone": len(chances) == 2,
        "mean_slain": odds.mean_slain - slain,
        "mean_lost": odds.mean_lost - lost,
        "any_lost": sum(chance for number, chance in odds.lost.items() if number > lost),
        "wiped_out": chances[-1],
        "bars": _bars(chances) if len(chances) > 2 else [],
        "marks": [(mark, chance) for mark, chance in odds.marks.items() if chance >= _NEGLIGIBLE],
    }


def _bars(chances: list[float]) -> list[tuple[int, float, int]]:
    """The likeliest numbers slain, each with its chance and its height out of 100."""
    likely = sorted(range(len(chances)), key=lambda number: -chances[number])[:MOST_BARS]
    shown = sorted(number for number in likely if chances[number] >= _NEGLIGIBLE)
    return [(n, chances[n], max(2, round(100 * chances[n] / max(chances)))) for n in shown]
