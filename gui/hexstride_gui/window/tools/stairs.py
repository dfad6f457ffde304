"""The tool that links two spots by stairs."""

from functools import partial

from hexstride.frame.board import Drawing
from hexstride.geometry.grid import Point
from hexstride.values import MapId
from hexstride_gui.window.controller import Offer
from hexstride_gui.window.tools.base import Tool, ToolContext, ToolPreview
from hexstride_gui.window.tools.controls import ChoiceOption, StripControl


class StairsTool(Tool):
    """Takes a click on one end and then one on the other, which may be on another map."""

    name = "link stairs"
    instructions = "Click one end, then the other. Between the two you may turn to another map."

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self.verb = ChoiceOption("link", "remove")
        self._first: tuple[int, Point] | None = None  # This is the id of the first end's map, and its point.

    def hint(self) -> str:
        if self.verb.value == "remove":
            return "Click either end of some stairs to take both away."
        return "Now click where the stairs come out, on this map or another." if self._first else self.instructions

    def options(self) -> list[StripControl]:
        return [self.verb.chips()]

    def press(self, point: Point) -> None:
        self.pointer, self.points = point, [point]

    def finish(self) -> None:
        """The first end stays in `points`, so that Esc drops it and keeps the tool."""
        if self.points:
            self.apply(self.points)

    def cancel(self) -> None:
        super().cancel()
        self._first = None

    def preview(self) -> ToolPreview:
        if self._first is None or self.pointer is None or self._first[0] != self.controller.encounter.shown:
            return ToolPreview()
        return ToolPreview(Drawing("ruler", (self._first[1], self.pointer), text="Stairs"))

    def apply(self, points: list[Point]) -> None:
        encounter, first = self.controller.encounter, self._first
        if self.verb.value == "remove":
            self.cancel()
            self.order("unlink", points[0])
        elif first:
            self.cancel()
            self.order("link", MapId(first[0]), "at", first[1], "to", points[-1])
        else:
            self._first = encounter.shown, points[0]
            others = [board for board in encounter.boards if board.id != encounter.shown][:4]
            offers = (
                Offer(f"On {board.title}", partial(self.order, "map", "show", MapId(board.id))) for board in others
            )
            self.controller.notify("Now click where the stairs come out.", *offers)
