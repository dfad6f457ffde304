"""Play by post: carrying out the orders in the players' replies, with the players' rights."""

from collections.abc import Mapping
from typing import NamedTuple

from hexstride.commands.dispatch import refusal_of, token_orders
from hexstride.knowledge.numbering import RENUMBERED
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Command, Event, Game
from hexstride.model.messages import Message
from hexstride.movement.creatures import body_of
from hexstride.rulesets.registry import rules_of
from hexstride.session.reply_reading import ReplyReader, Unplayed, WrittenOrder
from hexstride.session.reply_routes import is_place, routes_in
from hexstride.session.session import Session

_MOST_ARGUMENTS = 12
_ROUTES = ("CELL", "[WAYPOINT")  # An order that takes a route says so in one of these ways.
_WHY_NOT_PLAYED = {
    "quoted": "Quoted, so not played.",
    "not understood": "Not understood.",
    "attack": "The attack is for the referee to settle.",
}


class Doubt(NamedTuple):
    """A sentence that the referee is asked about, and the orders that it may mean."""

    sentence: str
    readings: tuple[str, ...]


# The referee's answer to each doubt is one of its readings, or None to leave the order out.
Answers = Mapping[Doubt, str | None]


class Reply(NamedTuple):
    """An order that was found in what the players wrote, or words that may have been one, and what came of it."""

    order: str
    played: bool
    result: str
    understood: bool = True
    doubt: Doubt | None = None

    @property
    def is_an_attack(self) -> bool:
        """The rules have no order for it, so the referee has to settle it."""
        return self.result == _WHY_NOT_PLAYED["attack"]

    def __str__(self) -> str:
        sign = "✓" if self.played else "✗" if self.understood else "?"
        return f"{sign} {self.order}: {self.result}"


def _not_played(sentence: str, result: str, doubt: Doubt | None = None) -> Reply:
    return Reply(f"“{sentence}”", False, result, understood=False, doubt=doubt)


def _readings(written: WrittenOrder, encounter: Encounter) -> tuple[list[Command], bool]:
    """Return the commands that the words may mean, and whether the referee has to be asked."""
    verb, token = written.verb, encounter.by_id.get(written.token.id)
    form = token_orders(rules_of(encounter, token)).get(verb)
    if token and form and form.takes.startswith(_ROUTES) and verb != "follow" and any(map(is_place, written.words)):
        routes, doubtful = routes_in(written.words, body_of(encounter, token).anchor.name)
        return [Command(verb, token.id, route) for route in routes], doubtful or written.doubtful
    # The order takes as many of the following words as it can. The rest are prose.
    words = [word for word in written.words if word.casefold() not in ("to", "the", ",", "up")][:_MOST_ARGUMENTS]
    for count in range(len(words), -1, -1):
        command = Command(verb, written.token.id, tuple(words[:count]))
        if refusal_of(encounter, [command]) != "unknown":
            may_be_prose = not written.exact and count == 0 and bool(words)
            return [command], written.doubtful or may_be_prose or any(map(is_place, words[count : count + 2]))
    return ([Command(verb, written.token.id, tuple(words[:1]))] if written.exact else []), written.doubtful


def play_replies(session: Session, text: str, answers: Answers | None = None) -> list[Reply]:
    """Play the orders that are clear, or that have been answered for. The results are safe to post."""
    replies, halted, answers = [], set[int](), answers or {}
    for written in ReplyReader(session.seen_by("players")).read(text):
        if isinstance(written, Unplayed):
            replies.append(_not_played(written.sentence, _WHY_NOT_PLAYED[written.why]))
            continue
        token = written.token
        commands, doubtful = _readings(written, session.seen_by("players"))
        readings = {" ".join((token.name, each.verb, *map(str, each.args))): each for each in commands}
        if not readings:
            replies.append(_not_played(written.sentence, _WHY_NOT_PLAYED["not understood"]))
            continue
        doubt = Doubt(written.sentence, tuple(readings)) if doubtful and token.id not in halted else None
        order = answers.get(doubt) if doubt else next(iter(readings))
        if order is None:
            if doubt in answers:
                replies.append(_not_played(written.sentence, "Left out.", doubt))
            else:
                replies.append(_not_played(written.sentence, f"Does it mean {' or '.join(readings)}?", doubt))
                halted.add(token.id)
        elif token.id in halted:
            replies.append(Reply(order, False, "Skipped, since an earlier order did not go as written."))
        else:
            outcome = session.do(readings[order], "players")
            cut_short = outcome.ok and any(map(_is_a_surprise, session.history.latest.events))
            replies.append(Reply(order, outcome.ok, " ".join([outcome.message, *outcome.notes]), doubt=doubt))
            if cut_short or not outcome.ok:
                halted.add(token.id)
    return replies


def _is_a_surprise(event: Event) -> bool:
    """A swap of names stops nobody, and to skip an order for it would tell the players that there had been one."""
    is_a_swap = isinstance(event.message, Message) and event.message.code == RENUMBERED
    return event.kind == "note" and event.secret and not is_a_swap


def preview_replies(session: Session, text: str, answers: Answers | None = None) -> list[Reply]:
    records = [session.history.before_preparing, session.history.latest]
    return play_replies(Session(Game(records, session.game.pictures)), text, answers)
