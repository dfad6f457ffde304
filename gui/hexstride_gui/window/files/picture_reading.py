"""Reading a picture and looking for its grid on another thread, with progress shown."""

from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from queue import SimpleQueue
from threading import Event

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from hexstride.errors import BadValue
from hexstride.geometry.grid import Box
from hexstride.importers.picture import GridFinding, find_map
from hexstride.session.opening import file_error
from hexstride_gui.paint.pictures import DecodedPicture, map_picture
from hexstride_gui.window.widgets.basic import button, column, label, row

_STAGES = 3
_UNNOTICED = 0.15  # A wait of fewer seconds than this shows no dialog.


class ReadingDialog(QDialog):
    """Shows progress while a picture is read, and lets the referee cancel."""

    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"Opening {name}")
        self.setMinimumWidth(360)
        self._stage = label("Reading the file…")
        self._bar = QProgressBar(minimum=0, maximum=_STAGES + 1, value=0, textVisible=False)
        self.setLayout(
            column(self._stage, self._bar, row(None, button("Cancel", self.reject)), gap=12, margins=(20, 18))
        )

    def show_stage(self, stage: str) -> None:
        self._stage.setText(f"{stage}…")
        self._bar.setValue(self._bar.value() + 1)


def read_with_progress(
    parent: QWidget, draw: Callable[[], bytes], name: str, art: Callable[[], Box | None]
) -> tuple[GridFinding, DecodedPicture] | None:
    """Read the picture that `draw` gives, or return None if the referee cancels. Raises `FileError`.

    `art` says where on a page its map may be.
    """
    stages: SimpleQueue[str] = SimpleQueue()
    cancelled = Event()

    def starting(stage: str) -> None:
        if cancelled.is_set():
            raise CancelledError
        stages.put(stage)

    def work() -> tuple[GridFinding, DecodedPicture]:
        found = find_map(draw(), name, art(), starting)
        starting("Getting it ready to draw")
        # The map view shares this copy. Painting it small makes its reduced copies here, off the window's thread.
        picture, speck = map_picture(found.picture.data), QImage(64, 64, QImage.Format.Format_RGB32)
        with QPainter(speck) as painter:
            picture.paint(painter, QRectF(speck.rect()))
        return found, picture

    def look() -> None:
        while not stages.empty():
            dialog.show_stage(stages.get())
        if result.done():
            dialog.accept()

    pool = ThreadPoolExecutor(1)
    result = pool.submit(work)
    pool.shutdown(wait=False)
    if not wait([result], _UNNOTICED).done:
        dialog = ReadingDialog(parent, name)
        timer = QTimer(dialog, interval=30)
        timer.timeout.connect(look)
        timer.start()
        finished = dialog.exec()
        timer.stop()
        dialog.deleteLater()
        if not finished:
            cancelled.set()
            return None
    try:
        return result.result()
    except BadValue as error:
        raise file_error(name, error) from None
