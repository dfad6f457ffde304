"""What is worked out from a map belongs to that map, and goes with it."""

import gc
import weakref

import pytest

from hexstride.geometry.drawing import line_between
from hexstride.geometry.shapes import rectangle
from hexstride.geometry.sight import seen_from
from hexstride.geometry.visible_discs import visible_disc
from hexstride.model.maps import Board, Map, Wall
from hexstride.movement.grid.step_graph import step_graph_of
from hexstride.movement.map_index import map_index_of, nav_grid_of, revealed_on
from hexstride.session.caches import KEPT
from tests.scenes import game, play, token

SEEN = rectangle((0, 0, 3, 3))


def worked_out_from(board):
    nav_grid = nav_grid_of(board)
    start, end = (nav_grid.places((column, 0))[0] for column in (0, 1))
    line_between(nav_grid, start, end)
    seen_from(nav_grid, [(start.point, 5)])
    graph = step_graph_of(board, "medium", "walk")
    graph.edges(graph.position(start))
    return (
        map_index_of(board.map),
        nav_grid,
        graph,
        visible_disc(start.point, 2, nav_grid),
        revealed_on(board.map, SEEN),
    )


@pytest.mark.parametrize("walls", [(), (Wall(((3.0, 0.0), (3.0, 4.0))),)], ids=["bare floor", "walled"])
def test_a_map_and_all_that_was_worked_out_from_it_are_collected(walls):
    board = Board(1, Map("square", 6, 6, walls=walls))
    references = list(map(weakref.ref, (board.map, *worked_out_from(board))))
    del board
    gc.collect()
    assert [reference() for reference in references] == [None] * 6


def test_however_many_maps_are_in_use_none_pushes_out_the_work_of_another():
    boards = [Board(number, Map("square", 6, 6)) for number in range(40)]
    first, again = (list(map(worked_out_from, boards)) for _ in range(2))
    assert first == again  # These compare by identity.


def test_the_journal_keeps_an_edited_map_but_not_what_was_worked_out_from_it():
    session = game((6, 6), token("Hero", "A1"))
    old = weakref.ref(map_index_of(session.encounter.board.map))
    play(session, "draw wall 3,0 3,4")
    new = weakref.ref(map_index_of(session.encounter.board.map))
    for column in range(2 * KEPT):
        play(session, f"Hero place {'BA'[column % 2]}1")
    gc.collect()
    assert old() is None
    assert new() is map_index_of(session.encounter.board.map)
