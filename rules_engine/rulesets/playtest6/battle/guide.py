"""A first game of the playtest: three squads against two, a small table and three cycles."""

from __future__ import annotations

from dataclasses import replace

from rules_engine.battle.game import Game
from rules_engine.battle.geometry.maps import Map
from rules_engine.battle.guide import PUPIL, Guide, Lesson
from rules_engine.battle.prompts import Answers, Prompt
from rules_engine.battle.setup import Army
from rules_engine.rulesets.playtest6.battle.tabletop import Playtest6Tabletop

_SQUADS, _CYCLES = 3, 3
_WIDTH, _DEPTH = 48, 36
_TERRAIN = (("wood", 7, 13, 20, 1), ("barricade", 22, 9.5, 0, 1), ("crater", 37, 13, 0, 1))

_DEPLOY = Lesson(
    "Deploy your three squads",
    "You win by scoring more victory points, for holding the numbered objectives and for "
    "destroying enemy units. You take a turn, and then the computer does: that is one cycle. "
    f"This game lasts {_CYCLES}.",
    "Drag a squad anywhere in your zone, or leave them as they stand. Then press Deployed.",
)
_MOVEMENT = (
    Lesson(
        "Movement: the first of four phases",
        "A turn goes Movement, Assault, Shooting, Consolidation. Each unit takes one Move action. "
        "After a Combat move it can still shoot; a Run goes twice as far, but gives up shooting. "
        "A unit that stands still is easier to hit.",
        "Drag each squad towards an objective, and confirm. Then press End Movement.",
    ),
    Lesson(
        "Hold ground, or assault",
        "From now on you score as your turn begins: 3 points for each objective with Troops "
        "within 3″, or 1 with another squad. An assault is a Move action too. Engage goes one "
        "Move, and Charge twice as far but with no shooting after. Either adds 1 Attack.",
        "If an enemy looks near enough, pick a squad, then the enemy, and choose Charge.",
    ),
    Lesson(
        "The last cycle",
        "When the game ends, objectives are scored once more, at double value. A unit that is "
        "broken at the end counts as destroyed.",
        "End your moves within 3″ of the objectives, and drive the enemy off theirs.",
    ),
)
_BY_PHASE = {
    "Assault": Lesson(
        "Assault comes before Shooting",
        "Units in contact fight, the highest Initiative first, and the fallen do not strike back. "
        "The side that loses more wounds checks morale, at −1 Leadership for each wound that it "
        "lost by. If it fails, it is broken and falls back.",
        "Fight each combat in turn.",
    ),
    "Shooting": Lesson(
        "Shooting: declare, then measure",
        "Name the target first. Only then is the range measured, and a shot that falls short is "
        "spent. Each model needs to see the target.",
        "Pick a squad, then an enemy, and choose Shoot. When all have fired, press End Shooting.",
    ),
    "Consolidation": Lesson(
        "Consolidation ends the turn",
        "Now characters would join squads, and squads board transports. As the turn ends, broken "
        "units try to regroup and shaken ones to recover.",
        "Press End turn.",
    ),
}
_BY_PROMPT = {
    "move": Lesson(
        "Moving a squad",
        "Each model may go up to the distance shown, round whatever it cannot cross. The models "
        "must end within 2″ of one another. Woods, craters and barricades give cover, but no unit "
        "can Run through them.",
        "Drag the squad to where it should go, and confirm.",
    ),
    "assault": Lesson(
        "Making contact",
        "The squad must reach its target with this move. Once it does, both units are locked in "
        "combat, and fight in the Assault phase.",
        "Confirm the move.",
    ),
    "fight": _BY_PHASE["Assault"],
    "pile in": Lesson(
        "Piling in",
        "The models of units that are locked in combat close up, so that more of them can strike.",
        "Accept the move on offer, or adjust it.",
    ),
    "shoot": Lesson(
        "Hit, wound, save",
        "Ballistic Skill against the target's Evasion gives the roll to hit, and Strength against "
        "Toughness the roll to wound. The target then takes its armour or cover save. If your "
        "fire removes a quarter of its models, it checks morale.",
        "Look at the odds below, and press Fire.",
    ),
    "defend": Lesson(
        "Under fire",
        "A unit that is shot at may go to ground: its cover save improves, but it is shaken. Its "
        "owner also says which kind of model is lost first.",
        "If you are unsure, change nothing and press Take the fire.",
    ),
}
_THEIR_TURN = Lesson(
    "The computer's turn",
    "It has the same four phases, and you are asked whenever you can react. A phase with nothing "
    "to decide is passed over: often Assault, and Consolidation, in which broken units regroup "
    "and squads board their transports.",
    "Watch the table. The log tells what each roll needed, and why.",
)
_ASKED = Lesson(
    "A choice for you",
    "Whenever the rules leave you a choice, the usual answer is filled in.",
    "Accept it, or change it. Against the easy computer you can always undo.",
)
_END = Lesson(
    "You know the turn",
    "A full game lasts six cycles, with characters, vehicles and reserves. It opens with the "
    "Tactical Gambit: you bid for the first turn, and the loser spends the bid on stratagems.",
)


def _subject(prompt: Prompt) -> str:
    """The table adds the kind of order to the key of a question that it asks."""
    return prompt.key.partition(":")[0]


class Playtest6Guide(Guide):
    mission = "dawn-of-war"
    options = {"cycles": str(_CYCLES)}

    def detachment(self, army: Army) -> Army:
        squads = [each for each in army.pieces if each.side.count > 1 and not each.transport_for]
        squads.sort(key=lambda piece: not piece.facts.get("scoring"))
        chosen = tuple(squads[: _SQUADS if army.pieces[0].player == PUPIL else _SQUADS - 1])
        points = sum(piece.side.points for piece in chosen)
        return replace(army, pieces=chosen, points=points, facts={})

    def layout(self) -> Map:
        from rules_engine.battle.geometry.layouts import with_twins  # It brings Shapely.

        return with_twins(Playtest6Tabletop(), "Training ground", _TERRAIN, _WIDTH, _DEPTH)

    def opening(self, prompt: Prompt) -> Answers | None:
        """The pupil gets the bottom edge and the first turn, and nobody a stratagem."""
        if prompt.key == "zone":
            return {"zone": "6" if prompt.player == PUPIL else "12"}
        if prompt.key == "first":
            return {"first": str(PUPIL)}
        return None if (_subject(prompt), prompt.player) == ("deploy", PUPIL) else {}

    def lesson(self, game: Game, prompt: Prompt | None) -> Lesson:
        if game.over:
            return _END
        if not game.round:
            return _DEPLOY
        if prompt and prompt.player == PUPIL:
            return _BY_PROMPT.get(_subject(prompt), _ASKED)
        if game.active != PUPIL:
            return _THEIR_TURN
        return _BY_PHASE.get(game.phase) or _MOVEMENT[min(game.round, _CYCLES) - 1]
