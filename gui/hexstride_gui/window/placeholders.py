"""The blank panels round the map in the window's first picture."""

from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from hexstride_gui.look import look

RAIL_WIDTH, HINTS_HEIGHT = 53, 24  # The style sheet has the sizes of the other two.


def _blank(name: str) -> QFrame:
    frame = QFrame()
    frame.setObjectName(name)
    return frame


class Placeholders:
    """Each has the size and colour of the panel that will take its place, so that the map does not move then."""

    def __init__(self) -> None:
        self.top_bar, self.rail, self.panel, self.hints = map(_blank, ("top-bar", "rail", "panel", "bar"))
        self.rail.setFixedWidth(look.px(RAIL_WIDTH))
        self.hints.setFixedHeight(look.px(HINTS_HEIGHT))


def take_place(layout: QBoxLayout, placeholder: QWidget, *widgets: QWidget) -> None:
    """The last of the widgets is shown at once, or the map would have its room until Qt got round to that."""
    for widget in widgets:
        layout.insertWidget(layout.indexOf(placeholder), widget)
    layout.removeWidget(placeholder)
    placeholder.hide()
    placeholder.deleteLater()
    widgets[-1].show()
