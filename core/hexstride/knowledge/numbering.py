"""Numbering like creatures in the order that the players meet them.

"Goblin 4" tells of three more. So a creature that comes into view swaps names with an unseen one of a lower number.
The true names change, and the referee and the players still have one name for each creature.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from hexstride.knowledge.known import visible_tokens
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Charge, Event, Provocation, Record, StoredMessage
from hexstride.model.messages import Message, message
from hexstride.model.names import kind_and_number
from hexstride.model.tokens import PARTY, Token

RENUMBERED = "numbering.swapped"

_MOST_TOLD = 4


class Swap(NamedTuple):
    """A token, and the name of another that it is to take."""

    token: Token
    name: str
    is_in_view: bool


def _newly_met(encounter: Encounter) -> set[int]:
    """One that goes by an alias has not shown its name yet."""
    if encounter.preparing:
        return set()
    visible = visible_tokens(encounter)
    return {each for each in visible.keys() - encounter.met if visible[each].side != PARTY and not visible[each].alias}


def swaps_due(encounter: Encounter) -> list[Swap]:
    """List those in view for the first time that are to take lower numbers, and the unseen that give them up."""
    return list(_swaps(encounter, _newly_met(encounter), set(encounter.met)))


def _swaps(encounter: Encounter, new: set[int], met: set[int]) -> Iterator[Swap]:
    kinds: dict[str, dict[int, Token]] = defaultdict(dict)
    for token in encounter.tokens if new else ():
        kind, number = kind_and_number(token.name)
        if token.side != PARTY and token.id not in met:
            # A plain "Goblin" is the first of its kind, unless there is a "Goblin 1".
            if number is None:
                kinds[kind.casefold()].setdefault(1, token)
            else:
                kinds[kind.casefold()][number] = token
    for by_number in kinds.values():
        alike = [by_number[number] for number in sorted(by_number)]
        in_view = [token for token in alike if token.id in new]
        lowest, higher = alike[: len(in_view)], alike[len(in_view) :]
        # They keep their order, since numbers that were out of order in the turn strip would tell of a swap.
        pairs = zip(in_view, lowest, strict=True)
        yield from (Swap(token, other.name, is_in_view=True) for token, other in pairs if token is not other)
        pairs = zip((t for t in lowest if t.id not in new), (t for t in higher if t.id in new), strict=True)
        yield from (Swap(token, other.name, is_in_view=False) for token, other in pairs)


def numbered_as_met(encounter: Encounter, shown: Encounter | None = None) -> tuple[Encounter, list[Swap]]:
    """Make the swaps that are due, and remember who has been met. Those in view in `shown` keep their names."""
    known = {*encounter.met, *(_newly_met(shown) if shown else ())}
    new = _newly_met(encounter) - known
    if not new and len(known) == len(encounter.met):
        return encounter, []
    swaps = list(_swaps(encounter, new, known))
    encounter = replace(encounter, met=tuple(sorted((known | new) & encounter.by_id.keys())))
    return (_swapped(encounter, swaps) if swaps else encounter), swaps


def numbered_since(records: Sequence[Record]) -> tuple[list[Record], list[Swap]]:
    """Make the swaps that are due in the first of these records, and carry them through the rest."""
    first, *later = records
    encounter, swaps = numbered_as_met(first.encounter)
    if not swaps:
        return list(records), []
    numbered = [replace(first, encounter=encounter, events=(*first.events, _note_of(swaps, encounter)))]
    for record in later:
        met = tuple(each for each in encounter.met if each in record.encounter.by_id)
        numbered.append(replace(record, encounter=_swapped(replace(record.encounter, met=met), swaps)))
    return numbered, swaps


def _swapped(encounter: Encounter, swaps: Sequence[Swap]) -> Encounter:
    names = {swap.token.name.casefold(): swap.name for swap in swaps}

    def new_name(name: str) -> str:
        return names.get(name.casefold(), name)

    # A token may say by name whom it blocks.
    touched = (t for t in encounter.tokens if any(name.casefold() in names for name in (t.name, *t.blocks)))
    return encounter.with_tokens(
        *(replace(token, name=new_name(token.name), blocks=tuple(map(new_name, token.blocks))) for token in touched)
    )


def swaps_in_words(swaps: Sequence[Swap]) -> Message:
    swaps = [swap for swap in swaps if swap.is_in_view]
    told = [message("numbering.swap", was=swap.token.name, now=swap.name) for swap in swaps[:_MOST_TOLD]]
    more = [message("groups.more", count=len(swaps) - _MOST_TOLD)] if swaps[_MOST_TOLD:] else []
    return message(RENUMBERED, swaps=[*told, *more])


def _note_of(swaps: Sequence[Swap], after: Encounter) -> Event:
    return Event("note", after.round, swaps_in_words(swaps), board=after.shown, secret=True, announced=True)


def retold(events: Sequence[Event], swaps: Sequence[Swap], before: Encounter, after: Encounter) -> tuple[Event, ...]:
    """Give an order's events with the names that the discs now bear, and then a note of the swaps."""
    names = {token.id: token.name for token in (*before.tokens, *after.tokens)}
    swapped = {swap.token.id: swap.name for swap in swaps}

    def said(text: StoredMessage) -> StoredMessage:
        return text.renamed(lambda token: names.get(token, "")) if isinstance(text, Message) else text

    def charges(items: Sequence[Charge]) -> tuple[Charge, ...]:
        return tuple(replace(c, name=swapped.get(c.creature or 0, c.name)) if c.name else c for c in items)

    def foes(items: Sequence[Provocation]) -> tuple[Provocation, ...]:
        return tuple(replace(each, name=swapped.get(each.foe, each.name)) for each in items)

    def renamed(event: Event) -> Event:
        if route := event.route:
            steps = (replace(s, charges=charges(s.charges), provokes=foes(s.provokes)) for s in route.steps)
            route = replace(route, steps=tuple(steps))
        return replace(
            event,
            name=swapped.get(event.token or 0, event.name),
            message=said(event.message),
            charges=charges(event.charges),
            provokes=foes(event.provokes),
            route=route,
            notes=tuple(map(said, event.notes)),
            questions=tuple(replace(question, text=said(question.text)) for question in event.questions),
        )

    return *map(renamed, events), _note_of(swaps, after)
