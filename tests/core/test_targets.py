"""One token looking at another: distance, cover and flanking."""

import json
from random import Random

import pytest
import shapely

from hexstride.cli import main
from tests.scenes import foe, game, play, scenario, token

GRIDS = ["square", "hex-pointy", "hex-flat", "none"]


def cover(session):
    return session.target("Ann", "Orc").cover


def test_distance_is_between_the_nearest_cells_and_without_a_grid_between_the_centres():
    tokens = token("Ann", "A1"), foe("Orc", "E1", size="large"), foe("Bat", "E4", elevation=25)
    session = game((8, 6), *tokens, rules="srd-3.5")
    assert [session.target(*pair).distance for pair in (("Ann", "Orc"), ("Ann", "Bat"), ("Bat", "Orc"))] == [20, 35, 25]
    session = game((8, 6), token("Ann", "A1"), foe("Orc", "D1", elevation=20), grid="none", rules="srd-3.5")
    assert session.target("Ann", "Orc").distance == 25


@pytest.mark.parametrize("grid", GRIDS)
def test_a_creature_between_gives_cover_only_while_it_stands_in_the_line(grid):
    session = game((7, 3), token("Ann", "A1"), token("Bo", "C1"), foe("Orc", "E1"), rules="srd-5.1", grid=grid)
    assert (cover(session), session.target("Ann", "Orc").cover_bonus) == ("half", 2)
    for order in ("Bo is prone", "Bo set elevation 20", "Bo is dead"):
        play(session, order)
        assert cover(session) == "none", order
        play(session, "undo")
    play(session, "option cover centres")
    assert cover(session) == "lesser"


def test_a_creature_gives_no_cover_between_neighbours():
    tokens = token("Ann", "A1"), foe("Orc", "B2"), token("Bo", "B1"), token("Cy", "A2")
    assert cover(game((3, 3), *tokens, rules="srd-5.1")) == "none"


def test_a_window_or_a_solid_prop_gives_at_most_half():
    tokens = token("Ann", "A1"), foe("Orc", "E1")
    assert cover(game((5, 1), *tokens, wall=[{"points": [[2, 0], [2, 1]], "kind": "window"}])) == "half"
    session = game((5, 1), *tokens)
    play(session, "prop well C1")
    assert cover(session) == "half"


def test_an_arrow_slit_gives_three_quarters_which_3_5_calls_plain_cover():
    tokens = token("Ann", "A2"), foe("Orc", "E2")
    slit = [{"points": [[4, -1], [4, 1.18]]}, {"points": [[4, 1.3], [4, 4]]}]
    assert cover(game((6, 3), *tokens, wall=slit, rules="srd-5.1")) == "three-quarters"
    report = game((6, 3), *tokens, wall=slit, rules="srd-3.5").target("Ann", "Orc")
    assert (report.cover, report.cover_name, report.cover_bonus) == ("half", "cover", 4)


@pytest.mark.parametrize("grid", GRIDS)
def test_a_corner_never_reaches_through_a_wall_that_cuts_its_cell(grid):
    wall = [{"points": [[1.85, -1], [1.85, 9]]}]
    assert cover(game((6, 3), token("Ann", [1.4, 1.4]), foe("Orc", "E2"), wall=wall, grid=grid)) == "total"


@pytest.mark.parametrize("seed", range(25))
def test_cover_by_corners_agrees_with_a_plain_count_and_is_the_same_in_a_mirror(seed):
    chance = Random(seed)
    walls = [[(x := chance.uniform(2.3, 6.7), y := chance.uniform(0, 6)), (x + 0.1, y + 1.5)] for _ in range(3)]
    ann, orc = (0.5, chance.randrange(7) + 0.5), (8.5, chance.randrange(7) + 0.5)

    def corners(point):
        half = 0.5 - 0.05 / 2**0.5
        return [(point[0] + dx, point[1] + dy) for dx in (-half, half) for dy in (-half, half)]

    def fewest(solid):
        return min(sum(solid.intersects(shapely.LineString([a, b])) for b in corners(orc)) for a in corners(ann))

    # A line may graze a wall's end, so the answer lies between those for walls a hair shorter and a hair longer.
    shortened = shapely.MultiLineString([[(x, y + 0.03), (x2, y2 - 0.03)] for (x, y), (x2, y2) in walls])
    levels = ["none", "half", "half", "three-quarters", "total"]
    answers = set()
    for flip in (lambda p: list(p), lambda p: [9 - p[0], p[1]]):
        lines = [{"points": list(map(flip, wall))} for wall in walls]
        answers.add(cover(game((9, 7), token("Ann", flip(ann)), foe("Orc", flip(orc)), wall=lines)))
    assert len(answers) == 1
    assert answers <= set(levels[fewest(shortened) : fewest(shapely.MultiLineString(walls).buffer(0.01)) + 1])


@pytest.mark.parametrize(
    ("grid", "size", "ann", "flanking", "not_flanking"),
    [
        ("square", "large", "C4", ["F4", "F5"], ["E3", "D6"]),
        ("hex-pointy", "medium", "C4", ["E4"], ["E3", "E5"]),
        ("hex-flat", "medium", "D3", ["D5"], ["E5", "C5"]),
        ("hex-pointy", "huge", "B4", ["F4", "F3"], ["E2"]),
        ("none", "medium", "C4", ["E4", [4.4, 4.2]], ["D3", [4.1, 4.4]]),
    ],
)
def test_flanking_needs_an_ally_on_the_opposite_side(grid, size, ann, flanking, not_flanking):
    for at in (*flanking, *not_flanking):
        tokens = token("Ann", ann), token("Bo", at), foe("Orc", "D4", size=size)
        session = game((8, 8), *tokens, grid=grid, rules="srd-5.1")
        assert session.target("Bo", "Orc").in_reach
        assert not session.target("Ann", "Orc").flanked
        play(session, "option flanking on")
        assert session.target("Ann", "Orc").flanked == (at in flanking), at


def test_house_rules_name_the_cover_and_turn_flanking_on(tmp_path):
    (tmp_path / "house.toml").write_text('options.flanking = true\ncover.half = { name = "partial", bonus = 3 }')
    tokens = token("Ann", "A1"), foe("Orc", "B1"), token("Bo", "C1"), foe("Imp", "E1")
    session = game((5, 1), *tokens)
    play(session, f'house-rules "{tmp_path / "house.toml"}"')
    report = session.target("Ann", "Imp")
    assert (report.cover_name, report.cover_bonus, session.target("Ann", "Orc").flanked) == ("partial", 3, True)


def test_the_players_get_no_cover_from_a_hidden_creature_and_cannot_name_it():
    session = game((5, 1), token("Ann", "A1"), foe("Imp", "C1", hidden=True), foe("Orc", "E1"))
    assert (cover(session), session.target("Ann", "Orc", "players").cover) == ("half", "none")
    with pytest.raises(KeyError):
        session.target("Ann", "Imp", "players")


def test_the_command_line_answers_in_words_or_json(tmp_path, capsys):
    path = tmp_path / "fight.toml"
    path.write_text(scenario((5, 1), token("Ann", "A1"), token("Bo", "C1"), foe("Orc", "E1"), rules="srd-5.2"))
    assert main(["target", str(path), "ann", "Orc"]) == 0
    assert capsys.readouterr().out == "Ann to Orc: 20 ft, seen, in bright light, half cover (+2)\n"
    assert main(["target", str(path), "Ann", "Orc", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["distance"] == 20
    assert main(["target", str(path), "Ann", "Troll"]) == 2
