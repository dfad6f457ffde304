"""Finding out that no window can be opened, before Qt aborts over it."""

import ctypes
from collections.abc import Mapping

_XCB_LIBRARIES = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}


def display_problem(environment: Mapping[str, str]) -> str | None:
    if environment.get("QT_QPA_PLATFORM", "xcb") not in ("", "xcb") or environment.get("WAYLAND_DISPLAY"):
        return None
    display = environment.get("DISPLAY")
    if not display:
        return "there is no display to open the window on. Run it from a desktop, or see hexstride --help."
    if missing := [package for library, package in _XCB_LIBRARIES.items() if not _loads(library)]:
        return f"the window needs system libraries. On Debian or Ubuntu: sudo apt-get install {' '.join(missing)}"
    return None if _answers(display) else f"the display {display} does not answer, so the window cannot open."


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _answers(display: str) -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(xcb.xcb_connect(display.encode(), None))
    # It stays open: a server whose last client leaves starts over, and would turn Qt away.
    return not xcb.xcb_connection_has_error(connection)
