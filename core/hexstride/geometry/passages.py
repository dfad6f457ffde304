"""How one creature holds a narrow passage that the grid has split, and from where it can still be fought."""

import math
from itertools import combinations, groupby
from typing import NamedTuple

from hexstride.caching import cached_on_first_argument
from hexstride.geometry.grid import grown
from hexstride.geometry.nav_grid import NavGrid
from hexstride.geometry.places import Place

FILL_DISTANCE = 0.9  # A guard fills no place whose point is further than this many cells from its own.
_WIDEST = 1.25  # A passage is too wide for one guard if it would have to fill places this many cells apart.
_LINKS = 3  # A passage is judged by the places within this many links of the guard.
FURTHEST_FACED = _LINKS  # No place that a guard faces is more steps away than this.


class Guarding(NamedTuple):
    """What a one-cell creature does by standing in a place."""

    filled: tuple[Place, ...]  # Its own place comes first.
    # These count as one step away, because it leaves no nearer place to fight it from on their side.
    faced: tuple[Place, ...] = ()
    holds: bool = False  # Whether it shuts a passage. This is not worked out among whole cells.


@cached_on_first_argument(50_000)
def guarding(nav_grid: NavGrid, own: Place) -> Guarding:
    """Fill as little as will part the floor round a place in two, or only the place itself if nothing will."""
    linked = [link.place for link in nav_grid.links(own)]
    if own.shape is None and all(place.shape is None for place in linked):
        return Guarding((own,))

    def distance(place: Place) -> float:
        return round(math.dist(own.point, place.point), 6)

    links_to = _links_to(nav_grid, own)
    close = sorted((place for place in linked if distance(place) <= FILL_DISTANCE), key=distance)
    filled: list[Place] = []
    # Places that are equally near are filled together, so that a map and its mirror image play alike.
    for _, nearest in groupby([own, *close], key=distance):
        filled += nearest
        if len(_sides(nav_grid, links_to, filled)) > 1:
            filled = _needed(nav_grid, links_to, filled)
            if any(math.dist(a.point, b.point) > _WIDEST for a, b in combinations(filled, 2)):
                break
            sides = _sides(nav_grid, links_to, filled)
            faced = (place for side in sides for place in _faced(nav_grid, own, side, links_to))
            return Guarding(tuple(filled), tuple(faced), holds=True)
    return Guarding((own,))


@cached_on_first_argument(50_000)
def filled_from(nav_grid: NavGrid, own: Place) -> tuple[Place, ...]:
    """Give `guarding`'s filled places. Mostly no other place is near enough, and the passage need not be judged."""
    near = (round(math.dist(own.point, place.point), 6) <= FILL_DISTANCE for place, _ in nav_grid.links(own))
    return guarding(nav_grid, own).filled if any(near) else (own,)


def guards_facing(nav_grid: NavGrid, place: Place) -> list[Place]:
    """Find the places in which a guard would count as one step from this one, though the plain count says not."""
    if not len(nav_grid.obstacles.stopping_feet(grown((*place.point, *place.point), _LINKS), nav_grid.shut)):
        return []
    return [near for near in _links_to(nav_grid, place) if near.has_room and place in guarding(nav_grid, near).faced]


def _links_to(nav_grid: NavGrid, start: Place) -> dict[Place, int]:
    """Count the links to each place near a start."""
    found, ring = {start: 0}, [start]
    for count in range(1, _LINKS + 1):
        fresh = {near: count for place in ring for near, _ in nav_grid.links(place) if near not in found}
        found |= fresh
        ring = list(fresh)
    return found


def _sides(nav_grid: NavGrid, links_to: dict[Place, int], filled: list[Place]) -> list[list[Place]]:
    """Split what is not filled into its connected parts. A nook that leads nowhere is not a side."""
    left, sides = set(links_to).difference(filled), []
    for start, count in links_to.items():
        if count == _LINKS and start in left:
            left.remove(start)
            side = [start]
            for place in side:
                fresh = [near for near, _ in nav_grid.links(place) if near in left]
                left.difference_update(fresh)
                side += fresh
            sides.append(side)
    return sides


def _needed(nav_grid: NavGrid, links_to: dict[Place, int], filled: list[Place]) -> list[Place]:
    """Give back what was filled only for being near, such as a half hex behind a guard at a corridor's mouth."""

    def holds(places: list[Place]) -> bool:
        return len(_sides(nav_grid, links_to, places)) > 1

    own, *others = filled
    needed = [own, *(place for place in others if not holds([kept for kept in filled if kept is not place]))]
    return needed if holds(needed) else filled


def _faced(nav_grid: NavGrid, own: Place, side: list[Place], links_to: dict[Place, int]) -> list[Place]:
    """Find the nearest standing places on one side of a guard, unless the plain count already reaches one."""
    standing = [place for place in side if place.has_room]
    beside = [place for place in standing if nav_grid.grid.steps_between(own.cell, place.cell) <= 1]
    if not standing or any(nav_grid.in_sight([(own.point, place.point) for place in beside])):
        return []
    nearness = {place: (links_to[place], round(math.dist(own.point, place.point), 6)) for place in standing}
    nearest = min(nearness.values())
    return [place for place in standing if nearness[place] == nearest]
