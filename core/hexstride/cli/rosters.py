"""A roster's creatures, for a terminal or a program. Distances are in feet."""

from hexstride.creatures.creature import Group
from hexstride.model.tokens import SENSES


def _feet(value: float | str | None) -> float | None:
    if value is None:
        return None
    return int(float(value)) if float(value).is_integer() else float(value)


def facts(group: Group) -> dict[str, object]:
    creature, fields = group.creature, group.creature.fields
    bonus = fields.get("initiative_bonus")
    return {
        "name": creature.name,
        "count": group.number,
        "side": creature.side,
        "size": creature.size,
        "speed": _feet(creature.speed),
        "speeds": {mode: _feet(speed) for mode, speed in creature.speeds.items()},
        "reach": _feet(creature.reach),
        "hp": creature.hp,
        "ac": creature.ac,
        **{sense: _feet(fields.get(sense)) for sense in SENSES},
        "low_light": "low_light" in fields,
        "hover": "hover" in fields,
        "initiative_bonus": int(bonus) if bonus else creature.d20_initiative,
        "jump": _feet(fields.get("jump")),
    }


def line(group: Group) -> str:
    known, creature = facts(group), group.creature
    parts = [
        creature.size,
        creature.movement(),
        *(f"{label} {known[key]}" for key, label in (("hp", "hp"), ("ac", "AC")) if known[key] is not None),
        *(f"{key} {known[key]} ft" for key in ("reach", *SENSES) if known[key] is not None),
    ]
    name = f"{group.number} {creature.name}" if group.number > 1 else creature.name
    return f"{name}: {'; '.join(filter(None, parts))}".removesuffix(": ")
