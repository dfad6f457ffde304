"""The tuned searches, held to a plain one that keeps nothing and takes no short cut."""

import heapq
from contextlib import suppress
from fractions import Fraction
from itertools import count

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from hexstride.engine.targeting import cover_of
from hexstride.geometry.grid import cell_name
from hexstride.interaction.gestures import Gesture, aim_at
from hexstride.movement import creatures
from hexstride.movement.grid.costs import GridCosts
from hexstride.movement.grid.reach import reach
from hexstride.movement.grid.route import find_route, preview_search_limit
from hexstride.movement.mover import Route, TooFar
from hexstride.movement.pricing import Step
from hexstride.pausing import StillSearching, pausing_after
from hexstride.projection.preview import preview
from hexstride.projection.slow_preview import SlowPreview
from hexstride.rulesets.registry import rules_of
from tests.core.made_up_pricings import Hills, Roads, Turning, height_at
from tests.core.worlds import chances, world
from tests.scenes import foe, game, play, token


def fresh_mover(session, pricing=None):
    encounter, hero = session.encounter, session.encounter.tokens[0]
    return GridCosts(encounter, hero, pricing or session.rules.pricing.step_pricing(encounter, hero))


def direction_of(grid, edge):
    if edge.start.drawn_in != edge.to.drawn_in or edge.start.turned != edge.to.turned:
        return None
    (ax, ay), (bx, by) = (grid.centre(body.anchor.cell) for body in (edge.start, edge.to))
    return ("N" if by < ay else "S" if by > ay else "") + ("W" if bx < ax else "E" if bx > ax else "")


def height_of(body):
    return max(height_at(place.cell) for place in body.places)


def plain_reach(mover, left, *, safely):
    """Dijkstra's search, which tells the rules everything about every step, whatever they declare."""
    encounter, hero, rules = mover.encounter, mover.token, mover.pricing
    others = [other for other in encounter.tokens if encounter.bearer(other).id != hero.id]

    def met(body):
        in_the_way = (t for t in others if creatures.takes_room(t) and creatures.height_gap(encounter, t, hero) < 0)
        return tuple(t for t in in_the_way if set(body.places) & set(creatures.filled_by(encounter, t)))

    def threats(body):
        foes = (t for t in others if creatures.could_threaten(encounter, t, hero))
        one_cell = len(body.places) == 1
        return tuple(t for t in foes if set(body.places) & creatures.threatened_area(encounter, t, one_cell=one_cell))

    def covered_from(body, foes):
        rules = rules_of(encounter, hero)
        if rules.data.provokes_in_cover or not encounter.fight:
            return ()
        there = replace(hero, point=body.anchor.point, drawn_in=body.drawn_in, turned=body.turned)
        there = hero if body is mover.start else there
        return tuple(
            foe.id for foe in foes if cover_of(rules, encounter.with_tokens(there), foe, there).level != "none"
        )

    cheapest, settled, order = {}, set(), count()
    frontier = [(0, next(order), mover.start, rules.step_state)]
    while frontier:
        spent, _, position, step_state = heapq.heappop(frontier)
        if spent > left or (position, step_state) in settled:
            continue
        settled.add((position, step_state))
        cheapest.setdefault(position, spent)
        before = threats(position)
        covered = covered_from(position, before)
        for edge in mover.graph.edges(position):
            whole_step = Step(
                *mover.graph.kinds[edge.kind][:4],
                met=met(edge.to),
                threats_before=before,
                threats_after=threats(edge.to),
                direction=direction_of(mover.graph.grid, edge),
                rise=height_of(edge.to) - height_of(position),
                covered_from=covered,
            )
            for manner in mover.depends_on.manners or ("",):
                step = whole_step._replace(manner=manner)
                if all(map(rules.may_meet, step.met)) and (not step.terrain or rules.may_enter(step.terrain)):
                    price = rules.price(step._replace(terrain=None) if hero.waived else step, step_state)
                    if not (safely and price.provokes):
                        total = spent + sum(charge.points for charge in price.charges)
                        heapq.heappush(frontier, (total, next(order), edge.to, price.step_state))
    return cheapest


def assert_reach_is_the_plain_one(session, steps, pricing=None):
    mover = fresh_mover(session, pricing)
    left = steps * mover.pricing.base
    for found, safely in zip(reach(mover, left), (False, True), strict=True):
        assert {p: mover.points(ticks) for p, ticks in found.items()} == plain_reach(mover, left, safely=safely)
        assert list(found.values()) == sorted(found.values())
        assert list(mover.stops_in(found)) == list(filter(mover.may_stop, found))


@settings(max_examples=settings().max_examples * 2)
@given(chances)
def test_the_reach_is_what_a_plain_search_finds_however_things_change(chance):
    session = world(chance)
    for _ in range(3):
        assert_reach_is_the_plain_one(session, chance.randint(0, 5))
        who, other = (chance.choice(list(session.info()["tokens"])) for _ in range(2))
        cell = cell_name((chance.randrange(6), chance.randrange(6)))
        changes = (f"place {cell}", "is down", "set reach 10", "set side neutral", "set elevation 10", f"haul {other}")
        session.do(f"{who} {chance.choice(changes)}")
        if session.encounter.tokens[0].carried:
            break


