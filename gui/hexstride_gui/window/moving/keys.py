"""The keyboard on the map: the keys of a drag, steering a ghost, and panning."""

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent

from hexstride_gui.window.drawing.builder import BUILD_TOOLS
from hexstride_gui.window.moving.cursor import Cursor
from hexstride_gui.window.moving.mouse import Mouse, manner_of

Key = Qt.Key

_ARROWS = {Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0), Key.Key_Up: (0, -1), Key.Key_Down: (0, 1)}
_LETTERS = {
    Key.Key_Q: (-1, -1),
    Key.Key_W: (0, -1),
    Key.Key_E: (1, -1),
    Key.Key_A: (-1, 0),
    Key.Key_S: (0, 1),
    Key.Key_D: (1, 0),
    Key.Key_Z: (-1, 1),
    Key.Key_C: (1, 1),
}
# On flat hexes the six keys lie just as the six neighbours do.
_FLAT_LETTERS = _LETTERS | {Key.Key_A: (-1, 1), Key.Key_D: (1, 1)}
_PANS = {Key.Key_J: (-1, 0), Key.Key_L: (1, 0), Key.Key_I: (0, -1), Key.Key_K: (0, 1)}
_MODIFIERS = {
    Key.Key_Shift: Qt.KeyboardModifier.ShiftModifier,
    Key.Key_Control: Qt.KeyboardModifier.ControlModifier,
}
_PAN_PX = 90


class Keys(QObject):
    wounds_wanted = Signal(str)  # with the sign or digit that was typed

    def __init__(self, mouse: Mouse) -> None:
        super().__init__(mouse)
        self.mouse, self.hand, self.desk, self.view = mouse, mouse.hand, mouse.desk, mouse.view
        self._cursor = Cursor(self.hand)
        self.view.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.mouse.forget()
            self.hand.set_modes(held=None)
        if not isinstance(event, QKeyEvent):
            return False
        key, modifiers = Key(event.key()), event.modifiers()
        with_ctrl = bool(modifiers & Qt.KeyboardModifier.ControlModifier)
        if event.type() == QEvent.Type.ShortcutOverride:
            # With a move in hand, no key may reach a button or a menu, or delete the token.
            event.setAccepted(self.mouse.holding or bool(self.hand.gesture and not with_ctrl) or self._is_for_hp(event))
            return event.isAccepted()
        if key in _MODIFIERS:
            down = event.type() == QEvent.Type.KeyPress
            self.hand.set_modes(held=manner_of(modifiers | _MODIFIERS[key] if down else modifiers & ~_MODIFIERS[key]))
            return True
        if event.type() != QEvent.Type.KeyPress or modifiers & Qt.KeyboardModifier.AltModifier:
            return False
        return self._for_the_move(key, event) or self.mouse.holding or self._for_the_map(key, event, with_ctrl)

    def _is_for_hp(self, event: QKeyEvent) -> bool:
        """With the drawing tools out, a digit picks one of those."""
        held = event.modifiers() & (Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.ControlModifier)
        digit = event.text() in set("123456789") and not (self.mouse.tools.kit or held)
        return bool((digit or event.text() in ("+", "-")) and self.desk.selection and not self.hand.gesture)

    def _for_the_move(self, key: Key, event: QKeyEvent) -> bool:
        hand = self.hand
        if not (hand.gesture or self.mouse.holding):
            return False
        actions = {
            Key.Key_Escape: self.mouse.call_off,
            Key.Key_Space: hand.toggle_waypoint,
            Key.Key_Backspace: hand.drop_last_waypoint,
            **dict.fromkeys((Key.Key_Tab, Key.Key_Backtab), lambda: hand.set_modes(cheapest=not hand.cheapest)),
            **dict.fromkeys(() if self.mouse.holding else (Key.Key_Return, Key.Key_Enter), hand.commit),
        }
        if key in actions and not event.isAutoRepeat():
            actions[key]()
        return key in actions

    def _for_the_map(self, key: Key, event: QKeyEvent, with_ctrl: bool) -> bool:
        selection = self.desk.selection
        letters = _FLAT_LETTERS if self.desk.encounter.board.map.grid_kind == "hex-flat" else _LETTERS
        direction = _ARROWS.get(key) or (None if with_ctrl else letters.get(key))
        if self._cursor.press(key, direction):
            pass
        elif direction and selection:
            self.hand.steer(*direction)
        elif direction := direction or _PANS.get(key):
            self.view.pan(QPoint(*direction) * -_PAN_PX)
        elif self._is_for_hp(event):
            self.wounds_wanted.emit(event.text())
        elif event.text() in ("+", "=", "-"):
            self.view.zoom(0.8 if event.text() == "-" else 1.25)
        elif key in (Key.Key_Return, Key.Key_Enter) and self.mouse.tools.tool in BUILD_TOOLS:
            self.mouse.tools.builder.finish(self.mouse.tools.tool)
        elif key in (Key.Key_Delete, Key.Key_Backspace) and self.mouse.tools.tool == "select":
            self.mouse.tools.builder.delete()
        elif key == Key.Key_Escape and self.mouse.tools.tool:
            self.mouse.tools.back_out()
        elif key == Key.Key_Escape:
            self.hand.pick(None) if self.hand.picking else self.desk.select([])
            self.desk.noticed.emit(None)
        else:
            return False
        return True
