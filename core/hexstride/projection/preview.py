"""A move before it is made. It is the order itself, tried and thrown away, so it cannot mislead."""

from fractions import Fraction

from msgspec.structs import replace

from hexstride.commands.choices import further
from hexstride.commands.dispatch import carry_out
from hexstride.commands.gestures import Gesture, commands_for
from hexstride.commands.intents import other_ways
from hexstride.errors import Refusal, counted, listed
from hexstride.frame.board import Disc, Receipt, RouteFrame
from hexstride.geometry.grid import cell_name
from hexstride.geometry.lines import length
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Trip
from hexstride.model.tokens import Token
from hexstride.movement.creatures import body_of
from hexstride.movement.discs import is_gridless
from hexstride.movement.route import in_a_hurry
from hexstride.points import ZERO
from hexstride.projection.board import Pictures, disc_of
from hexstride.projection.lengths import length_in_words
from hexstride.projection.marks_on_route import bend_costs, cut_at, milestones_on, step_costs, tolls_on, warnings_on
from hexstride.projection.reach import threats_along
from hexstride.projection.wording import provoked, receipt_lines
from hexstride.registry import rules_of
from hexstride.ruleset import allowance
from hexstride.ruleset.play import Play, Shortfall
from hexstride.ruleset.roving import summed


@in_a_hurry()
def preview(encounter: Encounter, gesture: Gesture, pictures: Pictures) -> RouteFrame:
    token = encounter.walker(encounter.by_id[gesture.token])
    bands = further(encounter, gesture)
    try:
        play = carry_out(bands[0][1] if bands else commands_for(encounter, gesture), encounter)
    except Refusal as refusal:
        frame = _refused(encounter, refusal, token, gesture, pictures)
        # Where the rules can say how long it would take, it may be only too far for now.
        if frame.receipt.timing and (ways := other_ways(encounter, commands_for(encounter, gesture))):
            frame = replace(frame, receipt=replace(frame.receipt, refusal="", hint=f"Drop here for: {ways[0][0]}"))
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

    left, map = allowance.left(rules, after, moved), before.board_of(token).map
    warnings = tuple(filter(None, (provoked(event.provokes), *notes)))
    receipt = Receipt(
        rules.in_words(event.cost),
        "" if left is None else f"{rules.figure(left)} left",
        at,
        receipt_lines(event.charges, rules.figure),
        warnings,
    )
    left_after = None if left is None else float(round(left) if map.grid_kind == "none" and left > 1 else left)
    if not event.trip:
        # Paid for in part: the token stays, leaning the way that it will go.
        leaning = ghost.centre, gesture.aim.middle
        return RouteFrame(replace(ghost, centre=leaning[1], footprint=()), receipt, leaning, left_after=left_after)
    trip = event.trip
    stirred = {p.foe for p in event.provokes} | {c.creature for c in event.charges if c.marked and c.creature}
    lit = threats_along(before, token.id, stirred, after) if before.fight else ()
    if left is None:
        steps = "" if map.grid_kind == "none" else counted(len(trip.strides), "step")
        far = length_in_words(before, length(trip.line) if map.grid_kind == "none" else len(trip.strides))
        receipt = Receipt(far, steps, at, (), warnings)
        return RouteFrame(ghost, receipt, trip.line, warnings=warnings_on(trip), lit=lit, company=company)
    frame = RouteFrame(ghost, receipt, trip.line, lit=lit, left_after=left_after)
    return _marked(before, token, frame, trip, event.cost, event.cost)


def _marked(
    encounter: Encounter, token: Token, frame: RouteFrame, trip: Trip, cost: Fraction, limit: Fraction
) -> RouteFrame:
    rules = rules_of(encounter)
    return replace(
        frame,
        receipt=replace(frame.receipt, timing=rules.timing(encounter, token, cost)),
        stops=(bend_costs if is_gridless(encounter.board_of(token)) else step_costs)(rules, trip, limit),
        warnings=warnings_on(trip),
        tolls=tolls_on(rules, trip),
        milestones=milestones_on(trip, rules.milestones(encounter, token, cost), limit),
    )


def _refused(encounter: Encounter, refusal: Refusal, token: Token, gesture: Gesture, pictures: Pictures) -> RouteFrame:
    rules, here = rules_of(encounter), _ghost(encounter, token, pictures)
    trip = refusal.trip if isinstance(refusal, Shortfall) else None
    if not trip:
        at = cell_name(encounter.board.map.grid.cell_at(gesture.aim.point))
        title = {"occupied": "Occupied", "no-points": "Too far", "not-allowed": "Not allowed"}.get(refusal.code)
        ghost = replace(here, centre=gesture.aim.middle, footprint=(), badges=())
        receipt = Receipt(title or "No way", "", at, refusal=refusal.message)
        return RouteFrame(ghost, receipt, beyond=(here.centre, *gesture.waypoints, ghost.centre))

    in_line = refusal.limit if isinstance(refusal, Shortfall) else None
    limit = in_line or allowance.left(rules, encounter, token) or ZERO
    charges = [charge for stride in trip.strides for charge in stride.charges]
    provokes = [provocation for stride in trip.strides for provocation in stride.provokes]
    cost = sum((charge.points for charge in charges), ZERO)
    if is_gridless(encounter.board_of(token)):
        charges, (line, beyond) = list(summed(charges)), cut_at(trip, limit)
    else:
        paid = sum(stop.affordable for stop in step_costs(rules, trip, limit))
        line, beyond = (replace(trip, strides=part).line for part in (trip.strides[:paid], trip.strides[paid:]))
    arrived = replace(token, point=trip.strides[-1].point, drawn_in=trip.strides[-1].drawn_in)
    receipt = Receipt(
        rules.in_words(cost),
        "",
        trip.strides[-1].at,
        receipt_lines(charges, rules.figure),
        tuple(filter(None, [provoked(provokes)])),
        refusal=f"{rules.in_words(cost - limit)} short",
    )
    ghost = _ghost(encounter.with_tokens(arrived), arrived, pictures)
    lit = threats_along(encounter, token.id, {p.foe for p in provokes}, None)
    return _marked(encounter, token, RouteFrame(ghost, receipt, line, beyond, lit=lit), trip, cost, limit)
