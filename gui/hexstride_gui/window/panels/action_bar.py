"""The bar at the foot of the map that holds the selected token's movement and actions."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QEnterEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLayout, QPushButton

from hexstride.frame.panels import Button, Card
from hexstride.projection.shoves import only_shove, preview_of_order
from hexstride_gui.look import look
from hexstride_gui.paint.icons import paint_icon
from hexstride_gui.paint.primitives import CENTRE, RIGHT, hairline, rounded_box, text_width, write
from hexstride_gui.window.input.arguments import ArgumentPrompter
from hexstride_gui.window.input.move_controller import MoveController
from hexstride_gui.window.panels.action_search import ActionSearch
from hexstride_gui.window.panels.gauge import MovementGauge
from hexstride_gui.window.tools.manager import ToolManager
from hexstride_gui.window.widgets.basic import FaceLabel, clear, divider, finish_typing, plain_tip, row
from hexstride_gui.window.widgets.command_palette import PaletteEntry
from hexstride_gui.window.widgets.floating import report_cover
from hexstride_gui.window.widgets.scaling import at_text_size, scaled_size

_GAP, _MOST_BUTTONS, _MOST_LABEL_WIDTH = 10, 5, 150
_OTHER_PARTS_WIDTH, _ICON_WIDTH, _ENOUGH_WITHOUT_RULINGS = 400, 21, 3

# These are Phosphor's icons, by a verb or by its first word. Any other action has its name alone.
_ICONS = {
    "attack": "sword",
    "cast": "magic-wand",
    "charge": "lightning",
    "close": "door",
    "close-with": "arrows-in-line-horizontal",
    "concentrate": "brain",
    "dash": "person-simple-run",
    "delay": "hourglass",
    "descend": "caret-double-down",
    "discharge": "magic-wand",
    "disengage": "sign-out",
    "drop-light": "arrow-down",
    "drop-prone": "arrow-line-down",
    "end-zone": "x-circle",
    "face": "compass",
    "feint": "shuffle",
    "go-to": "map-pin",
    "grab": "hand-fist",
    "join": "user-plus",
    "jump": "arrow-arc-right",
    "keep": "arrows-out-line-horizontal",
    "let-go": "hand",
    "light": "flame",
    "load": "hourglass",
    "open": "door",
    "overrun": "caret-double-right",
    "pace": "person-simple-run",
    "pull": "hand-grabbing",
    "push": "hand-palm",
    "react": "arrow-u-up-left",
    "rise": "caret-double-up",
    "run": "person-simple-run",
    "shoot": "crosshair",
    "snap-shot": "crosshair",
    "stalk": "knife",
    "stand": "arrow-line-up",
    "take-light": "flame",
    "take-stairs": "arrows-down-up",
    "throw": "paper-plane-tilt",
    "unseen": "eye-slash",
    "waive": "prohibit",
    "withdraw": "sign-out",
}


class BarButton(QPushButton):
    """A button of the action bar, with an icon before its label and a price or a key after it."""

    pointed = Signal(bool)

    def __init__(self, text: str, tip: str, *, icon: str = "", price: str = "", key: str = "") -> None:
        super().__init__()
        self._text, self._icon, self._price, self._key = text, icon, price, key
        self.setProperty("role", "" if key else "flat")
        self.setAccessibleName(text)
        self.setToolTip(plain_tip(tip))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.pressed.connect(finish_typing)

    def sizeHint(self) -> QSize:
        after = 24 if self._key else text_width(self._price, 13, bold=True) + 6 if self._price else 0
        before = _ICON_WIDTH if self._icon else 0
        return scaled_size(before + min(_MOST_LABEL_WIDTH, text_width(self._text, 13)) + after + 22, 30)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def enterEvent(self, event: QEnterEvent) -> None:
        self.pointed.emit(True)

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(False)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have put another action under the pointer, so the second does nothing."""

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        colours = look.colours
        with QPainter(self) as painter, at_text_size(painter, self.rect()) as rect:
            rect.adjust(10, 0, -10, 0)
            if self._icon:
                paint_icon(painter, self._icon, (rect.left() + 7, rect.center().y()), 17, colours.muted)
                rect.adjust(_ICON_WIDTH, 0, 0, 0)
            used = write(painter, rect, self._price, 13, colours.accent, RIGHT, bold=True)
            write(painter, rect.adjusted(0, 0, -used - 4 if used else 0, 0), self._text, 13, colours.text)
            if self._key:
                cap = QRectF(rect.right() - 15, rect.center().y() - 8.5, 18, 17)
                rounded_box(painter, cap, 4, None, hairline(colours.faint))
                write(painter, cap, self._key, 11, colours.muted, CENTRE, bold=True)


