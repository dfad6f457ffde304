"""The slim bar of hints under the map."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy

from hexstride.projection.lengths import scale_of
from hexstride_gui.canvas.camera import USUAL_PX
from hexstride_gui.keyboard import letters_at, native_keys
from hexstride_gui.look import look
from hexstride_gui.paint.legend import paint_swatch, reach_legend
from hexstride_gui.paint.map_style import PARCHMENT, MapStyle, style_of
from hexstride_gui.paint.primitives import CENTRE, RIGHT, hairline, rounded_box, text_width, write
from hexstride_gui.window.input.move_controller import MoveController
from hexstride_gui.window.placeholders import HINTS_HEIGHT
from hexstride_gui.window.widgets.scaling import PaintedWidget, at_text_size


class HintBar(PaintedWidget):
    """The bar under the map. It shows the keys that matter now, what the colours mean, and the scale."""

    def __init__(self, move_controller: MoveController) -> None:
        super().__init__(0, HINTS_HEIGHT)
        self._move_controller = move_controller
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._shown: object = None
        move_controller.changed.connect(self._refresh)
        move_controller.view.moved.connect(self._refresh)

    def _refresh(self) -> None:
        shown = (
            self._keys(),
            self._style,
            reach_legend(self._move_controller.view.reach),
            self._move_controller.view.px_a_cell,
            scale_of(self._move_controller.controller.encounter),
        )
        if shown != self._shown:
            self._shown = shown
            self.update()

    @property
    def _style(self) -> MapStyle:
        frame = self._move_controller.view.frame
        return style_of(frame) if frame else PARCHMENT

    def _keys(self) -> list[tuple[str, str]]:
        move_controller, controller = self._move_controller, self._move_controller.controller
        ctrl = native_keys("Ctrl")
        if move_controller.gesture:
            other_route = "safest" if move_controller.cheapest else "cheapest"
            route = [("Tab", other_route)] if controller.encounter.fight else []
            if move_controller.is_marching:
                route = [("Tab", "formation" if move_controller.single_file else "single file")]
            shift = [("Shift", "shift")] if move_controller.can_shift else []
            height = [("R F", "up, down")] if move_controller.is_flying else []
            return [*height, ("Space", "waypoint"), *route, *shift, (ctrl, "place freely"), ("Esc", "cancel")]
        if len(controller.selection) > 1:
            lead = [] if controller.encounter.fight else [("Drag", "one, and the rest follow")]
            return [
                *lead,
                (f"{ctrl} drag", "place them all"),
                ("− +", "hit points"),
                ("H", "hide"),
                ("Del", "remove"),
            ]
        if controller.selection:
            return [("Drag", "move"), (letters_at("QWEASD"), "steer"), ("− +", "hit points"), ("Right-click", "more")]
        return [
            ("Drag", "a token"),
            ("Double-click", "floor to add, door to open"),
            ("Right-drag", "pan"),
            (native_keys("Ctrl+P"), "find a command"),
            ("?", "keys"),
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        view = self._move_controller.view
        with QPainter(self) as painter, at_text_size(painter, self.rect()) as rect:
            painter.fillRect(rect, look.colours.window)
            scale = f"{scale_of(self._move_controller.controller.encounter).words} · {view.px_a_cell / USUAL_PX:.0%}"
            right = (
                rect.width()
                - 40
                - write(painter, QRectF(0, 0, rect.width() - 14, HINTS_HEIGHT), scale, 11, look.colours.muted, RIGHT)
            )
            for sign, text in reversed(reach_legend(self._move_controller.view.reach)):
                right -= write(painter, QRectF(0, 0, right, HINTS_HEIGHT), text, 11, look.colours.muted, RIGHT) + 29
                paint_swatch(painter, QRectF(right, 6, 22, 12), sign, self._style)
                right -= 16
            x = 14.0
            for key, does in self._keys():
                cap = QRectF(x, 4, text_width(key, 10, bold=True) + 10, 16)
                if cap.right() + 6 + text_width(does, 11) > right:
                    break
                rounded_box(painter, cap, 4, None, hairline(look.colours.divider))
                write(painter, cap, key, 10, look.colours.muted, CENTRE, bold=True)
                x = (
                    cap.right()
                    + 18
                    + write(painter, QRectF(cap.right() + 6, 0, 300, HINTS_HEIGHT), does, 11, look.colours.muted)
                )
