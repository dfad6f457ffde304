"""Declared values: a token's fields and an encounter's options.

One declaration reads a value from a file or an order, and tells the window which editor to offer.
"""

import re
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct

from hexstride import limits
from hexstride.errors import BadValue, did_you_mean, listed
from hexstride.points import exact, figure

Kind = Literal["text", "word", "choice", "flag", "number", "whole", "words", "speeds"]

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_NOTHING = ("", "none", "default")


class Field(Struct, frozen=True):
    key: str
    label: str
    kind: Kind
    default: Any = None
    choices: tuple[str, ...] = ()
    least: int | None = 0
    help: str = ""
    squares_only: bool = False
    optional: bool = False  # for words: blank clears it

    def read(self, value: object) -> Any:
        """The value as the model holds it, from a file's value or from typed words."""
        if self.optional and value == "":
            return None
        match self.kind:
            case "text":
                return text(value)
            case "word":
                return text(value).casefold()
            case "choice":
                return choice(value, self.choices)
            case "flag":
                return flag(value)
            case "words":
                return tuple(map(text, _items(value)))
            case "speeds":
                return _speeds(value)
        if isinstance(value, str) and value.strip().casefold() in _NOTHING:
            return self.default
        number = amount(value, self.least)
        if self.kind == "whole" and number.denominator != 1:
            raise BadValue(f"{figure(number)} is not a whole number")
        return int(number) if self.kind == "whole" else number

    def show(self, value: Any) -> str:
        """The words that `read` would turn back into the value."""
        if value is None:
            return ""
        match self.kind:
            case "flag":
                return "true" if value else "false"
            case "words":
                return ", ".join(value)
            case "speeds":
                return ", ".join(f"{mode} {_typed(speed)}" for mode, speed in value.items())
            case "number":
                return _typed(exact(value))
        return str(value)


def _typed(number: Fraction) -> str:
    return str(float(number)).removesuffix(".0") if 10_000 % number.denominator == 0 else str(number)


def text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise BadValue(f"{value!r} is not text; put it in quotes")
    words = " ".join(re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]", " ", unicodedata.normalize("NFC", str(value))).split())
    if not 0 < len(words) <= limits.NAME_LENGTH:
        raise BadValue(f"it must have 1 to {limits.NAME_LENGTH} characters")
    return words


def choice(value: object, choices: Iterable[str]) -> Any:
    choices = list(choices)
    word = re.sub(r"[\s_]+", "-", str(value).strip().casefold())
    if word not in choices:
        raise BadValue(f'"{value}" is not one of {listed(choices, "or")}.{did_you_mean(word, choices)}')
    return word


def flag(value: object) -> bool:
    word = str(value).strip().casefold()
    if word not in _FLAGS:
        raise BadValue(f"{value!r} is neither true nor false")
    return _FLAGS[word]


def amount(value: object, least: int | None = 0) -> Fraction:
    number = exact(value)
    if least is not None and number < least:
        raise BadValue(f"{figure(number)} is too low; it must be {least} or more")
    return number


def _items(value: object) -> list[object]:
    if isinstance(value, str):
        return [item for item in value.split(",") if item.strip()]
    if not isinstance(value, list | tuple):
        raise BadValue(f'{value!r} is not a list, such as ["a", "b"]')
    return list(value)


def _speeds(value: object) -> dict[str, Fraction]:
    if isinstance(value, str):
        pairs = [str(item).replace("=", " ").split() for item in _items(value)]
        value = dict(pairs) if all(len(pair) == 2 for pair in pairs) else None
    if not isinstance(value, dict):
        raise BadValue("give each mode with its speed, such as fly = 60, swim = 30")
    speeds = {text(mode).casefold(): amount(speed) for mode, speed in value.items()}
    if "walk" in speeds:
        raise BadValue("the walking speed goes in speed")
    return speeds
