"""From starting the program to its first painted window."""

import os
import subprocess
import sys
import time
from statistics import median

from tests.benchmarks.table import FOLDER
from tests.benchmarks.yardstick import as_ratio

STARTS = 7

# Both programs say when their window has first been painted, and then when they have nothing left to do.
_TELL_THE_TIMES = """
import os, time
from PySide6.QtWidgets import QApplication

usual, painted = QApplication.processEvents, []

def process_events(app, *flags):
    usual(*flags)
    if not painted and any(window.isExposed() for window in app.topLevelWindows()):
        painted.append(True)
        print(time.process_time(), flush=True)

def run(app):
    while not painted:
        app.processEvents()
    for _ in range(5):
        app.processEvents()
    print(time.process_time(), flush=True)
    os._exit(0)

QApplication.processEvents, QApplication.exec = process_events, run
"""
EMPTY = """
from PySide6.QtWidgets import QMainWindow
app, window = QApplication([]), QMainWindow()
window.resize(1440, 870)
window.show()
app.exec()
"""
OURS = f"""
import pathlib, platformdirs
for kind in ("config", "data", "cache", "state", "log"):
    setattr(platformdirs, f"user_{{kind}}_path", lambda *_, **__: pathlib.Path({str(FOLDER)!r}) / str(os.getpid()))
import hexstride_gui  # This takes away the import hook of Qt, which in the app is loaded only after the core.
from hexstride.cli import main
main([])
"""


def start(program):
    """In ms, by the clock on the wall and of processor time: to the first picture, and then until it is usable."""
    command = [sys.executable, "-X", f"pycache_prefix={FOLDER / 'compiled'}", "-c", _TELL_THE_TIMES + program]
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}
    began, times = time.perf_counter(), []
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as process:
        for used in process.stdout:
            times += (time.perf_counter() - began) * 1000, float(used) * 1000
    return times


def report():
    print(f"Start ÷ an empty PySide6 window's first painting: median of {STARTS}")
    start(OURS), start(EMPTY)  # an installed program is compiled already
    ours, empty = zip(*((start(OURS), start(EMPTY)) for _ in range(STARTS)), strict=True)
    for stage, (what, aim) in enumerate((("the map painted", 3.5), ("fully usable", None))):
        for kind, how in enumerate(("by the clock", "in processor time")):
            taken = median(times[2 * stage + kind] for times in ours)
            as_ratio(f"{what}, {how}", taken, median(times[kind] for times in empty), aim)
