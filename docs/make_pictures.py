"""Makes the manual's pictures from the real window. From the project's root: python -m docs.make_pictures"""

import io
import os
from itertools import pairwise
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from PIL import Image, ImageDraw
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hexstride.projection.snapshot import snapshot_of
from hexstride_gui.snapshot.page import draw_snapshot, png_of
from hexstride_gui.window.files.examples import example
from hexstride_gui.window.main import MainWindow
from hexstride_gui.window.settings import Settings
from hexstride_gui.window.style import dress
from tests.gui.referee import Referee
from tests.scenes import play

FOLDER = Path(__file__).parent / "pictures"
POINTER = (0, 0), (0, 20), (5, 16), (9, 24), (12, 22), (9, 15), (15, 15)


def sit_down(session):
    window = MainWindow(session, Settings())
    window.furnish()
    window.resize(1366, 768)
    window.show()
    QTest.qWait(200)
    return Referee(window)


def as_pillow(image):
    return Image.open(io.BytesIO(png_of(image))).convert("RGB")


def picture(referee, pointer=None):
    QTest.qWait(120)
    image = as_pillow(referee.window.grab().toImage())
    if pointer:
        corners = [(pointer.x() + x, pointer.y() + y) for x, y in POINTER]
        ImageDraw.Draw(image).polygon(corners, fill="white", outline="black")
    return image


def a_drag(referee, name, *stops):
    """Each frame, with how many ms it shows."""
    way = [referee.pixel(where) for where in (name, *stops)]
    yield picture(referee, way[0]), 900
    referee.pick_up(way[0], way[0])
    yield picture(referee, way[0]), 1200
    for start, end in pairwise(way):
        for part in range(1, 6):
            referee.hover(at := start + (end - start) * (part / 5))
            yield picture(referee, at), 1500 if part == 5 else 140
    referee.drop(way[-1])
    QTest.qWait(700)
    yield picture(referee, way[-1]), 1800


def save_animation(frames, path):
    images, times = zip(*frames, strict=True)
    # One palette for all, so that each frame need hold only what changed.
    colours = images[0].quantize(255, Image.Quantize.FASTOCTREE)
    first, *rest = (image.quantize(palette=colours, dither=Image.Dither.NONE) for image in images)
    first.save(path, save_all=True, append_images=rest, duration=times, loop=0)


def save(image, name):
    image.save(FOLDER / f"{name}.webp", quality=85, method=6)


def the_toll_house():
    session = example()
    play(session, "next", "Orc 1 move N4", "Orc 2 move F6", "next", "Bram move E3", "Cyra move C10")
    frames = list(a_drag(sit_down(session), "Ann", "I5", "D8", "H6"))
    # It starts at the first receipt, for viewers that show only one frame.
    save_animation(frames[6:] + frames[:6], FOLDER / "drag.gif")
    play(session, "next", "Ogre move I5")
    save(as_pillow(draw_snapshot(snapshot_of(session.game, "players"))), "snapshot")


def the_sheepfold():
    session = example("the-sheepfold.toml")
    attacks = "Maud attack Rustler", "Rustler attack Maud", "Slinger shoot Maud", "Corin shoot Lookout"
    play(session, *attacks, "roll 4 2 5 3 3", "next")
    save(picture(sit_down(session)), "explore")


def a_held_drag(session, name, goal):
    referee = sit_down(session)
    referee.pick_up(name, goal)
    QTest.qWait(500)
    image = picture(referee, referee.pixel(goal))
    referee.keys("Esc")
    referee.drop(goal)
    return image


def the_gallery():
    session = example("the-broken-gallery.toml")
    play(session, "ambient bright", "fog off", "zone end web", "Wren place C5")
    save(a_held_drag(session, "Wren", "B3"), "ledges")

    session = example("the-broken-gallery.toml")
    play(session, "ambient bright", "fog off", "Wren place O7", "zone spike-growth at D7 size=10")
    save(a_held_drag(session, "Wren", "K4"), "zones")

    session = example("the-broken-gallery.toml")
    play(session, "fight end", "lamp brazier off", "Tam light off", "Osk set darkvision 30", "zone end web")
    play(session, "Wren place C5", "fog reset", "Wren move D6")
    referee = sit_down(session)
    referee.keys("F6")
    referee.window.player_screen.in_this_window.show_hint("")
    QTest.qWait(1000)
    save(picture(referee), "dark")


if __name__ == "__main__":
    dress(app := QApplication([]))
    the_toll_house()
    the_sheepfold()
    the_gallery()
