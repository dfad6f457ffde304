"""Creatures as JSON, from 5e-database, Open5e, Improved Initiative, 5etools and Foundry. One table serves them all."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from hexstride import limits
from hexstride.creatures import foundry_actors
from hexstride.creatures.creature import Group, Roster, modifier, with_stat_block
from hexstride.creatures.json_text import in_words, stat_block
from hexstride.creatures.markup import plain
from hexstride.creatures.values import MODES, group_from, longest_reach, problem
from hexstride.engine.fields import text
from hexstride.errors import BadValue, brief
from hexstride.json_documents import json_documents
from hexstride.model.tokens import SENSES
from hexstride.units import METRE

Entry = dict[str, Any]

_ABILITIES = "strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"
_SPEEDS = "speed speed_json attributes.movement attributes.movement.speeds"
# For each value, these are the paths at which it may be, in lower case. The first that holds something is taken.
_PATHS = {
    "size": "size size.name size.0 traits.size traits.size.value",
    "hp": "hit_points hit_points.average hitpoints hp hp.average hp.max hp.value hp.special attributes.hp.max",
    "ac": "armor_class armor_class.value armor_class.0 armor_class.0.value armorclass ac ac.value ac.0 ac.0.ac "
    "ac.0.special attributes.ac.value",
    "speed": "speed.walk speed.walk.number speed_json.walk speed walk movement attributes.movement.walk "
    "attributes.movement.speeds.walk attributes.speed.value",
    **{mode: f"{mode} " + " ".join(f"{at}.{mode} {at}.{mode}.number" for at in _SPEEDS.split()) for mode in MODES},
    "hover": "hover speed.hover speed.canhover speed_json.hover attributes.movement.hover",
    "reach": "reach",
    "senses": "senses traits.senses",
    **{key: f"{key} {key}_range senses.{key} attributes.senses.{key} attributes.senses.ranges.{key}" for key in SENSES},
    **{
        key: f"{key} {key[:3]} ability_score_{key} ability_scores.{key} abilities.{key[:3]} "
        f"abilities.{key[:3]}.value stats.{key[:3]} stats.{number}"
        for number, key in enumerate(_ABILITIES)
    },
    "initiative": "initiative_bonus initiative.initiative initiative modifier",
    # These are not values of a creature, but go to work some out.
    "extra initiative": "initiativemodifier attributes.init.bonus",
    "proficiencies in initiative": "initiative.proficiency",
    "armour in words": "armorclass.0.desc",
    "health in words": "health.0.desc",
    "challenge": "cr cr.cr",
    "type": "type",
    "armour rule": "attributes.ac.calc",
    "flat armour": "attributes.ac.flat",
    "units": "attributes.movement.units speed.unit unit",
}
_STEPS = {key: [path.split(".") for path in paths.split()] for key, paths in _PATHS.items()}
_DISTANCES = "speed", *MODES, "reach", *SENSES
_VALUES = "size", "hp", "ac", "senses", *_DISTANCES, "hover", "strength", "dexterity", "initiative"
_LISTS = "monster", "monsters", "creatures", "results", "actors", "combatants"
_WRAPPERS = "fields", "statblock", "system", "data"


def with_plain_keys(pairs: Iterable[tuple[Any, Any]]) -> Entry:
    return {str(key).casefold().replace(" ", "_"): value for key, value in pairs}


def read_json(typed: str) -> Roster:
    try:
        documents = json_documents(typed, json.JSONDecoder(object_pairs_hook=with_plain_keys))
        entries = [_unwrapped(entry) for document in documents for entry in _entries_in(document)]
    except (ValueError, RecursionError) as error:
        raise BadValue(f"it is not valid JSON: {error}") from None
    if len(entries) > limits.ROSTER_CREATURES:
        raise BadValue(f"it has more than the limit of {limits.ROSTER_CREATURES:,} creatures")
    if not any("name" in entry and _has_statistics(entry) for entry in entries):
        raise BadValue("it is JSON, but not a list of creatures, each with a name and a speed or hit points")
    roster = Roster([], [])
    by_name = {str(entry.get("name")): entry for entry in entries if "_copy" not in entry}
    for number, entry in enumerate(entries, 1):
        # In 5etools, one creature may be a copy of another with changes.
        entry = by_name.get(_at(entry, ["_copy", "name"]), {}) | entry if "_copy" in entry else entry
        if _has_statistics(entry):
            add_entry(roster, entry, f"Creature {number}")
        else:
            roster.problems.append(f"Creature {number}: {brief(in_words(entry.get('name')))} has no statistics.")
    return roster


def _stored(value: object) -> object:
    """Open5e's fixtures and Improved Initiative's backups keep JSON within strings."""
    if isinstance(value, str) and value.startswith(("{", "[")):
        with suppress(ValueError):
            return json.loads(value, object_pairs_hook=with_plain_keys)
    return value


def _entries_in(document: object) -> Iterator[object]:
    if not isinstance(document, dict):
        for each in document if isinstance(document, list) else ():
            # A list may keep each creature under its own name.
            inner = next(iter(each.values())) if isinstance(each, dict) and len(each) == 1 else None
            yield inner if isinstance(inner, dict) and "name" in inner else each
    elif lists := [document[key] for key in _LISTS if isinstance(document.get(key), list)]:
        yield from (entry for entries in lists for entry in entries)
    elif "name" in _unwrapped(document):
        yield document
    else:
        yield from (entry for entry in map(_unwrapped, map(_stored, document.values())) if _has_statistics(entry))


def _unwrapped(entry: object) -> Entry:
    if not isinstance(entry, dict):
        return {}
    for key in _WRAPPERS:
        if isinstance(inner := entry.get(key), dict):
            entry = inner | entry
    return {key: _stored(value) if key.endswith("_json") else value for key, value in entry.items()}


def _at(value: Any, steps: list[str]) -> str:
    for step in steps:
        if isinstance(value, list) and step.isdigit() and int(step) < len(value):
            value = value[int(step)]
        elif isinstance(value, dict) and step in value:
            value = value[step]
        else:
            return ""
    if isinstance(value, list) and steps[-1] in ("speed", "senses"):
        return plain(", ".join(each for each in value if isinstance(each, str)))
    return plain(value) if isinstance(value, str) else str(value) if isinstance(value, int | float) else ""


def _found(entry: Entry, key: str) -> str:
    return next(filter(None, (_at(entry, steps) for steps in _STEPS[key] if steps[0] in entry)), "")


def _has_statistics(entry: Entry) -> bool:
    return any(_found(entry, key) for key in ("speed", "hp", *MODES))


def add_entry(roster: Roster, entry: Entry, where: str) -> None:
    """Add the creature to the roster, and to its problems whatever cannot be read."""
    try:
        name = text(entry.get("name") or "")
        found = {key: _found(entry, key) for key in _PATHS}
        block = list(stat_block(entry, {key: found[key] for key in _ABILITIES if found[key]}))
    except (BadValue, RecursionError) as error:
        cause = BadValue(f"name: {error}" if isinstance(error, BadValue) else "it is nested too deeply")
        roster.problems.append(problem(where, cause))
        return
    found |= _worked_out(entry, found)
    found["reach"] = found["reach"] or longest_reach(" ".join(block))
    values = {key: found[key] for key in _VALUES}
    group = group_from(name, values, lambda key: f"{where}, {key} of {name}", roster.problems)
    roster.groups.append(Group(with_stat_block(group.creature, block)))


def _whole(typed: str, otherwise: int = 0) -> int:
    return int(typed) if re.fullmatch(r"[+-]?\d{1,4}", typed) else otherwise


def _worked_out(entry: Entry, found: dict[str, str]) -> dict[str, str]:
    """Give the values that a file implies and does not state."""
    values: dict[str, str] = {}
    dexterity, metric = _whole(found["dexterity"], 10), found["units"] in ("m", "meters", "metres")
    if not found["size"] and (size := re.match(r"(?i)(tiny|small|medium|large|huge|gargantuan)\b", found["type"])):
        values["size"] = size[1]
    if not found["speed"] and any(found[mode] for mode in MODES):
        values["speed"] = "0"
    proficiency = max(2, (_whole(found["challenge"]) + 7) // 4)
    extra = _whole(found["extra initiative"]) + proficiency * _whole(found["proficiencies in initiative"])
    if extra and not found["initiative"]:
        values["initiative"] = str(modifier(dexterity) + extra)
    if found["armour rule"] == "default":
        values["ac"] = str(foundry_actors.armour_class(entry, dexterity))
    elif found["armour rule"] in ("flat", "natural") or not found["ac"]:
        values["ac"] = found["flat armour"]
    # The Pathfinder layout of Fantasy Statblocks starts a line of text with the number, as in "15; Fort +4".
    for key, words in (("ac", found["armour in words"]), ("hp", found["health in words"])):
        if not found[key] and (number := re.match(r"\d+", words)):
            values[key] = number[0]
    if reach := foundry_actors.weapon_reach(entry, float(5 / METRE) if metric else 5):
        values["reach"] = f"{reach:g}"
    if metric:
        for key in _DISTANCES:
            if re.fullmatch(r"\d{1,6}(\.\d+)?", metres := values.get(key, found[key])):
                values[key] = f"{float(metres) * METRE:g}"
    return values
