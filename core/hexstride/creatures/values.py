"""Reading a roster's values as people write them: "30 ft., fly 60 ft.", "7 (2d6)", "L"."""

import re
from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from hexstride import limits
from hexstride.creatures.creature import HP_OF_EACH, Creature, Group
from hexstride.engine.fields import choice, flag, text
from hexstride.errors import BadValue, brief
from hexstride.model.tokens import SENSES, SIZES, WALK
from hexstride.units import FEET_AN_INCH

MODES = ("fly", "swim", "climb", "burrow")

_BLANKS = ("", "-", "–", "—", "n/a", "na", "#n/a", "none", "null", "?")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_FEET = r"(\d{1,6}(?:\.\d{1,6}|,\d0?(?!\d))?) ?(?:feet|foot|ft\.?|['’\N{PRIME}])?"
_MODE = r"(walk|fly|swim|climb|burrow)(?:ing|ming)?"
_MODE_FIRST = re.compile(rf"(?:{_MODE}[ :=]*)?{_FEET}[ ,;/]*")
_MODE_LAST = re.compile(rf"{_FEET} ?{_MODE}")
_IN_FEET = r"(?<![\d.,])(\d{1,4})[ -]?(?:feet|foot|ft\b|['’\N{PRIME}])"
_TWO_RATES = re.compile(r"(?<!\d)(\d{1,4}) ?(?:ft\.?|['’\N{PRIME}])? ?\((\d{1,4}) ?(?:ft\.?|['’\N{PRIME}])?\)")
_INCHES = re.compile(r"(?<![\d.,])(\d{1,3}) ?(?:[\"”\N{DOUBLE PRIME}]|''|in(?:ches)?\b\.?)")
_ARMOURS = ("leather", "padded", "studded", "ring", "chain", "scale", "banded", "splint", "plate", "elfin")
_ATTACK_REACH = re.compile(rf"(?:to hit[,;.]?|[+-]\d\d?,|melee(?:\. )?[^.]{{0,80}}?) ?\breach:? {_IN_FEET}")
_WIDEST_TURN = 15  # Basic Fantasy's turning distances go up to this many feet.
_WORST_DESCENDING_AC = 10
_LONGEST_VALUE = 1_000


def is_blank(typed: str) -> bool:
    return typed.strip().casefold() in _BLANKS


def problem(where: str, error: BadValue, mark: str = ",") -> str:
    sentence = f"{where}{mark} {error}".rstrip(".")
    return sentence if str(error).endswith("?") else f"{sentence}."


def _bare(typed: str) -> str:
    return " ".join(_ASIDE.sub(" ", typed).casefold().replace("−", "-").split())


def feet(typed: str) -> float:
    if not (match := re.fullmatch(_FEET, _bare(typed))):
        raise BadValue(f"{brief(typed)} is not a distance in feet, such as 10 ft")
    return float(match[1].replace(",", "."))


def speeds(typed: str) -> dict[str, float]:
    """Read the speed of each way of moving, walking included."""
    try:
        return _plain_speeds(typed)
    except BadValue:
        if found := _speeds_among_words(typed):
            return found
        raise


def _speeds_among_words(typed: str) -> dict[str, float]:
    """Blocks add remarks, as in "30 ft., 40 ft. in wolf form". The first speed of each mode is the one that counts."""
    found: dict[str, float] = {}
    for part in re.split(r"[;/,]", _bare(typed)):
        *pieces, tail = re.split(_IN_FEET, part)
        for before, number in zip(pieces[::2], pieces[1::2], strict=True):
            words = before if before.strip() or len(pieces) > 2 else tail
            for mode in re.findall(_MODE, words.replace("glid", "fly")) or [WALK]:
                found.setdefault(mode, float(number))
    return found


def _plain_speeds(typed: str) -> dict[str, float]:
    found: dict[str, float] = {}
    for part in re.split(r"[;/]|,(?!\d0?(?!\d))", _bare(typed).replace("hover", "")):
        part = part.strip()
        if last := _MODE_LAST.fullmatch(part):
            part = f"{last[2]} {last[1]}"
        pairs = [(mode or WALK, feet(number)) for mode, number in _MODE_FIRST.findall(part)]
        if _MODE_FIRST.sub("", part) or len(found | dict(pairs)) < len(found) + len(pairs):
            raise BadValue(f"{brief(typed)} is not a speed in feet, such as 30 ft., fly 60 ft")
        found |= pairs
    return found


def whole(typed: str) -> int:
    # Spreadsheets write 7 as 7.0 or 7,00.
    if not (match := re.fullmatch(r"([+-]?\d{1,9})(?:[.,]0{1,2})?(?: ?hp)?", _bare(typed))):
        raise BadValue(f"{brief(typed)} is not a whole number")
    return int(match[1])


def _count(typed: str) -> int:
    if not 1 <= (number := whole(typed.strip("xX× "))) <= limits.TOKENS:
        raise BadValue(f"the count must be from 1 to {limits.TOKENS:,}, not {number}")
    return number


def _size(typed: str) -> Any:
    word = _bare(typed).rstrip(".").partition(" or ")[0]
    word = {"sm": "small", "lg": "large", "grg": "gargantuan"}.get(word, word)  # These are Foundry's.
    return next((size for size in SIZES if word and size.startswith(word)), None) or choice(typed, SIZES)


def _score(typed: str) -> str:
    if (score := whole(typed)) < 0:
        raise BadValue(f"{brief(typed)} is not an ability score")
    return str(score)