class ActionBar(QFrame):
    """Floats over the map with the selected token's gauge, its likeliest actions, and a search for the rest."""

    moved = Signal()  # It has appeared, gone or changed its place.

    def __init__(self, move_controller: MoveController, prompter: ArgumentPrompter, tools: ToolManager) -> None:
        super().__init__(move_controller.view)
        self.setObjectName("overlay")
        self.setAccessibleName("Actions")
        # Without this, a click between two buttons would reach the map behind.
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._move_controller, self._prompter, self._tools = move_controller, prompter, tools
        self._controller, self._view = move_controller.controller, move_controller.view
        self._card: Card | None = None
        self._laid_out: object = None
        self.search = ActionSearch(self._controller.settings, self._view, self)
        self.search.chosen.connect(prompter.press)
        self.search.pointed.connect(self._point_at)
        self.search.toggled.connect(self._keep_token_in_sight)
        self._lifted = 0  # The map has been moved up this many pixels while the search is open.
        self._face, self.gauge, self._buttons = FaceLabel(28), MovementGauge(), row(gap=2)
        self._more = BarButton("More…", "Find any of its actions (G)", icon="magnifying-glass", key="G")
        self._more.clicked.connect(self._toggle_search)
        self._line = divider(upright=True)
        layout = row(self._face, self.gauge, self._line, self._buttons, self._more, gap=10, margins=(9, 4))
        layout.addStrut(34)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self.hide()
        move_controller.changed.connect(self._show_gauge)
        tools.changed.connect(self._refresh)
        self._view.moved.connect(self._refresh)

    @property
    def has_actions(self) -> bool:
        return bool(self._card and self._card.buttons)

    def show_card(self, card: Card | None) -> None:
        self._card = card
        self.search.show_actions(card.buttons if card else ())
        self._face.show_face(card.face if card else None)
        self._show_gauge()
        self._refresh()

    def commands(self) -> Iterator[PaletteEntry]:
        """List every action of the selected tokens, for the command palette."""
        if card := self._card:
            for action in card.buttons:
                press = partial(self._prompter.press, action)
                yield PaletteEntry(card.title, action.label, press, action.price, not action.why_not)

    def _toggle_search(self) -> None:
        if self.search.isVisible():
            self.search.put_away()
        else:
            self.search.open()

    def _keep_token_in_sight(self, searching: bool) -> None:
        """Pointing at an action shows its reach, so the map slides up while the search would cover the token."""
        lift = 0
        if searching and (selected := self._controller.selected):
            viewport = self._view.viewport()
            at = viewport.mapToParent(self._view.on_screen(selected[0].point).toPoint())
            near = round(self._view.px_a_cell)
            if self.search.geometry().adjusted(-near, -near, near, self.height()).contains(at):
                lift = at.y() - (viewport.y() + self.search.y()) // 2
        if lift or self._lifted:
            self._view.pan(QPoint(0, self._lifted - lift))
        self._lifted = lift

    def _show_gauge(self) -> None:
        route = self._view.route
        self.gauge.show_points(self._card.bar if self._card else None, route.left_after if route else None)

    def _refresh(self) -> None:
        card, area = self._card, self._view.viewport().geometry()
        shown = card is not None and bool(card.buttons or card.bar) and self._tools.tool is None
        likeliest = self._likeliest(card.buttons)[:_MOST_BUTTONS] if card else []
        laid_out = card and (likeliest, bool(card.buttons), card.bar is None), area, shown, look.scale
        if laid_out == self._laid_out:
            return
        self._laid_out = laid_out
        clear(self._buttons)
        if card and shown:
            self._add_buttons(likeliest, area.width() - look.px(_OTHER_PARTS_WIDTH))
            self._more.setVisible(bool(card.buttons))
            self._line.setVisible(bool(card.buttons))
        self.setVisible(shown)
        self.adjustSize()
        self.move(area.center().x() - self.width() // 2, area.bottom() - self.height() - _GAP)
        self.search.place()
        report_cover(self._view, self)
        self.moved.emit()

    def _add_buttons(self, actions: list[Button], room: int) -> None:
        for action in actions:
            tip = f"{action.label}. {action.help}"
            icon = _ICONS.get(action.verb) or _ICONS.get(action.verb.partition("-")[0], "")
            widget = BarButton(action.label, tip, icon=icon, price=action.price)
            room -= widget.sizeHint().width()
            if room < 0:
                break
            widget.clicked.connect(lambda _=False, action=action: self._prompter.press(action))
            widget.pointed.connect(lambda over, action=action: self._point_at(action if over else None))
            self._buttons.addWidget(widget)
            widget.show()

    def _likeliest(self, actions: tuple[Button, ...]) -> list[Button]:
        """List what can be done now. A rule set's long list gives only its first group and those used last."""
        recent = self._controller.settings.actions
        first_group = next((action.group for action in actions if action.group), "")
        offered = (a for a in actions if a.is_likely or a.group in ("", first_group) or a.verb in recent)
        usable = [action for action in offered if not action.why_not]
        if len(own := [action for action in usable if not action.is_ruling]) >= _ENOUGH_WITHOUT_RULINGS:
            usable = own
        return sorted(
            usable, key=lambda a: (a.is_ruling, not a.is_likely, a.comes_last, bool(a.group) and a.verb not in recent)
        )

    def _point_at(self, action: Button | None) -> None:
        one = len(self._controller.selection) == 1
        self._move_controller.set_modes(pointed=action.verb if action and action.price and one else None)
        if not self._move_controller.gesture:
            encounter, selection = self._controller.encounter, self._controller.selection
            shove = only_shove(encounter, selection[0], action.verb) if action and one else []
            self._view.show_route(preview_of_order(encounter, shove, self._controller.pictures) if shove else None)
