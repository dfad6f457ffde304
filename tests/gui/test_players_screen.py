"""What the players' screen shows, and how it is laid out."""

from itertools import combinations, groupby

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from hexstride.files import settings_folder
from hexstride.geometry.grid import cell_name
from hexstride.session.opening import load
from hexstride.session.player_api import PlayerApi
from hexstride_gui.paint.primitives import text_width
from hexstride_gui.players.banner import banner_text
from hexstride_gui.players.panels import TEXT_PX
from hexstride_gui.players.screen_setup import ScreenSetup
from hexstride_gui.players.view import PlayerView
from hexstride_gui.window.settings import Settings
from tests.gui.players import Players, open_table
from tests.scenes import foe, game, play, png, token

pytestmark = pytest.mark.usefixtures("qapp")

BY_TOKEN = {"turns": "tokens"}
RULES = ["arden-vul", "srd-5.1", "tao", "explore"]


def view_of(session, size=(1920, 1080), **setup):
    view = PlayerView(PlayerApi(session))
    view.resize(*size)
    view.camera.setup = ScreenSetup(**setup)
    view.moves.show(PlayerApi(session).frame(), locked=False)
    view.camera.follow()
    return view


def twenty(rules):
    party = [token(f"Kestrel of the Marches {n}", cell_name((20 + n, 10)), hp=100, hp_max=120) for n in range(6)]
    foes = [foe(f"Skeleton {n}", cell_name((18 + n, 14))) for n in range(1, 15)]
    return game((60, 40), *party, *foes, rules=rules)


@pytest.mark.parametrize("rules", RULES)
def test_the_chrome_floats_over_less_than_12_percent_and_over_no_token(rules):
    session = twenty(rules)
    for size in ((1920, 1080), (1280, 720), (1024, 768), (3840, 2160)):
        for setup in ({}, {"banner": "slim"}, {"turned": 90}):
            view = view_of(session, size, **setup)
            view.moves.select(view.moves.content.movable[0])
            panels = view.chrome.covered()
            assert len(panels) >= 3
            assert sum(panel.width() * panel.height() for panel in panels) < 0.12 * size[0] * size[1]
            assert all(view.table_rect.contains(panel) for panel in panels)
            assert not any(one.intersects(other) for one, other in combinations(panels, 2))
            for each in view.moves.content.frame.token_frames:
                at = view.map_to_table.map(QPointF(*each.centre))
                assert view.table_rect.contains(at) and not any(panel.contains(at) for panel in panels)


def test_the_map_runs_to_every_edge():
    image = view_of(twenty("srd-5.1")).grab().toImage()
    assert all(image.pixelColor(x, y).lightness() > 100 for x in (5, 1914) for y in (5, 1074))


@pytest.mark.parametrize("rules", RULES)
def test_twenty_creatures_fit_the_strip_and_a_name_is_whole(rules):
    items = view_of(twenty(rules)).chrome.strip()
    assert len({item.row.tokens for item in items if item.row}) == 20
    assert all(item.width >= 38 + text_width(item.text, TEXT_PX, bold=True) for item in items if item.row)


