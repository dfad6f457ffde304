"""The window's process is killed at seeded moments of playing and saving, and started again."""

import random
import subprocess
import sys
import time

import pytest

from hexstride.session.opening import load
from tests.gui.doomed import digest
from tests.lengths import times

EVENINGS, KILLS_EACH = times(1, 20), times(1, 10)


def read(ledger):
    lines = ledger.read_text().split("\n")[:-1] if ledger.exists() else []
    return [(float(when), what, state) for when, what, state in map(str.split, lines)]


def run(folder, seed, seconds):
    """Gives the process's ledger, and the time of its death."""
    ledger = folder / "ledger"
    ledger.unlink(missing_ok=True)
    process = subprocess.Popen([sys.executable, "-m", "tests.gui.doomed", folder, seed])
    try:
        while not read(ledger) and process.poll() is None:
            time.sleep(0.01)
        time.sleep(seconds)
        assert process.poll() is None
    finally:
        process.kill()
        killed = time.time()
        process.wait()
    return read(ledger), killed


@pytest.mark.soak
@pytest.mark.parametrize("evening", range(EVENINGS))
def test_a_kill_loses_nothing_older_than_two_seconds(evening, tmp_path):
    chance, saves = random.Random(evening), set()
    # The first is late enough that something must have been kept.
    ledger, killed = run(tmp_path, f"{evening}", chance.uniform(2.5, 3))
    for kill in range(1, KILLS_EACH + 1):
        saves |= {state for _, what, state in ledger if what == "saving"}
        if any(what == "saved" for _, what, _ in ledger) or (tmp_path / "night.hexstride").exists():
            assert digest(load(tmp_path / "night.hexstride")) in saves
        after, next_killed = run(tmp_path, f"{evening}.{kill}", chance.uniform(0, 3) * (kill < KILLS_EACH))
        _, how, recovered = after[0]
        kept = max((n for n, (_, _, state) in enumerate(ledger) if state == recovered), default=None)
        assert how == "recovered" and kept is not None
        lost = [killed - when for when, what, _ in ledger[kept + 1 :] if what == "played"]
        print(f"killed at {ledger[-1][1]!r}: lost {len(lost)} orders, the oldest {max(lost, default=0):.2f} s old")
        assert max(lost, default=0) < 2
        ledger, killed = after, next_killed
