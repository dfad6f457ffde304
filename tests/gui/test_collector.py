"""The full search for garbage waits until the window is at rest."""

import gc
import sys
import weakref

import pytest
from PySide6.QtCore import QObject

from hexstride_gui import collector


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def owner(qapp, monkeypatch):
    monkeypatch.setattr(collector, "_LOOK_EVERY_MS", 5)
    monkeypatch.setattr(collector, "_SETTLE_MS", 5)
    usual, owner = gc.get_threshold(), QObject()
    yield owner
    for child in owner.children():
        child.setParent(None)
    gc.unfreeze()
    gc.set_threshold(*usual)


def test_old_garbage_is_freed_only_when_memory_has_grown_and_the_window_rests(owner, qtbot, monkeypatch):
    collector.Collector(owner)
    knot = Knot()
    gc.collect()  # Having lived through this, it is seen only by a full search.
    knot = weakref.ref(knot)
    qtbot.wait(30)
    assert knot()

    monkeypatch.setattr(collector, "_IDLE_S", 0)
    growth = [number / 2 for number in range(sys.getallocatedblocks() // 2)]
    qtbot.wait(30)
    assert knot() and growth

    monkeypatch.setattr(collector, "_IDLE_S", 600)
    qtbot.waitUntil(lambda: knot() is None)


def test_a_game_that_was_open_from_the_start_is_freed_when_it_is_closed(owner, qtbot):
    knot = Knot()
    sweeper, knot = collector.Collector(owner), weakref.ref(knot)
    gc.collect()
    assert knot()
    sweeper.free_the_closed_game()
    qtbot.waitUntil(lambda: knot() is None)
