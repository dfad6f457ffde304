"""What is drawn over the map can be read, and covers nothing that matters."""

import math
import random
from itertools import combinations, pairwise

import pytest
from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QTransform

from hexstride.frame.board import Drawing, Face, Health, Receipt, RouteFrame, RouteLabel, TokenFrame
from hexstride.frame.targets import TargetMark
from hexstride.geometry.outlines import outline_clear_of
from hexstride.geometry.shapes import rectangle
from hexstride.projection.board import frame_of
from hexstride.projection.players import players_frame
from hexstride_gui.canvas.receipt_place import place_receipt
from hexstride_gui.paint.chips import token_boxes
from hexstride_gui.paint.map_style import PARCHMENT
from hexstride_gui.paint.reach_chips import reach_chips
from hexstride_gui.paint.receipt import disc_box
from hexstride_gui.paint.route import cost_radius, costs_shown
from hexstride_gui.paint.targets import place_target_chips
from tests.gui.players import open_table
from tests.scenes import foe, game, play, token


def disc(x, y):
    return TokenFrame(1, "Ann", Face("An", "party"), (x, y), 0.37)


def test_an_outline_leaves_out_the_side_that_runs_along_a_wall():
    lines = outline_clear_of(rectangle((0, 0, 3, 2)), [((-1, 0), (9, 0))], 0.1)
    assert sum(math.dist(*segment) for line in lines for segment in pairwise(line)) == pytest.approx(7)


@pytest.mark.parametrize(("px_a_cell", "count"), [(60, 12), (14, 6), (4, 2)])
def test_a_route_seen_from_afar_shows_fewer_costs_at_the_same_size(qapp, px_a_cell, count):
    line = tuple((x, 0) for x in range(13))
    costs = tuple(RouteLabel(point, str(5 * point[0]), True) for point in line[1:])
    radius = cost_radius(1 / px_a_cell)
    shown = costs_shown(RouteFrame(disc(12, 0), Receipt("60 ft", "", ""), line, cost_labels=costs), radius)
    assert (shown[0].text, len(shown)) == ("60", count)
    assert round(2 * radius * px_a_cell, 6) >= 20
    assert all(math.dist(one.point, other.point) >= 2 * radius for one, other in combinations(shown, 2))


@pytest.mark.parametrize("seed", range(25))
def test_in_a_crowd_the_receipt_covers_neither_the_route_nor_a_token(seed):
    chance, to_px = random.Random(seed), QTransform.fromScale(44, 44)

    def spot():
        return chance.uniform(1, 17), chance.uniform(1, 13)

    crowd, start, end = [disc(*spot()) for _ in range(40)], spot(), spot()
    route = RouteFrame(disc(*end), Receipt("", "", ""), (start, end))
    rect = place_receipt(QSizeF(180, 120), QRectF(0, 0, 1000, 620), route, crowd, to_px, keep_clear=[])
    assert not any(rect.intersects(disc_box(each, to_px)) for each in (*crowd, route.ghost))
    along = (QPointF(*start) + (QPointF(*end) - QPointF(*start)) * part / 99 for part in range(100))
    assert not any(rect.contains(to_px.map(point)) for point in along)


@pytest.mark.parametrize("grid", ["square", "hex-pointy", "none"])
def test_each_of_explores_four_bands_has_a_chip_in_view_and_off_the_tokens(sit_down, grid):
    session = game((40, 26), token("Ann", "T13", speed=20), foe("Orc", "V11"), grid=grid, rules="explore")
    play(session, "phase moves")
    referee = sit_down(session)
    referee.view.fit()
    referee.click("Ann")
    referee.view.grab()
    placed = referee.view.chips.placed
    names = ["can still shoot", "can still throw", "no missiles", "straight charge only"]
    assert [chip.text for chip, _ in placed] == names
    boxes = [box for _, box in placed]
    assert all(map(referee.view.in_view().contains, boxes))
    discs = [disc_box(each, QTransform()) for each in referee.view.frame.token_frames]
    assert not any(one.intersects(other) for one, other in combinations(boxes + discs, 2))


def test_a_large_map_opens_on_its_tokens_at_a_size_that_can_be_read(sit_down):
    fight = token("Ann", "BM50"), token("Bram", "BK54"), foe("Orc", "BW47")
    referee = sit_down(game((90, 70), foe("Far sentry", "B2"), *fight))
    assert referee.view.px_a_cell >= 32
    assert all(referee.view.in_view().contains(*referee.point(each["name"])) for each in fight)


