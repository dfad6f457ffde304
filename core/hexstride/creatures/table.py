"""Rosters in columns: a CSV file, or cells pasted from a spreadsheet."""

import csv
import io
import re

from hexstride.creatures.creature import Group, Roster
from hexstride.creatures.values import MODES, group_from, is_blank, problem
from hexstride.engine.fields import text
from hexstride.errors import BadValue, brief, listed
from hexstride.model.tokens import SENSES

_HEADINGS = {
    "name": ("creature", "monster", "character", "creature name", "monster name", "character name"),
    "count": ("number", "qty", "quantity"),
    "side": ("team", "faction"),
    "size": (),
    "speed": ("move", "movement", "mv"),
    "hp": ("hit points", "hitpoints"),
    "ac": ("armor class", "armour class"),
    "armour": ("armor", "armour worn", "armor worn"),
    "reach": (),
    "dexterity": ("dex",),
    "strength": ("str",),
    "jump": (),
    "initiative_bonus": ("initiative bonus", "init bonus", "initiative modifier", "init mod"),
    "senses": (),
    **dict.fromkeys(SENSES, ()),
    "scouts": (),
    "notes": ("note",),
    **{mode: (f"{mode} speed",) for mode in MODES},
}
_KEYS = {heading: key for key, others in _HEADINGS.items() for heading in (key, *others)}
_SEPARATORS = "\t;,|"
_TITLE_ROWS = 30


def _key(heading: str) -> str | None:
    words = " ".join(re.findall(r"[^\W_]+", heading.casefold().replace(".", "")))
    return _KEYS.get(re.sub(r" (in )?(ft|feet)$", "", words))


def _rows(typed: str, separator: str) -> list[list[str]]:
    try:
        rows = csv.reader(io.StringIO(typed), delimiter=separator, skipinitialspace=True)
        return [[cell.strip() for cell in row] for row in rows]
    except csv.Error as error:
        raise BadValue(f"its columns cannot be read: {error}") from None


def opens_with_headings(typed: str) -> bool:
    """Tell whether one of the first lines heads a column of names and another column that is known."""
    lines = typed.lstrip()[:5_000].split("\n")[:3]
    headings = ({*map(_key, line.split(separator))} - {None} for line in lines for separator in _SEPARATORS)
    return any("name" in keys and len(keys) > 1 for keys in headings)


def read_table(typed: str) -> Roster | None:
    """Return None if the text is not in columns. The header is the early row with the most known headings."""
    tables = [_rows(typed, separator) for separator in _SEPARATORS]
    candidates = [(rows, top) for rows in tables for top in range(min(len(rows), _TITLE_ROWS))]
    rows, top = max(candidates, key=lambda each: len({*map(_key, each[0][each[1]])} - {None}))
    keys = [_key(heading) for heading in rows[top]]
    if "name" in keys:
        return _read_rows(rows, top, keys)
    if any(keys) and sum(map(bool, rows[top])) > 1:
        raise _no_name(rows[top])
    for rows in tables:
        filled = [row for row in rows if any(row)]
        # "2 Werewolf, Wolf Form" has a comma too.
        wide = [row for row in filled if sum(map(bool, row)) > 1 and not re.match(r"\d+\s*\D", row[0])]
        if len(wide) * 2 > len(filled):
            raise _no_name(wide[0])
    return None


def _no_name(header: list[str]) -> BadValue:
    found = listed(brief(heading) for heading in header[:20] if heading)
    return BadValue(f'it has no name column. The columns found are {found}. Head the creatures’ column "name"')


def _read_rows(rows: list[list[str]], top: int, keys: list[str | None]) -> Roster:
    header, roster = rows[top], Roster([], [])
    columns = {key: keys.index(key) for key in keys if key}
    if unused := [brief(heading) for n, heading in enumerate(header) if heading and n not in columns.values()]:
        roster.problems.append(f"Columns not used: {listed(unused)}.")
    for number, row in enumerate(rows[top + 1 :], top + 2):
        # Markdown rules a line under the headings.
        if all(is_blank(cell.strip(":-")) for cell in row) or [*map(_key, row)] == keys:
            continue
        try:
            roster.groups.append(_read_row(number, row, header, columns, roster.problems))
        except BadValue as error:
            roster.problems.append(problem(f"Row {number}", error))
    if not roster.groups:
        roster.problems.append("No creatures were read below the headings.")
    return roster


def _read_row(number: int, row: list[str], header: list[str], columns: dict[str, int], problems: list[str]) -> Group:
    """A bad cell is a problem, and is left blank. Raises `BadValue` if the row has no name or its cells are astray."""
    if any(row[len(header) :]):
        raise BadValue(f"column {len(header) + 1}: it has no heading. Put quotes round a value with a separator in it")
    cells = {key: row[n] if n < len(row) else "" for key, n in columns.items()}
    try:
        name = cells.pop("name")
        if not name or name.casefold().rstrip(":s") in ("total", "subtotal", "grand total"):
            raise BadValue("it names no creature")
        if "\n" in name and len(name.splitlines()) > 2:
            raise BadValue("it runs over several lines. Is a closing quote missing?")
        name = text(name)
    except BadValue as error:
        raise BadValue(f"column {header[columns['name']]}: {error}") from None
    if re.fullmatch(r"0+(?:[.,]0+)?", cells.get("count", "")):
        raise BadValue(f"column {header[columns['count']]}: there are none of it")
    return group_from(
        name, cells, lambda key: f"Row {number}, column {header[columns[key]]}", problems, short_round=False
    )
