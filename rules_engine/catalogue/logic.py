"""The questions game data asks of a roster, and what it changes according to the answers."""

from __future__ import annotations

from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Query:
    """Count `field` over whatever matches `child_id` inside `scope`.

    `field` is `selections`, `forces`, `associations`, a cost type's id or `limit::<cost type id>`.
    """

    field: str = "selections"
    scope: str = "parent"
    child_id: str = "any"
    shared: bool = True
    percent: bool = False
    child_selections: bool = False
    child_forces: bool = False


@dataclass(frozen=True, slots=True)
class Condition:
    """A comparison such as `atLeast`, or a test such as `instanceOf`."""

    type: str
    value: float
    query: Query
    from_self: bool = False


@dataclass(frozen=True, slots=True)
class Repeat:
    """Apply a modifier `repeats` times for every `value` that the query counts."""

    value: float
    query: Query
    repeats: int = 1
    round_up: bool = False


@dataclass(frozen=True, slots=True)
class LocalGroup:
    """Count the selections that each pass all of `tests`, and compare that number with `value`."""

    type: str
    value: float
    query: Query
    tests: ConditionGroup
    repeats: int = 0


@dataclass(frozen=True, slots=True)
class ConditionGroup:
    """Members joined by `and`, `or`, `not`, `count`, arithmetic or a comparison."""

    type: str
    members: tuple[Condition | ConditionGroup | LocalGroup, ...]
    minimum: float | None = None
    maximum: float | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Gate:
    """How often a modifier applies: never unless `when` holds, else once or as `repeats` say."""

    when: Condition | ConditionGroup | LocalGroup | None = None
    repeats: tuple[Repeat | LocalGroup, ...] = ()
    force_wide: bool = field(init=False)
    """Whether it gives the same answer for everything in one force, and so is worth keeping."""

    def __post_init__(self) -> None:
        tests = (*self.repeats, *([self.when] if self.when else []))
        object.__setattr__(self, "force_wide", all(map(_is_force_wide, tests)))


def _is_force_wide(test: Condition | ConditionGroup | LocalGroup | Repeat) -> bool:
    if isinstance(test, ConditionGroup):
        return all(map(_is_force_wide, test.members))
    query = test.query
    counts = query.field in ("selections", "forces") and query.child_id != "self"
    wide = query.scope in ("force", "roster", "primary-catalogue")
    return counts and wide and not isinstance(test, LocalGroup)


@dataclass(frozen=True, slots=True)
class Affects:
    """Which nodes under a modifier's anchor it changes, and which part of them."""

    anchor: bool = True
    entries: bool = False
    forces: bool = False
    recursive: bool = False
    associations: bool = False
    group: bool = False
    filters: tuple[str, ...] = ()
    profile_type: str | None = None
    rules: bool = False


@dataclass(frozen=True, slots=True, eq=False)
class Modifier:
    """A change to one field. Each modifier group around it adds a gate; their counts multiply.

    `field` is `name`, `hidden`, `category`, `error` and the like, or the id of a cost type, a
    constraint or a characteristic type. With `affects` it changes others, found from `scope`.
    """

    type: str
    field: str
    value: str
    gates: tuple[Gate, ...] = ()
    scope: str = "self"
    affects: Affects | None = None
    join: str = " "
    arg: str = ""
    position: int = 0
    skip_if_present: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Constraint:
    """A `min` or `max` on how many of its carrier, or how much of a cost, a scope may hold.

    A value of -1 is no limit, unless `negative` is set.
    """

    id: str
    type: str
    value: float
    query: Query = Query()
    message: str = ""
    automatic: bool = False
    negative: bool = False
