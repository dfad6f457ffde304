"""What becomes of zones as play goes on: they follow their carriers, catch creatures, and end."""

from collections.abc import Sequence

from msgspec.structs import replace

from hexstride.engine import endings, turns
from hexstride.engine.harm import damage_question, dice_in, harm_questions, harms_at, remember_harms
from hexstride.engine.targeting import counts_alternately
from hexstride.engine.transaction import Transaction
from hexstride.errors import Refusal
from hexstride.knowledge.known import visible_tokens
from hexstride.knowledge.zones import known_zones
from hexstride.model.conditions import CONCENTRATING
from hexstride.model.encounter import Encounter
from hexstride.model.harm import Harm
from hexstride.model.messages import message
from hexstride.model.tokens import Token
from hexstride.model.zones import Zone
from hexstride.movement.creatures import body_of, places_taken
from hexstride.movement.map_index import map_index_of
from hexstride.movement.placing import put_near
from hexstride.movement.space import space_of
from hexstride.movement.zones import caught_by, extent_of, is_caught


def settle_zones(tx: Transaction, before: Encounter) -> None:
    """Do what follows for zones from any order."""
    now = tx.encounter
    moved_on = (now.fight, now.round, now.turn) != (before.fight, before.round, before.turn)
    if now.zones:
        _keep_up(tx, before)
        _end_those_over(tx, before, moved_on)
        clear_walls(tx, before)
        _note_those_carried_over(tx, before)
    if moved_on and now.fight:
        _start_turn(tx)


def with_options(tx: Transaction, zone: Zone) -> Zone:
    alternating = counts_alternately(tx.rules, tx.encounter, tx.encounter.board_by_id(zone.board))
    return zone if zone.alternating == alternating else replace(zone, alternating=alternating)


def _keep_up(tx: Transaction, before: Encounter) -> None:
    """Follow carriers to other maps, and changes to the options and the turn order."""
    now = tx.encounter
    timed_by = {zone.ends.turn for zone in now.zones if zone.ends} - {None}
    turn_is_gone = before.fight and timed_by and not timed_by.issubset(turns.turn_order(tx.rules, now))
    orders = (turns.turn_order(tx.rules, before), turns.turn_order(tx.rules, now)) if turn_is_gone else ([], [])
    same_rules = (now.options, now.rules, now.house_rules) == (before.options, before.rules, before.house_rules)
    counts_alike = same_rules and now.boards is before.boards
    has_left = any(now.by_id[zone.on].board != zone.board for zone in now.zones if zone.on in now.by_id)
    if counts_alike and not (turn_is_gone or has_left):
        return
    zones, boards = [], {board.id for board in now.boards}
    for zone in now.zones:
        if zone.on in now.by_id and now.by_id[zone.on].board != zone.board:
            zone = with_options(tx, replace(zone, board=now.by_id[zone.on].board))
        if zone.ends and orders[0] != orders[1]:
            zone = replace(zone, ends=endings.in_its_place(zone.ends, *orders))
        zones.append(with_options(tx, zone) if zone.board in boards and not counts_alike else zone)
    if any(new is not old for new, old in zip(zones, now.zones, strict=True)):
        tx.set(zones=tuple(zones))


def _end_those_over(tx: Transaction, before: Encounter, moved_on: bool) -> None:
    now = tx.encounter
    boards = {board.id for board in now.boards}
    for zone in now.zones:
        holder = now.by_id.get(zone.by) if zone.by else None
        if zone.board not in boards or (zone.on and zone.on not in now.by_id):
            end_zone(tx, zone, "zones.ends", before)
        elif zone.by and zone.concentration and not (holder and holder.has(CONCENTRATING)):
            end_zone(tx, zone, "zones.ends-with-holder", before)
        elif moved_on and zone.ends and endings.is_over(tx.rules, now, zone.ends):
            end_zone(tx, zone, "zones.runs-out", before)
        elif zone.by and holder is None:
            kept = replace(zone, by=None, affects="all")
            tx.set(zones=tuple(kept if each is zone else each for each in tx.encounter.zones))


def end_zone(tx: Transaction, zone: Zone, code: str, seen_on: Encounter) -> None:
    """End a zone and say so. The players are told only if they knew of it in `seen_on`."""
    tx.set(zones=tuple(each for each in tx.encounter.zones if each.name != zone.name))
    announce(tx, zone, code, seen_on)
    release(tx, zone)


def release(tx: Transaction, zone: Zone) -> None:
    """End the concentration of a zone's former holder, unless it holds another."""
    holder = tx.encounter.by_id.get(zone.by or 0) if zone.concentration else None
    holds_more = any(each.by == zone.by and each.concentration for each in tx.encounter.zones)
    if holder and holder.has(CONCENTRATING) and not holds_more:
        turns.end_condition(tx, holder, CONCENTRATING)


def announce(tx: Transaction, zone: Zone, code: str, seen_on: Encounter, *, announced: bool = True) -> None:
    is_known = zone.name in known_zones(seen_on, visible_tokens(seen_on))
    said = message(code, zone=zone.title if is_known else zone.name)
    tx.log("note", None, said, secret=not is_known, announced=announced)


def carry_zones_past_the_fight(tx: Transaction, played: int) -> None:
    """Rounds will be counted from 1 again, so each timed zone keeps the rounds that it had left, or ends."""
    before = tx.encounter
    for zone in before.zones:
        if zone.ends and (ends := endings.for_the_next_fight(zone.ends, played)):
            tx.set(zones=tuple(replace(zone, ends=ends) if each is zone else each for each in tx.encounter.zones))
        elif zone.ends:
            end_zone(tx, zone, "zones.runs-out", before)


