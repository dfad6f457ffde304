"""A plain picture as a map."""

import io
from collections.abc import Callable
from pathlib import PurePath
from typing import NamedTuple

import numpy as np

from hexstride import limits
from hexstride.errors import BadValue
from hexstride.files import writable
from hexstride.geometry.grid import GRID_KINDS, Box, Point
from hexstride.importers.grid_dots import DotLattice, dot_lattice
from hexstride.importers.grid_fit import GridFit, described, fitted_map, gridless
from hexstride.importers.grid_hints import GridHint, hint_in
from hexstride.importers.grid_profiles import Pixels
from hexstride.importers.grid_search import GridMatch, GridSearch
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Game
from hexstride.model.maps import Board
from hexstride.pictures import Picture, cropped, read_picture
from hexstride.rulesets.registry import DEFAULT_RULES

_SEARCHED_SIDE = 5_000
_SURE = 0.3


class GridFinding(NamedTuple):
    """What was learnt by searching a picture for its grid."""

    picture: Picture
    search: GridSearch
    hint: GridHint | None
    fit: GridFit  # Its kind is "none" if no grid was found.
    remarks: list[str]
    rival: GridFit | None = None  # This fits nearly as well.


def import_picture(data: bytes, name: str, art: Box | None = None) -> Game:
    found = find_map(data, name, art)
    remarks = found.remarks
    if found.fit.kind == "none":
        remarks = [*remarks, f"The map has no grid, and counts {found.fit.cell_px:g} px as 5 feet."]
    return picture_game(found.picture, name, DEFAULT_RULES, found.fit, remarks)


def picture_game(picture: Picture, name: str, rules: str, fit: GridFit, remarks: list[str]) -> Game:
    board = Board(0, fitted_map(picture.key, (picture.width, picture.height), fit))
    encounter = Encounter(
        writable(PurePath(name).stem)[: limits.NAME_LENGTH] or "Picture", rules, (board,), fight=False
    )
    return Game.starting(encounter, {picture.key: picture.data}, remarks)


def find_map(
    data: bytes, name: str, art: Box | None, starting: Callable[[str], object] = lambda _stage: None
) -> GridFinding:
    """Look for a grid on a whole page, and failing that on its `art` alone, which is a box in shares of its sides."""
    whole = find_grid(data, name, starting)
    if art is None or whole.fit.kind != "none":
        return whole
    sides = whole.picture.width, whole.picture.height
    left, top, right, bottom = (round(share * side) for share, side in zip(art, sides * 2, strict=True))
    if left == right or top == bottom:
        return whole
    part = find_grid(cropped(whole.picture.data, (left, top, right, bottom)), name)
    if part.fit.kind == "none":
        return whole
    return part._replace(remarks=[*part.remarks, "The rest of the page is left out."])


def find_grid(data: bytes, name: str, starting: Callable[[str], object] = lambda _stage: None) -> GridFinding:
    """Look for the grid, and tell `starting` as each of the two stages begins. Raises `BadValue`."""
    starting("Reading the picture")
    picture = read_picture(data)
    size = picture.width, picture.height
    grey, shrunk, block = _greyed(picture)
    starting("Looking for its grid")
    search, hint = GridSearch(grey, shrunk, block), hint_in(name, *size)
    match = _dots_or_lines(dot_lattice(grey, shrunk), search.best())
    named = hint and _borne_out(hint, match, search)
    match = named or match
    if match is None or max(size) / match.fit.cell_px > 0.85 * limits.CELLS_A_SIDE:
        remarks = ["No grid was found in the picture."]
        if hint:
            remarks.append(f"Its name says {hint.words}, but no lines bear that out.")
        return GridFinding(picture, search, hint, gridless(size), remarks)
    remarks = [f"Found {described(fitted_map(None, size, match.fit))}."]
    if hint:
        agrees = "agrees" if named else f"says {hint.words}, which does not match the lines"
        remarks.append(f"The picture’s name {agrees}.")
    rival = match.rival if match.rival and max(size) / match.rival.cell_px < 0.85 * limits.CELLS_A_SIDE else None
    if rival:
        remarks.append(f"It could also be {rival_in_words(rival, match.fit, size)}.")
    elif not match.is_drawn or (match.score < _SURE and not named):
        remarks.append("The lines are faint, so check that the grid lies on them.")
    return GridFinding(picture, search, hint, match.fit, remarks, rival)


def rival_in_words(rival: GridFit, fit: GridFit, size: Point) -> str:
    if rival.kind == fit.kind and _is_same_size(rival.cell_px, fit.cell_px):
        x, y = (round(abs(a - b)) for a, b in zip(rival.origin, fit.origin, strict=True))
        return f"this grid, shifted by {max(x, y)} px"
    return described(fitted_map(None, size, rival))


def _is_same_size(one: float, other: float) -> bool:
    return abs(one / other - 1) <= 0.015


def _dots_or_lines(dots: DotLattice | None, lines: GridMatch | None) -> GridMatch | None:
    """Dots that are finer than the lines are the grid, and the lines are then guides for printing."""
    if dots is None or (lines and dots.lies_along(lines.fit)):
        return lines
    return GridMatch(dots.fit, dots.score, 0, rival=lines.fit if lines else None)


def _borne_out(hint: GridHint, found: GridMatch | None, search: GridSearch) -> GridMatch | None:
    """Return the grid that the name speaks of, if any marks bear it out."""
    if found and _is_same_size(found.fit.cell_px, hint.cell_px):
        # The name settles the size, but not where the lines lie.
        is_in_doubt = found.rival and _is_same_size(found.rival.cell_px, hint.cell_px)
        return found if is_in_doubt else found._replace(rival=None)
    hinted = filter(None, (search.near(kind, hint.cell_px, 0.01) for kind in GRID_KINDS))
    named = max(hinted, key=lambda each: (each.is_drawn, each.boldness), default=None)
    if named is None or found is None:
        return named if named and (named.is_drawn or named.fit.kind == "square") else None
    if named.fit.kind == found.fit.kind == "square":
        believed = search.has_own_lines(named.fit, found.fit)
        if believed is None:
            # It takes every few lines of the grid that was found, as the old size of a shrunken picture also would.
            believed = hint.is_count or bool(found.rival or search.alternations(found.fit)) or found.score < _SURE
    else:
        believed = named.is_drawn and named.boldness > found.boldness / 2
    return named._replace(rival=found.fit) if believed else None


def _greyed(picture: Picture) -> tuple[Pixels, int, int]:
    """Return the pixels to search, how many times smaller they are, and the size there of compression's blocks."""
    from PIL import Image

    shrunk = next(n for n in (1, 2, 4, 8) if max(picture.width, picture.height) <= n * _SEARCHED_SIDE)
    try:
        with Image.open(io.BytesIO(picture.data)) as image:
            block = 8 if image.format == "PNG" else 16
            if image.mode.startswith("I"):
                grey = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
            elif image.has_transparency_data:
                both = image.convert("LA")
                grey = Image.new("L", image.size, 160)
                grey.paste(both.getchannel("L"), mask=both.getchannel("A"))
            else:
                grey = image.convert("L")
    except (OSError, SyntaxError, ValueError):
        raise BadValue("the picture is damaged or cut short") from None
    return np.asarray(grey.reduce(shrunk)), shrunk, block // shrunk
