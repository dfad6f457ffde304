"""A large creature's reach, against a medium one's."""

from functools import partial

from tests.benchmarks.maps import GRIDS, place_and_reach, warmed, wilds
from tests.benchmarks.timing import medians, ratio
from tests.scenes import play

POSITIONS = 60


def report():
    print(f"Place and reach, large ÷ medium: median of {POSITIONS} fresh positions")
    for grid in GRIDS:
        for cells_far in (12, 24):
            (large, cells), (medium, _) = (wilds(grid, 200, speed=5 * cells_far) for _ in range(2))
            play(large, "Hero set size large")
            warmed(large, cells, POSITIONS)
            sides = (partial(place_and_reach, session) for session in (large, medium))
            ratio(f"{grid}, {cells_far} cells far", *medians(warmed(medium, cells, POSITIONS), *sides), 2)