def test_a_strip_with_too_many_counts_the_rest():
    foes = [foe(f"Foe {chr(65 + n // 8)}{chr(97 + n % 8)}", cell_name((n % 20, 3 + n // 20))) for n in range(59)]
    *discs, rest = view_of(game((20, 8), token("Ann", "A1"), *foes, options=BY_TOKEN)).chrome.strip()
    assert (discs[0].row.title, rest.text) == ("Ann", f"+{60 - len(discs)}")


def test_it_frames_the_fight_and_glides_after_it_but_not_for_a_step(sit_down):
    referee, players = open_table(sit_down, game((60, 40), token("Ann", "U20"), foe("Orc", "X20")))
    camera, first = players.view.camera, players.view.shown_box
    assert first[2] - first[0] < 25
    referee.window.controller.do("Orc place Y20")
    assert (players.view.shown_box, camera.is_gliding) == (first, False)
    referee.window.controller.do("Orc place AZ30")
    assert camera.is_gliding and players.view.map_to_table != camera.transform(at_rest=True)
    camera.glide.setCurrentTime(300)
    assert players.view.grab().toImage().pixelColor(640, 300).lightness() > 100
    players.settle()
    assert players.view.shown_box[0] < 20 and players.view.shown_box[2] > 52
    referee.window.controller.do("fight end")
    assert players.view.shown_box[2] < 35


def test_a_frame_or_a_fixed_scale_stops_the_following_until_it_is_asked_for_again(sit_down):
    referee, players = open_table(sit_down, game((60, 40), token("Ann", "U20")))
    table = referee.window.table
    for fix, cell in (("auto-frame", "B2"), ("zoom_locked", "AZ30"), ("send", "B38"), ("whole", "AZ2")):
        players.settle()
        before = players.view.shown_box
        table[fix].trigger()
        fixed = players.view.shown_box
        assert fix in ("send", "whole") or fixed == pytest.approx(before, abs=0.05)
        referee.window.controller.do(f"Ann place {cell}")
        assert (players.view.shown_box, table["auto-frame"].isChecked()) == (fixed, False)
        referee.keys("Ctrl+Shift+Y")
        assert players.view.chrome.room.contains(QPointF(players.pixel("Ann")))
    referee.window.player_screen.set_up(true_scale=True, px_an_inch=50)
    fixed = players.view.shown_box
    referee.window.controller.do("Ann place B2")
    assert players.view.shown_box == fixed


def test_it_names_a_visible_foe_on_its_turn_and_shows_its_trail():
    session = game((14, 6), token("Ann", "A2"), foe("Orc", "H5"), options=BY_TOKEN)
    play(session, "next", "Orc move E5")
    content = PlayerApi(session).frame()
    assert (banner_text(content, None).name, content.movable) == ("Orc", ())
    assert [each.name for each in content.frame.token_frames if each.active] == ["Orc"]
    assert [(line[0], line[-1]) for _, line in content.trails] == [((7.5, 4.5), (4.5, 4.5))]
    view = view_of(session)
    start = view.map_to_table.map(QPointF(7.5, 4.5)).toPoint()
    assert view.grab().toImage().pixelColor(start).lightness() < 110
    play(session, "Orc place B6")
    assert PlayerApi(session).frame().trails == ()


def test_on_a_sides_turn_it_names_the_one_that_moved():
    session = game((14, 6), token("Ann", "A2"), foe("Orc", "H5"), foe("Troll", "H2"))
    play(session, "next")
    assert banner_text(PlayerApi(session).frame(), None).name.endswith("’ turn")
    play(session, "Troll move G2")
    assert banner_text(PlayerApi(session).frame(), None).name == "Troll"


def test_they_see_their_own_hit_points_and_of_a_foe_only_that_it_is_bloodied():
    def table_with(orc_hp, *orders):
        tokens = token("Ann", "A2", hp=21, hp_max=30), foe("Orc", "H5", hp=orc_hp, hp_max=40)
        session = game((14, 6), *tokens, options=BY_TOKEN)
        play(session, "round", *orders)
        view = view_of(session, (960, 540))
        strip = view.grab(view.chrome.covered()[1].toRect()).toImage() if session.encounter.fight else None
        return banner_text(view.moves.content, view.moves.token).health, strip

    health, strip = table_with(40)
    assert health == ("21 hp", "of 30")
    assert table_with(21)[1] == strip != table_with(20)[1]
    assert table_with(40, "Ann hp -4")[1] != strip
    assert table_with(40, "Ann set hp_temp 5")[0] == ("21+5 hp", "of 30")
    assert table_with(40, "fight end")[0] == health
    assert table_with(20, "next") == table_with(1, "next")
    assert table_with(20, "next")[0] == ("bloodied", "")
    assert table_with(20, "withhold wounds on", "next") == table_with(40, "next")


def round_as_seen(order, *, lurking):
    """Play two rounds. Return what their screen held on each turn, and what part of the map it showed."""
    places = {"Ann": "B2", "Bo": "B4", "Orc": "F2", "Troll": "F4", "Lurker": "AM18", "Ghost": "C3"}
    tokens = [
        (token if name in ("Ann", "Bo") else foe)(
            name, at, initiative=9 - order.index(name), hidden=name in ("Lurker", "Ghost")
        )
        for name, at in places.items()
        if lurking or name not in ("Lurker", "Ghost")
    ]
    session, seen = game((40, 20), *tokens, options=BY_TOKEN), []
    while session.encounter.round < 3:
        actor = session.encounter.by_id[session.encounter.turn]
        if session.encounter.round == 1 and (to := {"Orc": "F3", "Lurker": "AM19"}.get(actor.name)):
            play(session, f"{actor.name} move {to}")
        view = view_of(session, (480, 270))
        seen.append((replace(view.moves.content, frame=view.moves.content.frame.token_frames), view.shown_box))
        play(session, "next")
    return seen


@pytest.mark.parametrize(
    "order",
    [
        "Ann Bo Orc Troll Lurker Ghost",
        "Lurker Orc Ghost Troll Ann Bo",
        "Ann Lurker Bo Ghost Orc Troll",
        "Ghost Ann Orc Lurker Troll Bo",
        "Orc Troll Ann Bo Lurker Ghost",
    ],
)
def test_an_unseen_creatures_turn_and_moves_show_only_as_a_referees_turn(order):
    order = order.split()
    plain, haunted = round_as_seen(order, lurking=False), round_as_seen(order, lurking=True)

    def turns(seen):
        """Give the last look at each turn that had a name."""
        named = [look for look in seen if look[0].acting]
        return [list(looks)[-1] for _, looks in groupby(named, lambda look: (look[0].banner.round, look[0].acting))]

    assert turns(haunted) == turns(plain)
    # A nameless turn is left only where no visible foe's turn is beside it, and there the referee must have one.
    sides = "".join("?" if name in ("Lurker", "Ghost") else "P" if name in ("Ann", "Bo") else "F" for name in order)
    alone = sum(len(run) for run in sides.split("P") if "F" not in run)
    nameless = [content.banner.turn for content, _ in haunted if not content.acting]
    assert nameless == ["Referee’s turn"] * 2 * alone


@pytest.mark.parametrize("rules", RULES)
def test_a_door_is_tapped_on_the_map_by_whoever_is_beside_it(sit_down, rules):
    doors = [{"points": [[2, 1], [2, 2]]}, {"points": [[9, 1], [9, 2]]}]
    referee, players = open_table(
        sit_down, game((14, 6), token("Ann", "B2"), token("Bo", "B6"), door=doors, rules=rules)
    )
    players.tap("Ann")
    if "More…" in players.labels:
        players.tap("More…")
    assert not [label for label in players.labels if "door 1" in label]
    players.tap("Cancel" if "Cancel" in players.labels else "Bo")
    players.tap("Bo")
    players.tap((2, 1.5))
    if "Cancel" in players.labels:
        assert (referee.session.encounter.board.doors[0].open, "the door" in players.labels[0]) == (False, True)
        players.tap(players.labels[0])
    players.tap((9, 1.5))
    assert [door.open for door in referee.session.encounter.board.doors] == [True, False]


def test_with_one_screen_the_way_back_is_shown_at_the_start_and_on_esc(sit_down):
    referee = sit_down(game((6, 3), token("Ann", "A1")))
    view = referee.window.player_screen.in_this_window
    referee.keys("F6")
    hinted = view.grab().toImage()
    assert "Ctrl+Shift+R" in view.hint
    view._hint_timer.timeout.emit()
    assert (view.hint, view.grab().toImage() != hinted) == ("", True)
    referee.keys("Esc")
    assert ("Ctrl+Shift+R" in view.hint, referee.view.isVisible()) == (True, False)


def test_undrawn_miniatures_still_give_sight_and_reach(sit_down):
    referee, players = open_table(sit_down, game((14, 6), token("Ann", "B2"), foe("Orc", "H5"), fog="vision"))

    def colours(name):
        x, y = referee.point(name)
        return {players.picture().pixel(players.pixel((x + step / 20, y))) for step in range(7)}

    drawn, orc = colours("Ann"), colours("Orc")
    referee.window.table["miniatures"].trigger()
    assert len(colours("Ann")) < len(drawn) and not colours("Ann") & drawn and colours("Orc") == orc
    assert players.view.moves.reach.safe
    players.drag("Ann", "D2")
    assert referee.state("Ann")["at"] == "D2"


def test_the_map_does_not_glide_away_from_under_real_miniatures(sit_down):
    referee, players = open_table(sit_down, game((60, 40), token("Ann", "U20")))
    before = players.view.shown_box
    referee.window.table["miniatures"].trigger()
    referee.window.controller.do("Ann place B2")
    assert players.view.shown_box == pytest.approx(before, abs=0.05)
    assert not referee.window.table["auto-frame"].isChecked()


def test_one_key_shows_a_portrait_and_takes_it_down_and_touches_do_nothing_meanwhile(sit_down, tmp_path):
    (tmp_path / "orc.png").write_bytes(png(30, 40))
    referee, players = open_table(sit_down, game((14, 6), token("Ann", "B2"), foe("Orc", "H5")))
    referee.window.controller.do(f'Orc picture "{tmp_path / "orc.png"}"')
    referee.click("Orc")
    referee.keys("F7")
    shown = players.picture()
    assert (shown.pixelColor(640, 360).name(), shown.pixelColor(100, 360).name()) == ("#ff0000", "#000000")
    players.drag("Ann", "D2")
    assert referee.state("Ann")["at"] == "B2"
    referee.keys("B")
    assert players.picture().pixelColor(640, 360).name() == "#000000"
    referee.keys("B", "F7")
    assert players.view.picture is None
    referee.keys("F7", "F6", "F7")
    assert players.view.picture is None


def test_a_handout_comes_from_a_file_and_a_bad_one_is_named(sit_down, tmp_path):
    referee, players = open_table(sit_down, game((6, 3), token("Ann", "A1")))
    (tmp_path / "letter.png").write_bytes(png(40, 30, "blue"))
    (tmp_path / "torn.png").write_bytes(b"not a picture")
    for name in ("letter.png", "torn.png", "lost.png"):
        referee.window.player_view_switch.handouts.show_file(tmp_path / name)
        assert name == "letter.png" or name in referee.notice
        assert players.picture().pixelColor(640, 360).name() == "#0000ff"


def test_reopening_a_game_brings_back_its_screen_frozen_unless_that_was_closed(sit_down, tmp_path):
    path = tmp_path / "tomb.hexstride"
    game((30, 20), token("Ann", "B2")).save(path)
    referee, _ = open_table(sit_down, load(path))
    referee.window.player_screen.frame((0, 0, 9, 6))
    referee.window.close()

    # Qt's offscreen platform gives the keyboard to any new window, so the map's focus cannot be waited for.
    again = sit_down(load(path), until=lambda: True)
    QTest.qWait(1)
    screen = again.window.player_screen
    assert (screen.on_other_display.isVisible(), screen.frozen) == (True, True)
    assert not (again.window.isWindowModified() or again.window.file_controller.why_unsaved())
    before = Players(again).picture()
    again.window.controller.do("Ann place D2")
    assert Players(again).picture() == before
    screen.toggle_frozen()
    assert screen.on_other_display.camera.viewport.box == (0, 0, 9, 6)

    again.window.player_view_switch.toggle_window()
    again.window.controller.open(load(path))
    assert (screen.on_other_display.isVisible(), screen.frozen) == (False, False)


def test_released_settings_keep_their_meaning():
    settings_folder().mkdir(parents=True, exist_ok=True)
    (settings_folder() / "settings.json").write_text(
        '{"display": "TV", "players": {"banner": "slim", "turned": 90, "px_an_inch": 51.0, "true_scale": true,'
        ' "follow": true, "zoom_locked": true}}'
    )
    setup = Settings.load().players
    assert setup == ScreenSetup("slim", 90, 51, true_scale=True, follow=True, zoom_locked=True)
    view = view_of(game((60, 40), token("Ann", "B2")), true_scale=True, px_an_inch=setup.px_an_inch)
    assert (view.camera.is_automatic, view.map_to_table.m11()) == (False, 51)
