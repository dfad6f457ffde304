"""A unit of time that carries over between machines, and a table of figures beside their aims."""

from functools import cache
from statistics import median

import networkx

from hexstride.geometry.grid import named_cell
from tests.benchmarks.maps import wilds
from tests.benchmarks.timing import against, ms

POSITIONS = 60


def plain_graph(map):
    grid, graph = map.grid, networkx.DiGraph()
    floor = {cell for cell in grid.cells_in(grid.box) if map.sketch[cell[1]][cell[0]] != "#"}
    graph.add_nodes_from(sorted(floor))
    for cell in floor:
        for to in filter(floor.__contains__, grid.around(cell)):
            if grid.hexes or {(cell[0], to[1]), (to[0], cell[1])} <= floor:
                graph.add_edge(cell, to, weight=10 if map.sketch[to[1]][to[0]] == "~" else 5)
    return graph


def plain_search(graph, cells_far, cell):
    return networkx.single_source_dijkstra_path_length(graph, named_cell(cell), cutoff=5 * cells_far)


@cache
def _searches():
    session, cells = wilds("hex-pointy", 200)
    return plain_graph(session.encounter.board.map), cells[:POSITIONS]


def one_search(number):
    graph, cells = _searches()
    return ms(plain_search, graph, 24, cells[number % POSITIONS])


def yardstick():
    """In ms, the time of networkx's search on hexes, 24 cells far, from the `reach` row.

    It is timed afresh for each figure, since a machine's speed drifts.
    """
    return median(map(one_search, range(POSITIONS)))


def heading(title):
    print(f"{title}. A yardstick is now {yardstick():.2f} ms.")


def row(title, figure, aim, working=""):
    """Prints a figure beside its aim, if it has one. `working` says what it was worked out from."""
    verdict = f"aim {aim:<4g}{against(figure, aim)}" if aim else f"{figure:13.2f}"
    print(f"  {title:<52}{working:>24}  {verdict}", flush=True)


def in_yardsticks(title, milliseconds, aim):
    as_ratio(title, milliseconds, yardstick(), aim)


def as_ratio(title, over, under, aim, unit="ms"):
    row(title, over / under, aim, f"{over:.2f} ÷ {under:.2f} {unit}")
