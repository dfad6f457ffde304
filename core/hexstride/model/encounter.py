"""The whole state of a game at one moment."""

from fractions import Fraction
from functools import cached_property
from typing import Any

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from hexstride.model.dice import Dice, fresh_dice
from hexstride.model.formations import Formation
from hexstride.model.maps import Board
from hexstride.model.stairs import Stairs
from hexstride.model.tokens import State, Token
from hexstride.model.zones import Zone
from hexstride.points import ZERO

Turn = str | int  # A turn belongs to a side, by its name, or to a token, by its id.


class Side(Struct, frozen=True, omit_defaults=True):
    """A side's place in the turn order, where sides take turns."""

    name: str
    initiative: Fraction | None = None


class Timer(Struct, frozen=True, omit_defaults=True):
    """A countdown on the game's clock, such as a torch or a spell."""

    name: str
    ends: Fraction  # This is in seconds on the game's clock.
    shown: bool = False  # The players can see it.


class Encounter(Struct, frozen=True, eq=False, dict=True):
    """The whole state of a game at one moment: its maps, tokens, turn, clock and dice.

    It never changes. Every order makes a new one that shares whatever stayed the same, so they compare by identity.
    """

    name: str
    rules: str
    boards: tuple[Board, ...]
    tokens: tuple[Token, ...] = ()
    shown: int = 0  # This is the id of the board that the referee has turned to.
    on_table: int = 0  # This is the id of the board that the players see.
    last_id: int = 0  # A token's id is never used again, even after it is removed.
    options: dict[str, Any] = {}
    house_rules: str = ""  # The whole text of the referee's file is kept, so that it travels with the game.
    unused_house_rules: str = ""  # House rules wait here while they are switched off.
    fight: bool = True
    round: int = 1
    turn: Turn | None = None
    taken: tuple[Turn, ...] = ()  # These turns of this round are over.
    begun: tuple[int, ...] = ()  # These tokens' turns started with their crowd's, and their zones were noted then.
    sides: tuple[Side, ...] = ()  # They are in the order of their turns.
    preparing: bool = False  # While the referee prepares, nothing is revealed and nothing is logged.
    withheld: tuple[str, ...] = ()  # The players are not shown these about foes: "points", "threats", "wounds".
    met: tuple[int, ...] = ()  # The players have been shown the names of these tokens, so those are never swapped.
    titled: bool = False  # The referee has given the name as a title, so the players are shown it.
    metric: bool = False  # Lengths are shown in metres.
    own_view: bool = False  # The players are shown only what the acting token sees.
    steady_infravision: bool = False  # A light does not spoil infravision. This is copied from the rule data.
    phase: str | None = None
    seconds: Fraction = ZERO  # This is the time on the game's clock.
    timers: tuple[Timer, ...] = ()
    formations: tuple[Formation, ...] = ()
    zones: tuple[Zone, ...] = ()  # Those of every map are here, because one that follows a token may change maps.
    stairs: tuple[Stairs, ...] = ()
    dice: Dice = field(default_factory=fresh_dice)
    state: dict[str, Any] = {}  # The rule set keeps its own bookkeeping here, as plain data.
    public_state: dict[str, Any] = field(default={}, name="told")  # The players know this part of it.

    @cached_property
    def by_id(self) -> dict[int, Token]:
        return {token.id: token for token in self.tokens}

    @cached_property
    def _boards_by_id(self) -> dict[int, Board]:
        return {board.id: board for board in self.boards}

    @property
    def board(self) -> Board:
        """The board that the referee has turned to."""
        return self.board_by_id(self.shown)

    def board_by_id(self, board_id: int) -> Board:
        return self._boards_by_id[board_id]

    def board_of(self, token: Token) -> Board:
        return self._boards_by_id[token.board]

    def tokens_on(self, board: Board) -> list[Token]:
        return [token for token in self.tokens if token.board == board.id]

    def bearer(self, token: Token) -> Token:
        """Give the token whose body this one is in: its mount or hauler, or else itself."""
        return self.by_id[token.carried.by] if token.carried else token

    def walker(self, token: Token) -> Token:
        """Give the token that takes the steps when this one is told to move. For a rider, that is the mount."""
        return self.bearer(token) if token.carried and token.carried.how == "riding" else token

    def carried_by(self, token: Token) -> list[Token]:
        return [other for other in self.tokens if other.carried and other.carried.by == token.id]

    def held_by(self, token: Token) -> list[Token]:
        return [other for other in self.tokens if other.conditions and other.held_by == token.id]

    def state_as(self, kind: type[State]) -> State:
        """Give a typed copy of what the rule set keeps for the table."""
        return msgspec.convert(self.state, kind)

    def public_state_as(self, kind: type[State]) -> State:
        """Give a typed copy of what the rule set keeps for the table in plain view."""
        return msgspec.convert(self.public_state, kind, str_keys=True)

    def with_tokens(self, *changed: Token) -> "Encounter":
        by_id = {token.id: token for token in changed}
        return replace(self, tokens=tuple([by_id.get(token.id, token) for token in self.tokens]))

    def with_board(self, changed: Board) -> "Encounter":
        return replace(self, boards=tuple(changed if board.id == changed.id else board for board in self.boards))
