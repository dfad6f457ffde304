"""Small boxes that open on the map to take a few typed words, where a dialog would be in the way."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from textwrap import shorten

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QFrame, QLayout, QLineEdit, QWidget

from hexstride.errors import BadValue, counted
from hexstride.lazy import lazy_imports
from hexstride.model.tokens import PARTY, SIZES, Token
from hexstride.projection.card import sides_on_offer
from hexstride.projection.turn_order import side_title
from hexstride.units import figure_shown
from hexstride.values import Text
from hexstride_gui.canvas.view import MapView
from hexstride_gui.window.controller import GameController
from hexstride_gui.window.widgets.basic import button, column, fill_in_rows, label, row

with lazy_imports():
    from hexstride.creatures.creature import Group
    from hexstride.creatures.typed import group_typed
    from hexstride.interaction.typed_orders import with_unit
    from hexstride_gui.window.library.saving import put_down, users_library


class Prompt(QFrame):
    """A box over the map that asks for one line of text.

    Enter passes the text to `enter`, and the box closes if that returns True. Esc or a click elsewhere closes it.
    """

    def __init__(self, view: MapView, title: str, example: str, enter: Callable[[str], bool]) -> None:
        super().__init__(view)
        self.setObjectName("overlay")
        self._view = view
        self._enter = enter
        self.needs_text = True  # Enter does nothing while the line is empty.
        self.input = QLineEdit()
        self.input.setPlaceholderText(example)
        self.input.setAccessibleName(title)
        self.input.setMinimumWidth(200)
        # A click anywhere in the box would otherwise give the focus to the map behind it.
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.body = column(label(title, "muted"), self.input, margins=(12, 10))
        self.body.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(self.body)

    def open_at(self, position: QPointF, typed: str = "") -> None:
        self.show()
        area = self._view.viewport().geometry().adjusted(6, 6, -6, -6)
        x, y = round(position.x()) + area.left() - self.width() // 2, round(position.y()) + area.top() + 26
        y = y if y + self.height() < area.bottom() else y - self.height() - 64
        self.move(
            max(area.left(), min(x, area.right() - self.width())),
            max(area.top(), min(y, area.bottom() - self.height())),
        )
        self.input.setFocus()
        self.input.setText(typed)
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        app.focusChanged.connect(self._close_if_left)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if isinstance(held := self.focusWidget(), QAbstractButton) and not held.isCheckable():
                held.click()
            else:
                self.submit()

    def submit(self) -> None:
        if (self.input.text().strip() or not self.needs_text) and self._enter(self.input.text()):
            self.dismiss()

    def dismiss(self) -> None:
        # What was entered may have opened the next box.
        if self.isAncestorOf(self.window().focusWidget()):
            self._view.setFocus()
        self._close()

    def _close_if_left(self, _before: QWidget | None, now: QWidget | None) -> None:
        """The list that drops from a combo box is a window of its own, so `isAncestorOf` would miss it."""
        if now is not None and now not in (self, *self.findChildren(QWidget)):
            self._close()

    def _close(self) -> None:
        self.hide()
        self.deleteLater()


def ask(view: MapView, title: str, now: str, enter: Callable[[str], bool], example: str = "") -> None:
    """Open a prompt that holds the present value, selected so that typing replaces it."""
    prompt = Prompt(view, title, example, enter)
    prompt.open_at(QPointF(view.viewport().width() / 2, 0), now)
    prompt.input.selectAll()


def title_about(tokens: list[Token], words: str) -> str:
    who = tokens[0].name if len(tokens) == 1 else counted(len(tokens), "token")
    return f"{shorten(who, 30)}. {words}"


def ask_about_selected(
    controller: GameController, view: MapView, verb: str, title: str, example: str, typed: str = "", *, field: str = ""
) -> None:
    """Ask for the rest of an order, and give it to the tokens that were selected when the prompt opened.

    If the order sets a `field`, what is typed is its value, and is not read as words.
    """
    tokens = controller.selected
    ids = [token.id for token in tokens]

    def enter(text: str) -> bool:
        if field:
            return controller.order_tokens(ids, verb, field, Text(text.strip()))
        return controller.order_tokens(ids, verb, *text.split())

    prompt = Prompt(view, title_about(tokens, title), example, enter)
    prompt.open_at(view.on_screen(tokens[0].point), typed)


class AddPrompt(Prompt):
    """Asks which creatures to add at a point on the map, with their side, size, hit points and speed."""

    def __init__(self, controller: GameController, view: MapView, position: QPointF) -> None:
        super().__init__(view, "Add creatures here", "6 goblins    or    Ann, Bram, Cyra", self._add)
        self._controller = controller
        self._at = view.on_map(position)
        self._library = users_library()
        self._sides = sides_on_offer(controller.encounter)
        has_party = any(token.side == PARTY for token in controller.encounter.tokens)
        self._usual_side = self._sides[has_party]
        self._chosen: dict[str, str] = {}
        self._chips = {"side": column(gap=5), "size": column(gap=5)}
        rules = controller.session.rules
        walk, fly = (figure_shown(rules.data.speed * times, rules.data.unit, metric=rules.metric) for times in (1, 2))
        self.hp, self.speed = QLineEdit(), QLineEdit(placeholderText=f"{walk}    or    {walk}, fly {fly}")
        self.hp.setAccessibleName("Hit points")
        self.hp.setFixedWidth(56)
        self.speed.setAccessibleName("Speed")
        self.input.setFixedWidth(410)
        self.body.addLayout(self._chips["size"])
        self.body.addLayout(self._chips["side"])
        self.body.addLayout(row(label("HP", "muted"), self.hp, label(f"Speed, {rules.unit}", "muted"), self.speed))
        self.setTabOrder(self.input, self.hp)
        self.setTabOrder(self.hp, self.speed)
        self.input.textChanged.connect(self._show_choices)
        self._show_choices()
        self.open_at(position)

    def _groups(self, typed: str) -> list[Group]:
        """Commas separate the kinds, unless the library has a name with a comma in it. Raises `BadValue`."""
        read = partial(
            group_typed, self._controller.encounter, self._library, foes=self._sides[1], others=self._usual_side
        )
        with suppress(BadValue):
            if self._library.find((whole := read(typed)).creature.name):
                return [whole]
        return [read(part) for part in typed.split(",") if part.strip()]

    def _show_choices(self) -> None:
        now: dict[str, str | None] = {"side": self._usual_side, "size": "medium"}
        with suppress(BadValue):
            for first, _ in self._groups(self.input.text())[:1]:
                now = {"side": first.side, "size": first.size or "medium"}
        now |= self._chosen
        for key, choices in (("side", self._sides), ("size", SIZES)):
            chips = [button(side_title(c), partial(self._choose, key, c), "chip", on=c == now[key]) for c in choices]
            fill_in_rows(self._chips[key], chips, 440)

    def _choose(self, key: str, choice: str) -> None:
        self._chosen[key] = choice
        self.input.setFocus()
        self._show_choices()

    def _add(self, typed: str) -> bool:
        speeds = [part.strip() for part in self.speed.text().split(",")]
        speeds = [with_unit(part, self._controller.session.rules.suffix) for part in speeds]
        walk = "" if speeds[0][:1].isalpha() else speeds.pop(0)
        extras = {"hp": self.hp.text().strip(), "speed": walk, "speeds": ",".join(speeds)}
        extras = {key: value for key, value in extras.items() if value}
        try:
            groups = self._groups(typed)
        except BadValue as error:
            self._controller.notify(f"That will not do as a name: {error}.", alarm=True)
            return False
        done = put_down(self._controller, groups, self._at, self._chosen | extras)
        if done and self._library.fault:
            self._controller.notify(self._library.fault, alarm=True)
        return done
