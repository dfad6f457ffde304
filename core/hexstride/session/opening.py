"""Opening any file that Hexstride reads, recognised by its content."""

import os
import re
from fractions import Fraction
from pathlib import Path

from msgspec.structs import replace

from hexstride.commands.rule_files import rules_named
from hexstride.errors import BadValue, FileError
from hexstride.files import as_text, read_bytes, writable
from hexstride.geometry.grid import GridKind
from hexstride.lazy import lazy_imports
from hexstride.model.encounter import Encounter
from hexstride.model.journal import Game
from hexstride.model.maps import Board, Map, check_map_size
from hexstride.rulesets.house_checks import check_grids, warnings_of_traps
from hexstride.rulesets.registry import rule_set, rules_of
from hexstride.session.session import Session
from hexstride.storage.save import SUFFIX, read_save
from hexstride.storage.scenario import read_scenario

with lazy_imports():
    from hexstride.importers import recognise
    from hexstride.importers.foreign import named
    from hexstride.importers.pdf import PdfFile
    from hexstride.importers.picture import import_picture
    from hexstride.projection.wording import text_of
    from hexstride.session.converting import converted

_JSON = re.compile(r"\s*(\{|\[\s*[{\]])")
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP", re.DOTALL)
_PDF = re.compile(rb"\s*%PDF-\d")
_SVG = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?=<)(?:(?!<[a-zA-Z]).)*+<(?:\w+:)?svg[\s>]", re.DOTALL)
_CONTROL_CHARACTERS = re.compile(r"\0\0\0|[\x01-\x08]")


def load(path: str | os.PathLike[str], rules: str | None = None, *, scene: str | None = None) -> Session:
    """Raises `FileError`. The rules are for another tool's map, which names none.

    `scene` names one of the several in a Foundry Adventure or pack.
    """
    path = Path(path)
    return opened(read_bytes(path), path, rules, scene)


def opened(data: bytes, path: Path, rules: str | None, scene: str | None = None) -> Session:
    """Do as `load` does, for a file that has been read already."""
    try:
        if data.startswith(b"PK"):
            return Session(read_save(data), source=path, is_save=True)
        return Session(_well_named(_read_other(data, path, rules, scene)), source=path)
    except BadValue as error:
        raise file_error(path.name, BadValue(named(data, path) or error)) from None


def _well_named(game: Game) -> Game:
    """A game may take its name from its file, and a file's name can hold bytes that no save can."""
    (first,) = game.records
    name = writable(first.encounter.name)
    if name != first.encounter.name:
        game.records = [replace(first, encounter=replace(first.encounter, name=name))]
    return game


def file_error(name: str, error: BadValue) -> FileError:
    message = " ".join(f"{name}: {error}".split())
    return FileError(message if message[-1] in ".?" else f"{message}.")


def is_picture(data: bytes) -> bool:
    """Tell whether a file that starts with these bytes is a PNG, a JPEG or a WebP."""
    return _PICTURE.match(data) is not None


def is_pdf(data: bytes) -> bool:
    return _PDF.match(data, 0, 1024) is not None


def is_svg(data: bytes) -> bool:
    """Tell whether this is XML whose first element is `svg`."""
    return _SVG.match(data, 0, 65_536) is not None


def pdf_game(data: bytes, name: str, page: int | None = None) -> Game:
    """Make a map of one page of a PDF, or else of its first. Raises `BadValue`."""
    pdf, number = PdfFile(data), 1 if page is None else page
    game = import_picture(pdf.picture(number), pdf.page_name(name, number), pdf.art_box(number))
    if page is None and pdf.pages > 1:
        game.remarks.insert(0, f"This is page 1 of {pdf.pages}. For another, use hexstride import with --page.")
    return game


def _is_text(data: bytes) -> bool:
    """Tell a scenario that has been given a save's suffix from a save that is damaged."""
    try:
        return not _CONTROL_CHARACTERS.search(as_text(data), 0, 4096)
    except BadValue:
        return False


def _read_other(data: bytes, path: Path, rules: str | None, scene: str | None) -> Game:
    if not data.strip():
        raise BadValue("the file is empty")
    if is_picture(data):
        return import_picture(data, path.name)
    if is_pdf(data):
        return pdf_game(data, path.name)
    if is_svg(data):
        raise BadValue("this is an SVG drawing. Open it in the window, or make a save of it with hexstride import")
    if path.suffix.casefold() == SUFFIX and not _is_text(data):
        raise BadValue("the save is damaged at its start. Open another copy of it")
    if data.startswith(b"GIF8") or b"\0\0\0" in data[:4096]:
        raise BadValue(f"this is not a file that Hexstride knows. It opens {recognise.READABLE}")
    source = as_text(data)
    # The content decides. The suffix only chooses which reader reports the fault when the content is neither.
    if _JSON.match(source) or (path.suffix.casefold().endswith(("json", "vtt")) and '":' in source):
        game = recognise.import_json(source, path, scene)
        return converted(Session(game), None, None, rules).game if rules else game
    game = read_scenario(source, path)
    encounter = game.records[-1].encounter
    game.remarks += (
        text_of(warning, rules_of(encounter)) for warning in warnings_of_traps(encounter, encounter.tokens)
    )
    return game


def blank(
    name: str,
    rules: str,
    grid: GridKind,
    columns: int,
    rows: int,
    cell_feet: Fraction = Fraction(5),
    cell_miles: Fraction | None = None,
) -> Session:
    """Start a game on a map of bare floor, out of a fight."""
    check_map_size(columns, rows)
    board = Board(0, Map(grid, columns, rows, cell_feet, cell_miles=cell_miles))
    chosen = rules_named(rules)
    options = dict(rule_set(*chosen).window_options)
    encounter = Encounter(name, chosen.name, (board,), options=options, house_rules=chosen.house_rules, fight=False)
    check_grids(encounter)
    return Session(Game.starting(rule_set(*chosen).on_adopted(encounter), {}, []))
