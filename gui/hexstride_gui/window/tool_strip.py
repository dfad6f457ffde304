"""The choices of the tool in hand, on a strip over the top of the map."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from hexstride.model.maps import FOG_KINDS
from hexstride_gui.canvas.view import MapView
from hexstride_gui.window.desk import Desk
from hexstride_gui.window.tools import FOG_TOOLS, HINTS, MARK_TOOLS, Tools
from hexstride_gui.window.widgets import button, clear, column, divider, label, row


class ToolStrip(QFrame):
    def __init__(self, tools: Tools, desk: Desk, view: MapView) -> None:
        super().__init__(view)
        self.setObjectName("overlay")
        self._tools, self._desk, self._view = tools, desk, view
        self._chips, self._hint = row(gap=4), label(role="muted")
        layout = column(self._chips, self._hint, gap=4, margins=(10, 7))
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self._shown: object = None
        self.hide()
        tools.changed.connect(self._refresh)
        desk.changed.connect(self._refresh)

    def _refresh(self) -> None:
        tools, desk = self._tools, self._desk
        shown = tools.tool, tools.revealing, tools.private, desk.encounter.board.fog.kind
        if shown == self._shown:
            return
        self._shown = shown
        self.setVisible(tools.tool is not None)
        clear(self._chips)
        for widget in self._fog() if tools.kit == "fog" else self._marks() if tools.kit else ():
            self._chips.addWidget(widget)
        self._chips.addWidget(button("Done", partial(tools.take, None), "quiet", "Back to the tokens (Esc)"))
        self._hint.setText(HINTS.get(tools.tool or "", ""))
        self.move(self._view.viewport().geometry().topLeft() + QPoint(8, 8))

    def _choice(self, text: str, chosen: bool, choose: Callable[[], object]) -> QWidget:
        def press() -> None:
            chip.setChecked(chosen)
            choose()

        chip = button(text.capitalize(), press, "chip", on=chosen)
        return chip

    def _tool_chips(self, names: dict[str, str]) -> list[QWidget]:
        return [self._choice(name, name == self._tools.tool, partial(self._tools.take, name)) for name in names]

    def _fog(self) -> list[QWidget]:
        tools, desk = self._tools, self._desk
        kind = desk.encounter.board.fog.kind
        return [
            label("Fog", "muted"),
            *(self._choice(each, each == kind, partial(desk.do, f"fog {each}")) for each in FOG_KINDS),
            divider(upright=True),
            *(
                self._choice(t, tools.revealing == on, partial(tools.choose, revealing=on))
                for t, on in (("reveal", True), ("cover", False))
            ),
            divider(upright=True),
            *self._tool_chips(FOG_TOOLS),
            button("Reset", partial(desk.do, "fog reset"), "quiet", "Cover everything again"),
        ]

    def _marks(self) -> list[QWidget]:
        tools = self._tools
        return [
            *self._tool_chips(MARK_TOOLS),
            divider(upright=True),
            *(
                self._choice(t, tools.private == on, partial(tools.choose, private=on))
                for t, on in (("for all", False), ("only me", True))
            ),
            button("Clear", partial(self._desk.do, "erase all"), "quiet", "Rub out every mark"),
        ]