def test_the_arc_shows_hit_points_but_a_foes_only_to_the_referee():
    session = game((6, 3), token("Ann", "A1", hp=30, hp_max=40), foe("Orc", "E1", hp=2, hp_max=8), token("Cy", "A3"))

    def arcs(frame):
        return {each.name: each.health for each in frame.token_frames}

    assert arcs(frame_of(session.encounter, {})) == {"Ann": Health(0.75), "Orc": Health(0.25, True), "Cy": None}
    seen = players_frame(session.encounter, {}, may_take_back=False).frame
    assert arcs(seen) == {"Ann": Health(0.75), "Orc": None, "Cy": None}
    assert [(each.name, badge.icon) for each in seen.token_frames for badge in each.badges] == [("Orc", "drop-fill")]


def a_mob(grid="square"):
    """Give the frame of 36 goblins round a small zone, with the one in the middle first."""
    session = game((20, 16), grid=grid, rules="srd-5.1")
    play(session, "add Goblin x36 at J8 side=goblins", "zone circle at J8 size=5")
    return frame_of(session.encounter, {})


def covered_by(box, frame):
    return [each.name for each in frame.token_frames if box.intersects(token_boxes([each])[0])]


@pytest.mark.parametrize("grid", ["square", "hex-pointy"])
@pytest.mark.parametrize("px_a_cell", [24, 40, 56])
def test_chips_leave_a_crowd_and_are_tied_to_what_they_name(qapp, grid, px_a_cell):
    frame, view, px = a_mob(grid), QRectF(0, 0, 20, 16), 1 / px_a_cell
    middle = frame.token_frames[0]
    (zone_tie, _), (zone, zone_box) = others = reach_chips(frame, None, view, PARCHMENT, px)
    mark = TargetMark(middle.token, middle.centre, middle.radius, "20 ft · half cover +2")
    (tie, _), (_, box) = place_target_chips([mark], frame, None, view, px, others)
    assert (zone.text, covered_by(zone_box, frame), covered_by(box, frame)) == ("Circle", [], [])
    assert not box.intersects(zone_box)
    assert math.dist(tie.at, middle.centre) == pytest.approx(middle.radius)
    assert math.dist(zone_tie.at, middle.centre) < 2
    drawn = [((ax + bx) / 2, (ay + by) / 2) for (ax, ay), (bx, by) in tie.tie]
    assert all(math.dist(point, each.centre) > 0.99 * each.radius for point in drawn for each in frame.token_frames)


def test_a_chip_with_no_free_spot_in_view_stays_by_its_token(qapp):
    frame = a_mob()
    middle = frame.token_frames[0]
    mark = TargetMark(middle.token, middle.centre, middle.radius, "20 ft · half cover +2")
    ((chip, box),) = place_target_chips([mark], frame, None, QRectF(7.5, 5.5, 4, 4), 1 / 56)
    assert not chip.tie and math.dist((box.center().x(), box.center().y()), middle.centre) < 2


def test_no_chip_lies_under_the_players_banner_or_buttons(sit_down):
    session = game((30, 30), token("Ann", "O15"), rules="srd-5.2")
    play(session, "zone web at E3 size=20")
    referee, players = open_table(sit_down, session)
    view = players.view
    for top in (0, 0.5, 1, 1.5, 2, 2.5, 3):
        referee.window.player_screen.frame((0, top, 30, top + 12))
        chips = [view.map_to_table.mapRect(box) for chip, box in view._scene_now().placed_chips if "Web" in chip.text]
        assert len(chips) == 1
        assert not any(map(chips[0].intersects, view.chrome.covered())), top


def test_the_outline_of_the_players_view_strikes_out_no_chip(sit_down):
    session = game((20, 12), token("Ann", "B2"), fight=False)
    play(session, "zone web at J6")
    view = sit_down(session).view
    plain = view.viewport().grab().toImage()
    ((_, box),) = view.chips.placed
    view.show_sketches("players", [Drawing("outline", rectangle((1, box.center().y(), 19, 11))[0][0])])
    outlined, chip = view.viewport().grab().toImage(), view.viewportTransform().mapRect(box).toRect()
    assert outlined != plain
    assert outlined.copy(chip) == plain.copy(chip)


def test_seeing_as_a_token_leaves_out_the_arrows_of_those_that_it_cannot_see(sit_down):
    tokens = token("Ann", "B2"), token("Bo", "H4"), foe("Orc", "H2"), foe("Imp", "B5")
    session = game((12, 6), *tokens, rules="explore", wall=[{"points": [[5, 0], [5, 6]]}])
    play(session, "Orc shoot Bo", "Imp shoot Ann")
    referee = sit_down(session)
    referee.window.controller.select([1])
    assert {sign.token for sign in referee.view.frame.signs if sign.line} == {3, 4}
    referee.window.table["see-as"].trigger()
    referee.view.grab()
    assert {each.name for each in referee.view.frame.token_frames} == {"Ann", "Imp"}
    assert {sign.token for sign in referee.view.frame.signs if sign.line} == {4}
