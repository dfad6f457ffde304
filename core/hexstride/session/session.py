"""A game in play, with its past."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import astuple, replace

from hexstride import limits
from hexstride.commands.dispatch import (
    View,
    attempt,
    execute_for_players,
    execute_in_earnest,
    look_round,
    parse,
    payer_of,
    seen_by,
)
from hexstride.engine.arguments import no_such_token, token_named
from hexstride.engine.rule_set import RuleSet
from hexstride.engine.targeting import TargetReport, target_report
from hexstride.errors import FileError, Refusal
from hexstride.knowledge.vision import update_vision
from hexstride.lazy import lazy_imports
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command, Game, Record
from hexstride.model.maps import Fog
from hexstride.model.tokens import Token
from hexstride.movement.mover import Spot
from hexstride.rulesets.registry import rules_of
from hexstride.session import results
from hexstride.session.caches import RecentEncounters
from hexstride.session.habits import Habits
from hexstride.session.history import History
from hexstride.session.queries import Queries
from hexstride.session.results import Outcome
from hexstride.storage.save import write_save

with lazy_imports():
    from hexstride.commands.boards import with_another_map
    from hexstride.commands.fight import start_a_crowds_turn
    from hexstride.interaction.choices import overruling
    from hexstride.knowledge.events import revealed_nothing, visible_events
    from hexstride.knowledge.numbering import numbered_as_met, numbered_since, retold, swaps_in_words
    from hexstride.projection.wording import text_of, title_of
    from hexstride.session.info import info
    from hexstride.session.spots import spots

__all__ = ["Order", "Session", "View"]

Order = str | Command | Sequence[Command]


def _commands(order: Order, encounter: Encounter) -> Sequence[Command]:
    order = parse(order, encounter) if isinstance(order, str) else order
    return [order] if isinstance(order, Command) else order


def _named(encounter: Encounter, name: str) -> Token:
    token = token_named(encounter, name)
    if token is None:
        raise KeyError(no_such_token(encounter, name).message)
    return token


class Session:
    """A game in play. The window and the command line work through it, and programs get a part of it in `api`."""

    def __init__(self, game: Game, source: Path | None = None, *, is_save: bool = False) -> None:
        self.game = game
        self.source = source
        self._made_from = source.resolve() if source and not is_save else None
        self.path = source if is_save else None  # This is where it is saved.
        self.habits: Habits | None = None
        self._undone: list[Record] = []
        self._saved = game.records[-1]
        self._recent = RecentEncounters(self.encounter)

    @property
    def encounter(self) -> Encounter:
        return self.game.records[-1].encounter

    @property
    def rules(self) -> RuleSet:
        return rules_of(self.encounter)

    @property
    def history(self) -> History:
        return History(self.game)

    @property
    def queries(self) -> Queries:
        return Queries(self.encounter)

    @property
    def unsaved(self) -> bool:
        """Opening a game may freeze the players' screen, which is nothing that a referee would want to save."""
        *before, latest = self.game.records[-2:]
        if before and before[0] is self._saved and latest.encounter.preparing and not self._saved.encounter.preparing:
            return astuple(replace(latest.encounter, preparing=False)) != astuple(self._saved.encounter)
        return latest is not self._saved

    @property
    def to_undo(self) -> str | None:
        """This is the title of the order that `undo` would take back."""
        return self.game.records[-1].title if len(self.game.records) > 1 else None

    @property
    def to_redo(self) -> str | None:
        return self._undone[-1].title if self._undone else None

    def seen_by(self, view: View) -> Encounter:
        """Give the encounter as a viewer knows it. The players know nothing of what is still being prepared."""
        return seen_by(view, self.history.before_preparing.encounter if view == "players" else self.encounter)

    def info(self, view: View = "referee") -> dict[str, Any]:
        return info(self.seen_by(view))

    def reach(self, token: str, view: View = "referee") -> list[Spot]:
        """List everywhere that the token may stop with the points it has left. An unknown one raises `KeyError`."""
        encounter = self.seen_by(view)
        return spots(encounter, _named(encounter, token))

    def target(self, token: str, other: str, view: View = "referee") -> TargetReport:
        """Answer for one token looking at another. An unknown one raises `KeyError`."""
        encounter = self.seen_by(view)
        viewer = _named(encounter, token)
        return target_report(rules_of(encounter, viewer), encounter, viewer, _named(encounter, other))

    def do(self, order: Order, view: View = "referee") -> Outcome:
        """Carry out an order. Several commands together are one order: all or none, and one undo."""
        before = self.seen_by(view)
        token = payer = None
        try:
            if isinstance(order, str) and order.strip().casefold() in ("undo", "redo"):
                return self._undo_or_redo(order.strip().casefold(), view)
            commands = _commands(order, before)
            if not commands:
                raise Refusal("unknown", "Give an order, such as: Ann move F7")
            token, payer = commands[0].token, payer_of(commands[0], before)
            if view == "players":
                (command,) = commands
                tx = execute_for_players(command, self.encounter)
            else:
                tx = execute_in_earnest(commands, self.encounter)
        except Refusal as refusal:
            return results.refused(refusal, before, payer)
        if self.habits:
            start_a_crowds_turn(tx, self.encounter, self.habits.goes_singly)
        look_round(tx)
        truth, after, events = self.encounter, tx.encounter, tuple(tx.events)
        if self.habits and self.habits.numbers_as_met():
            after, swaps = numbered_as_met(after, shown=truth)
            events = retold(events, swaps, truth, after) if swaps else events
        record = Record(
            title_of(events, after),
            after,
            events,
            visible_events(events, truth, after, as_things_seemed=tx.as_things_seemed),
            players_may_undo=view == "players" and revealed_nothing(events, truth, after),
        )
        self.game.records.append(record)
        self.game.pictures |= tx.pictures
        self._undone.clear()
        self._recent.add(self.encounter)
        return results.accepted(record.seen if view == "players" else events, seen_by(view, after), token)

    def amend(self, order: Order) -> Outcome:
        """Carry out an order in place of the latest one, so that a run of small changes is one step to undo."""
        latest, outcome = self.game.records.pop(), None
        try:
            outcome = self.do(order)
        finally:
            if not (outcome and outcome.ok):
                self.game.records.append(latest)
        return outcome

    def add_map(self, other: "Session") -> None:
        """Take in the map that is on show in another game, with its creatures. It can be undone.

        If it has no fog it gets the kind that is on the table, or sending the party there would show all of it.
        """
        theirs, mine = other.encounter, self.encounter
        tokens = tuple(theirs.tokens_on(theirs.board))
        if len(mine.tokens) + len(tokens) > limits.TOKENS:
            raise FileError(f"With that map’s creatures the game would have over {limits.TOKENS:,} tokens.")
        fog = theirs.board.fog if theirs.board.fog.kind != "off" else Fog(mine.board_by_id(mine.on_table).fog.kind)
        stairs = tuple(each for each in theirs.stairs if each.start.board == theirs.shown)
        if not mine.boards[0].name and not mine.boards[1:]:
            mine = mine.with_board(replace(mine.boards[0], name=mine.name))
        grown = with_another_map(mine, replace(theirs.board, name=theirs.name, fog=fog), tokens, stairs)
        grown = update_vision(grown, mapping=self.rules.party_is_mapping(grown))
        self.game.records.append(Record(f"adding the map {grown.board.title}", grown))
        self.game.pictures |= other.game.pictures
        self._undone.clear()
        self._recent.add(self.encounter)

    def read(self, order: Order) -> Sequence[Command]:
        """Return the commands of an order. If it cannot be read there are none, and `do` will say why."""
        try:
            return _commands(order, self.encounter)
        except Refusal:
            return ()

    def first_die(self, commands: Sequence[Command]) -> tuple[int, str] | None:
        """Return the sides and purpose of the first die that the app would have to roll for these."""
        if (tx := attempt(commands, self.encounter)) is None:
            return None
        return next(((sides, text_of(purpose, self.rules)) for sides, purpose in tx.app_rolls), None)

    def overruling(self, order: Order) -> list[Command] | None:
        """Return the commands by which the referee could allow an order that was refused for want of something."""
        commands = self.read(order)
        return overruling(commands, self.encounter) if commands else None

    def _undo_or_redo(self, verb: str, view: View) -> Outcome:
        title = self.to_undo if verb == "undo" else self.to_redo
        if view == "players" and not (verb == "undo" and self.game.records[-1].players_may_undo):
            raise Refusal("not-allowed", "The players may take back only their own last move, if it revealed nothing.")
        if title is None:
            raise Refusal("not-allowed", f"There is nothing to {verb}.")
        if verb == "undo":
            self._undone.append(self.game.records.pop())
        else:
            self.game.records.append(self._undone.pop())
        self._recent.add(self.encounter)
        swapped = self.number_in_place() if self.habits and self.habits.numbers_as_met() else ""
        said = " ".join(filter(None, (f"{verb.capitalize()}ne: {title}.", swapped)))
        return Outcome(True, None, "Taken back." if view == "players" else said)

    def number_in_place(self) -> str:
        """Number the creatures on the players' screen with no new order, and say whose names were swapped.

        That screen may show a moment that was played while they were not looking: after an undo, or if it is frozen.
        """
        records, shown = self.game.records, len(self.game.records_for("players")) - 1
        records[shown:], swaps = numbered_since(records[shown:])
        self._recent.add(self.encounter)
        return f"{text_of(swaps_in_words(swaps), self.rules)}." if swaps else ""

    def freeze_on_opening(self) -> None:
        """Hold the game back from the players. The referee did not ask for this, so it is no reason to save."""
        was_saved = not self.unsaved
        self.do(Command("prepare", None, (True,)))
        if was_saved:
            self._saved = self.game.records[-1]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the whole game, with its past. Raises `FileError`, and then the old file is whole."""
        path = Path(path)
        if path.resolve() == self._made_from:
            raise FileError(f"{path.name} is the file that this game was made from. Save it under another name.")
        write_save(self.game, path)
        self.path, self._saved = path, self.game.records[-1]