def clear_walls(tx: Transaction, before: Encounter) -> None:
    """Move whoever has come to be in a zone that blocks feet to the nearest free cell."""
    now = tx.encounter
    walls = [zone for zone in now.zones if zone.blocks_feet]
    stood_still = now.zones is before.zones and now.boards is before.boards and not any(zone.on for zone in walls)
    changed = [t for t in now.tokens if t is not before.by_id.get(t.id)] if walls and stood_still else None
    for zone in walls:
        for token in caught_by(tx.encounter, zone, changed):
            if token.carried or not is_caught(tx.encounter, zone, token := tx.current(token)):
                continue
            encounter, board = tx.encounter, tx.encounter.board_of(token)
            taken = places_taken(encounter, token).union(
                *(extent_of(encounter, wall).as_taken for wall in walls if wall.board == board.id)
            )
            placed = put_near(board, token, token.point, taken)
            if placed is None or is_caught(encounter.with_tokens(placed), zone, placed):
                raise Refusal("no-way", f"That would leave no floor for {token.name}, clear of the {zone.name}.")
            placed = tx.relocate(placed)
            said = message("zones.pushes-aside", cell=body_of(tx.encounter, placed).anchor.name)
            tx.log("note", placed, said, announced=True)


def _note_those_carried_over(tx: Transaction, before: Encounter) -> None:
    now = tx.encounter
    for zone in now.zones:
        was = zone.on and before.by_id.get(zone.on)
        if was and now.by_id[was.id].point != was.point and zone in before.zones:
            fresh = (
                t
                for t in caught_by(now, zone)
                if not (t.id in before.by_id and is_caught(before, zone, before.by_id[t.id]))
            )
            note_caught(tx, zone, list(fresh))


def note_caught(tx: Transaction, zone: Zone, tokens: Sequence[Token], *, is_burst: bool = False) -> None:
    """Tell the referee whom a zone has come over, and offer its dice."""
    if not tokens:
        return
    # What harms with each step does nothing to one who stands still.
    harm = zone.harm if zone.when == "enter" or is_burst else ""
    said = message(
        "zones.catches", zone=zone.name, who=tokens, harm=message("zones.with-harm", what=harm) if harm else None
    )
    questions = [damage_question(said, dice, tokens)] if (dice := dice_in(harm)) else []
    tx.log("note", None, said, questions=questions, secret=True, announced=not questions)
    # That counts as their entering it, so a shove within it in the same turn does no more harm.
    for token in tokens if harm and not is_burst else ():
        remember_harms(tx, token, [Harm(zone.name, harm, once=True)])


def _start_turn(tx: Transaction) -> None:
    """Where there are no turns, a round counts as everyone's."""
    turn, begun = tx.encounter.turn, tx.encounter.begun
    if turn in begun:
        # The crowd's turn goes on, and this member has had its note.
        tx.set(begun=tuple(each for each in begun if each != turn))
        return
    if begun:
        tx.set(begun=())
    harmed = [replace(t, usage=replace(t.usage, harmed=())) for t in tx.encounter.tokens if t.usage.harmed]
    if harmed:
        tx.encounter = tx.encounter.with_tokens(*harmed)
    now = tx.encounter
    harmful = {board.id for board in now.boards if map_index_of(board.map).is_harmful}
    if not (now.zones or harmful):
        return
    starting = [
        token
        for token in now.tokens
        if token.fighting and not token.dead and (now.turn is None or turns.has_the_turn(tx.rules, now, token))
    ]
    for token in starting:
        _note_start(tx, token, on_harmful_map=token.board in harmful)


def start_turns_with_a_crowd(tx: Transaction, others: Sequence[Token]) -> None:
    """Tell now of the zones in which the rest of a crowd start, since they share the turn that has just begun."""
    logged, begun = len(tx.events), tx.encounter.begun
    for token in (token for token in others if token.id not in begun):
        _note_start(tx, token, on_harmful_map=map_index_of(tx.encounter.board_of(token).map).is_harmful)
    if len(tx.events) > logged:
        tx.set(begun=tuple(token.id for token in others))


def note_turn_taken_with_a_crowd(tx: Transaction, token: Token) -> None:
    """Its own turn never started, so tell now of the zones that it began in, but for harm that it has had since."""
    if token.id in tx.encounter.begun:
        return
    if start := token.usage.turn_start:
        token = replace(
            token, point=start.point, elevation=start.elevation, drawn_in=start.drawn_in, turned=start.turned
        )
    board = tx.encounter.board_of(token)
    if space_of(board).has_footing(token):
        _note_start(tx, token, on_harmful_map=map_index_of(board.map).is_harmful)


def _note_start(tx: Transaction, token: Token, *, on_harmful_map: bool) -> None:
    now, had = tx.encounter, token.usage.harmed
    inside = [zone.name for zone in now.zones if zone.name not in had and is_caught(now, zone, token)]
    harms = [h for h in harms_at(now, token) if h.once and h.name not in had] if inside or on_harmful_map else []
    if names := list(dict.fromkeys((*inside, *(harm.name for harm in harms)))):
        undiced = [message("zones.harm", name=h.name, what=h.what) for h in harms if not dice_in(h.what)]
        questions = [] if token.carried else harm_questions(tx, token, harms)
        said = message("zones.starts-in", zones=names)
        tx.log("note", token, said, notes=undiced, questions=questions, secret=True, announced=True)
        remember_harms(tx, token, harms)
