"""The bar along the top of the window."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QLabel, QMenu

from hexstride.projection.rule_panels import phase_bar_of
from hexstride.projection.turn_order import banner_of
from hexstride_gui.look import look
from hexstride_gui.paint.primitives import text_width
from hexstride_gui.window.actions import Actions
from hexstride_gui.window.controller import GameController
from hexstride_gui.window.widgets.basic import (
    FaceLabel,
    ShortLabel,
    action_button,
    button,
    divider,
    label,
    plain_title,
    row,
)

_ICON_ONLY, _WITH_TEXT = Qt.ToolButtonStyle.ToolButtonIconOnly, Qt.ToolButtonStyle.ToolButtonTextBesideIcon
_NARROW = 1_150  # A window with fewer pixels across than this, at the usual text size, is narrow.


class TopBar(QFrame):
    """Shows the game's name, its rules, the round, whose turn it is and any clock, and holds the main buttons."""

    def __init__(self, controller: GameController, actions: Actions, rules_menu: QMenu) -> None:
        super().__init__()
        self.setObjectName("top-bar")
        self._controller = controller
        logo = QLabel()
        logo.setPixmap(self.windowIcon().pixmap(QSize(26, 26), self.devicePixelRatioF()))
        self._title, self._turn = ShortLabel("title"), ShortLabel("title")
        self._round, self._face = label(role="round"), FaceLabel(24)
        self.clock, self.alert = label(role="accent"), label(role="status")
        self.clock.setAccessibleName("Clock")
        self._rules = button("", lambda: None, "outlined-chip", "The rule set and its options")
        self._rules.setAccessibleName("Rules")
        self._rules.setMenu(rules_menu)
        icons = [action_button(actions[key], "icon", _ICON_ONLY) for key in ("undo", "redo", "find", "snapshot")]
        self._players = action_button(actions["players"])
        self._fight = action_button(actions["fight"], "outlined", Qt.ToolButtonStyle.ToolButtonTextOnly)
        self._end_turn = action_button(actions["next"], "primary")
        turn = row(
            self._round, divider(upright=True), self._face, self._turn, self.clock, self.alert, gap=10, margins=(10, 4)
        )
        buttons = row(row(*icons, gap=2), self._players, self._fight, self._end_turn)
        self.setLayout(row(logo, self._title, self._rules, None, turn, None, buttons, gap=12, margins=(12, 6)))
        controller.changed.connect(self._refresh)

    def minimumSizeHint(self) -> QSize:
        return QSize(look.px(780), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_width()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._fit_width()

    def _fit_width(self) -> None:
        self._players.setToolButtonStyle(_ICON_ONLY if self.width() < look.px(_NARROW) else _WITH_TEXT)

    def _refresh(self) -> None:
        encounter = self._controller.encounter
        banner = banner_of(encounter, self._controller.pictures)
        self._title.setText(banner.title)
        # Whose turn it is matters more than the title, which gives way first.
        self._turn.setMinimumWidth(look.px(min(190, text_width(banner.turn, 16, bold=True) + 2)))
        self._rules.setText(plain_title(banner.rules))
        self._round.setText(banner.round)
        self._turn.setText(banner.turn)
        self._face.show_face(banner.face)
        bar = phase_bar_of(encounter)
        self.clock.setText(bar.clock if bar else "")
        self.clock.setVisible(bool(self.clock.text()))
        self.alert.setText(f"⚠ {bar.alert}" if bar and bar.alert else "")
        self.alert.setVisible(bool(self.alert.text()))
        self._end_turn.setVisible(encounter.fight)
