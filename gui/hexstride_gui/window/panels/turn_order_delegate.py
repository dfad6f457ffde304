"""How a row of the turn order is painted and edited. Sizes are in pixels."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPersistentModelIndex, QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QTransform
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from hexstride.frame.panels import HitPoints, TurnRow
from hexstride_gui.faults import reporting_faults
from hexstride_gui.look import look
from hexstride_gui.paint import symbols
from hexstride_gui.paint.icons import paint_icon
from hexstride_gui.paint.primitives import (
    CENTRE,
    NO_PEN,
    RIGHT,
    hairline,
    open_path,
    pen,
    polygon,
    rounded_box,
    text_width,
    write,
)
from hexstride_gui.paint.tokens import paint_face
from hexstride_gui.theme import colour
from hexstride_gui.window.panels.turn_order_model import EditRole, ListedRow, TurnOrderModel
from hexstride_gui.window.widgets.basic import Index, Input
from hexstride_gui.window.widgets.scaling import at_text_size, scaled_size, unscaled

ROW_HEIGHT, ACTING_HEIGHT, _HEADING_HEIGHT = 28, 42, 24
_HP_WIDTH, _MARGIN = 56, 12
_MOST_CONDITIONS = 3


class TurnOrderDelegate(QStyledItemDelegate):
    """Paints each row of a `TurnOrderModel`, and makes the boxes in which its figures are typed."""

    def __init__(self, model: TurnOrderModel, leave: Callable[[], object]) -> None:
        super().__init__(model)
        self._model, self._leave = model, leave
        self.role = EditRole.INITIATIVE  # The view sets this to say which figure the next editor is for.

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return scaled_size(0, row_height(self._model.rows[index.row()]))

    @reporting_faults
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        with at_text_size(painter, option.rect) as rect:
            _paint_row(painter, rect, self._model.rows[index.row()])

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> Input:
        name = "Initiative" if self.role == EditRole.INITIATIVE else "Points left"
        editor = Input(name, partial(self._model.setData, QPersistentModelIndex(index), role=self.role), self._leave)
        editor.setParent(parent)
        editor.show_value(index.data(self.role))
        editor.left.connect(partial(self._close, editor))
        return editor

    def _close(self, editor: Input) -> None:
        # The view has already hidden and released an editor whose row was removed.
        if editor.isVisible():
            self.closeEditor.emit(editor)

    def updateEditorGeometry(self, editor: QWidget, option: QStyleOptionViewItem, index: Index) -> None:
        rect, listed = unscaled(option.rect), self._model.rows[index.row()]
        box = _initiative_box(rect, listed.row) if self.role == EditRole.INITIATIVE else _points_box(rect, listed)
        box = QRectF(max(0, box.left() - 8), min(box.center().y() - 13, rect.bottom() - 26), 48, 26)
        editor.setGeometry(QTransform.fromScale(look.scale, look.scale).mapRect(box).toRect())

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        """Leave the text alone, so that a change to the row never overwrites what is being typed."""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Let an `Input` handle Enter, Esc and Tab, as it does everywhere else in the window."""
        return False


def row_height(listed: ListedRow) -> int:
    if listed.row.face is None:
        return _HEADING_HEIGHT
    return ACTING_HEIGHT if listed.acting else ROW_HEIGHT


def role_at(rect: QRectF, listed: ListedRow, position: QPointF) -> EditRole | None:
    """Return the figure that a click at this position would edit, in a row that fills `rect`."""
    if listed.row.initiative is not None and _initiative_box(rect, listed.row).adjusted(-3, -4, 3, 4).contains(
        position
    ):
        return EditRole.INITIATIVE
    if listed.row.kind == "token" and _points_text(listed) and _points_box(rect, listed).contains(position):
        return EditRole.POINTS_LEFT
    return None


def _initiative_box(rect: QRectF, row: TurnRow) -> QRectF:
    return QRectF(rect.right() - _MARGIN - 26 if row.kind == "side" else 9, rect.center().y() - 9, 26, 18)


def _face_x(listed: ListedRow) -> float:
    return (25 if listed.row.initiative is None else 50) + (10 if listed.in_crowd else 0)


def _points_text(listed: ListedRow) -> str:
    """Points are shown for those who may move now, and for any that have spent some ahead of their turn."""
    row, bar = listed.row, listed.row.bar
    if bar is None or row.kind == "crowd":
        return f"{bar.left:g} to go" if bar and row.progress == "now" and not listed.unfolded else ""
    after = "" if listed.left_after is None else f" → {bar.shown(listed.left_after)}"
    if listed.acting:
        return f"{bar.text}{after} {bar.unit} left"
    matters = after or row.progress == "now" or (row.progress == "to come" and bar.left < bar.full)
    return f"{bar.text}{after} {bar.unit}" if matters else ""


def _points_box(rect: QRectF, listed: ListedRow) -> QRectF:
    width = text_width(_points_text(listed), 12, bold=listed.acting)
    if listed.acting:
        return QRectF(_face_x(listed) + 18, rect.center().y() + 1, width, 17)
    return QRectF(_words_end(rect, listed.row) - width, rect.top(), width, rect.height())