def _armour(typed: str) -> dict[str, str]:
    """The later kind is the more exact, as in "studded leather" and "elfin chain"."""
    kinds = [kind for kind in _ARMOURS if re.search(rf"\b{kind}", typed.casefold())]
    if not kinds and not re.match(r"unarmou?red|no armou?r|robes?|shield", typed.casefold()):
        raise BadValue(f"{brief(typed)} is not a kind of armour, such as leather, chain or plate")
    return {"armour": kinds[-1]} if kinds else {}


def _senses(typed: str) -> dict[str, str]:
    words = typed.casefold()
    found = {"low_light": "yes"} if re.search(r"low.light vision", words) else {}
    for sense in SENSES:
        if match := re.search(rf"{sense}:? \(?(?:of |to |range of )?(\d{{1,5}})(?!\d| ?m)|{_IN_FEET} {sense}", words):
            found[sense] = match[1] or match[2]
    return found


def longest_reach(block: str) -> str:
    """Find the reach of the longest melee attack in a block's text. It is blank if no attack gives one."""
    return max(_ATTACK_REACH.findall(" ".join(block.casefold().split())), key=int, default="")


def _range_of(key: str) -> Callable[[str], dict[str, str]]:
    def read(typed: str) -> dict[str, str]:
        # A remark may follow, as in "30 ft. or 10 ft. while deafened".
        first = re.match(_IN_FEET, typed)
        return {key: f"{far:g}"} if (far := feet(first[1] if first else typed)) else {}

    return read


# Each of these gives token fields, as they would be typed.
_FIELD_READERS: dict[str, Callable[[str], dict[str, str]]] = {
    **{key: _range_of(key) for key in (*SENSES, "jump")},
    "senses": _senses,
    "notes": lambda typed: {"notes": text(typed)},
    "scouts": lambda typed: {"scouts": str(flag(typed)).casefold()},
    "hover": lambda typed: {"hover": "yes"} if typed == "1" or (typed != "0" and flag(typed)) else {},
    "armour": _armour,
    HP_OF_EACH: lambda typed: {HP_OF_EACH: typed},
    # A long jump clears as many feet as the creature's Strength.
    "strength": lambda typed: {"jump": _score(typed), "strength": _score(typed)},
    "dexterity": lambda typed: {"dexterity": _score(typed)},
    "initiative": lambda typed: {"d20_initiative": str(whole(typed))},
    "initiative_bonus": lambda typed: {"initiative_bonus": str(whole(typed))},
}
_READERS: dict[str, Callable[[str], object]] = {
    "side": lambda typed: text(typed.rstrip(".")).casefold(),
    "size": _size,
    "reach": feet,
    "hp": whole,
    "ac": whole,
}


def with_value(group: Group, key: str, typed: str) -> Group:
    """Raises `BadValue`. A blank changes nothing."""
    creature = group.creature
    if is_blank(typed):
        return group
    if len(typed) > _LONGEST_VALUE and key != "senses":
        raise BadValue(f"it is longer than the limit of {_LONGEST_VALUE:,} characters")
    if key == "count":
        return Group(creature, _count(typed))
    if key == "speed":
        modes = speeds(typed)
        walk, others = modes.pop(WALK, 0), {mode: speed for mode, speed in modes.items() if speed}
        hover = {"hover": "yes"} if "hover" in typed.casefold() else {}
        creature = replace(creature, speed=walk, speeds=creature.speeds | others, fields=creature.fields | hover)
    elif key in MODES:
        creature = replace(creature, speeds=creature.speeds | ({key: speed} if (speed := feet(typed)) else {}))
    elif key in _READERS:
        creature = replace(creature, **{key: _READERS[key](typed)})
    else:
        creature = replace(creature, fields=creature.fields | _FIELD_READERS[key](typed))
    return Group(creature, group.number)


def group_from(
    name: str,
    values: Mapping[str, str],
    where: Callable[[str], str],
    problems: list[str],
    *,
    turning: bool = False,
    short_round: bool = True,
) -> Group:
    """Make a creature of the values that can be read. Each of the others is a problem, which `where` places by key.

    `turning` says that a distance in brackets after a speed is Basic Fantasy's turning distance. Without
    `short_round`, only a speed in inches or in two rates is known to be for a short round.
    """
    group = Group(Creature(name))
    armour = re.fullmatch(r"\d{1,2}", _ASIDE.sub("", values.get("ac", "")).strip())
    ascending = bool(armour and int(armour[0]) > _WORST_DESCENDING_AC)
    for key, typed in values.items():
        if key in ("speed", *MODES) and not turning:
            in_feet = _TWO_RATES.sub(lambda rates: _rate_a_round(rates, ascending=ascending), typed)
            in_feet = _INCHES.sub(lambda inches: f"{float(int(inches[1]) * FEET_AN_INCH):.1f}'", in_feet)
            short_round, typed = short_round or in_feet != typed, in_feet
        try:
            group = with_value(group, key, typed)
        except BadValue as error:
            problems.append(problem(where(key), error, ":"))
    return Group(replace(group.creature, short_round=short_round and group.creature.speed is not None), group.number)


def _rate_a_round(rates: re.Match[str], *, ascending: bool) -> str:
    """B/X gives feet a turn and then, a third of it, feet a round."""
    first, second = int(rates[1]), int(rates[2])
    is_turning = ascending and second <= _WIDEST_TURN
    return f"{second}'" if first // 3 == second and not is_turning else rates[0]
