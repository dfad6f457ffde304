import faulthandler
import os
import random
import sys
from pathlib import Path

# Before Qt is loaded: the tests need no display, and must not open windows on one.
# Qt splits the option at colons, so on Windows the path must be a relative one.
os.environ["QT_QPA_PLATFORM"] = "offscreen:configfile=" + os.path.relpath(
    Path(__file__).parent / "gui" / "screens.json"
)

import pytest
from hypothesis import HealthCheck, settings

from hexstride.session.opening import load
from tests.lengths import times

settings.register_profile(
    "quick", max_examples=40, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("long", settings.get_profile("quick"), max_examples=1_500, derandomize=False)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """Keep the tests out of the user's settings, autosaves and pictures."""
    for kind in ("config", "data"):  # for the processes that a test starts
        monkeypatch.setenv(f"XDG_{kind.upper()}_HOME", str(tmp_path / kind))
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(tmp_path / "data"))
    monkeypatch.setattr("platformdirs.user_config_path", lambda *_, **__: tmp_path / "config")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "data")
    monkeypatch.setattr("platformdirs.user_pictures_path", lambda: tmp_path / "pictures")


@pytest.fixture(autouse=True)
def same_dice(request):
    """A new game seeds its dice from `random`, so this makes each test roll the same every time."""
    random.seed(request.node.nodeid)


@pytest.fixture
def load_text(tmp_path):
    def written(text, name="scenario.toml"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load(path)

    return written


@pytest.fixture
def no_hang():
    """A test that hangs ends the run with every thread's traceback, and does not hold it up for ever."""
    faulthandler.dump_traceback_later(times(120, 1_800), exit=True, file=sys.__stderr__)
    yield
    faulthandler.cancel_dump_traceback_later()
