"""What must hold on any map."""

import math

import pytest
import shapely
from hypothesis import given

from hexstride.commands.dispatch import execute
from hexstride.errors import Refusal
from hexstride.geometry.grid import Grid, cell_name
from hexstride.model.journal import Command
from hexstride.model.tokens import width_of
from hexstride.movement.map_index import nav_grid_of
from tests.core.worlds import GRIDS, chances, order_to, world
from tests.scenes import game, play, state, token

pytestmark = pytest.mark.soak


@given(chances)
def test_every_spot_in_the_reach_is_accepted_at_its_price(chance):
    check_the_reach_is_accepted(world(chance), chance)


def check_the_reach_is_accepted(session, chance, count=20):
    spots = session.reach("Hero")
    for spot in chance.sample(spots, min(count, len(spots))):
        rushed = play(session, order_to(spot, "rush"))
        assert (rushed.cost, rushed.at) == (spot.cost, spot.at)
        assert (rushed.squeezed, rushed.turned) == (spot.squeezed, spot.turned)
        moved = play(session, "undo", order_to(spot, "move"))
        assert len(moved.provokes) <= len(rushed.provokes)
        if spot.safe_cost is None:
            assert moved.provokes
        else:
            assert (moved.cost, moved.provokes) == (spot.safe_cost, [])
        play(session, "undo")


@given(chances)
def test_no_move_ends_outside_the_reach(chance):
    check_nothing_else_is_accepted(world(chance), chance)


def check_nothing_else_is_accepted(session, chance, count=20):
    offered = {(spot.point, spot.squeezed, spot.turned) for spot in session.reach("Hero")}
    encounter = session.encounter
    floor, hero = nav_grid_of(encounter.board), encounter.tokens[0]
    places = [place for cell in floor.grid.cells_in(floor.grid.box) for place in floor.places(cell)]

    def cells(point, squeezed, turned):
        return floor.grid.body(floor.grid.cell_at(point), max(1, width_of(hero.size) - squeezed), turned)

    for place in chance.sample(places, count):
        try:
            events = execute([Command("rush", hero.id, (place.point,))], encounter).events
        except Refusal:
            # One that may not move at all is still offered the spot where it stands.
            assert (place.point, False, False) not in offered or offered == {(hero.point, False, False)}
            continue
        if route := events[0].route:
            end = route.steps[-1].point, route.squeezed, route.steps[-1].turned
            # A turned body is listed only if it covers new ground.
            covered = {cell for spot in offered for cell in cells(*spot)}
            assert end in offered or (route.steps[-1].turned and covered.issuperset(cells(*end)))


@given(chances)
def test_no_run_of_exact_steps_beats_the_routed_price(chance):
    session = world(chance, sizes=("medium",))
    cheapest = {spot.point: spot for spot in session.reach("Hero")}
    grid = session.encounter.board.map.grid
    for _ in range(40):
        cells = [grid.cell_at(session.encounter.tokens[0].point)]
        for _ in range(chance.randint(1, 4)):
            cells.append(chance.choice(list(filter(grid.holds, grid.around(cells[-1])))))
        outcome = session.do("Hero step " + " ".join(map(cell_name, cells[1:])))
        if outcome.ok:
            spot = cheapest[session.encounter.tokens[0].point]
            assert spot.cost <= outcome.cost
            assert outcome.provokes or spot.safe_cost <= outcome.cost
            play(session, "undo")


@given(chances)
def test_no_route_as_drawn_crosses_a_wall(chance):
    session = world(chance)
    board = session.encounter.board
    grid = board.map.grid
    solid = [(c, r) for r, row in enumerate(board.map.sketch) for c, mark in enumerate(row) if mark == "#"]
    obstacles = [
        *(shapely.LineString(wall.points) for wall in board.map.walls if wall.kind != "barrier"),
        *(shapely.LineString(board.map.doors[number].points) for number in board.shut),
        *(shapely.Polygon(grid.corners(cell)) for cell in solid),
    ]
    spots = session.reach("Hero")
    for spot in chance.sample(spots, min(20, len(spots))):
        play(session, order_to(spot, "move"))
        if trip := session.game.records[-1].events[0].route:
            assert not shapely.intersects(shapely.LineString(trip.line), obstacles).any()
        play(session, "undo")


def walled_in_two(chance, gap):
    """A wall at any angle right across the map, with one gap in it. Ann is on one side and the goal on the other."""
    grid = chance.choice(GRIDS)
    x, y, angle = chance.uniform(4.5, 5.5), chance.uniform(4.5, 5.5), chance.uniform(0, math.tau)
    if chance.random() < 0.3:
        x, y, angle = round(2 * x) / 2, round(2 * y) / 2, chance.randrange(12) * math.tau / 12

    def point(along, aside=0):
        return [
            x + along * math.cos(angle) - aside * math.sin(angle),
            y + along * math.sin(angle) + aside * math.cos(angle),
        ]

    walls = [{"points": [point(side * gap / 2), point(side * 20)]} for side in (-1, 1)]
    session = game((12, 12), token("Ann", point(1, 2.5), speed=200), grid=grid, wall=walls)
    return session.do("Ann move {!r},{!r}".format(*point(-1, -2.5)))


@given(chances)
def test_an_opening_of_six_tenths_of_a_cell_is_never_sealed(chance):
    assert walled_in_two(chance, chance.choice((0.6, chance.uniform(0.6, 1.2)))).ok


@given(chances)
def test_a_gap_of_a_quarter_cell_never_leaks(chance):
    assert walled_in_two(chance, chance.choice((0.25, chance.uniform(0, 0.25)))).refusal == "no-way"


@pytest.mark.parametrize("kind", GRIDS)
@given(chance=chances)
def test_a_point_lies_in_the_cell_that_it_is_said_to(kind, chance):
    grid = Grid(kind, 9, 9)
    point = chance.uniform(0, 7), chance.uniform(0, 7)
    assert shapely.Polygon(grid.corners(grid.cell_at(point))).distance(shapely.Point(point)) < 1e-4


@given(chances)
def test_hidden_tokens_leave_no_trace_in_the_players_reach(chance):
    session = world(chance, hidden=True)
    with_secrets = session.reach("Hero", "players")
    for name in list(session.info()["tokens"]):
        if state(session, name)["hidden"]:
            play(session, f"{name} remove")
    assert set(with_secrets) == set(session.reach("Hero"))
