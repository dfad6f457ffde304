"""What a row of the action table is, and the Qt actions that are made from the rows."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from hexstride_gui.window.action_icons import action_icon
from hexstride_gui.window.widgets.basic import plain_tip, plain_title


class Action(NamedTuple):
    """One thing that the referee can do from a menu, a button or a key."""

    key: str
    label: str | Callable[[], str]
    shortcut: str  # Spaces separate several shortcuts.
    run: Callable[[], object]
    enabled: Callable[[], object] = lambda: True
    checked: Callable[[], bool] | None = None
    icon: str = ""
    short: str = ""  # This is its name on a button.
    within: str = ""  # It is listed in a submenu with this title.


class Submenu(NamedTuple):
    """A submenu that is filled afresh each time it opens."""

    title: str
    fill: Callable[[QMenu], None]
    if_empty: str = "Select a token first"


Row = Action | Submenu | None  # None is a separator.


class Actions:
    """Holds a Qt action for each row, by its key, and keeps their labels and states up to date."""

    def __init__(self, window: QWidget, takes_focus: QWidget) -> None:
        self._window, self._takes_focus = window, takes_focus
        self.silenced = False  # While the players have this window, no key does anything.
        self.menus: dict[str, list[Row]] = {}
        self.rows: dict[str, Action] = {}
        self._actions: dict[str, QAction] = {}
        self._labels: dict[str, str] = {}

    def add_menu(self, title: str, rows: list[Row]) -> None:
        self.menus[title] = rows
        for row in rows:
            if isinstance(row, Action):
                self.rows[row.key], self._actions[row.key] = row, self._make(row)

    def __getitem__(self, key: str) -> QAction:
        return self._actions[key]

    def _make(self, row: Action) -> QAction:
        action = QAction(self._window, checkable=row.checked is not None, iconVisibleInMenu=False)
        action.setShortcuts([QKeySequence(keys) for keys in row.shortcut.split()])
        if row.icon:
            action.setIcon(action_icon(row.icon, on_accent=row.key == "next"))
        # Taking the focus finishes whatever is being typed, while it is still about the same token.
        action.triggered.connect(lambda: self._takes_focus.setFocus())
        action.triggered.connect(lambda: row.run())
        action.triggered.connect(self.refresh)
        self._window.addAction(action)
        return action

    def refresh(self) -> None:
        for key, row in self.rows.items():
            action = self._actions[key]
            text = row.label() if callable(row.label) else row.label
            if text != self._labels.get(key):
                self._labels[key] = text
                keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
                action.setText(plain_title(text))
                action.setIconText(row.short or plain_title(text))
                action.setToolTip(plain_tip(f"{text} ({keys})" if keys else text))
            action.setEnabled(not self.silenced and bool(row.enabled()))
            if row.checked:
                action.setChecked(bool(row.checked()))
