"""One order being carried out."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from hexstride.engine import budget
from hexstride.engine.rule_set import RuleSet
from hexstride.errors import Refusal, counted
from hexstride.knowledge.known import known as known_to_players
from hexstride.knowledge.unaware import unaware_view
from hexstride.model.encounter import Encounter
from hexstride.model.harm import Harm
from hexstride.model.journal import Charge, Event, EventKind, Provocation, Question, WalkedRoute
from hexstride.model.maps import Terrain
from hexstride.model.messages import Message, message
from hexstride.model.tokens import State, Token, TurnStart, with_state_of
from hexstride.movement.footing import following_the_ground
from hexstride.points import ZERO


class Shortfall(Refusal):
    """The refusal for too few points. It carries the route that was wanted, to be shown as a warning."""

    def __init__(
        self, message: str, route: WalkedRoute | None = None, grant: tuple[int, Fraction] | None = None
    ) -> None:
        super().__init__("no-points", message)
        self.grant = grant  # This is a token's id, and the points left that would be enough.
        self.route = route
        self.limit: Fraction | None = None  # The route was allowed this much, where that is not what is left.
        self.brief = ""  # A receipt says this, where the points that are lacking do not tell the story.


def _spot(token: Token) -> tuple[object, ...]:
    return token.board, token.point, token.size, token.drawn_in, token.turned


class Transaction:
    """One order being carried out. It gathers the changes and the events, and a refusal throws them all away."""

    def __init__(self, encounter: Encounter, rules: RuleSet, known: Encounter | None = None) -> None:
        self.encounter = encounter
        self.rules = rules
        self.events: list[Event] = []
        self.app_rolls: list[tuple[int, Message]] = []  # The sides and purpose of each die that was not typed in.
        self.pictures: dict[str, bytes] = {}  # The order brings these into the game, keyed by hash.
        self.unaware: int | None = None  # The referee is moving the token with this id unaware.
        self.as_things_seemed = False  # It was carried out as if every disguise were the truth.
        self.stops_at_sightings = True  # A walk ends where a foe comes into sight.
        self.traps_sprung: list[Terrain] = []  # These do not stop those who march behind.
        self.last_start = encounter  # The latest of the order's commands started from this.
        self.events_looked_at = 0  # The fog is up to date with this many of the events.
        self._known = known

    @property
    def known(self) -> Encounter:
        """What whoever gave the order knows. Routes are planned on this, and walked on the truth."""
        return self.known_to(self.unaware or 0)

    def known_to(self, token_id: int) -> Encounter:
        """Give what one token's route is planned on, where an order moves several."""
        return self._known or (unaware_view(self.encounter, token_id) if self.unaware else self.encounter)

    def trial(self) -> "Transaction":
        """Start another transaction from here, for the same speaker, to be thrown away."""
        trial = Transaction(self.encounter, self.rules, self._known)
        trial.unaware = self.unaware
        return trial

    def catch_up(self) -> None:
        """Let the players plan the next part of an order from where the last part has left things."""
        self._known = known_to_players(self.encounter) if self._known else None

    def current(self, token: Token) -> Token:
        """Give the token as it is now, after the changes so far."""
        return self.encounter.by_id[token.id]

    def set(self, **changes: Any) -> None:
        """Change fields of the encounter."""
        self.encounter = replace(self.encounter, **changes)

    def change(self, token: Token, **changes: Any) -> Token:
        """Change fields of a token, and give the changed token."""
        changed = replace(self.encounter.by_id[token.id], **changes)
        self.encounter = self.encounter.with_tokens(changed)
        return changed

    @contextmanager
    def edit_state(self, token: Token, kind: type[State]) -> Iterator[State]:
        """Give what the rule set keeps on a token, and store whatever is assigned to it."""
        state = self.current(token).state_as(kind)
        yield state
        self.change(token, state=with_state_of(self.current(token).state, state))

    @contextmanager
    def edit_table_state(self, kind: type[State]) -> Iterator[State]:
        """Do the same for what the rule set keeps for the whole table, which the players never learn."""
        state = self.encounter.state_as(kind)
        yield state
        self.set(state=with_state_of(self.encounter.state, state))

    @contextmanager
    def edit_public_state(self, kind: type[State]) -> Iterator[State]:
        """Do the same for what the rule set keeps for the whole table in plain view."""
        state = self.encounter.public_state_as(kind)
        yield state
        self.set(public_state=with_state_of(self.encounter.public_state, state))

    def clear_states(self) -> None:
        """Forget what the rule set keeps on every token."""
        self.encounter = self.encounter.with_tokens(*(replace(t, state={}) for t in self.encounter.tokens if t.state))

    def relocate(self, moved: Token) -> Token:
        """Record a token's new position. Whoever it carries goes with it.

        Unless it is given a new elevation too, it keeps to the ground.
        """
        was = self.encounter.by_id.get(moved.id)
        if was and not moved.carried and moved.elevation == was.elevation and _spot(moved) != _spot(was):
            bearer, board_of = self.encounter.bearer(was), self.encounter.board_of
            moved = following_the_ground(board_of(bearer), bearer, board_of(moved), moved)
        along = [
            replace(other, board=moved.board, point=moved.point, elevation=moved.elevation)
            for other in self.encounter.carried_by(moved)
        ]
        self.encounter = self.encounter.with_tokens(*map(self.rules.turns.on_displaced, (moved, *along)))
        return self.encounter.by_id[moved.id]

    def left(self, token: Token, *, for_steps: bool = True) -> Fraction | None:
        """Give the points that the token may still spend, or None where points are not counted."""
        return budget.left(self.rules, self.encounter, self.encounter.by_id[token.id], for_steps=for_steps)

    def straight_run(self, token: Token) -> Fraction | None:
        """What it may spend on one straight line, if that is more than it has left."""
        run = self.rules.pricing.straight_run(self.encounter, self.encounter.by_id[token.id])
        left = self.left(token) if run else None
        return run if left is not None and run is not None and run > left else None

    def require_fight(self) -> None:
        if not self.encounter.fight:
            raise Refusal("not-allowed", "There are no turns, rounds or points out of a fight. Start one first.")

    def require_able(self, token: Token, *, only_to_move: bool = False) -> None:
        """Refuse a token that cannot act. One that has some speed left may still move."""
        if condition := token.out_of_action if only_to_move else token.effects.stopped_by:
            raise Refusal("not-allowed", f"{token.name} is {condition}.")

    def require_points(
        self, token: Token, cost: Fraction, *, for_steps: bool, route: WalkedRoute | None = None
    ) -> None:
        left, words = self.left(token, for_steps=for_steps), self.rules.in_words
        if left is not None and cost > left:
            short = f"{token.name} is {words(cost - left)} short: it costs {words(cost)}, with {words(left)} left."
            token = self.encounter.by_id[token.id]
            if token.usage.halted and for_steps:
                short = f"{token.name} has entered a foe’s reach, and moves no further this round."
            stepping, paying = (
                budget.balance(self.rules, self.encounter, token, for_steps=s) for s in (True, for_steps)
            )
            raise Shortfall(short, route, (token.id, max(ZERO, cost + stepping - paying)))

    def require_actions(self, token: Token, count: int) -> None:
        """Refuse a token that has too few actions left, where a round is made of actions."""
        token = self.current(token)
        left = budget.actions_left(self.rules, token)
        if self.rules.data.actions_a_round and self.rules.pricing.counts_points(self.encounter) and count > left:
            short = f"{token.name} has {counted(left, 'action')} left, and that takes {count}."
            raise Shortfall(short, grant=(token.id, count * budget.step_speed(self.rules, self.encounter, token)))

    def remember_turn_start(self, token: Token) -> Token:
        """Remember how the token stands, if this is the first thing that it does this round."""
        token = self.encounter.by_id[token.id]
        if token.usage.turn_start or not self.encounter.fight:
            return token
        prone = token.has("prone")
        turn_start = TurnStart(
            token.point,
            token.drawn_in,
            token.mode,
            token.elevation,
            prone,
            token.carried,
            token.state,
            token.turned,
            token.hanging,
            token.facing,
            token.board,
        )
        return self.change(token, usage=replace(token.usage, turn_start=turn_start))

    def spend(
        self, token: Token, cost: Fraction, provoked: Sequence[int], *, on_steps: bool, actions: int = 0
    ) -> Token:
        """Take points from a token, and record whom it has provoked. `actions` matters only if a round has those."""
        token = self.remember_turn_start(token)
        if not self.encounter.fight:
            return token
        usage = budget.after_spending(
            self.rules, self.encounter, token, cost, provoked, on_steps=on_steps, actions=actions
        )
        return self.change(token, usage=usage)

    def act(
        self,
        token: Token,
        what: Message,
        charges: Sequence[Charge] = (),
        *,
        provokes: Sequence[Token] = (),
        on_steps: bool = False,
        is_movement: bool = False,
        notes: Sequence[Message] = (),
        questions: Sequence[Question] = (),
        secret: bool = False,
        actions: int = 0,
    ) -> Token:
        """Pay for an action and log it. One that `is_movement` is open to a token that cannot act.

        Where a round is made of actions, anything with a listed price takes one at least, even if that price is 0.
        """
        self.require_able(token, only_to_move=is_movement or on_steps)
        if not self.encounter.fight:
            charges = provokes = ()
        cost = sum((charge.points for charge in charges), ZERO)
        actions = max(actions, int(bool(charges) and not on_steps))
        self.require_actions(token, actions)
        self.require_points(token, cost, for_steps=on_steps)
        provocations = tuple(Provocation(foe.id, foe.name) for foe in provokes)
        self.log(
            "action",
            token,
            what,
            charges=[charge for charge in charges if charge.points],
            provokes=provocations,
            notes=notes,
            questions=(*questions, *self.rules.turns.questions_on_provoking(token, provocations)),
            secret=secret,
        )
        return self.spend(token, cost, [foe.id for foe in provokes], on_steps=on_steps, actions=actions)

    def log(
        self,
        kind: EventKind,
        token: Token | None,
        what: Message,
        *,
        charges: Sequence[Charge] = (),
        provokes: Sequence[Provocation] = (),
        route: WalkedRoute | None = None,
        notes: Sequence[Message] = (),
        questions: Sequence[Question] = (),
        secret: bool = False,
        announced: bool = False,
        harms: Sequence[Harm] = (),
    ) -> None:
        """Add an event. `Event` says what each argument means."""
        event = Event(
            kind,
            self.encounter.round if self.encounter.fight else 0,
            what,
            charges=tuple(charges),
            provokes=tuple(provokes),
            route=route,
            notes=tuple(notes),
            questions=tuple(questions),
            secret=secret,
            announced=announced,
            harms=tuple(harms),
        )
        if token:
            event = replace(event, token=token.id, name=token.name, side=token.side, board=token.board)
        self.events.append(event)

    def roll(self, sides: int, purpose: Message, token: Token | None = None, *, secret: bool = False) -> int:
        """Roll one of the game's own dice, or take the next number that was typed in, and log it."""
        shown = self.throw(sides, purpose, token)
        rolled = message("dice.rolls" if token else "dice.rolled", shown=shown, sides=sides, purpose=purpose)
        self.log("roll", token, rolled, secret=secret)
        return shown

    def throw(self, sides: int, purpose: Message, token: Token | None = None) -> int:
        """Do the same, but leave the log to the caller."""
        if not self.encounter.dice.typed:
            asked = message("dice.wanted-for" if token else "dice.wanted", who=token, purpose=purpose)
            self.app_rolls.append((sides, asked))
        shown, dice = self.encounter.dice.roll(sides)
        self.set(dice=dice)
        return shown
