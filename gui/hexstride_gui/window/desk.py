"""The referee's desk: the game in play and what is selected. Every part of the window works through it."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from hexstride.errors import listed
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command, Event
from hexstride.model.tokens import Token
from hexstride.projection.wording import provoked
from hexstride.ruleset.turns import has_the_turn
from hexstride.session.results import Outcome
from hexstride.session.session import Order, Session


class Offer(NamedTuple):
    label: str
    take: Callable[[], object]


class Notice(NamedTuple):
    text: str
    offers: Sequence[Offer] = ()
    alarm: bool = False
    stays: bool = False


class Desk(QObject):
    opened = Signal()  # another game is on the desk
    changed = Signal()  # the game, or the selection
    walked = Signal(int, object)  # a token, and the line that it took
    turn_passed = Signal()
    noticed = Signal(object)  # a Notice, or None to clear it

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.selection: tuple[int, ...] = ()

    @property
    def encounter(self) -> Encounter:
        return self.session.encounter

    @property
    def pictures(self) -> dict[str, bytes]:
        return self.session.game.pictures

    @property
    def selected(self) -> list[Token]:
        return [self.encounter.by_id[token] for token in self.selection]

    def open(self, session: Session) -> None:
        self.session, self.selection = session, ()
        self.noticed.emit(None)
        self.opened.emit()
        self.changed.emit()

    def select(self, tokens: Iterable[int]) -> None:
        selection = tuple(dict.fromkeys(token for token in tokens if token in self.encounter.by_id))
        if selection != self.selection:
            self.selection = selection
            self.changed.emit()

    def toggle(self, tokens: Sequence[int]) -> None:
        all_in = set(tokens) <= set(self.selection)
        self.select([t for t in self.selection if t not in tokens] if all_in else [*self.selection, *tokens])

    def say(self, text: str, *offers: Offer, alarm: bool = False, stays: bool = False) -> None:
        self.noticed.emit(Notice(text, offers, alarm, stays))

    def tell_selected(self, verb: str, *words: str) -> bool:
        """Give every selected token the same order, as one."""
        return bool(self.selection) and self.do([Command(verb, token, words) for token in self.selection]).ok

    def do(self, order: Order) -> Outcome:
        before = self.encounter
        outcome = self.session.do(order)
        if not outcome.ok:
            ruling = self.session.overruling(order) if outcome.refusal == "no-points" else None
            self.say(outcome.message, *([Offer("Allow it", lambda: self.do(ruling))] if ruling else []), alarm=True)
            return outcome
        retraced = isinstance(order, str) and order.strip().casefold() in ("undo", "redo")
        events = () if retraced else self.session.game.records[-1].events
        after = self.encounter
        passed = after.fight and (before.fight, before.round, before.turn) != (True, after.round, after.turn)
        self.selection = self._selection_after(before, passed and any(e.kind == "turn" for e in events))
        self.changed.emit()
        for event in events:
            if event.trip and event.token:
                for token in (after.by_id[event.token], *after.carried_by(after.by_id[event.token])):
                    self.walked.emit(token.id, event.trip.line)
        if passed:
            self.turn_passed.emit()
        self.noticed.emit(Notice(outcome.message) if retraced else self._notice(before, events))
        return outcome

    def _selection_after(self, before: Encounter, turn_passed: bool) -> tuple[int, ...]:
        after = self.encounter
        if after.last_id > before.last_id:
            return tuple(token.id for token in after.tokens if token.id > before.last_id)
        if turn_passed:
            up = [t for t in after.tokens if has_the_turn(self.session.rules, after, t) and not t.dead]
            return tuple(t.id for t in sorted(up, key=lambda t: (bool(t.out_of_action), t.rank))[:1])
        return tuple(token for token in self.selection if token in after.by_id)

    def _notice(self, before: Encounter, events: Sequence[Event]) -> Notice | None:
        """What the table has to act on now: an attack to roll, a check to make, someone who has fallen."""
        lines = [f"{event.name} {provoked(event.provokes)}." for event in events if event.provokes]
        lines += [note for event in events for note in event.notes]
        fallen = [
            token.id
            for token in self.encounter.tokens
            if token.hp is not None and token.hp <= 0 and not (token.dead or token.has("down"))
            if token.id in before.by_id and token.hp != before.by_id[token.id].hp
        ]

        def mark(condition: str) -> Offer:
            return Offer(condition.capitalize(), lambda: self.do([Command("is", t, (condition,)) for t in fallen]))

        if fallen[1:]:
            lines = [f"{listed(self.encounter.by_id[token].name for token in fallen)} have fallen: down, or dead?"]
        text = " ".join(lines[:4]) + (f" And {len(lines) - 4} more." if len(lines) > 4 else "")
        return Notice(text, (mark("down"), mark("dead")) if fallen else ()) if lines else None