@pytest.mark.parametrize("size", ["medium", "large"])
@pytest.mark.parametrize("grid", ["square", "hex-flat"])
def test_a_foe_at_the_very_edge_of_the_reach_is_counted(grid, size):
    for column in range(6, 16):
        orc = foe("Orc", cell_name((column, 1)), reach=15, size="large")
        assert_reach_is_the_plain_one(game((18, 4), token("Hero", "A2", size=size), orc, grid=grid), 8)


@given(chances)
def test_a_route_costs_what_a_plain_search_finds(chance):
    mover = fresh_mover(world(chance))
    cheapest = plain_reach(mover, 6 * mover.pricing.base, safely=False)
    for goal in chance.sample(list(cheapest), min(8, len(cheapest))):
        assert find_route(mover, [], [goal], None, safest=False).cost == cheapest[goal]


@pytest.mark.parametrize("pricing", [Turning, Roads, Hills])
@settings(max_examples=max(1, settings().max_examples // 2))
@given(chances)
def test_the_searches_honour_all_that_a_pricing_may_declare(pricing, chance):
    session = world(chance)
    assert_reach_is_the_plain_one(session, chance.randint(1, 3), pricing())
    mover = fresh_mover(session, pricing())
    cheapest, safely = (plain_reach(mover, 4, safely=safely) for safely in (False, True))
    for goal in chance.sample(list(cheapest), min(6, len(cheapest))):
        assert find_route(mover, [], [goal], None, safest=False).cost == cheapest[goal]
        if goal in safely:
            assert find_route(mover, [], [goal], 4, safest=True).cost == safely[goal]


def test_a_route_goes_out_of_its_way_for_a_road():
    mover = fresh_mover(game("......... ......... ~~~~~~~~~", token("Hero", "A1")), Roads())
    # It costs 1 + 1/3 to get onto the road at C3, 4/3 to follow it to G3, and 2 to leave it. Going straight costs 8.
    assert find_route(mover, [], mover.graph.anchored_in((8, 0)), None, safest=False).cost == Fraction(14, 3)


def test_a_foe_that_only_a_road_brings_within_reach_is_counted():
    session = game("~" * 24, token("Hero", "A1"), foe("Orc", "Q1"))
    assert_reach_is_the_plain_one(session, 6, Roads())
    assert max(position.anchor.cell for position in reach(fresh_mover(session, Roads()), 6).by_any_route) == (15, 0)


def test_a_route_turns_only_where_that_is_cheaper_than_stepping_sideways():
    mover = fresh_mover(game("......", token("Hero", "F1")), Turning())
    # Turning about costs 2, and each step taken backwards costs 1.
    costs = [find_route(mover, [], mover.graph.anchored_in((x, 0)), None, safest=False).cost for x in (4, 0)]
    assert costs == [2, 7]


def test_a_previews_search_gives_up_only_on_what_cannot_be_afforded():
    session = game((70, 70), token("Hero", "A1"), wall=[{"points": [[35, -1], [35, 69]]}])
    play(session, "Hero set speed 1000")
    mover = fresh_mover(session)
    goal = mover.graph.anchored_in((69, 0))
    exact = find_route(mover, [], goal, 30, safest=True)
    with preview_search_limit():
        preview, affordable, free = (find_route(mover, [], goal, left, safest=True) for left in (30, exact.cost, None))
    assert isinstance(exact, Route) and isinstance(preview, TooFar)
    assert 30 < preview.cost <= exact.cost == affordable.cost == free.cost


@given(chances)
def test_a_search_that_pauses_finds_the_same_route(chance):
    session = world(chance)
    whole, paused = fresh_mover(session), fresh_mover(session)
    goal = [chance.choice(list(reach(whole, 8 * whole.pricing.base).by_any_route))]
    while True:
        with suppress(StillSearching), pausing_after(0):
            found = find_route(paused, [], goal, None, safest=True)
            break
    assert found == find_route(whole, [], goal, None, safest=True)


@pytest.mark.parametrize("grid", ["square", "hex-flat", "none"])
@pytest.mark.parametrize("company", [(), (2, 3)])
def test_a_slow_preview_ends_as_the_whole_one(grid, company, monkeypatch):
    def asked():
        pillars = [{"points": [[x, y], [x + 1, y + 1]]} for x in range(12, 30, 3) for y in range(3, 30, 3)]
        walls = [{"points": [[10, -1], [10, 27]]}, *pillars]
        party = token("Ann", "B2"), token("Bram", "B3"), token("Cyra", "B4")
        session = game((30, 30), *party, grid=grid, wall=walls, rules="explore")
        play(session, "fight end")
        encounter = session.encounter
        return encounter, Gesture(1, aim_at(encounter, 1, (25.5, 1.5), "safest"), "safest", (), company), {}

    monkeypatch.setattr("hexstride.projection.slow_preview.STEP_S", 1e-4)
    slow, steps = SlowPreview(*asked()), 0
    while slow.to_go:
        assert slow.frame.receipt.total == "Finding a way…"
        slow.step()
        steps += 1
    assert steps > 1 and slow.frame.line and slow.frame == preview(*asked())
