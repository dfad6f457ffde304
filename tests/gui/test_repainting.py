"""A drag or an order repaints only part of a screen. It must show what painting all of it would."""

import random
from functools import partial

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QRect, QRectF, QVariantAnimation
from PySide6.QtWidgets import QApplication

from hexstride_gui.look import look
from hexstride_gui.players.board_layer import BoardLayer
from hexstride_gui.players.sprites import Sprites
from tests.core.random_orders import order_with, random_order
from tests.core.worlds import GRIDS, order_to
from tests.gui.players import open_table
from tests.lengths import times
from tests.scenes import foe, game, play, token


def on_screen(widget):
    QApplication.processEvents()
    QApplication.processEvents()  # The scene hears of a changed token in one turn, and paints it in the next.
    window = widget.window()
    shown = QRect(widget.mapTo(window, QPoint()), widget.size())
    return window.screen().grabWindow(window.winId()).toImage().copy(shown)


def check_nothing_is_stale(widget):
    partly = on_screen(widget)
    widget.update()
    assert partly.size() == widget.size()
    assert partly == on_screen(widget)


def painted_afresh(player_view):
    player_view._board = BoardLayer(player_view.camera, lambda: player_view.table_rect)
    player_view._tokens, player_view._panels = Sprites(), Sprites()
    player_view.update()
    return on_screen(player_view)


def check_alike(kept, fresh, when):
    """Shades may differ too little to see.

    Qt stretches a soft edge in fixed-point steps from wherever it starts. It also strokes lines in batches, and where
    two of them overlap, the smoothed pixels at their edge are darker if they are in different batches.
    """
    assert kept.size() == fresh.size()
    one, other = (np.frombuffer(image.constBits(), np.uint8).astype(np.int16) for image in (kept, fresh))
    difference = np.abs(one - other).reshape(-1, 4).max(axis=1)
    assert difference.max() <= 40 and np.count_nonzero(difference > 3) <= 150, when


@pytest.mark.parametrize("zoom", [0.3, 1, 2])
@pytest.mark.parametrize("size", ["medium", "huge"])
def test_a_drag_leaves_nothing_stale_on_the_screen(sit_down, size, zoom):
    hero = token("Hero", "J7", size=size, conditions=["frightened", "outnumbered", "exhausted"])
    foes = foe("Ogre", "N5", size="large", reach=15), foe("Orc", "F9")
    referee = sit_down(game((22, 14), hero, *foes, grid="hex-pointy"))
    referee.view.zoom(zoom)
    viewport, chance = referee.view.viewport(), random.Random(1)

    # The chips on the foes follow the ghost by a timer, which must not run out between two pictures.
    delay = referee.window.targets.delay
    delay.setInterval(600_000)
    referee.pick_up("Hero", "K7")
    # Clear of the view's edge, where the map would scroll between the two pictures.
    area = referee.view.in_view().adjusted(0.5, 0.5, -0.5, -0.5) & QRectF(5, 3, 10, 6)
    for _ in range(12):
        referee.hover((chance.uniform(area.left(), area.right()), chance.uniform(area.top(), area.bottom())))
        check_nothing_is_stale(viewport)
        delay.timeout.emit()
        check_nothing_is_stale(viewport)
    referee.drop("Hero")


def test_an_order_leaves_nothing_stale_on_either_screen(sit_down, monkeypatch):
    tokens = token("Hero", "D4", hp=20, hp_max=20), token("Ann", "C6"), foe("Ogre", "G4", size="large", hp=9, hp_max=9)
    referee, players = open_table(sit_down, game((14, 9), *tokens))
    monkeypatch.setattr(look, "animated", False)
    controller, view, theirs = referee.window.controller, referee.view, players.view
    orders = "Hero hp -3", "Ogre hp -6", "Ogre is poisoned", "fog vision", "Hero move E6", "Ogre is-not poisoned"
    for act in (
        *(partial(controller.do, order) for order in (*orders, "undo")),
        *(partial(controller.select, chosen) for chosen in ([2], [2, 3], [], [1])),
        partial(view.zoom, 2),
        partial(view.pan, QPoint(30, 20)),
        partial(referee.window.player_screen.set_up, turned=90),
    ):
        assert act() is not False
        players.settle()
        check_nothing_is_stale(view.viewport())
        kept = on_screen(theirs)
        assert kept.size() == theirs.size()
        check_alike(kept, painted_afresh(theirs), act)


