"""The game in play and what is selected. Every part of the window works through it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from hexstride.errors import counted
from hexstride.lazy import lazy_imports
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Answer, Command, Event, Question
from hexstride.model.tokens import Token
from hexstride.session.habits import Habits
from hexstride.session.session import Order, Session
from hexstride.values import Argument
from hexstride_gui.window.settings import Settings

with lazy_imports():
    from hexstride.interaction.keeping_secrets import keeping_secrets
    from hexstride.interaction.pausing import MoveStage, stages_of
    from hexstride.interaction.wounding import damage_offered, is_a_change, one_roll_for_all, with_first_maximum
    from hexstride.projection.notices import notice_for, questions_after
    from hexstride.projection.wording import provoked
    from hexstride.session.player_api import PlayerApi

_CAN_BE_OVERRULED = "no-points", "not-allowed"


class Offer(NamedTuple):
    """A button on a notice."""

    label: str
    take: Callable[[], object]


class Notice(NamedTuple):
    """A message for the referee, shown over the map. One that `stays` does not fade."""

    text: str
    offers: Sequence[Offer] = ()
    alarm: bool = False
    stays: bool = False


class GameController(QObject):
    """Holds the session and the selection, gives the referee's orders, and signals what they changed."""

    opened = Signal()  # Another game has been opened.
    changed = Signal()  # The game or the selection has changed.
    walked = Signal(int, object)  # It carries a token and the line that it took.
    turn_passed = Signal()
    came_out = Signal()  # The referee has sent a token by some stairs.
    players_passed = Signal()  # The players ended their turn. The referee's view stays where it is.
    recorded = Signal()  # An order has been added to the journal.
    noticed = Signal(object)  # It carries a Notice, or None to clear the one on show.
    rules_opened = Signal(object)  # It carries the path of a file that turned out to hold rules, and no game.
    damage_wanted = Signal(object, str)  # It carries the tokens and the dice for the damage step.
    die_wanted = Signal(int, str, object)  # It carries the sides, the purpose, and what to call with the roll or None.

    def __init__(self, session: Session, settings: Settings) -> None:
        super().__init__()
        self.session = session
        self.habits = session.habits = Habits()
        self.settings = settings
        self.selection: tuple[int, ...] = ()
        self.by_players = False  # This is true while a change of the players' is being announced.
        self.sees_as_selected = False  # The referee's map shows only what the selected token sees.
        self.shows_lamps = False  # All of the map's lights are marked on it.
        self.paused: list[MoveStage] = []  # This is the rest of a move that waits for an attack.
        self._unanswered: list[Question] = []  # The first of these is being asked.

    @cached_property
    def player_api(self) -> PlayerApi:
        return PlayerApi(self.session, self.show_players_change)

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
        self.session, self.selection, self.paused = session, (), []
        session.habits = self.habits
        self.sees_as_selected = False
        self.player_api.session = session
        self.noticed.emit(None)
        self.opened.emit()
        self.changed.emit()
        self.select_who_has_the_turn()

    def select(self, tokens: Iterable[int]) -> None:
        selection = tuple(dict.fromkeys(token for token in tokens if self._is_here(token)))
        if selection != self.selection:
            self.selection = selection
            self.changed.emit()

    def select_who_has_the_turn(self) -> None:
        if first := self.session.queries.first_with_the_turn():
            self.select([first.id])

    def _is_here(self, token: int) -> bool:
        return token in self.encounter.by_id and self.encounter.by_id[token].board == self.encounter.shown

    def toggle(self, tokens: Sequence[int]) -> None:
        all_in = set(tokens) <= set(self.selection)
        self.select([t for t in self.selection if t not in tokens] if all_in else [*self.selection, *tokens])

    def pick_up(self, token: int) -> None:
        """Under some rules, picking a token up is itself an order."""
        if command := self.session.queries.on_picking_up(token):
            self.do(command)

    def notify(self, text: str, *offers: Offer, alarm: bool = False, stays: bool = False) -> None:
        self.noticed.emit(Notice(text, offers, alarm, stays))

    def order_table(self, verb: str, *args: Argument) -> bool:
        """Give an order that is for no token."""
        return self.do(Command(verb, None, args))

    def order_selected(self, verb: str, *args: Argument) -> bool:
        return self.order_tokens(self.selection, verb, *args)

    def order_tokens(self, tokens: Sequence[int], verb: str, *args: Argument) -> bool:
        """Give several tokens the same order, as one. A wound passes over those whose hit points are not kept."""
        by_id = self.encounter.by_id
        wound = verb == "hp" and bool(args) and is_a_change(args[0])
        if wound and len(tokens) > 1 and (blast := one_roll_for_all(tokens, args)):
            return self.do(blast)
        spared = [token for token in tokens if wound and token in by_id and by_id[token].hp is None]
        ordered = [token for token in tokens if token not in spared] or tokens
        before = self.encounter
        done = bool(ordered) and self.do([Command(verb, token, args) for token in ordered])
        if done and spared and not questions_after((), before, self.encounter):
            self.notify(f"{counted(len(spared), 'token')} had no hit points to change.")
        return done

    def do(self, order: Order, rolls: tuple[int, ...] = (), *, is_an_answer: bool = False) -> bool:
        """Give an order, and return False if it was refused. It may first wait for a real die, or pause to provoke.

        Any order but the answer to a question drops the questions that are left.
        """
        again, do = partial(self.do, is_an_answer=is_an_answer), partial(self._do, is_an_answer=is_an_answer)
        commands = keeping_secrets(self.encounter, with_first_maximum(self.encounter, self.session.read(order)))
        if commands and self.settings.real_dice:
            commands = [Command("roll", None, rolls), *commands] if rolls else commands
            if die := self.session.first_die(commands):
                self.die_wanted.emit(*die, lambda n: again(order, (*rolls, n)) if n else do(commands))
                return True
        if commands and self.settings.pause and len(stages := stages_of(commands, self.encounter)) > 1:
            return self._pause(stages[0].commands, stages[1:])
        return do(commands or order)

    def undo(self) -> None:
        self._do("undo")

    def redo(self) -> None:
        self._do("redo")

    def _pause(self, commands: list[Command], rest: list[MoveStage]) -> bool:
        if commands:
            return self._do(commands, then=rest)
        self.paused = rest
        self._ask("", [])
        return True

    def _do(self, order: Order, then: list[MoveStage] | None = None, *, is_an_answer: bool = False) -> bool:
        before = self.encounter
        outcome = self.session.do(order)
        if not outcome.ok:
            ruling = self.session.overruling(order) if outcome.refusal in _CAN_BE_OVERRULED else None
            self.notify(outcome.message, *([Offer("Allow it", lambda: self.do(ruling))] if ruling else []), alarm=True)
            return False
        undo_or_redo = isinstance(order, str) and order.strip().casefold() in ("undo", "redo")
        events, after = () if undo_or_redo else self.session.history.latest.events, self.encounter
        passed = after.fight and (before.fight, before.round, before.turn) != (True, after.round, after.turn)
        if then is not None:
            self.paused = then
        elif self.paused and (undo_or_redo or passed or not self._stands_as_before(self.paused[0].token, before)):
            self.paused = []
        self.selection = tuple(filter(self._is_here, self._selection_after(before, passed and after.turn is not None)))
        self.changed.emit()
        self._glide(events)
        if passed:
            self.turn_passed.emit()
        if events and self.session.history.latest_took_stairs:
            self.came_out.emit()
        if undo_or_redo:
            self._unanswered = []
            self.notify(outcome.message)
        else:
            self.recorded.emit()
            later = self._unanswered if is_an_answer else []
            self._ask(notice_for(events, after), [*questions_after(events, before, after), *later])
        return True

    def show_players_change(self, before: Encounter, events: Sequence[Event], news: str = "") -> None:
        """Show what the players have done. The referee's selection, view and drag are left as they are."""
        self.paused, self.by_players = [], True
        self.selection = tuple(filter(self._is_here, self.selection))
        self.changed.emit()
        self.by_players = False
        self._glide(events)
        if events:
            self.recorded.emit()
        if any(event.kind == "turn" for event in events):
            self.players_passed.emit()
        self._ask(
            f"{news} {notice_for(events, self.encounter)}".strip(), questions_after(events, before, self.encounter)
        )

    def _glide(self, events: Sequence[Event]) -> None:
        for event in events:
            if event.route and (walker := self.encounter.by_id.get(event.token or 0)):
                for token in (walker, *self.encounter.carried_by(walker)):
                    self.walked.emit(token.id, event.route.line)

    def _stands_as_before(self, token: int, before: Encounter) -> bool:
        now = self.encounter.by_id.get(token)
        return self.encounter.fight and now is not None and now.point == before.by_id[token].point

    def _selection_after(self, before: Encounter, turn_passed: bool) -> tuple[int, ...]:
        after = self.encounter
        if after.last_id > before.last_id:
            return tuple(token.id for token in after.tokens if token.id > before.last_id)
        if turn_passed:
            first = self.session.queries.first_with_the_turn()
            return (first.id,) if first else ()
        return tuple(token for token in self.selection if token in after.by_id)

    def _ask(self, news: str, questions: list[Question]) -> None:
        """Ask one question at a time. A paused move is asked about last, and again after every other order."""
        self._unanswered = questions
        if questions:
            offers = (Offer(a.label, partial(self._answer, a, questions[1:])) for a in questions[0].answers)
            self.notify(f"{news} {questions[0].text}".strip(), *offers)
        elif self.paused:
            stage = self.paused[0]
            waiting = f"{self.encounter.by_id[stage.token].name} {provoked(stage.provokes)}. Settle it at the table."
            go_on = Offer("Go on", self._go_on)
            self.notify(f"{news} {waiting}".strip(), go_on, Offer("Stop here", partial(self._do, stage.stopping(), [])))
        else:
            self.noticed.emit(Notice(news) if news else None)

    def _go_on(self) -> None:
        """Carry on with a paused move, or stop it if the attack has left the token unable to go on."""
        stage, *rest = self.paused
        if not self._do(stage.commands, then=rest):
            self._do(stage.stopping(), then=[])

    def _answer(self, answer: Answer, later: list[Question]) -> None:
        """What the answer raises is asked first, and then the rest of the questions."""
        self._ask("", later)
        if answer.as_players:
            self.player_api.do(answer.commands)
            if later and self._unanswered is not later:
                self._ask("", [*self._unanswered, *later])
        elif damage := damage_offered(answer.commands):
            self.damage_wanted.emit(*damage)
        elif answer.commands and not self.do(answer.commands, is_an_answer=True) and later:
            self._ask("", later)
