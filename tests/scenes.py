"""Short ways to write small encounters."""

import base64
import io
import json
import re
from pathlib import Path

from PIL import Image

from hexstride.projection.wording import rules_for, text_of
from hexstride.session.session import Session
from hexstride.storage.scenario import read_scenario

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT.parent / "shared" / "samples"
EXAMPLE = ROOT / "assets" / "hexstride_assets" / "examples" / "the-sunken-toll-house.toml"


def from_the_manual(page, language):
    """Its first example in that language."""
    return re.search(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)[1]


def toml(value):
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {toml(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def token(name, at, **fields):
    return {"name": name, "at": at, **fields}


def foe(name, at, **fields):
    return token(name, at, **{"side": "orcs", **fields})


def scenario(floor, *tokens, grid="square", fog="off", **keys):
    """The floor is (columns, rows), or rows of . # ~ with spaces between them."""
    shape = {"rows": floor.split()} if isinstance(floor, str) else {"size": floor}
    keys = {"map": {"grid": grid, "fog": fog, **shape}, "token": tokens, **keys}
    return "\n".join(f"{key} = {toml(value)}" for key, value in keys.items())


def game(floor, *tokens, **keys):
    return Session(read_scenario(scenario(floor, *tokens, **keys), Path("Test.toml")))


def play(session, *orders):
    """Orders that must be accepted. Gives the last outcome."""
    for order in orders:
        outcome = session.do(order)
        assert outcome.ok, f"{order}: {outcome.message}"
    return outcome


def state(session, name):
    return session.info()["tokens"][name]


def png(width, height, colour="red"):
    data = io.BytesIO()
    Image.new("RGB", (width, height), colour).save(data, "PNG")
    return data.getvalue()


def uvtt(**changes):
    """Two rooms of 3 × 4, with a door and a window between them. The export was cropped at (10, 20)."""

    def line(*points):
        return [{"x": x + 10, "y": y + 20} for x, y in points]

    export = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 6, "y": 4}, "pixels_per_grid": 10},
        "line_of_sight": [line((3, -5), (3, 1)), line((3, 2), (3, 2), (3, 3)), line((40, 1), (40, 3))],
        "portals": [
            {"bounds": line((3, 1), (3, 2)), "closed": True},
            {"bounds": line((3, 3), (3, 4)), "closed": False},
            {"bounds": line((50, 1), (50, 2)), "closed": True},
        ],
        "image": base64.b64encode(png(60, 40)).decode(),
    }
    return json.dumps(export | changes)


def logged(records, view="referee"):
    """What each event says, without the name of the token that did it."""
    events = ((event, record.encounter) for record in records for event in record.events_for(view))
    return [text_of(event.message, rules_for(event, encounter)) for event, encounter in events]


def badge_texts(token_frame):
    return tuple(badge.text for badge in token_frame.badges)


def shapes_of(tiles):
    """The shapes of an area that comes in tiles."""
    return tuple(shape for tile in tiles for shape in tile.area)
