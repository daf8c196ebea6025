"""What either player can do at any time, for the rules of their own faction and mission pack."""

from __future__ import annotations

from rules_engine.battle.game import Game
from rules_engine.battle.prompts import Answers, Field, Prompt, RefusedCommand
from rules_engine.battle.queries import Near, folded, named, names
from rules_engine.battle.rules import Action, Procedure
from rules_engine.battle.run import Run
from rules_engine.battle.state import RESOURCE, SCORE, Key
from rules_engine.rulesets.turns import scoring, state, stratagems, units
from rules_engine.rulesets.turns.edition import edition

_GAINED = Key("gained", False, "round")
_WISHES = (
    ("key", "On key rolls: a failed charge or test, or a heavy blow at a lone model"),
    ("every", "On every poor roll"),
    ("never", "Never"),
)
_MORTALS = tuple((n, n) for n in ("1", "2", "3", "4", "5", "6", "D3", "D3+3", "D6", "2D6"))


def actions(game: Game, player: int) -> list[Action]:
    capped = "" if _open_kinds(game, player) else "Every cap has been reached."
    poor = "" if game.get(RESOURCE, player) else "You have no CP."
    gained = "Only 1 CP is gained like this in a round." if game.get(_GAINED, player) else ""
    empty = "" if units.units(game, player) else "You have no unit on the table."
    offered = (
        ("score", "Score points", capped, "Secondary objectives and painting"),
        ("pay", "Use a faction stratagem", poor, "Pay for it here, and apply it yourselves"),
        ("gain", "Gain 1 CP", gained, "From an ability or a refund"),
        ("harm", "Deal mortal wounds", empty, "From an ability, a power or a stratagem"),
        ("objectives", "Update objectives", "", ""),
        ("engagement", "Correct who is engaged", empty, ""),
        ("wishes", "What to ask me", "", "Command Re-rolls and casualties"),
    )
    return [Action((call, player), label, "", "", why, note) for call, label, why, note in offered]


def _rounds(game: Game) -> list[int]:
    """The end of a round's last turn is often scored once the next has begun."""
    return [number for number in (game.round, game.round - 1) if number]


def _open_kinds(game: Game, player: int) -> dict[str, int]:
    """Each kind that still has room, and the round to put it in."""
    return {
        kind: number
        for kind in edition(game).scored_by_hand(game)
        for number in reversed(_rounds(game))
        if scoring.room(game, player, kind, number)
    }


def score(run: Run, player: int) -> None:
    def check(answers: Answers) -> None:
        most = scoring.room(run, player, answers["kind"], int(answers["round"]))
        if answers["points"] > most:
            raise RefusedCommand(f"{answers['kind']}: the caps leave room for {most}.")

    kinds = _open_kinds(run, player)
    first = next(iter(kinds))
    rounds = tuple((str(number), f"Round {number}") for number in _rounds(run))
    fields = (
        Field("kind", "For", "choice", first, tuple((kind, kind) for kind in kinds)),
        Field("points", "Victory points", "number", 0, most=20),
        folded(Field("round", "Scored in", "choice", str(kinds[first]), rounds)),
    )
    answers = run.ask(Prompt("score", player, "Score points", fields, button="Score", check=check))
    if points := answers["points"]:
        entry = (int(answers["round"]), answers["kind"], points)
        run.set(SCORE, (*run.get(SCORE, player), entry), player)
        run.log(f"{run.player_name(player)} scores {points}: {entry[1]}.", "score", player=player)


def pay(run: Run, player: int) -> None:
    able = [u for u in units.units(run, player, None) if not edition(run).stratagem_refusal(run, u)]
    fields = (
        Field("cost", "Command points", "number", 1, least=1, most=run.get(RESOURCE, player)),
        Field("unit", "On", "choice", "", (("", "No unit of mine"), *named(run, able))),
    )
    text = "Its effect is not applied: set any wounds or states by hand."
    answers = run.ask(Prompt("pay", player, "Use a faction stratagem", fields, text, button="Pay"))
    stratagems.spend(run, player, "a faction stratagem", answers["cost"], answers["unit"])


def gain(run: Run, player: int) -> None:
    run.set(_GAINED, True, player)
    stratagems.gain(run, player)


def harm(run: Run, player: int) -> None:
    own = units.units(run, player)
    targets = named(run, (*units.units(run, run.after(player)), *own))
    fields = (
        Field("by", "From", "choice", own[0], named(run, own)),
        Field("target", "To", "choice", targets[0][0], targets),
        Field("wounds", "Mortal wounds", "choice", "1", _MORTALS),
    )
    answers = run.ask(Prompt("harm", player, "Deal mortal wounds", fields, button="Roll"))
    run.then("mortal wounds", answers["target"], answers["wounds"], "Mortal wounds", answers["by"])


def objectives(run: Run, player: int) -> None:
    scoring.survey(run, player)
    held = scoring.held(run, player)
    if not held or not edition(run).secures_objectives:
        return
    choices = tuple((str(number), f"Objective {number}") for number in held)
    now = tuple(str(number) for number in held if run.get(scoring.SECURED, number) == player)
    note = "It stays yours until the enemy has more Objective Control there."
    field = Field("secured", "Secured by an ability", "several", now, choices, help=note)
    secured = run.pick(player, "Secured objectives", field)
    for number in held:
        run.set(scoring.SECURED, player if str(number) in secured else None, number)
    if secured != now:
        run.log(f"{run.player_name(player)} has secured: {', '.join(secured) or 'none'}.")


def engagement(run: Run, player: int) -> None:
    own = named(run, units.units(run, player))
    unit = run.pick(
        player, "Correct who is engaged", Field("unit", "Unit", "choice", own[0][0], own)
    )
    reach = edition(run).engagement_range
    near = Near(unit, reach, units.enemies(run, unit), units.engaged(run, unit))
    prompt = Prompt("engagement", player, f"Who is {run.name(unit)} engaged with?", units=(unit,))
    units.engage(run, unit, run.survey(prompt, foes=near)["foes"])
    foes = names(run, units.engaged(run, unit)) or "nobody"
    text = f"{run.player_name(player)} sets {run.name(unit)} by hand: engaged with {foes}."
    run.log(text, "override", player=player)


def wishes(run: Run, player: int) -> None:
    rerolls, casualties = run.get(state.ASK_REROLLS, player), run.get(state.ASK_CASUALTIES, player)
    fields = (
        Field("rerolls", "Offer me Command Re-roll", "choice", rerolls, _WISHES),
        Field("casualties", "Let me choose my casualties", "yes", casualties),
    )
    answers = run.ask(Prompt("wishes", player, "What to ask me", fields, button="Save"))
    run.set(state.ASK_REROLLS, answers["rerolls"], player)
    run.set(state.ASK_CASUALTIES, answers["casualties"], player)


PROCEDURES: dict[str, Procedure] = {
    "score": score,
    "pay": pay,
    "gain": gain,
    "harm": harm,
    "objectives": objectives,
    "engagement": engagement,
    "wishes": wishes,
}
