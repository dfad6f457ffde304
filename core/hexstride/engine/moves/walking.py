"""Walking a route: paying for it, being provoked on it, and being stopped by what nobody knew was there."""

from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction

from msgspec.structs import replace

from hexstride.engine.arguments import step_arguments
from hexstride.engine.falling import whether_it_falls
from hexstride.engine.harm import harm_notes, harm_questions, suffer
from hexstride.engine.holding import drag_along
from hexstride.engine.moves.control import require_no_overrun, without_overrun
from hexstride.engine.moves.movers import mover_for, mover_in_the_air
from hexstride.engine.moves.replaying import Interruption, replay_on_true_state
from hexstride.engine.moves.restrictions import require_allowed
from hexstride.engine.transaction import Shortfall, Transaction
from hexstride.engine.traps import as_walked_on, spring
from hexstride.geometry.lines import runs_straight
from hexstride.knowledge.unaware import UNAWARE
from hexstride.model.journal import Answer, Command, Question, WalkedRoute
from hexstride.model.lights import pointed_along
from hexstride.model.maps import Terrain
from hexstride.model.messages import Message, message
from hexstride.model.tokens import WALK, Token
from hexstride.movement.facing import way_towards
from hexstride.movement.footing import height_aloft
from hexstride.movement.grid.step_graph import Position
from hexstride.movement.mover import AnyMover, LegT, Mover
from hexstride.movement.space import space_of
from hexstride.points import ZERO
from hexstride.values import Argument


def walk(
    tx: Transaction,
    mover: Mover[LegT],
    legs: Sequence[LegT],
    *,
    ruling: bool = False,
    march: Sequence[Argument] = (),
    passing: bool = False,
    repriced: Callable[[AnyMover, WalkedRoute], WalkedRoute] = lambda _mover, route: route,
) -> Sequence[LegT]:
    """Take the steps, and give those that were really taken.

    By the referee's `ruling`, they may cost more than is left. If the token leads others, `march` holds what follows
    the route in its order, so that they go with it if it is stopped and then let go on. A move that is
    more than its steps, such as a flight on a slant, is `repriced`. If the token is only `passing` the end of
    these steps, as on its way to a jump, it need not be free to stop there.
    """
    require_allowed(tx.rules, mover, legs)
    run = mover.run if mover.run and _is_straight(mover, legs) else None
    interruption, rest = None, list[Position]()
    if mover.encounter is not tx.encounter:
        if tx.unaware and not ruling:
            _require_points(tx, mover.token, repriced(mover, mover.walked(legs)), run)
        mover = _on_the_true_state(tx, mover)
        left = None if ruling else run or tx.left(mover.token)
        legs, interruption, unwalked = replay_on_true_state(
            mover, legs, left, looks_round=tx.stops_at_sightings, sprung=tx.traps_sprung, passing=passing
        )
        rest = list(map(mover.end_of, unwalked))
    route = repriced(mover, mover.walked(legs))
    if not ruling:
        _require_points(tx, mover.token, route, run)
    route = without_overrun(route) if ruling else route
    arrive(tx, mover, legs, route, "move.by-ruling" if ruling else "move.walks")
    if interruption:
        log_interruption(tx, mover.token, interruption, rest, march)
    if legs:
        _ask_if_it_walks_on_air(tx, tx.current(mover.token))
    return legs


def _on_the_true_state(tx: Transaction, mover: AnyMover) -> AnyMover:
    """A flight may have been planned at another height than the token has."""
    token = mover.token
    if token.elevation != mover.encounter.by_id[token.id].elevation:
        return mover_in_the_air(tx.encounter, tx.rules, token.id, token.elevation)
    return mover_for(tx.rules, as_walked_on(tx, token), token.id)


def _ask_if_it_walks_on_air(tx: Transaction, token: Token) -> None:
    """A height that was typed may be a tree, a ladder or a spell, so the token keeps it until the referee rules."""
    if token.mode == WALK and (feet := height_aloft(tx.encounter.board_of(token), token)) > 0:
        tx.log("note", token, message("heights.walks-on-air"), questions=[whether_it_falls(token, feet)], secret=True)


