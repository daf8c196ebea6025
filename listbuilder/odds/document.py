"""Odds as `rollcall odds --json` prints them and the API answers."""

from typing import Any

from rules_engine.combat.solver import Odds


def odds_document(odds: Odds) -> dict[str, Any]:
    return {
        "slain": odds.slain,
        "mean_slain": odds.mean_slain,
        "mean_lost": odds.mean_lost,
        "not_applied": odds.plan.not_applied,
        "at_least": odds.at_least,
        "chances": odds.marks,
        "means": odds.figures,
        "applied": odds.plan.applied,
        "notes": odds.plan.notes,
        "exact": not odds.trials,
        "trials": odds.trials,
        "error": odds.error,
    }
