"""What a rule set declares, and what it may be asked."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import msgspec
from msgspec import Struct

from hexstride.model.encounter import Encounter
from hexstride.model.tokens import Token
from hexstride.movement.pricing import Pricing
from hexstride.points import exact, figure
from hexstride.ruleset.fields import Field
from hexstride.ruleset.words import Words

if TYPE_CHECKING:
    from hexstride.ruleset.play import Play

DataT = TypeVar("DataT", bound="RuleData")


class TokenOrder(Struct, frozen=True):
    """`Ann VERB ...`. Those of a rule set that have a label become buttons on the token's card."""

    verb: str
    takes: str  # the arguments, as the manual writes them
    help: str
    perform: Callable[["Play", Token, Words], None]
    players: bool = False  # whether the players may give it
    label: str = ""
    price: Callable[[Encounter, Token], Fraction] | None = None


class TableOrder(Struct, frozen=True):
    """An order that is for no one token."""

    verb: str
    takes: str
    help: str
    perform: Callable[["Play", Words], None]
    players: bool = False


class Status(Struct, frozen=True):
    """Something to show on a token: a word for its disc, a sentence for its card, maybe an arrow."""

    badge: str
    text: str
    towards: tuple[float, float] | None = None


class RuleData(Struct, frozen=True, forbid_unknown_fields=True):
    """The values in a rule set's data file. A rule set with more of them extends this."""

    title: str
    unit: str
    speed: Fraction
    hauling: Fraction
    initiative_die: int
    conditions: dict[str, Fraction]
    options: dict[str, Any]
    prices: dict[str, Fraction]
    surcharges: dict[str, Fraction]

    @classmethod
    def read(cls: type[DataT], values: dict[str, Any]) -> DataT:
        return msgspec.convert(values, cls, dec_hook=lambda _type, value: exact(value))


_OPTIONS = (
    Field("diagonals", "Diagonals", "choice", choices=("equal", "alternating"), help="On squares"),
    Field("turns", "Turns", "choice", choices=("sides", "tokens"), help="By sides, or by single tokens"),
)


class RuleSet(ABC):
    """Built from the values of its data file. It holds no state: that is in the encounter."""

    data: RuleData
    fields: tuple[Field, ...] = ()  # kept in `Token.traits`
    options: tuple[Field, ...] = _OPTIONS
    orders: tuple[TokenOrder | TableOrder, ...] = ()

    @abstractmethod
    def __init__(self, values: dict[str, Any]) -> None: ...

    @abstractmethod
    def pricing(self, encounter: Encounter, token: Token) -> Pricing: ...

    def speed(self, encounter: Encounter, token: Token) -> Fraction:
        """Its points a round when walking, before conditions."""
        return self.data.speed if token.speed is None else token.speed

    def base(self, encounter: Encounter, token: Token) -> Fraction:
        """The price of a plain step."""
        return encounter.board_of(token).map.cell_feet

    def statuses(self, encounter: Encounter, token: Token) -> Iterator[Status]:
        return iter(())

    def displaced(self, token: Token) -> Token:
        """The token after any change of its position."""
        return token

    def option(self, encounter: Encounter, key: str) -> Any:
        return encounter.options.get(key, self.data.options[key])

    def turns(self, encounter: Encounter) -> Literal["sides", "tokens"]:
        return "tokens" if self.option(encounter, "turns") == "tokens" else "sides"

    def in_words(self, points: Fraction) -> str:
        return f"{figure(points)} {self.data.unit}"
