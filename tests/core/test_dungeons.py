import json

import pytest

import hexstride
from hexstride.geometry.sight import revealed
from hexstride.model.maps import DoorState
from hexstride.movement.map_index import nav_grid_of
from hexstride.session.opening import load
from tests.scenes import SAMPLES, play

BITS = {"room": 2, "corridor": 4, "arch": 1 << 16, "door": 1 << 17, "locked": 1 << 18, "trapped": 1 << 19}
BITS |= {"secret": 1 << 20, "portcullis": 1 << 21, "stair_down": 1 << 22, "stair_up": 1 << 23}


def watabou(door=1, **changes):
    """A room of three by three, a doorway at D3, and a round room of five by five."""
    rooms = [{"x": -4, "y": -1, "w": 3, "h": 3}, {"x": 0, "y": -2, "w": 5, "h": 5, "rotunda": True}]
    dungeon = {
        "title": "Barrow",
        "rects": [*rooms, {"x": -1, "y": 0, "w": 1, "h": 1}],
        "doors": [{"x": -1, "y": 0, "dir": {"x": 1, "y": 0}, "type": door}],
        "notes": [{"ref": "1", "text": "A cursed ring.", "pos": {"x": 2.5, "y": 0.5}}],
        "columns": [{"x": -3, "y": 0}],
        "water": [{"x": -4, "y": 1}],
    }
    return json.dumps(dungeon | changes)


def donjon(kind="door", **changes):
    way = 4 | BITS[kind]
    cells = [[2, way, 2 | 0x1C0], [0, 16, way], [0, 0, 4 | BITS["stair_up"]]]
    return json.dumps({"cells": cells, "cell_bit": BITS, "settings": {"name": "Pit"}, "rooms": [None, {}]} | changes)


def test_watabou_is_moved_to_the_origin(load_text):
    encounter = load_text(watabou()).encounter
    map = encounter.board.map
    assert (encounter.name, encounter.fight) == ("Barrow", False)
    assert map.sketch == ("####.....", "...#.....", ".........", "...#.....", "####.....")
    assert (map.doors[0].points, map.terrain[0].cells) == (((3.5, 2), (3.5, 3)), ((0, 3),))
    (note,) = encounter.board.marks
    assert (note.kind, note.text, note.points, note.private) == ("pin", "1. A cursed ring.", ((6.5, 2.5),), True)


def test_watabous_introduction_is_pinned_and_notes_on_one_spot_share_a_pin(load_text):
    notes = [{"ref": ref, "text": "Bones.", "pos": {"x": 2.5, "y": 0.5}} for ref in "12"]
    marks = load_text(watabou(story="Long abandoned.", notes=notes)).encounter.board.marks
    assert [mark.text for mark in marks] == ["1. Bones.\n\n2. Bones.", "# Introduction\n\nLong abandoned."]
    assert all(mark.private for mark in marks)


def test_a_round_room_has_no_corners_and_is_joined_to_its_door(load_text):
    session = load_text(watabou())
    floor = nav_grid_of(session.encounter.board)
    assert [bool(floor.place_at(point)) for point in ((4.2, 0.2), (1, 2), (4.02, 2.1))] == [False, False, True]
    play(session, "add Ann at A3")
    assert session.do("Ann move G3").refusal == "no-way"
    play(session, "door open door 1", "Ann move G3")


@pytest.mark.parametrize(
    ("kind", "doors"),
    [
        *((kind, ()) for kind in (0, 2, 3, 8, 9, 42)),
        *((kind, (DoorState(),)) for kind in (1, 4, 5)),
        (6, (DoorState(secret=True),)),
        (7, (DoorState(locked=True),)),
    ],
)
def test_watabou_doors(kind, doors, load_text):
    session = load_text(watabou(kind))
    assert session.encounter.board.doors == doors
    assert ("does not know" in session.game.remarks[-1]) == (kind == 42)


def test_donjon_doors_lie_across_their_passages(load_text):
    session = load_text(donjon())
    map = session.encounter.board.map
    assert (session.encounter.name, map.sketch, map.cell_feet) == ("Pit", ("...", "##.", "##."), 10)
    assert [door.points for door in map.doors] == [((1.5, 0), (1.5, 1)), ((2, 1.5), (3, 1.5))]


@pytest.mark.parametrize(
    ("kind", "doors"),
    [
        ("arch", ()),
        ("portcullis", (DoorState(),)),
        ("trapped", (DoorState(),)),
        ("locked", (DoorState(locked=True),)),
        ("secret", (DoorState(secret=True),)),
    ],
)
def test_donjon_doors(kind, doors, load_text):
    assert load_text(donjon(kind)).encounter.board.doors == 2 * doors


def test_traps_are_for_the_referee_alone(load_text):
    board = load_text(donjon("trapped")).encounter.board
    assert [(mark.text, mark.private) for mark in board.marks] == [("Trapped", True)] * 2 + [("Stairs up", True)]
    assert [door.name for door in board.map.doors] == ["door 1", "door 2"]


@pytest.mark.parametrize("text", [watabou(), donjon("trapped")], ids=["watabou", "donjon"])
def test_a_dungeon_can_be_saved(text, load_text, tmp_path):
    session = load_text(text)
    session.save(tmp_path / "game.hexstride")
    saved, board = load(tmp_path / "game.hexstride").encounter.board, session.encounter.board
    assert (saved.marks, saved.map.rock, saved.map.doors) == (board.marks, board.map.rock, board.map.doors)


BAD = {
    "no rooms": watabou(rects=[]),
    r"rects\[0\]\.w": watabou(rects=[{"x": 0, "y": 0, "w": 0, "h": 1}]),
    "5000 × 1 cells": watabou(rects=[{"x": 0, "y": 0, "w": 5000, "h": 1}]),
    r"columns\[0\]\.x": watabou(columns=[{"x": float("nan"), "y": 0}]),
    "0 × 0 cells": donjon(cells=[]),
    "differ in length": donjon(cells=[[2, 2], [2]]),
    r"cells\[0\]\[0\]": donjon(cells=[[10**30]]),
}


@pytest.mark.parametrize("said", BAD)
def test_a_bad_dungeon_is_refused_with_the_cause(said, load_text):
    with pytest.raises(hexstride.FileError, match=said):
        load_text(BAD[said])


@pytest.mark.skipif(not SAMPLES.exists(), reason="the sample maps are not part of the project")
def test_real_dungeons_open_with_their_known_doors():
    known = [entry for entry in json.loads((SAMPLES / "expected.json").read_text()) if "/watabou/" in entry["file"]]
    assert known
    for entry in known:
        info = load(SAMPLES.parent / entry.pop("file")).info()["map"]
        assert entry.items() <= info.items()


def test_a_pillar_off_the_map_is_dropped(load_text):
    assert "pillar" not in load_text(watabou(columns=[{"x": 100_000, "y": 0}])).game.remarks[0]


def test_a_secret_door_leaves_no_alcove_on_either_side(load_text):
    session = load_text(watabou(door=6))
    play(session, "add Ann at B3", "add Bo at G3", "fog vision")
    assert not any(map(revealed(session.encounter.board.fog.explored).holds, [(3.2, 2.5), (3.8, 2.5)]))
    play(session, "door open door 1", "Ann move F3")


def test_another_tools_map_takes_the_rules_that_are_asked_for(tmp_path):
    (tmp_path / "barrow.json").write_text(watabou())
    assert load(tmp_path / "barrow.json", "tao").info()["rules"] == "tao"