def dungeon(chance, folder, *, picture, dark):
    """Rooms off rooms, so that most moves lift some fog."""
    rows = ("".join(chance.choices(".#~", (30, 1, 2), k=22)) for _ in range(13))
    walls = [[[x, top], [x + chance.choice((0, 0, 0.7)), top + 4]] for x in (5, 10, 16) for top in (0, 5, 10)]
    walls += [[[left, 6], [left + 3.5, 6]] for left in (0, 6, 12, 18)]
    session = game(
        " ".join(rows),
        grid=chance.choice(GRIDS),
        wall=[{"points": points} for points in walls],
        door=[{"points": [[x, 4], [x, 5]], "name": f"gate {x}"} for x in (5, 10)],
        terrain=[{"kind": kind, "cells": cells} for kind, cells in (("water", ["G3", "H3", "H4"]), ("pit", ["C9"]))],
    )
    if picture:
        Image.linear_gradient("L").resize((440, 260)).save(folder / "art.png")
        play(session, f"backdrop {folder / 'art.png'}")
    play(session, "add Hero at 2.5,2.5 hp=20", "add Pal at 3.5,3.5", "add Orc x4 at 7.5,3.5 side=orcs hp=9")
    play(session, "add Ogre at 3,9 side=orcs size=large", *(("ambient dark", "Hero light torch") if dark else ()))
    play(session, "fog vision")
    return session


def something_to_do(chance, session):
    token = chance.choice(session.encounter.tokens[: chance.choice((2, 9))])
    if chance.random() < 0.45 and (spots := session.reach(token.name)):
        return order_to(chance.choice(spots), "rush", f'"{token.name}"')
    verbs = "is", "hp", "door", "zone", "light", "hide", "terrain", "wall", "lamp", "set", "next", "round", "undo"
    return order_with(chance.choice(verbs), chance, session) if chance.random() < 0.8 else random_order(chance, session)


@pytest.mark.soak
@pytest.mark.parametrize("dark", [False, True], ids=["lit", "dark"])
@pytest.mark.parametrize("picture", [False, True], ids=["drawn", "picture"])
@pytest.mark.parametrize("seed", range(times(1, 12)))
def test_random_orders_leave_both_screens_as_a_fresh_painting_would(
    sit_down, monkeypatch, tmp_path, seed, picture, dark
):
    chance = random.Random(f"{seed} {picture} {dark}")
    referee, players = open_table(sit_down, dungeon(chance, tmp_path, picture=picture, dark=dark))
    monkeypatch.setattr(look, "animated", chance.random() < 0.5)
    window, ours, theirs = referee.window, referee.view, players.view
    if window.player_screen.frozen:
        window.player_screen.toggle_frozen()
    window.player_screen.set_up(turned=chance.choice((0, 0, 90, 180)))
    window.player_screen.frame((0, 0, 22, 13))  # A view that moves is painted whole.
    for _ in range(times(14, 40)):
        if chance.random() < 0.5:
            window.controller.select([chance.choice(referee.session.encounter.tokens).id])
            theirs.moves.select(chance.choice((None, *theirs.moves.content.movable)))
            QApplication.processEvents()
        while not window.controller.do(order := something_to_do(chance, referee.session)):
            pass
        QApplication.processEvents()
        for glide in (*ours.scene().findChildren(QVariantAnimation), *theirs.findChildren(QVariantAnimation)):
            if glide.state() == QVariantAnimation.State.Running:
                glide.setCurrentTime(10_000)
        for timer in (window.log_flash.timer, window.toast._timer, theirs._hint_timer):
            timer.stop()
        check_alike(on_screen(theirs), painted_afresh(theirs), f"the players' screen after {order}")
        kept = on_screen(ours.viewport())
        ours.forget_game(window.controller.pictures.values())
        ours.resetCachedContent()
        ours.viewport().update()
        check_alike(kept, on_screen(ours.viewport()), f"the referee's map after {order}")


def test_a_new_reach_is_painted_before_its_bands_which_then_follow(sit_down):
    referee = sit_down(game((30, 9), token("Ann", "B4"), token("Bo", "C6"), rules="srd-5.2"))
    view, paint, painted = referee.view, referee.view.paintEvent, []
    QApplication.processEvents()
    view.paintEvent = lambda event: (paint(event), painted.append(view.reach))[0]
    referee.window.controller.select([2])
    (first,) = painted
    assert first.safe == view.reach.safe != ()
    assert not first.outer
    assert view.reach.outer
    check_nothing_is_stale(view.viewport())
