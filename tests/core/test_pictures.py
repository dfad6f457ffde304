import io
import json
import math
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageDraw

import hexstride
from hexstride.geometry.grid import Grid
from hexstride.importers.grid_fit import fitted_map, marked_fit
from hexstride.importers.grid_hints import hint_in
from hexstride.session.converting import converted
from hexstride.session.opening import load
from tests.scenes import SAMPLES, png

KINDS = ["square", "hex-pointy", "hex-flat"]


def drawn(kind=None, px=70, origin=(0, 0), size=(1200, 900), *, ink=90, noise=8, boards=0, form="PNG"):
    """Blotchy ground with bold walls, and perhaps floorboards and a grid, drawn at three times the size."""
    random = np.random.default_rng(1)
    lines = Image.new("L", (size[0] * 3, size[1] * 3))
    pen = ImageDraw.Draw(lines)
    if kind:
        grid = Grid.covering(kind, size[0] / px + 5, size[1] / px + 5)
        for cell in grid.cells_in(grid.box):
            corners = [(x - 2 * grid.pitch[0], y - 2 * grid.pitch[1]) for x, y in grid.corners(cell)]
            points = [((x * px + origin[0]) * 3, (y * px + origin[1]) * 3) for x, y in corners]
            pen.line([*points, points[0]], ink, 5)
    for y in range(0, size[1], boards) if boards else ():
        pen.line([(0, y * 3), (size[0] * 3, y * 3)], 70, 4)
    for x, y, wide, high in random.integers(100, 2000, (5, 4)).tolist():
        pen.rectangle((x, y, x + wide, y + high), outline=255, width=24)
    ground = Image.fromarray(random.integers(110, 220, (18, 24), np.uint8)).resize(size, Image.Resampling.BICUBIC)
    grey = np.asarray(ground) * (1 - np.asarray(lines.reduce(3)) / 255) + random.normal(0, noise, size[::-1])
    data = io.BytesIO()
    Image.fromarray(grey.clip(0, 255).astype(np.uint8)).save(data, form)
    return data.getvalue()


def miss(map, px, origin):
    """How many pixels the middle of a drawn cell is from the middle of the map's cell there."""
    centre, backdrop = map.grid.centre((3, 3)), map.backdrop
    x, y = ((centre[axis] * px + origin[axis]) / backdrop.cell_px + backdrop.box[axis] for axis in (0, 1))
    return math.dist((x, y), map.grid.centre(map.grid.cell_at((x, y)))) * px


@pytest.fixture
def opened(tmp_path):
    def written(data, name="map.png"):
        (tmp_path / name).write_bytes(data)
        return load(tmp_path / name)

    return written


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    ("px", "origin", "more"),
    [
        (69.42, (23, 51), {}),
        (64, (0, 0), {"form": "JPEG"}),
        (31.7, (9, 20), {"form": "WEBP"}),
        (140.5, (100, 30), {"noise": 0}),
        (50, (30, 12), {"boards": 17}),
        (50.5, (0, 0), {"ink": 30, "noise": 2}),
        (36, (4, 4), {"form": "JPEG"}),
        (76.6, (5, 60), {"boards": 23, "ink": 200}),
        (80.25, (40, 40), {"ink": 40}),
    ],
)
def test_the_kind_pitch_and_offset_are_found(kind, px, origin, more, opened):
    session = opened(drawn(kind, px, origin, **more))
    map = session.encounter.board.map
    assert map.grid_kind == kind
    assert map.backdrop.cell_px == pytest.approx(px, rel=0.003)
    assert miss(map, px, origin) < 2
    assert not session.encounter.fight


@pytest.mark.parametrize("more", [{}, {"boards": 40}, {"form": "JPEG", "noise": 3}, {"form": "WEBP"}, {"noise": 0}])
def test_no_grid_is_made_up(more, opened):
    session = opened(drawn(**more))
    assert session.info()["map"]["grid"] == "none"
    assert "No grid was found" in session.game.remarks[0]


@pytest.mark.parametrize("size", [(1, 1), (4, 4), (43, 43), (300, 200), (6000, 2)])
def test_a_blank_picture_of_any_shape_opens(size, opened):
    assert opened(png(*size)).info()["map"]["grid"] == "none"


@pytest.mark.parametrize(
    ("name", "px"),
    [("map_30x20", 70), ("Inn (20 X 30)", 70), ("F1_30x20_70", 70), ("a-100dpi", 100), ("a_2100x1400", 0), ("9x9", 0)],
)
def test_hints_in_names(name, px):
    hint = hint_in(f"{name}.png", 2100, 1400)
    assert (hint.cell_px if hint else 0) == px


def test_a_hint_is_checked_against_the_lines(opened):
    data = drawn("square", 60)
    assert opened(data, "inn 20x15.png").game.remarks == [
        "Found 20 × 15 squares of 60 px.",
        "The picture’s name agrees.",
    ]
    for name in "inn 24x18.png", "inn 40x30.png", "inn-120ppi.png", "inn-180ppi.png":
        misled = opened(data, name)
        assert misled.info()["map"]["cell_px"] == 60
        assert "does not match" in misled.game.remarks[1]
    assert opened(drawn(), "inn 20x15.png").info()["map"]["grid"] == "none"


@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP"])
def test_a_picture_cut_short_is_refused_by_name(form, opened):
    with pytest.raises(hexstride.FileError, match="cave.png: the picture"):  # noqa: RUF043
        opened(drawn(form=form)[:9000], "cave.png")


@pytest.mark.parametrize("kind", KINDS)
def test_three_marked_cells_give_the_grid(kind):
    grid = Grid(kind, 9, 9)
    cells = [(1, n) if kind == "hex-flat" else (n, 1) for n in (2, 3, 4)]
    xs, ys = zip(*((x * 50 + 7, y * 50 + 31) for cell in cells for x, y in grid.corners(cell)), strict=True)
    fit = marked_fit(kind, (min(xs), min(ys), max(xs), max(ys)), 3)
    assert miss(fitted_map(None, (900, 900), fit), 50, (7, 31)) < 1e-6


def test_a_corrected_pitch_keeps_the_offset(opened):
    map = converted(opened(drawn("square", 70, (20, 30))), "square", 35, None).encounter.board.map
    assert map.backdrop.cell_px == 35
    assert miss(map, 35, (20, 30)) < 2


def test_import_lays_a_grid_where_none_was_found(tmp_path):
    (tmp_path / "field.png").write_bytes(png(600, 400))
    words = ["import", tmp_path / "field.png", tmp_path / "out.hexstride", "--cell-px", "50", "--grid", "square"]
    said = subprocess.run([sys.executable, "-m", "hexstride", *words], check=True, capture_output=True).stdout
    assert b"squares of 50 px" in said
    map = load(tmp_path / "out.hexstride").encounter.board.map
    assert (map.grid_kind, map.columns, map.rows) == ("square", 12, 8)


@pytest.mark.skipif(not SAMPLES.is_dir(), reason="the samples are absent")
def test_the_sample_pictures():
    answers = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
    pictures = [each for each in answers if each["file"].endswith((".png", ".jpg", ".webp"))]
    assert pictures
    for answer in pictures:
        found = load(SAMPLES.parent / answer.pop("file")).info()["map"]
        assert found["grid"] == answer.pop("grid")
        assert {key: found[key] for key in answer} == pytest.approx(answer, rel=0.003)
