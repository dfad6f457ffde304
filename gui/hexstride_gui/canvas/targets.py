"""The graphics items that paint the chips on targets over the tokens, and their lines under them."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyleOptionGraphicsItem, QWidget

from hexstride.frame.board import Frame, RouteFrame
from hexstride.frame.targets import TargetMark
from hexstride.geometry.grid import box_round, grown
from hexstride.limits import TOKENS
from hexstride_gui.canvas.items import BoxedItem
from hexstride_gui.faults import reporting_faults
from hexstride_gui.paint.ground_marks import ground_chips
from hexstride_gui.paint.map_style import PARCHMENT, style_of
from hexstride_gui.paint.primitives import rect_of
from hexstride_gui.paint.targets import PlacedChip, paint_target_lines, paint_targets, place_target_chips

# The chips on a drag are worked out this long after the ghost moves, so that its own frame never waits for them.
CHIPS_DELAY_MS = 40

_ROOM_PX = 10  # This is for the ends of a line, and its cross.


class TargetsItem(BoxedItem):
    """It knows how much of the map it covers, so that a drag repaints no more than that."""

    def __init__(self) -> None:
        super().__init__()
        self.marks: tuple[TargetMark, ...] = ()
        self.chips: list[PlacedChip] = []
        self.covered: list[QRectF] = []
        self.style = PARCHMENT
        self.setZValue(3 + TOKENS)

    def place(
        self, frame: Frame, route: RouteFrame | None, within: QRectF, px: float, others: list[PlacedChip]
    ) -> None:
        """The chips keep clear of the `others`, and of those on the ground."""
        self.style = style_of(frame)
        others = [*others, *ground_chips(frame, within, self.style, px)] if self.marks else []
        self.chips = place_target_chips(self.marks, frame, route, within, px, others)
        room = _ROOM_PX * px
        lines = (rect_of(grown(box_round(mark.line), room)) for mark in self.marks if mark.line)
        self.covered = [*(box for _, box in self.chips), *lines]

    @reporting_faults
    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        paint_targets(painter, self.marks, self.chips, self.style)


class TargetLinesItem(BoxedItem):
    """It paints the lines of a `TargetsItem`, between the route and the tokens."""

    def __init__(self, targets: TargetsItem) -> None:
        super().__init__()
        self._targets = targets
        self.setZValue(1.5)

    @reporting_faults
    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        paint_target_lines(painter, self._targets.marks, self._targets.style)
