import base64
import json
import struct
import zlib

import pytest

import hexstride
from hexstride.session.opening import load
from tests.scenes import SAMPLES, play, png, uvtt


@pytest.mark.parametrize("grid", ["square", "hex-pointy", "hex-flat"])
def test_a_cropped_export_keeps_its_walls_under_any_grid(grid, load_text):
    session = load_text(uvtt(), "map.json")
    assert session.info()["map"] == {"grid": "square", "columns": 6, "rows": 4, "cell_px": 10, "doors": 1}
    play(session, f"grid {grid}", "add Ann at 0.7,1.5")
    assert session.do("Ann move 5.2,1.5").refusal == "no-way"
    play(session, "door open door 1", "Ann move 5.2,1.5")


def test_it_says_what_came_in_and_what_did_not(load_text):
    came_in, left_out, windows = load_text(uvtt()).game.remarks
    assert "2 walls, 1 door and 1 window" in came_in
    assert "1 off-map door" in left_out
    assert "open door" in windows


def test_a_window_can_be_made_a_door(load_text):
    session = load_text(uvtt())
    assert play(session, "make-door 3,3.5", "add Ann at C4", "Ann open door 2", "Ann move D4").path == ["D4"]


def test_a_converters_habits_read_the_same(load_text, tmp_path):
    (tmp_path / "art.png").write_bytes(png(60, 40))
    text = uvtt(image="C:\\maps\\art.png", lights=None, objects_line_of_sight=None, maker="x").replace(
        '"x": 6,', '"x": 6.0,'
    )
    session = load_text(text.encode("utf-8-sig"))
    assert (session.info(), session.game.pictures) == (load_text(uvtt()).info(), load_text(uvtt()).game.pictures)


def test_without_its_picture_the_walls_still_load(load_text):
    session = load_text(uvtt(image="https://example.invalid/art.png"))
    assert (session.info()["map"]["cell_px"], "missing" in session.game.remarks[-1]) == (10, True)


def claiming_to_be(width, height):
    data = png(1, 1)
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return base64.b64encode(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]).decode()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (uvtt()[:200], "cut short at line 1"),
        (uvtt(resolution={"map_size": {"x": 0, "y": 4}}), "map_size"),
        (uvtt(resolution={"map_size": {"x": "wide", "y": 4}}), r"resolution\.map_size\.x"),
        (uvtt(line_of_sight=[[{"x": float("nan"), "y": 0}]]), "line_of_sight"),
        (uvtt(line_of_sight=[[{"x": 1, "y": 1}] * 200_002]), "200,000"),
        (uvtt(image=base64.b64encode(png(60, 40)[:-30]).decode()), "not a whole PNG"),
        (uvtt(image=claiming_to_be(30_000, 10)), "20,000 px"),
        ('{"walls": []}', "It opens Hexstride saves"),
    ],
    ids=range(8),
)
def test_a_bad_export_is_refused_with_the_cause(text, said, load_text):
    with pytest.raises(hexstride.FileError, match=said):
        load_text(text)


@pytest.mark.skipif(not SAMPLES.exists(), reason="the sample maps are not part of the project")
def test_real_exports_open_with_their_known_sizes():
    known = [entry for entry in json.loads((SAMPLES / "expected.json").read_text()) if "/uvtt/" in entry["file"]]
    assert known
    for entry in known:
        session = load(SAMPLES.parent / entry.pop("file"))
        assert entry.items() <= session.info()["map"].items()
        assert session.game.pictures
