import unicodedata

import pytest

import hexstride
from hexstride.session.opening import load
from tests.scenes import EXAMPLE, png, scenario, token

CLEAN = """\
name = "Zoë’s café"
fight = true

[map]
grid = "hex-flat"
rows = [
  "..#.",
  ".~..",
]

[[door]]
name = "Gate"
points = [[1, 0], [1, 1]]
open = true

[[token]]
name = "René"
at = "D2"
size = "small"
side = "party"
conditions = ["prone"]
"""


def shouted(text):
    for word in ("map", "grid", "hex-flat", "token", "small", "party", "prone", "true", "size", "rows"):
        text = text.replace(word, word.upper())
    return text.replace("D2", "d2")


@pytest.mark.parametrize(
    "data",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "  \n\n"),
        shouted(CLEAN),
        unicodedata.normalize("NFD", CLEAN.replace(" = ", " =\N{NO-BREAK SPACE}")),
        CLEAN.replace('[\n  "..#.",\n  ".~..",\n]', '"""\n  ..#.\n  .~..\n"""'),
    ],
    ids=[
        "byte-order mark",
        "UTF-16",
        "Windows-1252",
        "CRLF",
        "CR",
        "blank lines",
        "upper case",
        "pasted on a Mac",
        "rows as one text",
    ],
)
def test_an_ordinary_variation_reads_like_the_clean_file(data, load_text):
    assert load_text(data).info() == load_text(CLEAN).info()
    assert load_text(data).info()["name"] == "Zoë’s café"


@pytest.mark.parametrize("name", ["Zoë 龍", "Þórr", "Мышь", "🐉", "é"])
def test_utf_8_is_never_taken_for_another_encoding(name, load_text):
    assert list(load_text(scenario("#" * 400 + ".", token(name, "OK1"))).info()["tokens"]) == [name]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", ["empty"]),
        ("name = 'x'", ["no map", "size = [20, 15]"]),
        ("name = “Ambush”", ["line 1", "straight quotes"]),
        (CLEAN[:70], ["not valid TOML"]),
        (CLEAN.replace("size =", "siez ="), ['token "René"', '"siez"', 'Did you mean "size"?']),
        (CLEAN.replace('"small"', '"smal"'), ['token "René"', "size", "tiny, small"]),
        (CLEAN.replace('".~.."', '".~."'), ["row 2 has 3", "row 1 has 4"]),
        (CLEAN.replace(".~..", ".x.."), ["row 2", "'x'", "~ for difficult"]),
        (CLEAN.replace("D2", "F2"), ["René", "off the map", "A1 to D2"]),
        (CLEAN.replace("D2", "C1"), ["René", "solid rock"]),
        (CLEAN.replace("small", "gargantuan"), ["René", "no room"]),
        (CLEAN + '[[token]]\nname = "RENÉ"\nat = "A1"', ["RENÉ", "another token"]),
        (CLEAN + "speed = -5", ["René", "speed", "0 or more"]),
        (CLEAN + "speed = nan", ["René", "speed", "number"]),
        (CLEAN + "speed = 1005", ["René", "200 cells"]),
        (CLEAN + "blocks = 'fose'", ["René", "fose"]),
        (CLEAN.replace("[1, 1]]", "[1, inf]]"), ['door "Gate"', "points"]),
        (CLEAN.replace("fight = true", "rules = 'arden'"), ["rules", "arden-vul"]),
        (CLEAN.replace("[map]", "[map]\nfog = 'thick'"), ["fog", "manual"]),
        (scenario((1001, 5)), ["1001 × 5", "1,000"]),
        (scenario((50, 50), *[token("A", "A1")] * 2001), ["2,001 tokens"]),
        ("a = " + "[" * 5000, ["nested too deeply"]),
        (b"GIF89a" + png(4, 4), ["a kind of picture", "PNG"]),
        (b"\x00\x01\x02" + png(4, 4), ["not a file that Hexstride knows", "Universal VTT"]),
    ],
    ids=lambda value: value[-1] if isinstance(value, list) else "",
)
def test_a_bad_scenario_is_refused_in_one_line_that_names_the_cause(text, said, load_text):
    with pytest.raises(hexstride.FileError) as refusal:
        load_text(text, "ambush.toml")
    message = str(refusal.value)
    assert all(words in message for words in ["ambush.toml", *said]), message
    assert "\n" not in message


def test_a_missing_file_or_a_folder_is_a_file_error(tmp_path):
    with pytest.raises(FileNotFoundError) as in_the_systems_words:
        (tmp_path / "gone.toml").stat()
    with pytest.raises(hexstride.FileError, match=f"gone.toml: {in_the_systems_words.value.strerror}"):
        load(tmp_path / "gone.toml")
    with pytest.raises(hexstride.FileError, match="not a file"):
        load(tmp_path)


def test_a_token_picture_is_taken_in_and_a_missing_one_is_only_remarked_on(load_text, tmp_path):
    (tmp_path / "ann.png").write_bytes(png(8, 8))
    session = load_text(scenario((2, 1), token("Ann", "A1", image="ann.png"), token("Bo", "B1", image="bo.png")))
    assert list(session.game.pictures.values()) == [png(8, 8)]
    assert "Bo has no picture" in session.game.remarks[0]


@pytest.mark.parametrize("path", sorted(EXAMPLE.parent.glob("*.toml")), ids=lambda path: path.stem)
def test_everyone_in_an_example_has_somewhere_to_go(path):
    session = load(path)
    tokens = session.info()["tokens"]
    assert all(len(session.reach(name)) > 1 or facts["left"] is None for name, facts in tokens.items())
