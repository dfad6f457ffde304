"""Walking a route: paying for it, being provoked on it, and being stopped by what nobody knew was there."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from typing import cast

from msgspec.structs import replace

from hexstride.geometry.drawing import line_between, line_from_core
from hexstride.geometry.shapes import Line
from hexstride.knowledge.vision import foe_sighted
from hexstride.model.journal import Answer, Command, Provocation, Question, Stride, Trip
from hexstride.model.tokens import Token
from hexstride.movement.footing import Footing, Position, Way
from hexstride.movement.mover import GAITS, Leg, Mover
from hexstride.movement.rover import Rover, Stretch
from hexstride.points import ZERO
from hexstride.ruleset import roving
from hexstride.ruleset.planning import Legs, is_straight
from hexstride.ruleset.play import Play, Shortfall, mover_for, rover_for
from hexstride.ruleset.roving import Hitch
from hexstride.ruleset.words import point_word, step_words


def trip_of(mover: Mover | Rover, legs: Legs) -> Trip:
    if isinstance(mover, Rover):
        return roving.trip_of(mover, cast(Sequence[Stretch], legs))
    strides = []
    position, provoked = mover.start, set[int]()
    for way, fare in cast(Sequence[Leg], legs):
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


def walk(play: Play, mover: Mover | Rover, legs: Legs, *, ruling: bool = False) -> None:
    """Take the steps. By the referee's `ruling`, they may cost more than is left."""
    run = mover.run if isinstance(mover, Rover) else play.straight_run(mover.token)
    run = run if run and is_straight(mover, legs) else None
    hitch, rest = None, list[str]()
    if mover.encounter is not play.encounter:
        mover, legs, hitch, rest = _replanned(play, mover, legs, run or play.left(mover.token))
    trip = trip_of(mover, legs)
    if not ruling:
        _require_points(play, mover.token, trip, run)
    arrive(play, mover, legs, trip, " by the referee’s ruling" if ruling else "")
    if hitch:
        said = f"{mover.token.name} {'stops short' if rest else 'has arrived'}: {hitch.cause}."
        go_on = Answer("Let it go on", (Command("follow", mover.token.id, tuple(rest)),), as_players=True)
        asked = (Question(said, (go_on, Answer("Stop there"))),) if rest and not hitch.impassable else ()
        play.log(
            "note", mover.token, f"meets {hitch.cause}", notes=() if asked else (said,), questions=asked, secret=True
        )


def _require_points(play: Play, token: Token, trip: Trip, run: Fraction | None) -> None:
    cost, words = sum((stride.cost for stride in trip.strides), ZERO), play.rules.in_words
    if run and cost <= run:
        return
    try:
        play.require_points(token, cost, for_steps=True, trip=trip)
    except Shortfall as short:
        if not run:
            raise
        said = (
            f"{token.name} is {words(cost - run)} short: it costs {words(cost)}, with {words(run)} in a straight line."
        )
        in_line = Shortfall(said, trip, short.grant)
        in_line.limit = run
        raise in_line from None


def _replanned(
    play: Play, planner: Mover | Rover, planned: Legs, left: Fraction | None
) -> tuple[Mover | Rover, Legs, Hitch | None, list[str]]:
    """A route planned on less knowledge, as it turns out; and the words for what is left of it."""
    if isinstance(planner, Rover):
        rover = rover_for(play.rules, play.encounter, planner.token.id)
        stretches, hitch, points = roving.on_the_truth(rover, cast(Sequence[Stretch], planned), left)
        return rover, stretches, hitch, list(map(point_word, points))
    mover, steps = mover_for(play.rules, play.encounter, planner.token.id), cast(Sequence[Leg], planned)
    legs, hitch = _on_the_truth(mover, steps, left)
    rest = [word for way, _ in steps[len(legs) :] for word in step_words(way.to.anchor.point, way.to.drawn_in)]
    return mover, legs, hitch, rest


