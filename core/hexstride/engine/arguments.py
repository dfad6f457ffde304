"""The arguments of a command: values from the window, or words that someone typed."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any, TypeVar

from hexstride import limits
from hexstride.caching import cached_on_first_argument
from hexstride.engine.fields import amount, flag
from hexstride.errors import BadValue, Refusal, did_you_mean, listed
from hexstride.geometry.grid import Grid, Point, cell_name, named_cell
from hexstride.model.encounter import Encounter
from hexstride.model.maps import FIRST_MAP, Board
from hexstride.model.names import label_of
from hexstride.model.tokens import Token
from hexstride.movement.target import Target
from hexstride.values import Amount, Argument, MapId, Setting, Text, TokenId, WholeCell

Usual = TypeVar("Usual")

_WORD = re.compile(r"""["“]([^"“”]*)["”](?!\S)|['‘]([^'‘’]*)['’](?!\S)|(\S+)""")  # noqa: RUF001
_POINT = re.compile(r"(?<=[\d.]),\s+(?=[-\d.])")


def split(order: str) -> list[str]:
    """Quotes hold a name together. An apostrophe inside a word is just a letter."""
    return ["".join(groups) for groups in _WORD.findall(_POINT.sub(",", order))]


def target_argument(target: Target) -> Argument:
    return target.point or WholeCell(target.cell)


def step_arguments(point: Point, drawn_in: bool, turned: bool) -> tuple[Argument, ...]:
    """Give the arguments that name one position of a body."""
    return point, *(word for word, applies in (("turned", turned), ("squeezed", drawn_in)) if applies)


@lru_cache(maxsize=4 * limits.TOKENS)
def name_key(name: str) -> str:
    """Two names with one key cannot be told apart in an order."""
    return unicodedata.normalize("NFC", " ".join(" ".join(split(name)).split())).casefold()


@lru_cache(maxsize=8)
def _directory_of(names: tuple[str, ...]) -> tuple[dict[str, int], dict[str, list[int]]]:
    labels: dict[str, list[int]] = {}
    for number, name in enumerate(names):
        labels.setdefault(label_of(name).casefold(), []).append(number)
    return {name_key(name): number for number, name in enumerate(names)}, labels


@cached_on_first_argument()
def _directory(encounter: Encounter) -> tuple[dict[str, int], dict[str, list[int]]]:
    """Index the tokens by their names, and by the labels on their discs. Few orders change either."""
    return _directory_of(tuple([token.name for token in encounter.tokens]))


def token_named(encounter: Encounter, name: str) -> Token | None:
    """By its name, or by the label on its disc if no other disc has it."""
    names, labels = _directory(encounter)
    key = name_key(name)
    numbers = [names[key]] if key in names else labels.get(key, [])
    return encounter.tokens[numbers[0]] if len(numbers) == 1 else None


def no_such_token(encounter: Encounter, name: str) -> Refusal:
    if labelled := _directory(encounter)[1].get(name_key(name)):
        names = (encounter.tokens[number].name for number in labelled[:5])
        return Refusal("unknown", f'"{name}" could be {listed(names, "or")}.')
    hint = did_you_mean(name, (token.name for token in encounter.tokens))
    return Refusal("unknown", f'There is no token called "{name}".{hint}')


def _is_keyword(argument: Argument, keyword: str) -> bool:
    return isinstance(argument, str) and argument.casefold() == keyword


def _as_place(argument: Argument) -> Point | WholeCell:
    """Read a typed cell or point. One that is a value already is only checked."""
    place: object = argument
    if isinstance(argument, str):
        cell = named_cell(argument)
        with suppress(ValueError):
            place = WholeCell(cell) if cell else tuple(map(float, argument.split(",")))
    if isinstance(place, WholeCell):
        return place
    if not isinstance(place, tuple) or len(place) != 2:
        raise BadValue(f'"{argument}" is neither a cell, such as C3, nor a point, such as 2.5,4')
    return float(place[0]), float(place[1])


def read_point(argument: Argument, grid: Grid) -> Point:
    """Read a cell's centre, or any point, even one that is a little off the map."""
    place = _as_place(argument)
    x, y = grid.centre(place.cell) if isinstance(place, WholeCell) else place
    if not (abs(x) <= limits.COORDINATE and abs(y) <= limits.COORDINATE):
        raise BadValue(f"{argument} is far off the map")
    return x, y


