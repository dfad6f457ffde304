"""What the players know. Secrets are kept here and nowhere else.

Everything is built up from what they may see, so that a new kind of secret stays out until it is let in.
"""

from functools import lru_cache

from msgspec.structs import replace

from hexstride.model.dice import Dice
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Charge, Event, Provocation
from hexstride.model.maps import Board, DoorState, Map, Wall
from hexstride.model.tokens import PARTY, Token


@lru_cache(maxsize=4)
def known(encounter: Encounter) -> Encounter:
    """An ordinary encounter that holds only what the players know."""
    visible = {token.id for token in encounter.tokens if not token.hidden}
    tokens = tuple(_known_token(token, visible) for token in encounter.tokens if token.id in visible)
    sides = {token.side for token in tokens}
    return Encounter(
        name=encounter.name,
        rules=encounter.rules,
        boards=tuple(map(_known_board, encounter.boards)),
        tokens=tokens,
        shown=encounter.shown,
        options=encounter.options,
        house_rules=encounter.house_rules,
        fight=encounter.fight,
        round=encounter.round,
        turn=encounter.turn if encounter.turn in visible | sides else None,
        sides=tuple(side for side in encounter.sides if side.name in sides),
        phase=encounter.phase,
        seconds=encounter.seconds,
        dice=Dice(seed=0),
    )


def _known_token(token: Token, visible: set[int]) -> Token:
    return replace(
        token,
        hp=token.hp if token.side == PARTY else None,
        carried=token.carried if token.carried and token.carried.by in visible else None,
    )


def _known_board(board: Board) -> Board:
    unnoticed = frozenset(number for number, door in enumerate(board.doors) if door.secret and not door.open)
    doors = tuple(
        DoorState(open=door.open, locked=door.locked)
        for number, door in enumerate(board.doors)
        if number not in unnoticed
    )
    return Board(board.id, _known_map(board.map, unnoticed), doors)


@lru_cache(maxsize=8)
def _known_map(map: Map, unnoticed: frozenset[int]) -> Map:
    if not unnoticed and not any(terrain.hidden for terrain in map.terrain):
        return map
    return replace(
        map,
        walls=(*map.walls, *(Wall(map.doors[number].points) for number in sorted(unnoticed))),
        doors=tuple(door for number, door in enumerate(map.doors) if number not in unnoticed),
        terrain=tuple(terrain for terrain in map.terrain if not terrain.hidden),
    )


def as_seen(events: tuple[Event, ...], after: Encounter) -> tuple[Event, ...]:
    """An order's events as the players saw them."""
    visible = {token.id for token in after.tokens if not token.hidden}
    traps = {terrain.title for board in after.boards for terrain in board.map.terrain if terrain.hidden}

    def charges(paid: tuple[Charge, ...]) -> tuple[Charge, ...]:
        plain = (charge.creature in (None, *visible) and charge.what not in traps for charge in paid)
        return tuple(c if shown else Charge("hindered", c.points) for c, shown in zip(paid, plain, strict=True))

    def provocations(made: tuple[Provocation, ...]) -> tuple[Provocation, ...]:
        return tuple(provocation for provocation in made if provocation.foe in visible)

    def seen(event: Event) -> Event:
        trip = event.trip
        if trip:
            strides = (replace(s, charges=charges(s.charges), provokes=provocations(s.provokes)) for s in trip.strides)
            trip = replace(trip, strides=tuple(strides))
        return replace(
            event, charges=charges(event.charges), provokes=provocations(event.provokes), trip=trip, questions=()
        )

    return tuple(
        seen(event)
        for event in events
        if not event.secret and visible.issuperset(filter(None, (event.token, *event.about)))
    )
