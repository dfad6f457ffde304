"""Telling by its content which tool a JSON file came from."""

import json
from pathlib import Path

from hexstride.errors import BadValue
from hexstride.importers.uvtt import read_uvtt
from hexstride.model.journal import Game

READABLE = "Hexstride saves, TOML scenarios and Universal VTT maps (.dd2vtt, .uvtt, .df2vtt)"


def import_json(source: str, path: Path) -> Game:
    try:
        content = json.loads(source)
    except json.JSONDecodeError as error:
        raise BadValue(
            f"the JSON is broken or cut short at line {error.lineno}, column {error.colno} ({error.msg}). "
            "Export it again"
        ) from None
    except (RecursionError, ValueError):
        raise BadValue("the JSON is nested too deeply, or holds a number that is too long") from None
    if isinstance(content, dict) and "resolution" in content:
        return read_uvtt(content, path)
    raise BadValue(f"this JSON is not a map that Hexstride knows. It opens {READABLE}")
