"""A drag frame in the real window: the mouse enters a new cell, and all that changes is worked out and painted."""

import math
from statistics import median, quantiles

from PySide6.QtWidgets import QApplication

import hexstride
from hexstride_gui.window.main import MainWindow
from hexstride_gui.window.settings import Settings
from hexstride_gui.window.style import dress
from tests.benchmarks.maps import wilds
from tests.benchmarks.reach import ms
from tests.gui.referee import Referee
from tests.scenes import EXAMPLE, SAMPLES, play

FRAMES = 120
LARGEST_SAMPLE = SAMPLES / "uvtt" / "the-litch-and-his-tomb.dd2vtt"


def games():
    yield "the example", hexstride.load(EXAMPLE), "Ann"
    yield "40 × 40 hexes, 100 tokens", wilds("hex-pointy", 40, foes=99, spread=14)[0], "Hero"
    if LARGEST_SAMPLE.exists():
        session = hexstride.load(LARGEST_SAMPLE)
        crowds = (f"add Orc x33 at {cell} side=orcs" for cell in ("Y9", "AR14", "Q20"))
        play(session, "grid hex-pointy", "add Hero at V15", *crowds, "fight start")
        yield "a 6144 × 3456 px map under hexes, 100 tokens", session, "Hero"


def report():
    app = QApplication([])
    dress(app)
    print(f"Drag frames at 1920 × 1080: {FRAMES} moves of the mouse, spiralling out past the reach")
    for title, session, name in games():
        window = MainWindow(session, Settings())
        window.resize(1920, 1080)
        window.show()
        referee = Referee(window)
        for _ in range(3):
            app.processEvents()

        def frame(act, *arguments):
            act(*arguments)
            app.processEvents()

        x, y = referee.point(name)
        pick_up = ms(frame, referee.pick_up, name, (x + 1, y))
        spiral = [(1.5 + 6.5 * n / FRAMES, n * 0.7) for n in range(FRAMES)]
        times = [ms(frame, referee.hover, (x + out * math.cos(a), y + out * math.sin(a))) for out, a in spiral]
        referee.keys("Esc")
        referee.drop(name)
        slow = quantiles(times, n=20)[-1]
        print(f"  {title:<46} median {median(times):5.1f} ms   95% {slow:5.1f} ms   picking up {pick_up:4.0f} ms")
        window.hide()
