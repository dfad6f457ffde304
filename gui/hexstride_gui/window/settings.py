"""What the window remembers between runs."""

from contextlib import suppress
from pathlib import Path

import msgspec
import platformdirs
from msgspec import Struct

from hexstride.errors import FileError
from hexstride.files import read_bytes, replacing, settings_folder, writable
from hexstride_gui.look import ColourSchemeName, Scrolling
from hexstride_gui.players.screen_setup import SavedScreen, ScreenSetup

_MOST_RECENT = 10


def data_folder() -> Path:
    return platformdirs.user_data_path("hexstride", appauthor=False)


def autosaves_folder() -> Path:
    return data_folder() / "autosaves"


def _file() -> Path:
    return settings_folder() / "settings.json"


class Settings(Struct):
    """The referee's choices that outlast a game. The field names are keys in the settings file."""

    recent: list[str] = []
    geometry: bytes = b""
    snapshots: str = ""
    crop: bool = True
    since_last: bool = False
    with_reach: bool = False
    for_phones: bool = False
    every_turn: bool = False
    display: str = ""  # The players' window was last on the display of this name.
    players: ScreenSetup = ScreenSetup()
    screens: dict[str, SavedScreen] = {}  # These games, by path, were left with the players' window open.
    numbers_as_met: bool = True
    pause: bool = False
    real_dice: bool = False
    theme: ColourSchemeName = "dark"
    text_size: int = 100
    animated: bool = True
    scrolling: Scrolling = "by-device"
    actions: list[str] = []  # those used last

    @classmethod
    def load(cls) -> "Settings":
        """Settings are a convenience: if they cannot be read or written, the game goes on without."""
        try:
            return msgspec.json.decode(read_bytes(_file()), type=cls)
        except (FileError, msgspec.DecodeError, UnicodeError, RecursionError):
            return cls()

    def save(self) -> None:
        with suppress(OSError, FileError, UnicodeError):
            _file().parent.mkdir(parents=True, exist_ok=True)
            with replacing(_file()) as file:
                file.write(msgspec.json.encode(self))

    def toggle(self, name: str) -> None:
        setattr(self, name, not getattr(self, name))
        self.save()

    def remember(self, path: Path) -> None:
        if writable(str(path)) != str(path):
            return
        self.recent = list(dict.fromkeys([str(path.resolve()), *self.recent]))[:_MOST_RECENT]
        self.save()

    @property
    def games_folder(self) -> Path:
        return Path(self.recent[0]).parent if self.recent else Path.home()

    @property
    def snapshots_folder(self) -> Path:
        return Path(self.snapshots) if self.snapshots else platformdirs.user_pictures_path() / "Hexstride"
