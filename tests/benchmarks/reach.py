"""A reach under full rules, against networkx's plain Dijkstra on the same map."""

from statistics import median
from time import perf_counter

import networkx

from hexstride.geometry.grid import named_cell
from tests.benchmarks.maps import wilds

POSITIONS = 40


def plain_graph(map):
    grid, graph = map.grid, networkx.DiGraph()
    floor = {cell for cell in grid.cells_in(grid.box) if map.sketch[cell[1]][cell[0]] != "#"}
    for cell in floor:
        for to in filter(floor.__contains__, grid.around(cell)):
            if grid.hexes or {(cell[0], to[1]), (to[0], cell[1])} <= floor:
                graph.add_edge(cell, to, weight=10 if map.sketch[to[1]][to[0]] == "~" else 5)
    return graph


def place_and_reach(session, cell):
    session.do(f"Hero place {cell}")
    return [(spot.at, spot.cost, spot.safe_cost, spot.squeezed, spot.point) for spot in session.reach("Hero")]


def ms(work, *arguments, **keywords):
    start = perf_counter()
    work(*arguments, **keywords)
    return (perf_counter() - start) * 1000


def report():
    print(f"Place and reach: 200 × 200, 20 foes near, median of {POSITIONS} fresh positions")
    for grid in ("hex-pointy", "square"):
        for cells_far in (6, 12, 24):
            session, cells = wilds(grid, 200, foes=20, speed=5 * cells_far)
            graph = plain_graph(session.encounter.board.map)
            cells = [cell for cell in cells if named_cell(cell) in graph]
            for cell in cells[POSITIONS : 2 * POSITIONS]:  # works out the ground round about
                place_and_reach(session, cell)
            search = networkx.single_source_dijkstra_path_length
            times = [
                (ms(place_and_reach, session, cell), ms(search, graph, named_cell(cell), cutoff=5 * cells_far))
                for cell in cells[:POSITIONS]
            ]
            ours, plain = map(median, zip(*times, strict=True))
            against = f"networkx {plain:5.2f} ms   ratio {ours / plain:.2f}"
            print(f"  {grid:<11}{cells_far:>3} cells far {ours:7.2f} ms   {against}")
