"""The menu bar, and the menus that open under the pointer."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QPointF
from PySide6.QtWidgets import QMenu

from hexstride.commands.choices import Choice
from hexstride.commands.doors import window_near
from hexstride.frame.board import DoorMark
from hexstride.model.journal import Command
from hexstride.projection.card import card_of
from hexstride.projection.lineup import side_title
from hexstride.registry import RULE_SETS, rule_set
from hexstride.ruleset.fields import Field
from hexstride.ruleset.words import point_word
from hexstride_gui.window import deeds
from hexstride_gui.window.actions import Action
from hexstride_gui.window.appearance import TEXT_SIZES, THEMES
from hexstride_gui.window.controls.dialogs import GRID_NAMES
from hexstride_gui.window.controls.prompts import ask, ask_about_selected
from hexstride_gui.window.controls.widgets import plain_title
from hexstride_gui.window.files.filing import examples
from hexstride_gui.window.library.dialog import open_library, place_party

if TYPE_CHECKING:
    from hexstride_gui.window.main import MainWindow


_NOT_FOR_A_SELECTION = ("add", "library", "keep", "party", "rise", "descend", "act", "menu")


def _item(menu: QMenu, text: str, run: Callable[[], object], checked: bool | None = None) -> None:
    action = menu.addAction(plain_title(text))
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.triggered.connect(lambda: run())


class MenuMaker:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        self._desk = window.desk
        self._fillers = {
            "Open recent": self._recent,
            "Open an example": self._examples,
            "Condition": self._conditions,
            "Side": self._sides,
            "Rules": self._options,
            "Grid": self._grids,
            "Send to": self._other_maps,
            "Their screen": self._screen,
            "Theme": self._themes,
            "Text size": self._text_sizes,
        }

    def fill_menu_bar(self) -> None:
        for title, rows in self._window.table.menus.items():
            self._add_rows(self._window.menuBar().addMenu(title), rows)

    def live(self, title: str) -> QMenu:
        """A menu that is filled afresh each time it opens."""
        menu = QMenu(title, self._window)

        def fill() -> None:
            menu.clear()
            self._fillers[title](menu)
            if menu.isEmpty():
                menu.addAction("Nothing yet" if title == "Open recent" else "Select a token first").setEnabled(False)

        menu.aboutToShow.connect(fill)
        return menu

    def on_the_map(self, position: QPointF) -> None:
        view, desk = self._window.view, self._desk
        point, at = view.on_map(position), view.viewport().mapToGlobal(position.toPoint())
        if disc := view.disc_at(point):
            desk.select(desk.selection if disc.token in desk.selection else [disc.token])
            self.for_the_selection(at)
            return
        menu = self._passing()
        if door := view.door_at(point):
            self._door(menu, door)
        else:
            if window_near(desk.encounter.board, point) is not None:
                _item(
                    menu,
                    "Make this window a door",
                    partial(desk.do, Command("make-door", None, (point_word(point),))),
                )
            _item(menu, "Add creatures here…", partial(self._window.add_creatures, position))
            _item(menu, "From the library…", partial(open_library, self._window, desk, point))
            _item(menu, "Put down the kept party here", partial(place_party, desk, point))
            menu.addAction(self._window.table["fit"])
        menu.popup(at)

    def for_the_selection(self, at: QPoint) -> None:
        if not self._desk.selection:
            return
        desk, menu = self._desk, self._passing()
        for button in card_of(desk.encounter, desk.selection, desk.pictures).buttons:
            if not (button.why_not or button.group) and button.verb != "join":
                text = f"{button.label} ({button.price})" if button.price else button.label
                _item(menu, text, partial(self._window.asking.press, button))
        rows = self._window.table.menus["&Token"]
        usable = [r for r in rows if not isinstance(r, Action) or (r.enabled() and r.key not in _NOT_FOR_A_SELECTION)]
        self._add_rows(menu, [None, *usable])
        menu.popup(at)

    def for_conditions(self, at: QPoint) -> None:
        menu = self._passing()
        self._conditions(menu)
        menu.popup(at)

    def offer(self, position: QPointF, choices: Sequence[Choice]) -> None:
        menu = self._passing()
        for text, commands in choices:
            _item(menu, text, partial(self._desk.do, commands))
        menu.setActiveAction(menu.actions()[0])
        menu.popup(self._window.view.viewport().mapToGlobal(position.toPoint()))

    def _passing(self) -> QMenu:
        menu = QMenu(self._window)
        menu.aboutToHide.connect(menu.deleteLater)
        return menu

    def _add_rows(self, menu: QMenu, rows: Sequence[Action | str | None]) -> None:
        for row in rows:
            if row is None:
                menu.addSeparator()
            elif isinstance(row, str):
                submenu = self.live(row)
                submenu.setParent(menu, submenu.windowFlags())
                menu.addMenu(submenu)
            else:
                menu.addAction(self._window.table[row.key])

    def _door(self, menu: QMenu, door: DoorMark) -> None:
        def order(verb: str) -> Callable[[], object]:
            return partial(self._desk.do, Command("door", None, (verb, door.name)))

        _item(menu, f"{'Shut' if door.open else 'Open'} {door.name}", order("close" if door.open else "open"))
        _item(menu, "Locked", order("unlock" if door.locked else "lock"), door.locked)
        _item(menu, "Secret", order("reveal" if door.secret else "conceal"), door.secret)

    def _recent(self, menu: QMenu) -> None:
        for path in map(Path, self._window.settings.recent):
            _item(menu, f"{path.name}  ({path.parent})", partial(self._window.filing.open, path))

    def _examples(self, menu: QMenu) -> None:
        for name, title in examples().items():
            _item(menu, title, partial(self._window.filing.open_example, name))

    def _conditions(self, menu: QMenu) -> None:
        desk = self._desk
        if desk.selection:
            card = card_of(desk.encounter, desk.selection, desk.pictures)
            held = [name for name, _ in card.conditions]
            for name in dict.fromkeys((*card.usual_conditions, *held)):
                _item(menu, side_title(name), partial(deeds.toggle_condition, desk, name), name in held)
            menu.addSeparator()
            prompt = "Any condition, and for how many rounds", "blessed 3"
            _item(
                menu,
                "Another, or for a time…",
                partial(ask_about_selected, desk, self._window.view, "is", *prompt),
            )

    def _sides(self, menu: QMenu) -> None:
        desk = self._desk
        if desk.selection:
            card = card_of(desk.encounter, desk.selection, desk.pictures)
            for side in card.sides:
                _item(
                    menu,
                    side_title(side),
                    partial(desk.tell_selected, "set", "side", side),
                    side == card.side,
                )
            menu.addSeparator()
            _item(
                menu,
                "A new side…",
                partial(ask_about_selected, desk, self._window.view, "set side", "Side", "bandits"),
            )

    def _options(self, menu: QMenu) -> None:
        rules, encounter = self._desk.session.rules, self._desk.encounter
        for name in RULE_SETS:
            _item(menu, rule_set(name).data.title, partial(self._window.rulebook.switch, name), name == encounter.rules)
        menu.addSeparator()
        rulebook = self._window.rulebook
        _item(menu, "Customise these rules…", rulebook.customise)
        if encounter.house_rules or rulebook.file.exists():
            _item(menu, "Use house rules", rulebook.toggle, bool(encounter.house_rules))
        for option in (o for o in rules.options if encounter.board.map.grid_kind == "square" or not o.squares_only):
            menu.addSeparator()
            self._option(menu, option, option.show(rules.option(encounter, option.key)))

    def _option(self, menu: QMenu, option: Field, now: str) -> None:
        def choose(value: str) -> bool:
            return self._desk.do(Command("option", None, (option.key, value)))

        if option.kind == "flag":
            _item(menu, option.label, partial(choose, str(now != "true")), now == "true")
        elif not option.choices:
            _item(menu, f"{option.label}: {now}…", partial(ask, self._window.view, option.label, now, choose))
        for choice in option.choices:
            _item(menu, f"{option.label}: {choice}", partial(choose, choice), choice == now)

    def _screen(self, menu: QMenu) -> None:
        window, setup = self._window, self._desk.settings.players
        for banner, text in (
            ("large", "Large banner, for a projector"),
            ("slim", "Slim, on both edges"),
            ("off", "No banner"),
        ):
            _item(menu, text, partial(window.projector.set_up, banner=banner), banner == setup.banner)
        menu.addSeparator()
        for angle in (0, 90, 180, 270):
            _item(
                menu,
                f"Turned by {angle}°" if angle else "Upright",
                partial(window.projector.set_up, turned=angle),
                angle == setup.turned,
            )
        menu.addSeparator()
        display = window.sharing.display
        for screen in display.others():
            chosen = display.is_open and screen.name() == window.settings.display
            _item(menu, f"On {screen.name()}", partial(display.open_on, screen), chosen)

    def _themes(self, menu: QMenu) -> None:
        for name, title in THEMES.items():
            _item(menu, title, partial(self._window.appearance.choose_theme, name), name == self._desk.settings.theme)

    def _text_sizes(self, menu: QMenu) -> None:
        appearance = self._window.appearance
        for size in filter(appearance.has_room_for, TEXT_SIZES):
            _item(menu, f"{size}%", partial(appearance.choose_text_size, size), size == self._desk.settings.text_size)

    def _other_maps(self, menu: QMenu) -> None:
        encounter = self._desk.encounter
        for board in encounter.boards if self._desk.selection else ():
            if board.id != encounter.shown:
                _item(menu, board.title, partial(self._window.mapping.send_selected, board.title))
        if self._desk.selection and menu.isEmpty():
            menu.addAction(self._window.table["add-map"])

    def _grids(self, menu: QMenu) -> None:
        now = self._desk.encounter.board.map.grid_kind
        for kind, name in GRID_NAMES.items():
            _item(menu, name, partial(self._desk.do, Command("grid", None, (kind,))), kind == now)
