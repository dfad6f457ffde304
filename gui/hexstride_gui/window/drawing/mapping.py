"""What the Map menu does."""

from functools import partial

from hexstride.geometry.grid import Point
from hexstride.model.journal import Command
from hexstride.projection.checking import check_map
from hexstride.projection.lengths import length_in_words
from hexstride.ruleset.words import point_word
from hexstride_gui.window.controls.prompts import ask
from hexstride_gui.window.desk import Offer
from hexstride_gui.window.moving.hand import Hand


class Mapping:
    def __init__(self, hand: Hand) -> None:
        self._hand, self._desk, self._view = hand, hand.desk, hand.view
        self._desk.changed.connect(partial(self._view.show_sketches, "check", []))

    def check(self) -> None:
        desk = self._desk
        drawings, said = check_map(desk.encounter, desk.encounter.bearer(desk.selected[0]))
        self._view.show_reach(None)
        self._view.show_sketches("check", drawings)
        desk.say(said, stays=True)

    def resize(self) -> None:
        map = self._desk.encounter.board.map

        def enter(typed: str) -> bool:
            return self._desk.do(Command("resize", None, tuple(typed.replace("×", " ").replace("x", " ").split())))

        ask(self._view, "Columns and rows", f"{map.columns} x {map.rows}", enter)

    def rename(self) -> None:
        ask(
            self._view,
            "This map’s name",
            self._desk.encounter.board.title,
            lambda name: self._desk.do(Command("map", None, ("rename", name))),
        )

    def rescale(self) -> None:
        map, metric = self._desk.encounter.board.map, self._desk.encounter.metric
        now = f"{map.cell_miles} miles" if map.cell_miles else f"{map.cell_feet} feet"
        now = length_in_words(self._desk.encounter, 1) if metric else now

        def enter(typed: str) -> bool:
            return self._desk.do(Command("scale", None, tuple([*typed.split(), "m" if metric else "feet"][:2])))

        ask(self._view, "One cell: 5 feet, 10/3 feet, 1.5 m, or 6 miles for a wilderness", now, enter)

    def send_selected(self, title: str) -> None:
        desk = self._desk
        bearers = list({bearer.id: None for bearer in map(desk.encounter.bearer, desk.selected)})
        desk.do(Command("map", None, ("show", title)))

        def arrive(point: Point) -> None:
            if desk.tell(bearers, "send", title, "at", point_word(point)):
                desk.select(bearers)

        self._hand.pick(arrive)
        desk.say("Click where they arrive.", Offer("Cancel", partial(desk.do, "undo")))