def arrive(play: Play, mover: Mover | Rover, legs: Legs, trip: Trip, manner: str = "") -> None:
    """Put the token at the end of its trip, charge it and log it."""
    token = mover.token
    if not legs:
        play.log("note", token, f"stays in {trip.start}")
        return
    if play.encounter.fight and not play.rules.counts_points(play.encounter):
        trip = replace(trip, strides=tuple(replace(stride, charges=()) for stride in trip.strides))
    charges = tuple(charge for stride in trip.strides for charge in stride.charges)
    if isinstance(mover, Rover):
        charges, odd, threats = roving.summed(charges), token.tally.odd_diagonal, mover.threats
        entered = roving.checks(mover, cast(Sequence[Stretch], legs))
    else:
        steps = cast(Sequence[Leg], legs)
        odd, threats, entered = (
            GAITS[steps[-1].fare.gait].odd_diagonal,
            mover.threats_at(mover.start),
            _entered(mover, steps),
        )
    provokes = tuple(provocation for stride in trip.strides for provocation in stride.provokes)
    token = play.spend(token, sum((c.points for c in charges), ZERO), [p.foe for p in provokes], on_steps=True)
    if play.encounter.fight:
        token = replace(token, tally=replace(token.tally, steps=token.tally.steps + len(legs), odd_diagonal=odd))
    end = trip.strides[-1]
    token = play.relocate(replace(token, waived=False, point=end.point, drawn_in=end.drawn_in))

    checks = list(_checks(entered))
    text = f"{trip.start} → {end.at}{manner}"
    notes = tuple(note for note, hidden in checks if not hidden)
    questions = play.rules.questions(token, provokes)
    play.log("move", token, text, charges=charges, provokes=provokes, trip=trip, notes=notes, questions=questions)
    if traps := tuple(note for note, hidden in checks if hidden):
        play.log("note", token, "crossed hidden ground", notes=traps, secret=True)
    play.rules.walked(play, token, trip, threats)


def _entered(mover: Mover, legs: Sequence[Leg]) -> Iterator[tuple[tuple[str, str, bool], str]]:
    for way, _ in legs:
        for terrain in mover.footing.slowing(way.to.places):
            if terrain.check:
                yield (terrain.check, terrain.title, terrain.hidden), way.to.anchor.name


def _checks(entered: Iterable[tuple[tuple[str, str, bool], str]]) -> Iterator[tuple[str, bool]]:
    places: dict[tuple[str, str, bool], list[str]] = {}
    for terrain, cell in entered:
        places.setdefault(terrain, []).append(cell)
    for (check, title, hidden), cells in places.items():
        yield f"{check} check for the {title} in {', '.join(dict.fromkeys(cells))}.", hidden


def _on_the_truth(mover: Mover, planned: Sequence[Leg], left: Fraction | None) -> tuple[list[Leg], Hitch | None]:
    """As much of a route planned on less knowledge as can really be walked, and what cut it short."""
    legs: list[Leg] = []
    position, gait, spent = mover.start, mover.gait, 0
    hitch = None
    for way, _ in planned:
        anchor = mover.footing.floor.place_at(way.to.anchor.point)
        end = mover.footing.position(anchor, way.to.drawn_in) if anchor else None
        leg = mover.leg(position, gait, end) if end else None
        if leg is None:
            blockers = [other.name for other in mover.met_at(end) if not mover.pricing.may_meet(other)] if end else []
            hitch = Hitch(f"{blockers[0] if blockers else 'an unseen obstacle'} in {way.to.anchor.name}")
            break
        spent += leg.fare.ticks
        if left is not None and spent > mover.ticks(left):
            hitch = Hitch(f"an unforeseen price in {way.to.anchor.name}")
            break
        legs.append(leg)
        position, gait = leg.way.to, leg.fare.gait
        hitch = hitch or _surprise(mover, leg)
        if hitch and mover.may_stop(position):
            break
    while legs and not mover.may_stop(last := legs[-1].way.to):
        other = mover.in_the_way(last)
        hitch = hitch or Hitch(f"{other.name if other else 'a want of room'} in {last.anchor.name}")
        legs.pop()
    return legs, hitch


def _surprise(mover: Mover, leg: Leg) -> Hitch | None:
    """Something that the table should hear of before the token goes on."""
    end = leg.way.to
    if trap := next((t for p in end.places for t in mover.footing.ground.terrain_at(p.cell) if t.hidden), None):
        return Hitch(f"the hidden {trap.title} in {end.anchor.name}", impassable=False)
    foe = foe_sighted(mover.encounter, mover.token, [place.point for place in end.places])
    return Hitch(f"{foe.name}, now in sight", impassable=False) if foe else None
