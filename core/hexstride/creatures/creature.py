"""A creature as it is kept between games, under no rule set and on no map."""

import re
from collections.abc import Iterable
from fractions import Fraction
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from hexstride import limits
from hexstride.engine.fields import one_line
from hexstride.model.tokens import SENSES, Size
from hexstride.points import exact
from hexstride.units import FEET_AN_INCH, amount_shown

Feet = Annotated[float, Meta(ge=0, le=limits.NUMBER)]
HP_OF_EACH = "hp_of_each"  # This field lists the hit points of several, in the order in which they are put down.
_PLAIN_NUMBER = re.compile(r"\d{1,9}(\.\d+)?", re.ASCII)


def modifier(score: int) -> int:
    return score // 2 - 5


class Creature(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A creature's statistics, which can be put on any map as a token. Distances are in feet."""

    name: Annotated[str, Meta(min_length=1)]
    side: str | None = None
    size: Size | None = None
    speed: Feet | None = None
    speeds: dict[str, Feet] = {}
    reach: Feet | None = None
    hp: int | None = None
    ac: int | None = None
    fields: dict[str, str] = {}  # These are any other token fields, as they would be typed.
    picture: bytes | None = None
    short_round: bool = False  # Its speeds are known to be for a round of seconds, as a stat block's are.

    def over(self, other: "Creature | None") -> "Creature":
        """Fill this creature's blanks from the other."""
        if other is None:
            return self
        known = {key: value for key, value in asdict(self).items() if value not in (None, {})}
        short_round = other.short_round if self.speed is None else self.short_round
        return replace(other, **known | {"fields": other.fields | self.fields, "short_round": short_round})

    @property
    def inches(self) -> Fraction | None:
        """This is its move under rules that count in inches, if that can be told from its speed."""
        return (
            exact(round(float(self.speed) / FEET_AN_INCH, 1)) if self.short_round and self.speed is not None else None
        )

    @property
    def d20_initiative(self) -> int | None:
        """This is the bonus that its block states, or else the modifier for its Dexterity."""
        stated, dexterity = self.fields.get("d20_initiative", ""), self.fields.get("dexterity", "")
        if re.fullmatch(r"-?\d{1,9}", stated):
            return int(stated)
        return modifier(int(dexterity)) if re.fullmatch(r"\d{1,9}", dexterity) else None

    @property
    def hp_of_each(self) -> list[str]:
        return re.findall(r"[1-9]\d{0,5}", self.fields.get(HP_OF_EACH, ""), re.ASCII)

    def movement(self, *, metric: bool = False, in_inches: bool = False) -> str:
        speeds = ({} if self.speed is None else {"": self.speed}) | self.speeds
        if in_inches and self.short_round:
            return ", ".join(f"{mode} {round(float(ft) / FEET_AN_INCH, 1):g}″".strip() for mode, ft in speeds.items())
        return ", ".join(
            f"{mode} {amount_shown(exact(ft), 'ft', metric=metric)}".strip() for mode, ft in speeds.items()
        )

    def senses(self, *, metric: bool = False) -> str:
        ranges = {sense: self.fields[sense] for sense in SENSES if sense in self.fields}
        return ", ".join(
            f"{sense} {amount_shown(exact(float(ft)), 'ft', metric=metric) if _PLAIN_NUMBER.fullmatch(ft) else ft}"
            for sense, ft in ranges.items()
        )


def with_stat_block(creature: Creature, lines: Iterable[str]) -> Creature:
    """Keep the text that a creature came with, for the referee to read."""
    block = "\n".join(filter(None, map(one_line, lines)))[: limits.LONG_TEXT]
    return replace(creature, fields=creature.fields | {"stat_block": block}) if block else creature


class Group(NamedTuple):
    """A number of creatures of one kind."""

    creature: Creature
    number: int = 1


class Roster(NamedTuple):
    """The creatures that were read from a list, and what could not be read."""

    groups: list[Group]
    problems: list[str]  # Each says what was left out, and where it is in the text.
