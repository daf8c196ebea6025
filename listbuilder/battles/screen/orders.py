"""What a player can do now, by unit, then by kind of action, then by target."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from listbuilder.battles.commands import call_text
from listbuilder.battles.position import Position
from listbuilder.battles.screen.forces import UnitRow
from rules_engine.battle.rules import Action


@dataclass(frozen=True)
class Button:
    call: str
    label: str
    help: str
    target: str = ""
    owner: int | None = None
    """The target's, where there are so many players that its name alone may not tell."""


@dataclass
class Menu:
    """The actions of one unit, or the player's own."""

    unit: UnitRow | None
    leading: list[Button] = field(default_factory=list)
    """Those with no target that the rules list before any with one; `buttons` are the rest."""
    buttons: list[Button] = field(default_factory=list)
    targets: dict[str, list[Button]] = field(default_factory=dict)
    """By the action's label."""
    refusals: list[tuple[str, str]] = field(default_factory=list)
    """What cannot be done, and why not."""

    @property
    def offers(self) -> list[str]:
        return [*(b.label for b in self.leading), *self.targets, *(b.label for b in self.buttons)]

    @property
    def hint(self) -> str:
        return " · ".join(self.offers) or self.refusals[0][1]

    @property
    def aimed(self) -> list[tuple[str, str, list[Button]]]:
        """Each label with its buttons, and their help if it is the same for all."""
        return [
            (label, buttons[0].help if len({b.help for b in buttons}) == 1 else "", buttons)
            for label, buttons in self.targets.items()
        ]


@dataclass(frozen=True)
class Orders:
    player: int
    name: str
    onward: list[Button]
    own: Menu
    able: list[Menu]
    unable: list[Menu]


def orders(position: Position, player: int, rows: Mapping[str, UnitRow]) -> Orders:
    onward, by_unit = [], dict[str, list[Action]]()
    for action in position.actions(player):
        if action.advances and not (action.refusal or action.unit or action.target):
            onward.append(Button(call_text(action.call), action.label, action.help))
        else:
            by_unit.setdefault(action.unit, []).append(action)
    game = position.game
    owners = {unit: game.owner(unit) for unit in rows} if len(game.players) > 2 else {}
    own = _menu(None, by_unit.pop("", ()), rows, owners)
    menus = [_menu(rows[unit], actions, rows, owners) for unit, actions in by_unit.items()]
    able, unable = [m for m in menus if m.offers], [m for m in menus if not m.offers]
    return Orders(player, game.player_name(player), onward, own, able, unable)


def _menu(
    unit: UnitRow | None,
    actions: Iterable[Action],
    rows: Mapping[str, UnitRow],
    owners: Mapping[str, int],
) -> Menu:
    menu, refused = Menu(unit), dict[str, dict[str, list[str]]]()
    for action in actions:
        row = rows.get(action.target)
        target = row.name if row else action.target
        if action.refusal:
            refused.setdefault(action.label, {}).setdefault(action.refusal, []).append(target)
        elif target:
            button = Button(
                call_text(action.call),
                target,
                action.help,
                action.target,
                owners.get(action.target),
            )
            menu.targets.setdefault(action.label, []).append(button)
        else:
            group = menu.buttons if menu.targets else menu.leading
            group.append(Button(call_text(action.call), action.label, action.help))
    reasons: dict[str, list[str]] = {}
    for label, by_reason in refused.items():
        for reason, targets in by_reason.items():
            for_all = len(by_reason) == 1 and label not in menu.targets
            names = "" if for_all else ", ".join(filter(None, targets))
            reasons.setdefault(reason, []).append(f"{label} ({names})" if names else label)
    menu.refusals = [(", ".join(labels), reason) for reason, labels in reasons.items()]
    return menu
