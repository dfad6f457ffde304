"""An order's events as the players saw them."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from hexstride.geometry.grid import cell_name
from hexstride.knowledge.disguises import FOOLED
from hexstride.knowledge.known import known, known_tokens
from hexstride.knowledge.passing import Footfall
from hexstride.knowledge.vision import is_cloaked_at, is_in_view
from hexstride.model.encounter import Encounter
from hexstride.model.harm import Harm
from hexstride.model.journal import Charge, Event, Provocation, StoredMessage, WalkedRoute
from hexstride.model.messages import Message, message
from hexstride.model.names import kind_and_number
from hexstride.model.tokens import PARTY, Token


def visible_events(
    events: Sequence[Event], before: Encounter, after: Encounter, *, as_things_seemed: bool = False
) -> tuple[Event, ...]:
    """Give the events that the players saw, with the names that they know.

    With `as_things_seemed`, the order was carried out as if every disguise were the truth.
    """
    if after.preparing:
        return ()
    return tuple(filter(None, map(_EventFilter(before, after, as_things_seemed).visible_part, events)))


class _EventFilter:
    """Rebuilds the events of one order from what the players knew before it and know after it."""

    def __init__(self, before: Encounter, after: Encounter, as_things_seemed: bool) -> None:
        self._before, self._after, self._as_things_seemed = before, after, as_things_seemed
        self._visible = known_tokens(after)
        self._glimpsed = known_tokens(before) | self._visible

    def _saw_a_door(self) -> bool:
        """A secret door that closes is wall again, and its name is not told."""
        was, now = known(self._before).board.doors, known(self._after).board.doors
        return was != now and len(now) >= len(was)

    def visible_part(self, event: Event) -> Event | None:
        if event.secret or event.kind in ("turn", "edit") or (event.kind == "door" and not self._saw_a_door()):
            return None
        token = self._visible.get(event.token or 0)
        if event.token and not token:
            return self._going_out_of_sight(event)
        is_referees = token is not None and token.side != PARTY
        if not self._knows_all_in(event.message) or (is_referees and event.kind == "roll"):
            return None
        route, said = event.route, self._renamed(event.message)
        in_detail = not (is_referees and "points" in self._after.withheld)
        last_part = self._part_in_view(event, route) if route and is_referees else route
        if route and last_part != route:
            said = message("seen.comes-into-view", at=route.steps[-1].at)
            route, in_detail = last_part, False
        if route:
            steps = (
                replace(
                    step,
                    charges=self._charges(step.charges, token) if in_detail else (),
                    provokes=self._foes(step.provokes, token),
                    harms=_known_harms(step.harms) if in_detail else (),
                )
                for step in route.steps
            )
            route = replace(route, steps=tuple(steps))
        return Event(
            event.kind,
            event.round,
            said,
            event.token,
            token.name if token else "",
            token.side if token else "",
            event.board,
            self._charges(event.charges, token) if in_detail else (),
            self._foes(event.provokes, token),
            route,
            tuple(self._renamed(note) for note in event.notes if in_detail and self._knows_all_in(note)),
            announced=event.announced and in_detail,
            harms=_known_harms(event.harms) if in_detail else (),
            fell=event.fell,
        )

    def _going_out_of_sight(self, event: Event) -> Event | None:
        gone = self._glimpsed.get(event.token or 0)
        if not (gone and event.route):
            return None
        return Event("note", event.round, message("seen.goes-out-of-sight"), None, gone.name, gone.side, event.board)

    def _part_in_view(self, event: Event, route: WalkedRoute) -> WalkedRoute | None:
        """Give the end of a route, from where it last came into view."""
        board, token = self._after.board_by_id(event.board), self._after.by_id[event.token or 0]
        set_out = self._before.by_id.get(token.id, token)
        starts = [Footfall(set_out.point, set_out.drawn_in, set_out.turned)]
        starts += [Footfall(step.point, step.drawn_in, step.turned) for step in route.steps]

        def is_watched(number: int) -> bool:
            in_view = all(is_in_view(board, point) for point in route.steps[number].line)
            is_here = set_out.board == token.board == board.id
            return in_view and not (is_here and is_cloaked_at(self._after, token, starts[number]))

        watched = list(takewhile(is_watched, reversed(range(len(route.steps)))))
        steps = route.steps[len(route.steps) - len(watched) :]
        if len(steps) == len(route.steps):
            return route
        if not steps:
            return None
        return WalkedRoute(cell_name(board.map.grid.cell_at(steps[0].line[0])), steps, route.squeezed)

    def _knows_all_in(self, said: StoredMessage) -> bool:
        return isinstance(said, str) or self._glimpsed.keys() >= set(said.tokens())

    def _renamed(self, said: StoredMessage) -> StoredMessage:
        return said.renamed(lambda token: self._glimpsed[token].name) if isinstance(said, Message) else said

    def _charges(self, charges: tuple[Charge, ...], payer: Token | None) -> tuple[Charge, ...]:
        return tuple(self._charge(charge, payer) for charge in charges)

    def _charge(self, charge: Charge, payer: Token | None) -> Charge:
        """A charge whose cause is a secret keeps its points, so that the receipt still adds up."""
        creature = self._glimpsed.get(charge.creature or 0)
        if charge.hidden or (charge.creature and not creature) or self._would_unmask(creature, payer):
            return Charge("hindered", charge.points)
        return replace(charge, name=creature.name) if creature and charge.name else charge

    def _foes(self, provocations: tuple[Provocation, ...], provoker: Token | None) -> tuple[Provocation, ...]:
        foes = (self._glimpsed.get(provocation.foe) for provocation in provocations)
        return tuple(Provocation(foe.id, foe.name) for foe in foes if foe and not self._would_unmask(foe, provoker))

    def _would_unmask(self, one: Token | None, other: Token | None) -> bool:
        """Say whether two tokens were treated as foes that do not seem to be. Both are as the players know them."""
        if self._as_things_seemed or not (one and other) or one.is_foe_of(other):
            return False
        return self._before.by_id.get(one.id, one).is_foe_of(self._before.by_id.get(other.id, other))


def _known_harms(harms: tuple[Harm, ...]) -> tuple[Harm, ...]:
    """A zone's number is left out, because it counts those that the players have not seen."""
    return tuple(replace(harm, name=kind_and_number(harm.name)[0]) for harm in harms if not harm.hidden)


def _would_give_a_secret_away(event: Event) -> bool:
    """To forbid an undo after a disguise fooled them, or their aura caught someone unseen, would tell them so."""
    return event.message == FOOLED or (isinstance(event.message, Message) and event.message.code == "zones.catches")


def revealed_nothing(events: Sequence[Event], before: Encounter, after: Encounter) -> bool:
    """Say whether taking an order back would leave the players no wiser than they were."""
    was, now = known(before), known(after)
    same_ground = [(b.fog.explored, b.doors) for b in was.boards] == [(b.fog.explored, b.doors) for b in now.boards]
    told = (event for event in events if not _would_give_a_secret_away(event))
    uneventful = all(event.kind in ("move", "action") and not event.secret for event in told)
    return same_ground and uneventful and now.by_id.keys() <= was.by_id.keys()