def read_target(argument: Argument, grid: Grid) -> Target:
    """Read a cell or a point that is on the map."""
    place = _as_place(argument)
    target = Target(place.cell) if isinstance(place, WholeCell) else Target.at(grid, read_point(argument, grid))
    if not grid.holds(target.cell):
        where = argument.upper() if isinstance(argument, str) else "that"
        last = cell_name((grid.columns - 1, grid.rows - 1))
        raise BadValue(f"{where} is off the map, which runs from A1 to {last}")
    return target


def ends_with(args: Sequence[Argument], keyword: str) -> bool:
    return bool(args) and _is_keyword(args[-1], keyword)


def has_price_override(args: Sequence[Argument]) -> bool:
    """Say whether an order ends with "for N", which sets its price this once."""
    return len(args) >= 2 and _is_keyword(args[-2], "for")


class Arguments:
    """Hands a command's arguments to its handler, from left to right.

    A value is passed on as it is. A typed word is parsed here, and nowhere else. Whatever cannot be read is refused
    as `unknown`, with the order's proper form.
    """

    def __init__(self, args: Sequence[Argument], known: Encounter, truth: Encounter, board: Board, usage: str) -> None:
        """Tokens are looked up in `known`, which is what the speaker knows, and are given as they are in `truth`."""
        self._args = list(args)
        self._known = known
        self._truth = truth
        self._board = board
        self._usage = usage

    def __bool__(self) -> bool:
        return bool(self._args)

    def refusal(self, problem: str) -> Refusal:
        """Make the refusal for arguments that do not fit the order."""
        return Refusal("unknown", f"{problem} The order is: {self._usage}")

    def take(self) -> Argument:
        """Take the next argument, whatever it is."""
        if not self._args:
            raise self.refusal("Something is missing.")
        return self._args.pop(0)

    def take_all(self) -> tuple[Argument, ...]:
        """Take the remaining arguments unread, to pass them on to another command."""
        args, self._args = tuple(self._args), []
        return args

    def word(self) -> str:
        argument = self.take()
        if not isinstance(argument, str | Text):
            raise self.refusal("A word is missing.")
        return argument.text if isinstance(argument, Text) else argument

    def rest(self) -> str:
        """Take all the remaining words as one text, which may be empty."""
        return " ".join([self.word() for _ in range(len(self._args))])

    def phrase(self) -> str:
        """Take all the remaining words as one text. There must be some."""
        return f"{self.word()} {self.rest()}".strip()

    def value(self) -> object:
        """Take the rest as the value of a field, for `Field.read`."""
        if len(self._args) == 1 and isinstance(only := self._args[0], bool | int | Amount):
            self._args.clear()
            return only.value if isinstance(only, Amount) else only
        return self.rest()

    def end(self) -> None:
        if self._args:
            typed = all(isinstance(argument, str) for argument in self._args)
            raise self.refusal(f'"{self.rest()}" is more than it takes.' if typed else "That is more than it takes.")

    def take_last(self, keyword: str) -> bool:
        """Say whether the order ends with this keyword, which is then dropped. A target's "turned" may follow it."""
        last = -2 if len(self._args) > 1 and _is_keyword(self._args[-1], "turned") else -1
        found = bool(self._args) and _is_keyword(self._args[last], keyword)
        if found:
            del self._args[last]
        return found

    def next_is(self, keyword: str) -> bool:
        return bool(self._args) and _is_keyword(self._args[0], keyword)

    def take_next(self, keyword: str) -> bool:
        """Say whether this keyword comes next, which is then dropped."""
        found = self.next_is(keyword)
        if found:
            del self._args[0]
        return found

    def price_override(self, usual: Usual) -> Fraction | Usual:
        """Take a closing "for N" and give that price, or else give the usual one."""
        if not has_price_override(self._args):
            return usual
        *self._args, _, price = self._args
        return self.part([price]).number()

    def take_last_number(self, keyword: str) -> Fraction:
        """Take a closing keyword and its number, as in "up 20". The number is 0 if there is none."""
        if len(self._args) < 2 or not _is_keyword(self._args[-2], keyword):
            return Fraction(0)
        *self._args, _, number = self._args
        return self.part([number]).number()

    def up_to(self, keyword: str) -> "Arguments":
        """Take what comes before the last use of a keyword, or else everything. What follows the keyword is left."""
        uses = [index for index, argument in enumerate(self._args) if _is_keyword(argument, keyword)]
        cut = uses[-1] if uses else len(self._args)
        before, self._args = self._args[:cut], self._args[cut + 1 :]
        return self.part(before)

    def until(self, ends: Callable[[Argument], bool]) -> "Arguments":
        """Take what comes before the first argument that ends it, or else everything."""
        cut = next((index for index, argument in enumerate(self._args) if ends(argument)), len(self._args))
        before, self._args = self._args[:cut], self._args[cut:]
        return self.part(before)

    def flag(self) -> bool:
        return flag(self.part([self.take()]).value())

    def number(self, least: int | None = 0) -> Fraction:
        return amount(self.part([self.take()]).value(), least)

    def whole(self, least: int | None = 0) -> int:
        number = self.number(least)
        if number.denominator != 1:
            raise self.refusal("It takes a whole number.")
        return int(number)

    def target(self) -> Target:
        """Take a cell or a point, and the word "turned" if that follows it, before or after "squeezed"."""
        target = read_target(self.take(), self._board.map.grid)
        if len(self._args) > 1 and all(map(_is_keyword, self._args, ("squeezed", "turned"))):
            self._args[:2] = "turned", "squeezed"
        return target._replace(turned=self.take_next("turned"))

    def targets(self) -> list[Target]:
        """Take one or more, to the end of the order."""
        targets = [self.target()]
        while self._args:
            targets.append(self.target())
        return targets

    def point(self) -> Point:
        return read_point(self.take(), self._board.map.grid)

    def points(self, least: int = 1) -> tuple[Point, ...]:
        """Take points to the end of the order."""
        return tuple(self.point() for _ in range(max(least, len(self._args))))

    def settings(self) -> list[tuple[str, Any]]:
        """Take any settings, or KEY=VALUE words, that come next."""
        pairs = []
        while self._args:
            if isinstance(first := self._args[0], Setting):
                pairs.append((first.key, first.value))
            elif isinstance(first, str) and "=" in first:
                key, _, value = first.partition("=")
                pairs.append((key.casefold(), value))
            else:
                break
            del self._args[0]
        return pairs

    def token(self) -> Token:
        """Take a token. Of typed words, the longest run that names one is taken, so "Orc 2" is not read as "Orc"."""
        if self._args and isinstance(first := self._args[0], TokenId):
            del self._args[0]
            if first.id not in self._known.by_id:
                raise Refusal("unknown", "There is no such token.")
            return self._truth.by_id[first.id]
        words = [word for word in self._args if isinstance(word, str)]
        for length in range(len(words), 0, -1):
            if self._args[:length] == words[:length] and (token := token_named(self._known, " ".join(words[:length]))):
                del self._args[:length]
                return self._truth.by_id[token.id]
        raise no_such_token(self._known, " ".join(words).strip() or self.word())

    def tokens(self) -> list[Token]:
        """Take none or more, to the end of the order."""
        found: dict[int, Token] = {}
        while self._args:
            token = self.token()
            found[token.id] = token
        return list(found.values())

    def board(self) -> Board:
        """Take one of the game's maps, to the end of the order."""
        if len(self._args) == 1 and isinstance(only := self._args[0], MapId):
            self._args.clear()
            if all(board.id != only.id for board in self._known.boards):
                raise Refusal("unknown", "There is no such map.")
            return self._truth.board_by_id(only.id)
        ids = {board.title: board.id for board in self._known.boards}
        typed = self.phrase()
        if name_key(typed) == name_key(FIRST_MAP) and all(name_key(title) != name_key(typed) for title in ids):
            # It answers to this even when it has been named after its game.
            ids |= {FIRST_MAP: 0} if 0 in ids.values() else {}
        return self._truth.board_by_id(ids[_one_of(list(ids), typed, "map")])

    def door(self) -> str:
        """Take the name of a door, to the end of the order."""
        return _one_of([door.name for door in self._board.map.doors], self.phrase(), "door")

    def part(self, args: Sequence[Argument]) -> "Arguments":
        """Make a reader for some of the order's arguments, which have been taken already."""
        return Arguments(args, self._known, self._truth, self._board, self._usage)


def _one_of(names: Sequence[str], typed: str, what: str) -> str:
    alike = (name for name in names if name_key(name) == name_key(typed))
    if found := typed if typed in names else next(alike, None):
        return found
    raise Refusal("unknown", f'There is no {what} called "{typed}".{did_you_mean(typed, names)}')
