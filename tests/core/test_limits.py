"""Each limit is refused, by name, in a process whose memory and time are capped."""

import base64
import io
import json
import re
import struct
import subprocess
import sys
import zipfile
import zlib

import pytest

from tests.core.test_dungeons import donjon, watabou
from tests.core.test_foundry import scene
from tests.scenes import ROOT, game, png, scenario, token, uvtt

NAN, INFINITY = float("nan"), float("inf")


def claiming(width, height):
    """A PNG whose header gives this size."""
    header = b"IHDR" + struct.pack(">II", width, height) + png(1, 1)[24:29]
    return png(1, 1)[:12] + header + struct.pack(">I", zlib.crc32(header)) + png(1, 1)[33:]


def save(change=lambda members: members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(ROOT / "tests" / "cases" / "format-1" / "first.hexstride") as good:
        members = {name: good.read(name) for name in good.namelist()}
    with zipfile.ZipFile(data := io.BytesIO(), "w", method, compresslevel=1) as archive:
        for name, content in change(members).items():
            archive.writestr(name, content)
    return data.getvalue()


def save_with(old, new):
    return save(lambda members: {name: re.sub(old, new, data, count=1) for name, data in members.items()})


def bomb(name, megabytes, declared=None):
    """A save with a member that unpacks to so many zeros, whatever size it declares."""
    packer = zlib.compressobj(wbits=-15)
    packed = (packer.compress(bytes(1 << 20)) + packer.flush(zlib.Z_FULL_FLUSH)) * megabytes + packer.flush()
    with zipfile.ZipFile(data := io.BytesIO(save(lambda all: {n: all[n] for n in all if n != name})), "a") as archive:
        archive.writestr(name, packed)
        member = archive.getinfo(name)
        member.compress_type, member.file_size = zipfile.ZIP_DEFLATED, declared or megabytes << 20
    return data.getvalue()


def long_past():
    """Each of many short records makes a new list of 100,000 walls."""

    def adding(walls):
        splice = [0, 0, [{"points": [[0, 0], [1, 0]]}] * walls]
        return json.dumps({"title": "", "boards": [{"id": 0, "map_spliced": {"walls": splice}}]}).encode()

    def lengthened(members):
        first = members["journal.jsonl"].split(b"\n")[0]
        return members | {"journal.jsonl": b"\n".join([first, adding(100_000), *[adding(1)] * 50_000])}

    return save(lengthened)


def sized(x, y):
    return uvtt(resolution={"map_size": {"x": x, "y": y}})


def ann(**fields):
    return scenario((3, 3), token("Ann", "A1", **fields)).replace("NaN", "nan").replace("Infinity", "inf")


def many(item, count):
    return ",".join([item] * count)


def zigzag(points):
    return f"map.size = [9, 9]\nwall = [{{points = [{many('[1,1],[2,2]', points // 2)}]}}]"


def walled(points):
    return uvtt(line_of_sight=[["@"]]).replace('"@"', many('{"x":11,"y":21},{"x":12,"y":22}', points // 2))


# The file's name: how it is made, and what the refusal must say.
CASES = {
    "cells.toml": (lambda: scenario((1001, 5)), "1 to 1,000"),
    "cells-vast.toml": (lambda: scenario((10**9, 10**9)), "1 to 1,000"),
    "cells-negative.toml": (lambda: scenario((-5, 5)), "1 to 1,000"),
    "cells-nan.toml": (lambda: "map.size = [nan, inf]", "whole cells"),
    "cells.dd2vtt": (lambda: sized(90_000, 90_000), "1 to 1,000"),
    "cells-negative.dd2vtt": (lambda: sized(-4, 4), "1 to 1,000"),
    "cells-nan.dd2vtt": (lambda: sized(NAN, INFINITY), "map_size"),
    "cells-foundry.json": (lambda: scene(width=10**9, height=10**9), "1 to 1,000"),
    "cells-watabou.json": (lambda: watabou(rects=[{"x": 0, "y": 0, "w": 99_999, "h": 99_999}]), "1 to 1,000"),
    "cells-donjon.json": (lambda: donjon(cells=[[2] * 1001]), "1 to 1,000"),
    "cells.hexstride": (lambda: save_with(rb'"columns":\d+', b'"columns":999999999'), "1 to 1,000"),
    "tokens.toml": (lambda: scenario((50, 50), *[token("Ann", "A1")] * 2001), "limit is 2,000"),
    "tokens-foundry.json": (lambda: scene(tokens=[{"x": 0, "y": 0}] * 2001), "limit is 2,000"),
    "tokens.hexstride": (
        lambda: save_with(rb'"token_ids":\[', b'"token_ids":[' + b"1," * 2001),
        "limit is 2,000",
    ),
    "walls.toml": (lambda: zigzag(200_002), "limit is 200,000"),
    "walls-vast.toml": (lambda: zigzag(3_000_000), "200,000 wall segments"),
    "walls.dd2vtt": (lambda: walled(200_002), "limit is 200,000"),
    "walls-vast.dd2vtt": (lambda: walled(3_000_000), "200,000 wall segments"),
    "walls-foundry.json": (lambda: scene(walls=[{"c": [0, 0, 9, 9]}] * 200_001), "limit is 200,000"),
    "walls-watabou.json": (
        lambda: watabou(rects=[{"x": 0, "y": 0, "w": 999, "h": 999, "rotunda": True}] * 4_000),
        "limit is 200,000",
    ),
    "walls.hexstride": (
        lambda: save_with(rb'"points":\[', b'"points":[' + b"[1,1]," * 200_001),
        "limit is 200,000",
    ),
    "walls-vast.hexstride": (lambda: save_with(rb'"points":\[', b'"points":[' + b"[1,1]," * 5_000_000), "200,000"),
    "past.hexstride": (long_past, "too much memory"),
    "side.png": (lambda: claiming(20_001, 10), "20,000 px a side"),
    "pixels.png": (lambda: claiming(16_000, 16_000), "250 megapixels"),
    "pixels.dd2vtt": (lambda: uvtt(image=base64.b64encode(claiming(16_000, 16_000)).decode()), "250 megapixels"),
    "pixels.hexstride": (lambda: save(lambda all: all | {"pictures/a": claiming(10**6, 10**6)}), "250 megapixels"),
    "gigabyte.hexstride": (lambda: bomb("pictures/a", 1025), "1 GB"),
    "journal-huge.hexstride": (lambda: bomb("journal.jsonl", 900), "over the limit"),
    "header-huge.hexstride": (lambda: bomb("hexstride.json", 900), "over the limit"),
    "picture-huge.hexstride": (lambda: bomb("pictures/a", 900), "damaged"),
    "picture-understated.hexstride": (lambda: bomb("pictures/a", 3_000, declared=100), "damaged"),
    "lzma.hexstride": (lambda: save(method=zipfile.ZIP_LZMA), "packed by another program"),
    "climbing.hexstride": (lambda: save(lambda all: all | {"../outside": b"x"}), "leads outside"),
    "rooted.hexstride": (lambda: save(lambda all: all | {"C:\\outside": b"x"}), "leads outside"),
    "speed.toml": (lambda: ann(speed=1005), "200 cells a round"),
    "speed-flying.toml": (lambda: ann(speeds={"fly": 1005}), "200 cells a round"),
    "speed.hexstride": (lambda: save_with(rb'"name":"Ann",', b'"name":"Ann","speeds":{"fly":"1005"},'), "200 cells"),
    "speed-negative.toml": (lambda: ann(speed=-5), "too low"),
    "speed-negative.hexstride": (lambda: save_with(rb'"name":"Ann",', b'"name":"Ann","speeds":{"fly":"-5"},'), "below"),
    "speed-nan.toml": (lambda: ann(speed=NAN), "must be a number"),
    "speed-infinite.toml": (lambda: ann(speed=INFINITY), "must be a number"),
    "point-nan.toml": (lambda: "map.size = [3, 3]\nwall = [{points = [[nan, 1], [2, inf]]}]", "nowhere near"),
    "point-nan.dd2vtt": (lambda: uvtt(line_of_sight=[[{"x": NAN, "y": 1}]]), "line_of_sight"),
    "nested.toml": (lambda: "a = " + "[" * 100_000 + "]" * 100_000, "nested too deeply"),
    "nested-key.toml": (lambda: "a" + ".a" * 100_000 + " = 1", "nested too deeply"),
    "nested.json": (lambda: '{"a":' * 100_000 + "1" + "}" * 100_000, "nested too deeply"),
    "nested.hexstride": (lambda: save_with(rb'"state":\{', b'"state":{"a":' + b"[" * 100_000), "damaged"),
    "quotes.toml": (lambda: 'a = "' + '\\"' * 200_000, "not valid TOML"),
    "digits.toml": (lambda: "map.size = [" + "9" * 100_000 + ", 2]", "too long"),
    "creatures.csv": (lambda: "name,speed\n" + "Orc,30\n" * 10_001, "10,000 creatures"),
    "creatures-vast.csv": (lambda: "name,speed\n" + "Orc,30\n" * 2_000_000, "1,000,000 lines"),
    "sparse.toml": (None, "1 GB"),
}


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits") / "inside"
    folder.mkdir()
    for name, (make, _) in CASES.items():
        with (folder / name).open("wb") as file:
            if make is None:
                file.truncate((1 << 30) + 1)
            else:
                file.write(data.encode() if isinstance(data := make(), str) else data)
    paths = [folder / name for name in CASES]
    run = subprocess.run([sys.executable, "-m", "tests.core.capped", *paths], capture_output=True, text=True)
    for path in paths:
        path.unlink()
    print(run.stdout, run.stderr)
    assert list(folder.parent.rglob("*")) == [folder]
    return {name: said for name, said, _seconds in map(json.loads, run.stdout.splitlines())}


@pytest.mark.parametrize("name", CASES)
def test_it_is_refused_within_the_caps(name, refusals):
    said = refusals.get(name, "the process was stopped first")
    assert said.startswith(name) and CASES[name][1] in said and len(said) < 400


@pytest.mark.parametrize(
    "order",
    [
        *("resize 1001 5", "resize -3 5", "map new square 5 1001", "add Rat x2001 at A2", "add Rat x9999 at A2"),
        *("Ann set speed 1005", "Ann set speed -5", "Ann set speed nan", "Ann set speeds fly 1005", "Ann left inf"),
        *("Ann move nan,1", "Ann move 1e308,1", "draw wall 0,0 inf,1", "mark circle A1 9999999,1"),
    ],
)
def test_an_order_cannot_pass_a_limit_either(order):
    session = game((3, 3), token("Ann", "A1"))
    assert not session.do(order).ok and not session.unsaved
