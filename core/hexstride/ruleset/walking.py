"""Walking a route: paying for it, being provoked on it, and being stopped by what nobody knew was there."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from hexstride.geometry.drawing import line_between, line_from_core
from hexstride.geometry.shapes import Line
from hexstride.knowledge.vision import foe_sighted
from hexstride.model.journal import Answer, Command, Provocation, Question, Stride, Trip
from hexstride.movement.footing import Footing, Position, Way
from hexstride.movement.mover import GAITS, Leg, Mover
from hexstride.movement.placing import standing_at
from hexstride.points import ZERO
from hexstride.ruleset.play import Play, mover_for
from hexstride.ruleset.words import step_words


def trip_of(mover: Mover, legs: Sequence[Leg]) -> Trip:
    strides = []
    position, provoked = mover.start, set[int]()
    for way, fare in legs:
        foes = [foe for foe in fare.price.provokes if foe.id not in provoked]
        if mover.pricing.provokes_once:
            provoked.update(fare.provokes)
        line = _line(mover.footing, position, way)
        provokes = tuple(Provocation(foe.id, foe.name) for foe in foes)
        priced = (fare.price.charges, provokes) if mover.encounter.fight else ((), ())
        end = way.to
        strides.append(Stride(end.anchor.name, line, end.anchor.point, end.drawn_in, mover.may_stop(end), *priced))
        position = way.to
    return Trip(mover.start.anchor.name, tuple(strides), position.squeezed)


def _line(footing: Footing, start: Position, way: Way) -> Line:
    def inside(big: Position, small: Position) -> Line:
        if len(small.places) > 1:
            return big.middle, small.middle
        return line_from_core(footing.floor, big.middle, small.anchor)

    if start.drawn_in and not way.to.drawn_in:
        return tuple(reversed(inside(way.to, start)))
    drawing_in = inside(start, way.start)[:-1] if way.start is not start else ()
    if len(way.to.places) > 1:
        return *drawing_in, way.start.middle, way.to.middle
    return *drawing_in, *line_between(footing.floor, way.start.anchor, way.to.anchor)


def walk(play: Play, mover: Mover, legs: Sequence[Leg], *, ruling: bool = False) -> None:
    """Take the steps. By the referee's `ruling`, they may cost more than is left."""
    hitch, planned = None, legs
    if mover.encounter is not play.encounter:
        mover = mover_for(play.rules, play.encounter, mover.token.id)
        legs, hitch = _on_the_truth(play, mover, legs)
    trip = trip_of(mover, legs)
    if not ruling:
        play.require_points(mover.token, sum((s.cost for s in trip.strides), ZERO), for_steps=True, trip=trip)
    arrive(play, mover, legs, trip, " by the referee’s ruling" if ruling else "")
    if hitch:
        rest = [word for way, _ in planned[len(legs) :] for word in step_words(way.to.anchor.point, way.to.drawn_in)]
        said = f"{mover.token.name} {'stops short' if rest else 'has arrived'}: {hitch.cause}."
        go_on = Answer("Let it go on", (Command("follow", mover.token.id, tuple(rest)),), as_players=True)
        asked = (Question(said, (go_on, Answer("Stop there"))),) if rest and not hitch.impassable else ()
        play.log(
            "note", mover.token, f"meets {hitch.cause}", notes=() if asked else (said,), questions=asked, secret=True
        )


def arrive(play: Play, mover: Mover, legs: Sequence[Leg], trip: Trip, manner: str = "") -> None:
    """Put the token at the end of its trip, charge it and log it."""
    token = mover.token
    if not legs:
        play.log("note", token, f"stays in {trip.start}")
        return
    charges = tuple(charge for stride in trip.strides for charge in stride.charges)
    provokes = tuple(provocation for stride in trip.strides for provocation in stride.provokes)
    token = play.spend(token, sum((c.points for c in charges), ZERO), [p.foe for p in provokes], on_steps=True)
    if play.encounter.fight:
        odd = GAITS[legs[-1].fare.gait].odd_diagonal
        token = replace(token, tally=replace(token.tally, steps=token.tally.steps + len(legs), odd_diagonal=odd))
    token = play.relocate(standing_at(replace(token, waived=False), legs[-1].way.to, mover.board))
    play.rules.walked(play, token, trip, mover.threats_at(mover.start))

    checks = list(_checks(mover, legs))
    text = f"{trip.start} → {trip.strides[-1].at}{manner}"
    notes = tuple(note for note, hidden in checks if not hidden)
    questions = play.rules.questions(token, provokes)
    play.log("move", token, text, charges=charges, provokes=provokes, trip=trip, notes=notes, questions=questions)
    if traps := tuple(note for note, hidden in checks if hidden):
        play.log("note", token, "crossed hidden ground", notes=traps, secret=True)


def _checks(mover: Mover, legs: Sequence[Leg]) -> Iterator[tuple[str, bool]]:
    entered: dict[tuple[str, str, bool], list[str]] = {}
    for way, _ in legs:
        for terrain in mover.footing.slowing(way.to.places):
            if terrain.check:
                entered.setdefault((terrain.check, terrain.title, terrain.hidden), []).append(way.to.anchor.name)
    for (check, title, hidden), cells in entered.items():
        yield f"{check} check for the {title} in {', '.join(dict.fromkeys(cells))}.", hidden


class _Hitch(NamedTuple):
    cause: str
    impassable: bool = True


def _on_the_truth(play: Play, mover: Mover, planned: Sequence[Leg]) -> tuple[list[Leg], _Hitch | None]:
    """As much of a route planned on less knowledge as can really be walked, and what cut it short."""
    left = play.left(mover.token)
    legs: list[Leg] = []
    position, gait, spent = mover.start, mover.gait, 0
    hitch = None
    for way, _ in planned:
        anchor = mover.footing.floor.place_at(way.to.anchor.point)
        end = mover.footing.position(anchor, way.to.drawn_in) if anchor else None
        leg = mover.leg(position, gait, end) if end else None
        if leg is None:
            blockers = [other.name for other in mover.met_at(end) if not mover.pricing.may_meet(other)] if end else []
            hitch = _Hitch(f"{blockers[0] if blockers else 'an unseen obstacle'} in {way.to.anchor.name}")
            break
        spent += leg.fare.ticks
        if left is not None and spent > mover.ticks(left):
            hitch = _Hitch(f"an unforeseen price in {way.to.anchor.name}")
            break
        legs.append(leg)
        position, gait = leg.way.to, leg.fare.gait
        hitch = hitch or _surprise(mover, leg)
        if hitch and mover.may_stop(position):
            break
    while legs and not mover.may_stop(last := legs[-1].way.to):
        other = mover.in_the_way(last)
        hitch = hitch or _Hitch(f"{other.name if other else 'a want of room'} in {last.anchor.name}")
        legs.pop()
    return legs, hitch


def _surprise(mover: Mover, leg: Leg) -> _Hitch | None:
    """Something that the table should hear of before the token goes on."""
    end = leg.way.to
    if trap := next((t for p in end.places for t in mover.footing.ground.terrain_at(p.cell) if t.hidden), None):
        return _Hitch(f"the hidden {trap.title} in {end.anchor.name}", impassable=False)
    foe = foe_sighted(mover.encounter, mover.token, [place.point for place in end.places])
    return _Hitch(f"{foe.name}, now in sight", impassable=False) if foe else None
