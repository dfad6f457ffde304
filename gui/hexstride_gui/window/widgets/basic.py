"""Small widgets and layouts. They show users' text as plain text, and a click on one leaves the focus on the map."""

import html
from collections.abc import Callable
from itertools import pairwise

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QBoxLayout,
    QFrame,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from hexstride.frame.board import Face
from hexstride_gui.look import look
from hexstride_gui.paint.primitives import LEFT
from hexstride_gui.paint.tokens import paint_face
from hexstride_gui.window.widgets.scaling import PaintedWidget

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()  # This is the parent of every row in a list model.

PANEL_INNER_WIDTH = 238  # A tab's contents have this many pixels across, at the usual text size.


def plain_tip(text: str) -> str:
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def plain_title(text: str) -> str:
    """Escape text for a menu or a button, where & would mark a shortcut key."""
    return text.replace("&", "&&").replace("\t", " ")


def label(text: str = "", role: str = "", *, wraps: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setProperty("role", role)
    widget.setWordWrap(wraps)
    return widget


class ShortLabel(QLabel):
    """A label of one line, which is cut short with an ellipsis where there is no room."""

    def __init__(self, role: str) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)

    def minimumSizeHint(self) -> QSize:
        return QSize(min(40, super().minimumSizeHint().width()), super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            room = self.contentsRect()
            shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, room.width() + 1)
            painter.drawText(room, LEFT, shown)


def style_button(widget: QAbstractButton, role: str) -> None:
    widget.setProperty("role", role)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setCursor(Qt.CursorShape.PointingHandCursor)


def button(
    text: str, press: Callable[[], object], role: str = "", tip: str = "", on: bool | None = None
) -> QPushButton:
    widget = QPushButton(plain_title(text))
    style_button(widget, role)
    widget.setAutoDefault(False)
    widget.setToolTip(plain_tip(tip))
    widget.setCheckable(on is not None)
    widget.setChecked(bool(on))
    widget.pressed.connect(finish_typing)
    widget.clicked.connect(lambda: press())
    return widget


def choice_chip(text: str, choose: Callable[[], object], *, chosen: bool) -> QPushButton:
    """Make a chip that is lit only if `chosen`. Pressing it calls `choose`, but does not itself light it."""

    def press() -> None:
        chip.setChecked(chosen)
        if not chosen:
            choose()

    chip = button(text, press, "chip", on=chosen)
    return chip


def action_button(action: QAction, role: str = "", style: Qt.ToolButtonStyle | None = None) -> QToolButton:
    widget = QToolButton()
    style_button(widget, role)
    widget.setDefaultAction(action)
    widget.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon if style is None else style)
    widget.setAccessibleName(action.iconText())
    return widget


class Input(QLineEdit):
    """A text box that calls `enter` when Enter is pressed or the focus leaves, if its text has changed."""

    left = Signal()
    tabbed = Signal()
    entered = Signal()  # Enter has been pressed on a changed text.

    def __init__(self, name: str, enter: Callable[[str], object], leave: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._shown = ""
        self._enter = enter
        self._leave = leave
        self.editingFinished.connect(self.finish)

    def show_value(self, value: str) -> None:
        self._shown = value
        self.setText(value)
        self.setCursorPosition(0)

    def finish(self) -> None:
        typed = self.text().strip()
        self.setText(self._shown)
        if typed != self._shown:
            self._enter(typed)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        # The text is selected later, since the click that brought the focus would clear the selection.
        QTimer.singleShot(0, self, lambda: self.selectAll() if self.text() == self._shown else None)

    def focusNextPrevChild(self, forward: bool) -> bool:
        moved = super().focusNextPrevChild(forward)
        if forward:
            self.tabbed.emit()
        return moved

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_changed = self.text().strip() != self._shown
        if event.key() == Qt.Key.Key_Escape:
            self.setText(self._shown)
        else:
            super().keyPressEvent(event)
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.accept()
            self._leave()
            if is_changed and event.key() != Qt.Key.Key_Escape:
                self.entered.emit()


def finish_typing() -> None:
    """A click on a button leaves the focus where it is, so what was typed there has to be taken first."""
    if isinstance(field := QApplication.focusWidget(), Input):
        field.finish()


class FaceLabel(PaintedWidget):
    """Shows a token's face, and hides itself when there is none."""

    def __init__(self, size: int) -> None:
        super().__init__(size, size)
        self._face: Face | None = None

    def show_face(self, face: Face | None) -> None:
        self.setVisible(face is not None)
        if face != self._face:
            self._face = face
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._face:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                middle = QRectF(self.rect()).center().x()
                paint_face(painter, self._face, (middle, middle), middle / 1.15)


def divider(*, upright: bool = False) -> QFrame:
    line = QFrame()
    line.setObjectName("divider")
    if upright:
        line.setFixedWidth(1)
        line.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
    else:
        line.setFixedHeight(1)
    return line


Part = QWidget | QLayout | None  # None stands for a stretch of empty space.


def _box(direction: QBoxLayout.Direction, parts: tuple[Part, ...], gap: int, margins: tuple[int, int]) -> QBoxLayout:
    layout = QBoxLayout(direction)
    layout.setSpacing(gap)
    layout.setContentsMargins(*margins, *margins)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: Part, gap: int = 8, margins: tuple[int, int] = (0, 0)) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, gap, margins)


def column(*parts: Part, gap: int = 8, margins: tuple[int, int] = (0, 0)) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, gap, margins)


def framed(layout: QLayout, name: str = "") -> QFrame:
    frame = QFrame()
    frame.setObjectName(name)
    frame.setLayout(layout)
    return frame


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)
            inner.deleteLater()


def follow_places_with_tab(*panels: QWidget) -> None:
    """A panel's controls come and go, so Tab is made to follow their places and not their age."""
    places = {}
    for number, panel in enumerate(panels):
        for each in panel.findChildren(QWidget):
            # One that hands the focus on, as a tab widget does to its bar, would be a stop in the midst of its page.
            if each.focusPolicy() & Qt.FocusPolicy.TabFocus and each.isVisible() and not each.focusProxy():
                middle = each.mapTo(panel, each.rect().center())
                places[each] = number, middle.y() // 16, middle.x()
    for pair in pairwise(sorted(places, key=places.__getitem__)):
        QWidget.setTabOrder(*pair)


def resize_to_fit(window: QWidget, width: int, height: int) -> None:
    """Resize the window, but no larger than the screen has room for with its title bar."""
    window.resize(QSize(width, height).boundedTo(window.screen().availableSize() - QSize(0, 30)))


def fill_in_rows(layout: QBoxLayout, widgets: list[QPushButton], usual_width: int) -> None:
    """Lay small buttons out like words on a page, whose width is given at the usual text size."""
    width = look.px(usual_width)
    clear(layout)
    lines: list[list[QPushButton]] = []
    used = width
    for widget in widgets:
        widget.setMaximumWidth(width + 10)
        widget.ensurePolished()
        if widget.text() and widget.sizeHint().width() > width + 10:
            widget.setToolTip(plain_tip(widget.text().replace("&&", "&")))
            widget.setText(widget.fontMetrics().elidedText(widget.text(), Qt.TextElideMode.ElideMiddle, width - 30))
        wanted = widget.sizeHint().width() + 5
        if used + wanted > width + 5:
            lines.append([])
            used = 0
        lines[-1].append(widget)
        used += wanted
    for line in lines:
        layout.addLayout(row(*line, None, gap=5))
