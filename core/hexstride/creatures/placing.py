"""The commands that put kept creatures on a map."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from typing import NamedTuple

from hexstride.creatures.creature import Creature, Group
from hexstride.engine.token_fields import fields_of
from hexstride.geometry.grid import Point
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command
from hexstride.model.maps import Map
from hexstride.pictures import key_of
from hexstride.points import exact
from hexstride.rulesets.registry import rules_of
from hexstride.units import FEET_AN_INCH
from hexstride.values import Setting, Text

_D20 = 20  # Rules that roll initiative on this die add the modifier for Dexterity.


class Placing(NamedTuple):
    """The commands that add some creatures to a game, and the pictures that they need."""

    commands: list[Command]
    pictures: dict[str, bytes]  # They are keyed by hash. The game must hold them before the commands are given.


def points_a_foot(encounter: Encounter, map: Map) -> Fraction:
    return rules_of(encounter).pricing.cell_price(map) / map.cell_feet


def counts_in_inches(encounter: Encounter) -> bool:
    return bool(rules_of(encounter).pricing.points_an_inch)


def placing(
    encounter: Encounter, groups: Iterable[Group], at: Point, side: str, overrides: Mapping[str, str] | None = None
) -> Placing:
    """`side` is for those that have none. `overrides` are token fields as typed, which outrank the creatures'."""
    result, last_id = Placing([], {}), encounter.last_id
    for creature, number in groups:
        fields = {"side": creature.side or side, **_fields(encounter, creature), **(overrides or {})}
        dice = fields.pop("hp") if "d" in fields.get("hp", "").casefold() else None
        # A kept party member spells out its own hit points, since it may be hurt. Any other creature is whole.
        if "hp" not in creature.fields and fields.get("hp", "").isdecimal() and int(fields["hp"]):
            fields.setdefault("hp_max", fields["hp"])
        settings = (Setting(key, value) for key, value in fields.items())
        result.commands.append(Command("add", None, (Text(creature.name), number, "at", at, *settings)))
        listed = [] if "hp" in (overrides or {}) else creature.hp_of_each[:number]
        for n, hp in enumerate([dice] * number if dice else listed, 1):
            result.commands.append(Command("hp", last_id + n, (hp, "whole")))
        if creature.picture:
            key = key_of(creature.picture)
            result.pictures[key] = creature.picture
            result.commands.extend(Command("picture", last_id + n + 1, (key,)) for n in range(number))
        last_id += number
    return result


def _fields(encounter: Encounter, creature: Creature) -> dict[str, str]:
    """Give the fields that this rule set has. What is left unsaid, `add` takes from others of the kind."""
    rate, known = points_a_foot(encounter, encounter.board.map), fields_of(rules_of(encounter))
    inches = creature.inches if counts_in_inches(encounter) else None
    if inches is not None:
        rate = rules_of(encounter).pricing.points_an_inch / FEET_AN_INCH
    values = {
        "move": inches,
        "size": creature.size,
        "speed": None if creature.speed is None or inches is not None else exact(creature.speed) * rate,
        "speeds": {mode: exact(feet) * rate for mode, feet in creature.speeds.items()} or None,
        "reach": creature.reach,
        "hp": creature.hp,
        "ac": creature.ac,
    }
    # A reach of 5 ft means "the next cell", however wide the cells are.
    if creature.reach and creature.reach <= encounter.board.map.cell_feet:
        values["reach"] = None
    fields = {key: value for key, value in creature.fields.items() if key in known}
    if "armour" in fields and fields["armour"] not in known["armour"].choices:
        del fields["armour"]
    if rules_of(encounter).data.initiative_die == _D20 and (bonus := creature.d20_initiative) is not None:
        fields.setdefault("initiative_bonus", str(bonus))
    return fields | {key: known[key].show(value) for key, value in values.items() if value is not None}
