"""Battle Fate: a re-roll of one of the player's own failed dice."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from rules_engine.battle.prompts import Field
from rules_engine.battle.run import Run
from rules_engine.combat.roller import Request
from rules_engine.rulesets.playtest6.battle import keys

_STEPS = frozenset({
    "Hit", "Wound", "Save", "Rigid save", "Penetrate", "Escape", "Dangerous terrain",
    "Morale check", "Pinning check", "Ability check", "Psychic test", "Initiative test",
})  # fmt: skip
_CHOICES = (
    ("keep", "Keep the roll"),
    ("re-roll", "Re-roll one failure"),
    ("quiet", "Keep it, and do not ask again this turn"),
)


def second_chance(run: Run, player: int, request: Request, faces: Sequence[int]) -> Sequence[int]:
    """A die that has a re-roll of its own cannot have another."""
    roll, left = request.roll, run.get(keys.FATE, player)
    if not left or roll.step not in _STEPS or run.get(keys.FATE_KEPT, player):
        return faces
    starts = range(0, len(faces), roll.dice)
    results = {at: roll.results[tuple(sorted(faces[at : at + roll.dice]))] for at in starts}
    failed = [at for at, result in results.items() if not (result.passed or result.reroll)]
    if not failed:
        return faces
    at = min(failed, key=lambda at: faces[at])
    label = f"{request.pool}, {roll.step} ({roll.need}): {len(failed)} of {request.throws} failed"
    field = Field("fate", label, "choice", "keep", _CHOICES, details={"step": roll.step})
    choice = run.pick(player, f"Battle Fate: {left} left", field)
    run.set(keys.FATE_KEPT, choice == "quiet", player)
    if choice != "re-roll":
        return faces
    run.set(keys.FATE, left - 1, player)
    old = " and ".join(map(str, faces[at : at + roll.dice]))
    run.log(f"{run.player_name(player)} uses Battle Fate to re-roll {old} ({roll.step}).")
    again = run.throw_for(player, replace(request, throws=1, reroll=True))
    return (*faces[:at], *again, *faces[at + roll.dice :])
