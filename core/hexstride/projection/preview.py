"""A move before it is made. It is the order itself, tried and thrown away, so it cannot mislead."""

import math
from fractions import Fraction
from itertools import accumulate, pairwise

from msgspec.structs import replace

from hexstride.commands.choices import further
from hexstride.commands.dispatch import carry_out
from hexstride.commands.gestures import Gesture, commands_for
from hexstride.errors import Refusal, counted, listed
from hexstride.frame.board import Disc, Receipt, RouteFrame, Stop
from hexstride.geometry.grid import Point, cell_name
from hexstride.geometry.shapes import Line
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Trip
from hexstride.model.tokens import Token
from hexstride.movement.creatures import body_of
from hexstride.points import ZERO, figure
from hexstride.projection.board import Pictures, disc_of
from hexstride.projection.reach import threats_along
from hexstride.projection.wording import provoked, receipt_lines
from hexstride.registry import rules_of
from hexstride.ruleset import allowance
from hexstride.ruleset.play import Play, Shortfall


def halfway(line: Line) -> Point:
    to_go = sum(math.dist(a, b) for a, b in pairwise(line)) / 2
    for a, b in pairwise(line):
        length = math.dist(a, b)
        if 0 < to_go <= length:
            return a[0] + (b[0] - a[0]) * to_go / length, a[1] + (b[1] - a[1]) * to_go / length
        to_go -= length
    return line[0]


def warnings_on(trip: Trip) -> tuple[Point, ...]:
    return tuple(halfway(stride.line) for stride in trip.strides if stride.provokes)


def _tolls(trip: Trip) -> tuple[tuple[Point, str], ...]:
    return tuple((halfway(s.line), f"+{figure(c.points)}") for s in trip.strides for c in s.charges if c.marked)


def preview(encounter: Encounter, gesture: Gesture, pictures: Pictures) -> RouteFrame:
    token = encounter.walker(encounter.by_id[gesture.token])
    bands = further(encounter, gesture)
    try:
        play = carry_out(bands[0][1] if bands else commands_for(encounter, gesture), encounter)
    except Refusal as refusal:
        frame = _refused(encounter, refusal, token, gesture, pictures)
    else:
        frame = _accepted(encounter, play, token, gesture, pictures)
    if bands:
        needs = f"Needs: {listed((label for label, _ in bands), 'or')}"
        frame = replace(frame, receipt=replace(frame.receipt, warnings=(needs, *frame.receipt.warnings)))
    return replace(frame, waypoints=gesture.waypoints if gesture.manner in ("safest", "cheapest") else ())


def _ghost(encounter: Encounter, token: Token, pictures: Pictures) -> Disc:
    disc = disc_of(encounter, token, pictures)
    return replace(disc, active=False, towards=None, badges=tuple(b for b in disc.badges if b == "squeezed"))


def _accepted(before: Encounter, play: Play, token: Token, gesture: Gesture, pictures: Pictures) -> RouteFrame:
    after, rules = play.encounter, play.rules
    moved, event = after.by_id[token.id], next((e for e in play.events if e.trip), play.events[0])
    ghost = _ghost(after, moved, pictures)
    at = body_of(after, moved).anchor.name
    others = dict.fromkeys(e.token for e in play.events if e.token and e.token != token.id)
    company = tuple(_ghost(after, after.by_id[other], pictures) for other in others)
    notes = tuple(note for each in play.events for note in each.notes)
    if not event.trip and not event.charges:
        title = {"place": "Place freely"}.get(gesture.manner, "Put down" if token.carried else "Stay")
        free = Receipt(title, "", at, hint="No cost, and it provokes nobody" if gesture.manner == "place" else "")
        return RouteFrame(ghost, free, company=company)

    left = allowance.left(rules, after, moved)
    receipt = Receipt(
        rules.in_words(event.cost),
        "" if left is None else f"{figure(left)} left",
        at,
        receipt_lines(event.charges),
        tuple(filter(None, (provoked(event.provokes), *notes))),
    )
    left_after = None if left is None else float(left)
    if not event.trip:
        # Paid for in part: the token stays, leaning the way that it will go.
        leaning = ghost.centre, gesture.aim.middle
        return RouteFrame(replace(ghost, centre=leaning[1], footprint=()), receipt, leaning, left_after=left_after)
    trip = event.trip
    if not before.fight:
        steps = len(trip.strides)
        distance = f"{figure(steps * before.board_of(token).map.cell_feet)} ft"
        return RouteFrame(ghost, Receipt(distance, counted(steps, "step"), at, (), notes), trip.line, company=company)
    lit = threats_along(
        before,
        token.id,
        {p.foe for p in event.provokes} | {c.creature for c in event.charges if c.marked and c.creature},
        after,
    )
    stops = _stops(trip, event.cost)
    return RouteFrame(
        ghost, receipt, trip.line, (), stops, warnings_on(trip), _tolls(trip), lit=lit, left_after=left_after
    )


def _stops(trip: Trip, left: Fraction) -> tuple[Stop, ...]:
    running = accumulate(stride.cost for stride in trip.strides)
    return tuple(Stop(s.line[-1], figure(cost), cost <= left) for s, cost in zip(trip.strides, running, strict=True))


def _refused(encounter: Encounter, refusal: Refusal, token: Token, gesture: Gesture, pictures: Pictures) -> RouteFrame:
    rules, here = rules_of(encounter), _ghost(encounter, token, pictures)
    trip = refusal.trip if isinstance(refusal, Shortfall) else None
    if not trip:
        at = cell_name(encounter.board.map.grid.cell_at(gesture.aim.point))
        title = {"occupied": "Occupied", "no-points": "Too far", "not-allowed": "Not allowed"}.get(refusal.code)
        ghost = replace(here, centre=gesture.aim.middle, footprint=(), badges=())
        receipt = Receipt(title or "No way", "", at, refusal=refusal.message)
        return RouteFrame(ghost, receipt, beyond=(here.centre, *gesture.waypoints, ghost.centre))

    left = allowance.left(rules, encounter, token) or ZERO
    charges = [charge for stride in trip.strides for charge in stride.charges]
    provokes = [provocation for stride in trip.strides for provocation in stride.provokes]
    cost = sum((charge.points for charge in charges), ZERO)
    stops = _stops(trip, left)
    paid = sum(stop.affordable for stop in stops)
    arrived = replace(token, point=trip.strides[-1].point, drawn_in=trip.strides[-1].drawn_in)
    receipt = Receipt(
        rules.in_words(cost),
        "",
        trip.strides[-1].at,
        receipt_lines(charges),
        tuple(filter(None, [provoked(provokes)])),
        refusal=f"{rules.in_words(cost - left)} short",
    )
    return RouteFrame(
        _ghost(encounter.with_tokens(arrived), arrived, pictures),
        receipt,
        replace(trip, strides=trip.strides[:paid]).line,
        replace(trip, strides=trip.strides[paid:]).line,
        stops,
        warnings_on(trip),
        _tolls(trip),
        lit=threats_along(encounter, token.id, {p.foe for p in provokes}, None),
    )
