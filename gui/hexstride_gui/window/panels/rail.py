"""The column of tools to the left of the map."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QToolButton

from hexstride_gui.look import look
from hexstride_gui.window.actions import Actions
from hexstride_gui.window.placeholders import RAIL_WIDTH
from hexstride_gui.window.widgets.basic import action_button, column, divider
from hexstride_gui.window.widgets.scaling import scaled_size

# These are keys of the action table. A line is drawn between one group and the next.
GROUPS = (
    ("select", "add"),
    ("draw", "fog", "light", "zone", "marks"),
    ("cheapest", "shift", "place", "danger"),
)
_ZOOMS = "in", "out", "fit"
_WIDTH, _NAMED_HEIGHT, _PLAIN_HEIGHT, _LEAST_HEIGHT, _GAPS = RAIL_WIDTH - 3, 45, 32, 22, 44


class Rail(QFrame):
    """Holds a button for each tool and mode. They have their names under them where the window is tall enough."""

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self.setObjectName("rail")
        self._tools: list[QToolButton] = []
        self._zooms = [action_button(actions[key], "tool", Qt.ToolButtonStyle.ToolButtonIconOnly) for key in _ZOOMS]
        layout = column(gap=1, margins=(1, 5))
        for group in GROUPS:
            if self._tools:
                layout.addLayout(column(divider(), margins=(12, 3)))
            for key in group:
                self._tools.append(action_button(actions[key], "tool"))
                layout.addWidget(self._tools[-1])
        layout.addStretch()
        for each in self._zooms:
            layout.addWidget(each)
        self.setLayout(layout)

    def sizeHint(self) -> QSize:
        return scaled_size(RAIL_WIDTH, (len(self._tools) + len(self._zooms)) * _LEAST_HEIGHT + _GAPS)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        room = self.height() / look.scale - _GAPS
        named = room >= len(self._tools) * _NAMED_HEIGHT + len(self._zooms) * _LEAST_HEIGHT
        if named:
            tool_height, zoom_height = _NAMED_HEIGHT, (room - len(self._tools) * _NAMED_HEIGHT) // len(self._zooms)
        else:
            tool_height = zoom_height = int(room // (len(self._tools) + len(self._zooms)))
        for each in self._tools:
            each.setToolButtonStyle(
                Qt.ToolButtonStyle.ToolButtonTextUnderIcon if named else Qt.ToolButtonStyle.ToolButtonIconOnly
            )
            each.setFixedSize(scaled_size(_WIDTH, min(tool_height, _NAMED_HEIGHT)))
        for each in self._zooms:
            each.setFixedSize(scaled_size(_WIDTH, min(zoom_height, _PLAIN_HEIGHT)))