def arrive(
    tx: Transaction, mover: Mover[LegT], legs: Sequence[LegT], route: WalkedRoute, code: str = "move.walks"
) -> None:
    """Put the token at the end of its route, charge it and log it. `code` names a message with a start and an end."""
    token = mover.token
    if not legs:
        tx.log("note", token, message("move.stays", cell=route.start))
        return
    if tx.encounter.fight and not tx.rules.pricing.counts_points(tx.encounter):
        route = replace(route, steps=tuple(replace(step, charges=()) for step in route.steps))
    charges = space_of(tx.encounter.board_of(token)).itemised(route.steps)
    provokes = tuple(provocation for step in route.steps for provocation in step.provokes)
    run_up = tx.current(token).usage.run_up + _feet_along(tx, token, route)
    # Each stride has its own provocations, so strides are paid for step by step.
    for steps in [(step,) for step in route.steps] if tx.rules.data.actions_a_round else [route.steps]:
        cost, foes = sum((step.cost for step in steps), ZERO), [p.foe for step in steps for p in step.provokes]
        token = tx.spend(token, cost, foes, on_steps=True)
    state = mover.state_after(legs)
    if tx.encounter.fight:
        taken, halted = token.usage.steps + len(legs), token.usage.halted or state.halted
        token = replace(
            token,
            usage=replace(token.usage, steps=taken, run_up=run_up, odd_diagonal=state.odd_diagonal, halted=halted),
        )
    if tx.rules.data.facing:
        last = route.steps[-1].line
        token = replace(
            token, facing=state.facing or way_towards(tx.encounter.board_of(token).map.grid, last[0], last[-1])
        )
    if token.light:
        token = replace(token, light=pointed_along(token.light, route.line))
    for rider in tx.encounter.carried_by(token):
        if rider.light:
            tx.change(rider, light=pointed_along(rider.light, route.line))
    end = route.steps[-1]
    token = tx.relocate(replace(token, waived=False, point=end.point, drawn_in=end.drawn_in, turned=end.turned))

    entered = list(mover.terrain_entered(legs))
    harms = [harm for step in route.steps if not step.airborne for harm in step.harms]
    seen = [harm for harm in harms if not harm.hidden]
    tx.log(
        "move",
        token,
        message(code, start=route.start, end=end.at),
        charges=charges,
        provokes=provokes,
        route=route,
        notes=(*_checks(entered, hidden=False), *harm_notes(seen)),
        harms=seen,
        questions=(*tx.rules.turns.questions_on_provoking(token, provokes), *harm_questions(tx, token, seen)),
    )
    if traps := _checks(entered, hidden=True):
        tx.log("note", token, message("move.crossed-hidden"), notes=traps, secret=True)
    token = suffer(tx, token, harms, logged=seen)
    if tx.encounter.held_by(token):
        drag_along(tx, token, [position.middle for position in mover.trail(legs)])
    tx.rules.turns.on_walked(tx, token, route, mover.threats_at_start())


def _feet_along(tx: Transaction, token: Token, route: WalkedRoute) -> Fraction:
    board = tx.encounter.board_of(token)
    return Fraction(round(100 * sum(map(space_of(board).length_of, route.steps))), 100) * board.map.cell_feet


def _is_straight(mover: Mover[LegT], legs: Sequence[LegT]) -> bool:
    stops = tuple(position.anchor.point for position in (mover.start, *map(mover.end_of, legs)))
    return runs_straight(mover.encounter.board_of(mover.token).map.grid, stops)


def _require_points(tx: Transaction, token: Token, route: WalkedRoute, run: Fraction | None) -> None:
    cost, words = sum((step.cost for step in route.steps), ZERO), tx.rules.in_words
    require_no_overrun(token, route)
    if run and cost <= run:
        return
    try:
        tx.require_points(token, cost, for_steps=True, route=route)
    except Shortfall as short:
        if not run:
            raise
        said = (
            f"{token.name} is {words(cost - run)} short: it costs {words(cost)}, with {words(run)} in a straight line."
        )
        in_line = Shortfall(said, route, short.grant)
        in_line.limit = run
        raise in_line from None


def log_interruption(
    tx: Transaction, token: Token, interruption: Interruption, rest: Sequence[Position], march: Sequence[Argument]
) -> None:
    """Tell the referee alone why the token stopped, and offer to let it go on if it can."""
    said = message("stopped.short" if rest else "stopped.arrived", who=token, cause=interruption.cause)
    meets = message("stopped.meets", cause=interruption.cause)
    go_on = [] if interruption.impassable or not rest else [_going_on(tx, token, rest, march)]
    if interruption.trap:
        spring(tx, tx.current(token), interruption.trap, go_on)
    elif go_on:
        tx.log("note", token, meets, questions=(Question(said, (*go_on, Answer("Stop there"))),), secret=True)
    else:
        tx.log("note", token, meets, notes=(said,), secret=True)


def _going_on(tx: Transaction, token: Token, rest: Sequence[Position], march: Sequence[Argument]) -> Answer:
    steps = tuple(argument for end in rest for argument in step_arguments(end.anchor.point, end.drawn_in, end.turned))
    command = Command("follow", token.id, steps)
    if march:
        command = Command("lead", token.id, (*(end.anchor.point for end in rest), *march))
    if tx.unaware:
        command = command._replace(args=(*command.args, UNAWARE))
    return Answer("Let it go on", (command,), as_players=not tx.unaware)


def _checks(entered: Iterable[tuple[Terrain, str]], *, hidden: bool) -> list[Message]:
    """Make one reminder for each check that the hidden terrain, or else the visible terrain, calls for."""
    cells: dict[tuple[str, str], list[str]] = {}
    for terrain, cell in entered:
        if terrain.check and terrain.hidden == hidden:
            cells.setdefault((terrain.check, terrain.title), []).append(cell)
    return [
        message("move.check", check=check, terrain=title, cells=tuple(dict.fromkeys(names)))
        for (check, title), names in cells.items()
    ]
