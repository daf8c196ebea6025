"""Who attacks whom: what a form or an address of the odds page says, and the address for it."""

from dataclasses import dataclass, field, replace
from urllib.parse import urlencode

from django.http import QueryDict
from django.urls import reverse

from listbuilder.odds import picks, sources, typed
from listbuilder.odds.picks import LINKED, TYPED, Pick, new_pick
from listbuilder.odds.situation import SituationFields
from listbuilder.odds.sources import Source
from rules_engine.combat.sides import Side

ATTACKER, RIVAL, TARGET = "a", "b", "t"
"""Each starts the names of its own fields. The rival is the second loadout."""


@dataclass
class Corner:
    """One of the page's units."""

    key: str
    pick: Pick
    source: Source | None = None
    """Where it came from, if the visitor may see that."""
    weapons: tuple[str, ...] = ()
    """Those that the player ticked; none leaves the choice to the ruleset."""
    is_new: bool = False
    mistakes: dict[str, str] = field(default_factory=dict)
    digest: str = ""

    @property
    def side(self) -> Side:
        return self.pick.side

    @property
    def source_key(self) -> str:
        return self.source.key if self.source else TYPED if self.is_typed else LINKED

    @property
    def is_typed(self) -> bool:
        return self.pick.source == TYPED

    def current(self) -> Side | None:
        """The unit as its source has it now."""
        return self.source.side(self.pick.unit, self.pick.joined_by) if self.source else None

    def change(self, side: Side) -> None:
        self.pick = replace(self.pick, side=side)

    def weapon_names(self, phase: str) -> list[str]:
        """A weapon with no range printed could be for either phase."""
        names = (
            weapon.name
            for group in self.side.models
            for weapon in group.weapons
            for reach in [weapon.stats.get("range", "")]
            if (weapon.melee or reach == "-") != (phase == "shooting")
            or not (reach or weapon.melee)
        )
        return list(dict.fromkeys(names))


class Matchup:
    def __init__(self, user: object, data: QueryDict) -> None:
        self.data = data
        saved = {key: picks.load(data.get(key, "")) for key in (ATTACKER, RIVAL, TARGET)}
        self.is_lost = any(data.get(key) and not pick for key, pick in saved.items())
        """Whether the address names a unit that this server does not have."""
        stated = data.get("ruleset") or next((p.ruleset for p in saved.values() if p), "")
        self.ruleset = stated if stated in dict(sources.playable()) else sources.usual_ruleset(user)
        self.combat = sources.combat_of(self.ruleset)
        self.sources = sources.sources_for(user, self.ruleset)
        if any(pick and pick.ruleset != self.ruleset for pick in saved.values()):
            self.data, saved = QueryDict(), dict.fromkeys(saved)
        self.fields = SituationFields(self.data, self.combat)
        wanted = self.data.get(f"{ATTACKER}-from", "")
        mine, theirs = sources.opponents(self.sources, wanted if wanted in self.sources else "")
        defaults = {ATTACKER: mine, RIVAL: mine, TARGET: theirs or "typical"}
        self.corners: dict[str, Corner] = {}
        for key, pick in saved.items():
            if pick or key != RIVAL:
                self.corners[key] = self._corner(key, pick, defaults[key])
        self._follow_picks(is_first_visit=not saved[ATTACKER])

    @property
    def loadouts(self) -> list[Corner]:
        return [corner for key, corner in sorted(self.corners.items()) if key != TARGET]

    def act(self, verb: str, key: str, argument: str) -> None:
        """What a button does to the units. One that means nothing here does nothing."""
        corner = self.corners.get(key)
        if verb == "compare":
            self.corners[RIVAL] = replace(self.corners[ATTACKER], key=RIVAL)
        elif verb == "drop":
            self.corners.pop(RIVAL, None)
        elif verb == "swap":
            attacker, target = self.corners[ATTACKER], self.corners[TARGET]
            self.corners = {
                ATTACKER: replace(target, key=ATTACKER),
                TARGET: replace(attacker, key=TARGET, weapons=()),
            }
        elif corner and verb == "copy":
            corner.pick, corner.source = new_pick(self.ruleset, corner.side), None
        elif corner and corner.source and verb == "refresh":
            self.corners[key] = self._picked(key, corner.source, corner.pick.unit, corner.pick)
        elif corner and corner.is_typed:
            corner.change(typed.restructured(corner.side, verb, argument))

    def store(self) -> str:
        """Keep the units as they are now, and give the address that shows this to anyone."""
        for corner in self.corners.values():
            corner.digest = picks.store(corner.pick)
        phase = self.fields.phase
        query = [(key, corner.digest) for key, corner in sorted(self.corners.items())]
        query += [("phase", phase), *self.fields.values.items()]
        query += [(f"{c.key}-{phase}", name) for c in self.loadouts for name in c.weapons]
        return f"{reverse('odds:index')}?{urlencode(query)}"

    def _corner(self, key: str, saved: Pick | None, default: str) -> Corner:
        wanted = self.data.get(f"{key}-from", "")
        unit = self.data.get(f"{key}-unit", saved.unit if saved else "")
        if wanted in self.sources and not (saved and saved.source == wanted):
            corner = self._picked(key, self.sources[wanted], "" if saved else unit, None)
        elif saved is None:
            source = self.sources.get(default) if wanted != TYPED else None
            blank = Corner(key, new_pick(self.ruleset, typed.blank()))
            corner = self._picked(key, source, "", None) if source else blank
        elif wanted == TYPED or saved.source == TYPED:
            corner = self._typed(key, saved)
        else:
            corner = Corner(key, saved, self.sources.get(saved.source))
            asked = replace(saved, joined_by=self.data.get(f"{key}-with", saved.joined_by))
            if corner.source and (unit, asked) != (saved.unit, saved):
                corner = self._picked(
                    key, corner.source, unit, asked if unit == saved.unit else None
                )
        ticked = self.data.getlist(f"{key}-{self.fields.phase}")
        if key != TARGET and not corner.is_new:
            corner.weapons = tuple(n for n in corner.weapon_names(self.fields.phase) if n in ticked)
        return corner

    def _picked(self, key: str, source: Source, unit: str, like: Pick | None) -> Corner:
        if not any(unit in dict(choices) for _, choices in source.units()):
            unlike = self.corners[ATTACKER].side.name if key == TARGET else ""
            unit, like = source.first(unlike), None
        joined_by = like.joined_by if like else ""
        side = source.side(unit, joined_by) or Side("No unit", ())
        pick = new_pick(self.ruleset, side, source.key, unit, joined_by)
        return Corner(key, pick, source, is_new=True)

    def _typed(self, key: str, saved: Pick) -> Corner:
        before = saved.side if saved.side.models else typed.blank()
        side = typed.read(key, before, self.data, self.combat)
        return Corner(key, new_pick(self.ruleset, side), mistakes=typed.mistakes(key, self.data))

    def _follow_picks(self, *, is_first_visit: bool) -> None:
        attacker = self.corners[ATTACKER]
        if is_first_visit:
            self.fields.preset({"morale": "on"})
        if attacker.is_new and attacker.source:
            self.fields.preset(attacker.source.options())
        if attacker.is_new and not is_first_visit:
            self.fields.forget_answers()
