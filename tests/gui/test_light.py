"""Light in the window: what the referee and the players press, and what is then painted."""

from PySide6.QtGui import QColor

from hexstride.projection.board import frame_of
from hexstride.projection.snapshot import snapshot_of
from hexstride.session.opening import load
from hexstride_gui.paint.light import box_of_glow
from hexstride_gui.paint.primitives import area_path
from hexstride_gui.snapshot.page import draw_snapshot
from tests.core.test_light import dark, known_names
from tests.gui.players import open_table
from tests.scenes import foe, game, play, token, uvtt


def shade_at(players, cell):
    return QColor(players.picture().pixel(players.pixel(cell)))


def test_the_players_see_bright_dim_grey_remembered_and_black_ground(sit_down):
    session = dark((16, 5), token("Ann", "A1", light="candle"), token("Dwarf", "A3", darkvision=25))
    play(session, "Dwarf place F3", "Dwarf place A3")
    referee, players = open_table(sit_down, session)
    referee.window.player_screen.frame((0, 0, 16, 5))
    players.settle()
    places = (0.5, 1.2), (2.25, 0.7), (4.5, 3.5), (8.5, 2.5), (14.5, 2.5)
    bright, dim, grey, remembered, black = (shade_at(players, point) for point in places)
    assert bright.red() > dim.red() > remembered.red() > black.red() == 0
    assert dim.red() - dim.blue() > 30
    assert abs(grey.red() - grey.blue()) < 15 < grey.red() - remembered.red()


def test_the_box_of_each_glow_holds_all_that_it_lights_even_for_low_light_eyes():
    session = dark((30, 9), token("Elf", "C3", light="torch", low_light=True), light=[{"at": "Z5", "dim": 15}])
    glows = [glow for view in ("referee", "players") for glow in frame_of(session.seen_by(view), {}).light.glows]
    assert {glow.times for glow in glows} == {1, 2}
    assert all(box_of_glow(glow, 0.1).contains(area_path(glow.area).boundingRect()) for glow in glows)


def test_a_player_lights_a_torch_and_the_referee_puts_it_out(sit_down):
    referee, players = open_table(sit_down, dark((9, 3), token("Ann", "A2"), foe("Orc", "G2")))
    players.tap("Ann")
    players.press("Light torch")
    assert known_names(referee.session) == ["Ann", "Orc"]
    referee.click("Ann")
    referee.act("Put out torch")
    assert known_names(referee.session) == ["Ann"]


def test_a_bright_map_has_no_button_for_a_torch(sit_down):
    _, players = open_table(sit_down, game((9, 3), token("Ann", "A2"), fight=False))
    players.tap("Ann")
    assert not any("torch" in label for label in players.labels)


def test_the_tool_places_moves_colours_switches_and_removes_a_light(sit_down):
    referee = sit_down(game((12, 8), token("Ann", "A1")))

    def lamps():
        return referee.session.encounter.board.lamps

    referee.keys("Shift+L")
    referee.press("Dark")
    board = referee.session.encounter.board
    assert (board.ambient, board.fog.kind) == ("dark", "vision")
    referee.drag("D4", "H4")
    assert (lamps()[0].light.bright, lamps()[0].light.dim) == (10, 20)
    referee.drag("D4", "F6")
    referee.press("Blue")
    referee.press("Cone")
    referee.drag("J6", "F2")
    referee.press("Off")
    (lamp,) = lamps()
    assert (board.map.grid.cell_at(lamp.point), lamp.light.colour, lamp.light.on) == ((5, 5), "#74b4ff", False)
    assert (lamp.light.angle, round(lamp.light.heading, -1)) == (60, -90)
    assert len(referee.view.frame.lamps) == 1
    referee.keys("Del")
    assert lamps() == ()


def test_an_import_is_dark_only_once_the_offer_is_taken(sit_down, tmp_path):
    (tmp_path / "map.dd2vtt").write_text(uvtt(lights=[{"position": {"x": 11, "y": 22}, "range": 4}]))
    referee = sit_down(load(tmp_path / "map.dd2vtt"))
    referee.window.file_controller.welcome()
    assert referee.view.frame.light is None
    referee.press("Make it dark")
    assert len(referee.view.frame.light.glows) == 1


def test_seeing_as_a_token_shows_only_what_it_sees(sit_down):
    tokens = token("Ann", "A2", light="candle"), token("Bram", "H1"), foe("Orc", "L2")
    referee = sit_down(dark((12, 3), *tokens))

    def drawn():
        return sorted(each.name for each in referee.view.frame.token_frames)

    referee.click("Orc")
    referee.keys("Shift+V")
    assert drawn() == ["Ann", "Orc"]
    referee.press("Show me everything")
    assert drawn() == ["Ann", "Bram", "Orc"]


def test_a_snapshot_shows_the_light(qapp):
    session = dark((9, 3), token("Ann", "A2", darkvision=60), light=[{"name": "fire", "at": "F2", "dim": 10}])

    def warm_pixels():
        image = draw_snapshot(snapshot_of(session.game, "players"), 30)
        inks = (image.pixelColor(x, y) for x in range(0, image.width(), 6) for y in range(0, image.height(), 6))
        return sum(ink.red() - ink.blue() > 45 for ink in inks)

    lit = warm_pixels()
    play(session, "lamp fire off")
    assert lit > warm_pixels() + 100
