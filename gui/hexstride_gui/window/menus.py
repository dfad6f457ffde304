"""The menu bar, and the menus that open under the pointer."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QPoint, QPointF, QRect
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from hexstride.frame.board import DoorMark
from hexstride.geometry.grid import Point
from hexstride.interaction.choices import Choice
from hexstride.interaction.shoves import SHOVES
from hexstride.lazy import lazy_imports
from hexstride.model.journal import Command
from hexstride.projection.card import card_of
from hexstride.projection.shoves import preview_of_order
from hexstride.values import Text
from hexstride_gui.canvas.view import MapView
from hexstride_gui.window.actions import Action, Actions, Row, Submenu
from hexstride_gui.window.controller import GameController
from hexstride_gui.window.input.arguments import ArgumentPrompter
from hexstride_gui.window.input.targets import TargetController
from hexstride_gui.window.submenus import add_item
from hexstride_gui.window.widgets.prompts import AddPrompt
from hexstride_gui.window.zones.handler import ZoneHandler

with lazy_imports():
    from hexstride_gui.window.library.dialog import open_library, place_party

_NOT_FOR_A_SELECTION = ("add", "library", "keep", "party", "rise", "descend", "act", "menu")


def fill_menu_bar(bar: QMenuBar, actions: Actions) -> None:
    for title, rows in actions.menus.items():
        _add_rows(bar.addMenu(title), rows, actions)


def menu_of(submenu: Submenu, parent: QWidget) -> QMenu:
    menu = QMenu(submenu.title, parent)

    def fill() -> None:
        menu.clear()
        submenu.fill(menu)
        if menu.isEmpty():
            menu.addAction(submenu.if_empty).setEnabled(False)

    menu.aboutToShow.connect(fill)
    return menu


def _add_rows(menu: QMenu, rows: Sequence[Row], actions: Actions) -> None:
    inner: dict[str, QMenu] = {}
    for row in rows:
        if row is None:
            menu.addSeparator()
        elif isinstance(row, Submenu):
            menu.addMenu(menu_of(row, menu))
        elif row.within:
            if row.within not in inner:
                inner[row.within] = menu.addMenu(row.within)
            inner[row.within].addAction(actions[row.key])
        else:
            menu.addAction(actions[row.key])


_ASIDE = 1.8  # cells


class ContextMenus:
    """Opens the menus that appear under the pointer: for tokens, doors, the floor and the choices of a drop."""

    def __init__(
        self,
        controller: GameController,
        view: MapView,
        actions: Actions,
        prompter: ArgumentPrompter,
        start_note: Callable[[Point], None],
        targets: TargetController,
        zones: ZoneHandler,
    ) -> None:
        self._start_note, self._targets, self._zones = start_note, targets, zones
        self._controller, self._view, self._actions, self._prompter = controller, view, actions, prompter

    def on_the_map(self, position: QPointF) -> None:
        view, controller = self._view, self._controller
        point, at = view.on_map(position), view.viewport().mapToGlobal(position.toPoint())
        if token_frame := view.token_at(point):
            questions = self._targets.questions_about(token_frame.token)
            controller.select(
                controller.selection if token_frame.token in controller.selection else [token_frame.token]
            )
            self.for_the_selection(at, questions)
            return
        menu = self._temporary_menu()
        if door := view.door_at(point):
            self._door(menu, door)
        else:
            self._zones.add_items(menu, point)
            if trap := controller.session.queries.trap_at(point):
                add_item(menu, f"Reveal the {trap}", partial(controller.order_table, "reveal-trap", point))
            if controller.session.queries.has_window_at(point):
                add_item(menu, "Make this window a door", partial(controller.order_table, "make-door", point))
            add_item(menu, "Add creatures here…", partial(AddPrompt, controller, view, position))
            add_item(menu, "From the library…", partial(open_library, self._view.window(), controller, point))
            add_item(menu, "Put down the kept party here", partial(place_party, controller, point))
            add_item(menu, "Pin a note here…", partial(self._start_note, point))
            menu.addAction(self._actions["fit"])
        menu.popup(at)

    def for_the_selection(self, at: QPoint, add_first: Callable[[QMenu], None] | None = None) -> None:
        if not self._controller.selection:
            return
        controller, menu = self._controller, self._temporary_menu()
        if add_first:
            add_first(menu)
        for button in card_of(controller.encounter, controller.selection, controller.pictures).buttons:
            if not (button.why_not or button.group) and button.verb != "join":
                text = f"{button.label} ({button.price})" if button.price else button.label
                add_item(menu, text, partial(self._prompter.press, button))
        rows = self._actions.menus["&Token"]
        usable = [r for r in rows if not isinstance(r, Action) or (r.enabled() and r.key not in _NOT_FOR_A_SELECTION)]
        _add_rows(menu, [None, *usable], self._actions)
        menu.popup(at)

    def at_the_selection(self) -> None:
        """Open the selection's menu without the mouse, where a right-click on its first token would."""
        at = self._view.on_screen(self._controller.selected[0].point).toPoint()
        self.for_the_selection(self._view.viewport().mapToGlobal(at))

    def offer(self, position: QPointF, choices: Sequence[Choice]) -> None:
        menu = self._temporary_menu()
        for text, commands in choices:
            add_item(menu, text, partial(self._controller.do, commands))
            menu.actions()[-1].hovered.connect(partial(self._show_choice, commands))
        menu.aboutToHide.connect(partial(self._view.show_route, None))
        menu.aboutToHide.connect(partial(self._view.set_covered, "choices", ()))
        # The menu stands aside, so that it does not hide where the token would end, or a foe that it shoves.
        is_a_shove = any(command.verb in SHOVES for _, commands in choices for command in commands)
        position += self._view.on_screen((_ASIDE if is_a_shove else 1, 0)) - self._view.on_screen((0, 0))
        menu.popup(self._view.viewport().mapToGlobal(position.toPoint()))
        self._view.set_covered("choices", [QRect(self._view.viewport().mapFromGlobal(menu.pos()), menu.size())])
        menu.setActiveAction(menu.actions()[0])

    def _show_choice(self, commands: list[Command]) -> None:
        """Show where a choice would leave everyone, while it is under the pointer."""
        self._view.show_route(preview_of_order(self._controller.encounter, commands, self._controller.pictures))

    def _temporary_menu(self) -> QMenu:
        menu = QMenu(self._view.window())
        menu.aboutToHide.connect(menu.deleteLater)
        return menu

    def _door(self, menu: QMenu, door: DoorMark) -> None:
        def order(verb: str) -> Callable[[], object]:
            return partial(self._controller.order_table, "door", verb, Text(door.name))

        add_item(menu, f"{'Shut' if door.open else 'Open'} {door.name}", order("close" if door.open else "open"))
        add_item(menu, "Locked", order("unlock" if door.locked else "lock"), door.locked)
        add_item(menu, "Secret", order("reveal" if door.secret else "conceal"), door.secret)
