"""Approving or correcting the grid of a picture before it becomes a map."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRectF, QSignalBlocker
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QDoubleSpinBox, QFormLayout, QSpinBox, QWidget

from hexstride import limits
from hexstride.errors import BadValue
from hexstride.geometry.grid import Box, GridKind
from hexstride.importers.grid_fit import GridFit, counted_fit, described, fitted_map, marked_fit
from hexstride.importers.picture import GridFinding, picture_game, rival_in_words
from hexstride.pictures import cropped
from hexstride.session.opening import file_error, is_pdf, is_svg
from hexstride.session.session import Session
from hexstride_gui.paint.pictures import DecodedPicture
from hexstride_gui.window.files.picture_preview import PicturePreview
from hexstride_gui.window.files.picture_reading import read_with_progress
from hexstride_gui.window.widgets.basic import button, column, divider, framed, label, resize_to_fit, row
from hexstride_gui.window.widgets.dialogs import GRID_NAMES

_SLIP_OF_THE_HAND = 0.06


def picture_map(parent: QWidget, data: bytes, name: str, rules: str) -> Session | None:
    """Return a new game on a picture, an SVG or a page of a PDF, or None if the referee cancels. Raises `FileError`."""
    draw: Callable[[], bytes] = partial(bytes, data)
    art: Callable[[], Box | None] = _no_art
    remarks: list[str] = []
    if is_pdf(data):
        from hexstride.importers.pdf import PdfFile
        from hexstride_gui.window.files.page_dialog import choose_page

        try:
            pdf = PdfFile(data)
        except BadValue as error:
            raise file_error(name, error) from None
        if (page := choose_page(parent, pdf, name)) is None:
            return None
        draw, art, name = partial(pdf.picture, page), partial(pdf.art_box, page), pdf.page_name(name, page)
    elif is_svg(data):
        from hexstride_gui.svg import svg_picture, svg_remarks

        draw, remarks = partial(svg_picture, data), svg_remarks(data)
    while read := read_with_progress(parent, draw, name, art):
        read[0].remarks.extend(remarks)
        dialog = PictureDialog(parent, *read, name, is_page=is_pdf(data))
        session, box = dialog.session(rules) if dialog.exec() else None, dialog.cut_box
        dialog.deleteLater()
        if box is None:
            return session
        draw, art = partial(cropped, read[0].picture.data, box), _no_art
    return None


def _no_art() -> None:
    return None


def _pixels(name: str, least: float) -> QDoubleSpinBox:
    box = QDoubleSpinBox(minimum=least, maximum=limits.PICTURE_SIDE, suffix=" px")
    box.setAccessibleName(name)
    return box


def _form(*rows: tuple[str, QWidget]) -> QFormLayout:
    form = QFormLayout()
    for title, editor in rows:
        editor.setMinimumHeight(26)
        form.addRow(title, editor)
    return form


class PictureDialog(QDialog):
    """Shows the grid that was found in a picture, for the referee to approve or correct."""

    def __init__(
        self, parent: QWidget, found: GridFinding, picture: DecodedPicture, name: str, *, is_page: bool = False
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(f"The grid of {name}")
        self._found, self._name, self._fit = found, name, found.fit
        self._size = found.picture.width, found.picture.height
        self._mark: QRectF | None = None
        # If the dialog closes with this set, the grid is looked for again in that part of the picture.
        self.cut_box: tuple[int, int, int, int] | None = None
        self.cut = button("Cut the map out of the page", self._start_cutting, "chip", on=False)

        self.preview = PicturePreview(picture, self._size)
        self.kind = QComboBox()
        self.kind.addItems(list(GRID_NAMES.values()))
        self.marked = QSpinBox(minimum=1, maximum=100, value=3, suffix=" cells")
        self.columns = QSpinBox(minimum=1, maximum=limits.CELLS_A_SIDE)
        self.rows = QSpinBox(minimum=1, maximum=limits.CELLS_A_SIDE)
        self.cell_px = _pixels("Pixels a cell", 1)
        self.left, self.top = _pixels("Shift right", -limits.PICTURE_SIDE), _pixels("Shift down", -limits.PICTURE_SIDE)
        self.outcome = label(role="accent", wraps=True)
        self._how_to_mark = label(role="muted", wraps=True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self.make = buttons.addButton("Make the map", QDialogButtonBox.ButtonRole.AcceptRole)
        self._lay_out(buttons)
        self.cut.setVisible(is_page)
        self.make.setDefault(True)
        self.make.setFocus()

        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.preview.marked.connect(self._cut_or_mark)
        self.marked.valueChanged.connect(lambda: self._take_mark(self._mark))
        self.kind.currentIndexChanged.connect(self._choose_kind)
        self.columns.valueChanged.connect(lambda: self._take_count(self.columns))
        self.rows.valueChanged.connect(lambda: self._take_count(self.rows))
        for box in self.cell_px, self.left, self.top:
            box.valueChanged.connect(lambda _value, box=box: self._take_pixels(box))
        self._show(found.fit)

    def session(self, rules: str) -> Session:
        return Session(picture_game(self._found.picture, self._name, rules, self._fit, [f"{self.outcome.text()}."]))

    def _lay_out(self, buttons: QDialogButtonBox) -> None:
        found, hint = self._found, self._found.hint
        offers = [self.cut]
        if rival := found.rival:
            words = rival_in_words(rival, found.fit, self._size)
            offers.append(button(f"Show {words}", lambda: self._show(rival), "chip"))
        if hint and (found.fit.kind == "none" or abs(hint.cell_px / found.fit.cell_px - 1) > 0.01):
            offers.append(
                button(f"Use {hint.words}", lambda: self._show(GridFit(self._drawn_kind, hint.cell_px)), "chip")
            )
        if found.fit.kind != "none":
            offers.append(button("Back to what was found", lambda: self._show(found.fit), "chip"))
        side = framed(
            column(
                label(" ".join(found.remarks), wraps=True),
                *(row(offer, None) for offer in offers),
                _form(("&Grid", self.kind)),
                divider(),
                label("MARK A FEW CELLS", "heading"),
                self._how_to_mark,
                _form(("The &box spans", self.marked)),
                divider(),
                label("OR TYPE THE COUNTS", "heading"),
                _form(
                    ("&Columns", self.columns),
                    ("&Rows", self.rows),
                    ("One c&ell", self.cell_px),
                    ("Shift r&ight", self.left),
                    ("Shift &down", self.top),
                ),
                None,
                self.outcome,
                buttons,
            )
        )
        side.setFixedWidth(280)
        view = column(self.preview, label("Scroll to zoom. Drag with the right button to pan.", "muted"))
        view.setStretch(0, 1)
        self.setLayout(row(view, side, gap=18, margins=(18, 16)))
        resize_to_fit(self, 1060, 660)

    @property
    def _drawn_kind(self) -> GridKind:
        """Marking or counting cells says that there is a grid."""
        return "square" if self._fit.kind == "none" else self._fit.kind

    def _choose_kind(self, index: int) -> None:
        kind = list(GRID_NAMES)[index]
        self._show(self._found.fit if kind == self._found.fit.kind != "none" else self._fit._replace(kind=kind))

    def _start_cutting(self) -> None:
        self._show(self._fit)
        if self.cut.isChecked():
            self.preview.show_map(None)
            self.outcome.setText("Drag a box round the map. The rest of the page is left out.")

    def _cut_or_mark(self, mark: QRectF) -> None:
        box = mark.intersected(QRectF(0, 0, *self._size)).toRect()
        if not self.cut.isChecked():
            self._take_mark(mark)
        elif not box.isEmpty():
            self.cut_box = box.x(), box.y(), box.x() + box.width(), box.y() + box.height()
            self.reject()

    def _take_mark(self, mark: QRectF | None) -> None:
        if mark is None:
            return
        fit = marked_fit(self._drawn_kind, (mark.left(), mark.top(), mark.right(), mark.bottom()), self.marked.value())
        if fit.cell_px >= 1:
            # An error of a pixel in the mark would grow across the map, so drawn lines have the last word.
            match = self._found.search.near(fit.kind, fit.cell_px, _SLIP_OF_THE_HAND)
            self._show(match.fit if match else fit)
        self._mark = mark

    def _take_count(self, box: QSpinBox) -> None:
        self._show(counted_fit(self._drawn_kind, self._size, int(box is self.rows), box.value()), typed_in=box)

    def _take_pixels(self, box: QDoubleSpinBox) -> None:
        cell_px = box.value() if box is self.cell_px else self._fit.cell_px
        self._show(GridFit(self._fit.kind, cell_px, (self.left.value(), self.top.value())), typed_in=box)

    def _show(self, fit: GridFit, typed_in: QWidget | None = None) -> None:
        self._fit, self._mark = fit, None
        try:
            map = fitted_map(None, self._size, fit)
        except BadValue:
            map = None
        if map is None:
            self.outcome.setText(f"That is over {limits.CELLS_A_SIDE:,} cells a side")
        else:
            self.outcome.setText(f"No grid; {fit.cell_px:.5g} px is 5 feet" if fit.kind == "none" else described(map))
        self.make.setEnabled(map is not None)
        self.preview.show_map(map)
        cells = "a column" if fit.kind == "hex-flat" else "a row"
        self._how_to_mark.setText(f"Drag a box that just fits round {cells} of cells.")
        with QSignalBlocker(self.kind):
            self.kind.setCurrentIndex(list(GRID_NAMES).index(fit.kind))
        for pixels, value in zip((self.cell_px, self.left, self.top), (fit.cell_px, *fit.origin), strict=True):
            if pixels is not typed_in:
                with QSignalBlocker(pixels):
                    pixels.setValue(value)
        for box, count in ((self.columns, map.columns), (self.rows, map.rows)) if map else ():
            if box is not typed_in:
                with QSignalBlocker(box):
                    box.setValue(count)