def _words_end(rect: QRectF, row: TurnRow) -> float:
    return rect.right() - _MARGIN - (_HP_WIDTH + 8 if row.hp else 0)


def _paint_row(painter: QPainter, rect: QRectF, listed: ListedRow) -> None:
    row, colours = listed.row, look.colours
    if row.face is None:
        _paint_heading(painter, rect, row)
        return
    if listed.selected:
        edge = hairline(colours.accent, 2) if look.bold else NO_PEN
        rounded_box(painter, rect.adjusted(6, 1, -4, -1), 7, colour(colours.accent, 0.18), edge)
    has_the_turn = row.progress == "now" and (listed.acting or row.initiative is not None)
    if has_the_turn:
        rounded_box(painter, QRectF(-2, rect.top() + 6, 5.5, rect.height() - 12), 2, colours.accent)
    if row.initiative is not None:
        ink = colours.accent if has_the_turn else colours.muted
        write(painter, _initiative_box(rect, row), row.initiative or "–", 12, ink, CENTRE, bold=True)
    painter.setOpacity(0.6 if row.progress == "done" or row.face.dead else 1)
    paint_face(painter, row.face, (_face_x(listed), rect.center().y()), 10.5)
    points, points_box = _points_text(listed), _points_box(rect, listed)
    write(painter, points_box, points, 12, colours.accent if listed.acting else colours.muted, bold=listed.acting)
    name = QRectF(rect)
    name.setLeft(_face_x(listed) + 18)
    name.setRight(points_box.left() - 6 if points and not listed.acting else _words_end(rect, row))
    _paint_name(painter, name.adjusted(0, 3, 0, -18) if listed.acting else name, listed)
    if row.hp:
        _paint_hp(painter, QRectF(rect.right() - _MARGIN - _HP_WIDTH, rect.center().y() - 12, _HP_WIDTH, 22), row.hp)


def _paint_heading(painter: QPainter, rect: QRectF, row: TurnRow) -> None:
    colours, y, left = look.colours, rect.center().y(), 30.0
    ink = colours.accent if row.progress == "now" else colours.muted
    if row.progress == "done":
        symbols.tick(painter, (19, y), 9, ink)
    elif row.progress == "now":
        painter.setPen(NO_PEN)
        painter.setBrush(ink)
        painter.drawPolygon(polygon([(15, y - 4), (22, y), (15, y + 4)]))
    else:
        left = 14
    write(painter, rect.adjusted(left, 0, -50, 0), row.title.upper(), 11, ink, bold=True)
    if row.initiative is not None:
        box = _initiative_box(rect, row)
        rounded_box(painter, box, 5, None, hairline(colours.divider))
        write(painter, box, row.initiative or "–", 12, ink, CENTRE, bold=True)


def _paint_name(painter: QPainter, rect: QRectF, listed: ListedRow) -> None:
    """Paint the name, and after it the signs for a crowd, a hidden token and the first few conditions."""
    row, colours, y = listed.row, look.colours, rect.center().y()
    hidden = bool(row.face and row.face.hidden)
    badges = row.conditions[:_MOST_CONDITIONS]
    signs = 17 * (hidden + (row.kind == "crowd") + len(badges))
    x = (
        rect.left()
        + write(painter, rect.adjusted(0, 0, -signs, 0), row.title, 13, colours.text, bold=listed.acting)
        + 11
    )
    if row.kind == "crowd":
        corners = [(-4, -2), (0, 2), (4, -2)] if listed.unfolded else [(-2, -4), (2, 0), (-2, 4)]
        painter.strokePath(open_path([(x + dx, y + dy) for dx, dy in corners]), pen(colours.muted, 1.4))
        x += 17
    if hidden:
        symbols.crossed_eye(painter, (x, y), 13, colours.muted)
        x += 17
    for badge in badges:
        if badge.icon:
            paint_icon(painter, badge.icon, (x, y), 13, colours.muted)
        else:
            write(painter, QRectF(x - 8, y - 8, 16, 16), badge.text[:1].upper(), 11, colours.muted, CENTRE, bold=True)
        x += 17


def _paint_hp(painter: QPainter, rect: QRectF, hp: HitPoints) -> None:
    colours = look.colours
    if not hp.most:
        write(painter, rect.translated(0, 1), str(hp.now), 12, colours.text, RIGHT, bold=True)
        return
    words = rect.adjusted(-8, 0, 0, -6)
    used = write(painter, words, f"/{hp.most}", 12, colours.muted, RIGHT)
    write(painter, words.adjusted(0, 0, -used, 0), str(hp.now), 12, colours.text, RIGHT, bold=True)
    bar = QRectF(rect.left(), rect.bottom() - 4, rect.width(), 3)
    rounded_box(painter, bar, 1.5, colour(colours.muted, 0.25))
    bar.setWidth(bar.width() * min(1, max(0, hp.now / hp.most)))
    rounded_box(painter, bar, 1.5, colours.healthy if 2 * hp.now > hp.most else colours.alarm)
