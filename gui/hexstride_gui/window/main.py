"""The referee's window, put together from its parts."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QMainWindow, QStackedWidget

from hexstride.lazy import lazy_imports
from hexstride.projection.board import frame_of, points_to_frame
from hexstride.projection.light import LightSearch, for_the_referee
from hexstride.session.session import Session
from hexstride.values import Text
from hexstride_gui.canvas.view import MapView
from hexstride_gui.paint.primitives import rect_of
from hexstride_gui.window.controller import GameController, Offer
from hexstride_gui.window.files.examples import example
from hexstride_gui.window.panels.map_tabs import MapTabs
from hexstride_gui.window.panels.phase_bar import PhaseStrip
from hexstride_gui.window.placeholders import Placeholders, take_place
from hexstride_gui.window.settings import Settings
from hexstride_gui.window.style import dress
from hexstride_gui.window.widgets.basic import column, framed, resize_to_fit, row

with lazy_imports():
    from hexstride.session.rule_form.sharing import holds_rules
    from hexstride_gui.window import action_table, submenus
    from hexstride_gui.window.actions import Actions, Submenu
    from hexstride_gui.window.appearance import Appearance
    from hexstride_gui.window.export.replies import RepliesDialog
    from hexstride_gui.window.export.snapshots import SnapshotExporter
    from hexstride_gui.window.fight.damage import ask_damage
    from hexstride_gui.window.fight.wounds import ask_wounds
    from hexstride_gui.window.files.autosave import AutosaveController
    from hexstride_gui.window.files.controller import FileController
    from hexstride_gui.window.files.crashes import CrashHandler
    from hexstride_gui.window.files.recovery import RecoveryController
    from hexstride_gui.window.help import help_sections
    from hexstride_gui.window.input.arguments import ArgumentPrompter
    from hexstride_gui.window.input.facing_handle import FacingHandle
    from hexstride_gui.window.input.keys import KeyHandler
    from hexstride_gui.window.input.layout_shortcuts import ShortcutsByPosition
    from hexstride_gui.window.input.mouse import MouseHandler
    from hexstride_gui.window.input.move_controller import MoveController
    from hexstride_gui.window.input.targets import TargetController
    from hexstride_gui.window.menus import ContextMenus, fill_menu_bar, menu_of
    from hexstride_gui.window.notes.panel import NotePanel
    from hexstride_gui.window.notes.pins import PinHandler
    from hexstride_gui.window.panels.action_bar import ActionBar
    from hexstride_gui.window.panels.card import CardPanel
    from hexstride_gui.window.panels.command_box import CommandBox
    from hexstride_gui.window.panels.hint_bar import HintBar
    from hexstride_gui.window.panels.log_flash import LogFlash
    from hexstride_gui.window.panels.rail import Rail
    from hexstride_gui.window.panels.side_panel import SidePanel
    from hexstride_gui.window.panels.top_bar import TopBar
    from hexstride_gui.window.panels.turn_order import TurnOrderPanel
    from hexstride_gui.window.player_screen.controller import PlayerScreenController
    from hexstride_gui.window.player_screen.switch import PlayerViewSwitch
    from hexstride_gui.window.rule_form.panel import RuleFormPanel
    from hexstride_gui.window.rules_controller import RulesController
    from hexstride_gui.window.tools.manager import ToolManager
    from hexstride_gui.window.tools.map_menu import MapMenuActions
    from hexstride_gui.window.tools.tool_strip import ToolStrip
    from hexstride_gui.window.widgets import dialogs
    from hexstride_gui.window.widgets.alarm import Alarms
    from hexstride_gui.window.widgets.command_palette import CommandPalette, in_menus, on_the_map
    from hexstride_gui.window.widgets.prompts import AddPrompt
    from hexstride_gui.window.widgets.toast import Toast
    from hexstride_gui.window.zones.handler import ZoneHandler

_PATIENCE_MS = 500


class MainWindow(QMainWindow):
    """The referee's window. It starts with only the map, so that this can be shown at once, and `furnish` follows."""

    def __init__(self, session: Session, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.controller = controller = GameController(session, settings)
        self.view = view = MapView()
        self.is_painted = self._is_furnished = False
        self._map_tabs, self.phase_strip = MapTabs(controller), PhaseStrip(controller)
        self._places = places = Placeholders()
        self._map_area = column(self._map_tabs, self.phase_strip, view, places.hints, gap=0)
        self._middle = row(places.rail, self._map_area, places.panel, gap=0)
        self._middle.setStretchFactor(self._map_area, 1)
        self._page = column(places.top_bar, self._middle, gap=0)
        self.pages = QStackedWidget()
        self.setCentralWidget(self.pages)
        self.pages.addWidget(framed(self._page))
        # An empty menu bar would have no height.
        self.menuBar().addAction(" ")
        if not self.restoreGeometry(settings.geometry):
            resize_to_fit(self, 1440, 870)
        self._map_tabs.refresh()
        self.phase_strip.refresh()
        self._show_title()
        view.setFocus()

    def show_first_frame(self) -> None:
        """Put the map and its tokens in the view. Once the window is furnished, the move controller does that."""
        encounter = self.controller.encounter
        frame = frame_of(encounter, self.controller.pictures, without_lights=set(LightSearch(encounter, (0, 0)).to_go))
        self.view.show_frame(for_the_referee(frame, encounter, None, every_lamp=False), self.controller.selection)

    def furnish(self) -> None:
        """Make the controllers and panels, put them round the map and connect them."""
        controller, view = self.controller, self.view
        self.autosaver = AutosaveController(controller, view.viewport())
        self.move_controller = MoveController(controller, view)
        self.file_controller = FileController(controller, self.autosaver, self)
        self.recovery = RecoveryController(controller, self.autosaver, self.file_controller, self)
        self.alarms = Alarms(self.autosaver, self.file_controller.save_as)
        self.crash_handler = CrashHandler(controller, self.autosaver, self.alarms.mishap)
        self.mapping = MapMenuActions(self.move_controller)
        self.player_screen = PlayerScreenController(controller, view)
        self.exporter = SnapshotExporter(controller, self.player_screen, self)
        self.player_view_switch = PlayerViewSwitch(controller, self.player_screen, self)
        self.tools = ToolManager(controller, view, self.player_screen)
        self.appearance = Appearance(controller, self)
        self.rules_controller = RulesController(controller, self)
        self.rule_form = RuleFormPanel(controller, view, self.rules_controller)
        self.prompter = ArgumentPrompter(self.move_controller)
        self.card = CardPanel(controller, view)
        self.log_flash = LogFlash(self.move_controller)
        self.action_bar = ActionBar(self.move_controller, self.prompter, self.tools)
        self.toast = Toast(controller, view, self.action_bar)
        self.command_box = CommandBox(controller, view)
        self.note = NotePanel(controller, view)
        self.pins = PinHandler(self.move_controller, self.tools, self.note)
        self.targets = TargetController(self.move_controller, self.tools)
        mouse = MouseHandler(self.move_controller, self.tools)
        self.zones = ZoneHandler(mouse)
        self.table = Actions(self, view)
        self._menus = menus = ContextMenus(
            controller, view, self.table, self.prompter, self.pins.start_note, self.targets, self.zones
        )
        rules_menu = Submenu("Rules", partial(submenus.rules, controller, view, self.rules_controller))
        self.turn_order = TurnOrderPanel(self.move_controller)
        controller.habits.goes_singly = self._is_in_an_open_crowd
        self.panel = SidePanel(self.move_controller, self.turn_order, self.card, self.command_box)
        self._fill_action_table(rules_menu)
        groups = menu_of(Submenu("Bring in", partial(submenus.waiting_groups, controller)), self)
        self.turn_order.add_buttons(self.table["roll"], groups)
        self.table.refresh()
        self.menuBar().clear()
        fill_menu_bar(self.menuBar(), self.table)
        hints = HintBar(self.move_controller)
        self.tools.changed.connect(lambda: hints.setVisible(self.tools.tool is None))
        places = self._places
        take_place(self._map_area, places.hints, ToolStrip(self.tools, controller), hints)
        take_place(self._middle, places.panel, self.note, self.rule_form, self.panel)
        take_place(self._page, places.top_bar, self.alarms, TopBar(controller, self.table, menu_of(rules_menu, self)))
        take_place(self._middle, places.rail, Rail(self.table))
        self.pages.addWidget(self.player_screen.in_this_window)
        self.setAcceptDrops(True)

        view.viewport().installEventFilter(self.zones)
        FacingHandle(self.move_controller, self.tools)
        view.viewport().installEventFilter(self.pins)  # The last filter is asked first.
        view.viewport().installEventFilter(self.targets)
        ShortcutsByPosition(self)
        KeyHandler(mouse).wounds_wanted.connect(partial(ask_wounds, controller, view))
        view.installEventFilter(self.zones)
        mouse.menu_wanted.connect(menus.on_the_map)
        self.move_controller.choice_wanted.connect(menus.offer)
        controller.die_wanted.connect(self.prompter.for_a_die)
        mouse.adding_wanted.connect(lambda position: AddPrompt(controller, view, position))
        self.player_view_switch.switched.connect(self._show_players_view)
        self.turn_order.list.menu_wanted.connect(menus.for_the_selection)
        self.card.menu_wanted.connect(menus.for_the_selection)
        controller.damage_wanted.connect(partial(ask_damage, controller, view, is_an_answer=True))
        self.card.card_changed.connect(self.action_bar.show_card)
        self.rule_form.toggled.connect(self.panel.setHidden)
        self.panel.wanted.connect(self.rule_form.put_away)
        self.panel.tabs_changed.connect(self.table.refresh)
        controller.opened.connect(lambda: view.forget_game(controller.pictures.values()))
        for refresh in self._map_tabs.refresh, self.phase_strip.refresh, self._refresh:
            controller.changed.connect(refresh)
        for repaint in (
            view.resetCachedContent,
            controller.changed,
            self.player_screen.on_other_display.update,
        ):
            self.appearance.changed.connect(repaint)
        for signal in (self.move_controller.modes_changed, self.tools.changed, self.player_screen.changed):
            signal.connect(self.table.refresh)

        self._is_furnished = True
        controller.changed.emit()

    def _fill_action_table(self, rules_menu: Submenu) -> None:
        controller, view, moves, files = self.controller, self.view, self.move_controller, self.file_controller
        menus = {
            "&File": action_table.file_menu(controller, view, files, self.recovery, self.close),
            "&Edit": action_table.edit_menu(controller, view, self.panel.type_an_order),
            "&Token": action_table.token_menu(
                controller,
                view,
                files,
                self.mapping,
                self.table,
                edit=self.panel.edit_creature,
                find_an_action=self.find_an_action,
                show_menu=self._menus.at_the_selection,
            ),
            "&Move": [*action_table.move_menu(moves), None, *self.targets.actions()],
            "Fi&ght": action_table.fight_menu(
                moves,
                rules_menu,
                self.panel,
                end_turn=self.end_turn,
                type_initiative=self.panel.type_initiative,
            ),
            "M&ap": [*action_table.map_menu(controller, self.tools, self.mapping, files), None, *self.pins.actions()],
            "&Players": action_table.players_menu(
                controller, view, self.tools, self.player_screen, self.player_view_switch
            ),
            "P&ost": action_table.post_menu(controller, self.exporter, self.paste_replies),
            "&View": action_table.view_menu(moves, self.panel, self.appearance),
            "&Help": action_table.help_menu(self.find_a_command, self.show_help),
        }
        for title, rows in menus.items():
            self.table.add_menu(title, rows)

    def _show_players_view(self, shown: bool) -> None:
        """While the players have this window, nothing of the referee's can be seen or used."""
        self.menuBar().setVisible(not shown)
        self.setAcceptDrops(not shown)
        self.pages.setCurrentIndex(int(shown))
        self.table.silenced = shown
        self._refresh()
        self.player_screen.refresh()
        (self.player_screen.in_this_window if shown else self.view).setFocus()

    def _is_in_an_open_crowd(self, token: int) -> bool:
        return any(each.unfolded and token in each.row.tokens for each in self.turn_order.model.rows)

    def end_turn(self) -> None:
        if self.turn_order.list.crowd_has_the_turn():
            self.controller.order_table("next", "crowd")
        else:
            self.controller.order_table("next")

    def paste_replies(self) -> None:
        dialog = RepliesDialog(self.controller, self)
        dialog.exec()
        dialog.deleteLater()

    def find_a_command(self) -> None:
        buttons = *self.action_bar.commands(), *self.panel.own.commands(), *self.panel.clock.commands()
        at_hand = (found._replace(at_hand=True) for found in buttons)
        CommandPalette(
            self.view,
            [*at_hand, *in_menus(self.menuBar().actions()), *on_the_map(self.controller), *self.note.commands()],
        )

    def find_an_action(self) -> None:
        if self.action_bar.has_actions:
            self.tools.take(None)
            self.action_bar.search.open()
        else:
            self.find_a_command()

    def show_help(self) -> None:
        dialogs.show_help(self, help_sections(self.table, self.controller.encounter))

    def _refresh(self) -> None:
        self._show_title()
        self.table.refresh()

    def _show_title(self) -> None:
        name = self.controller.session.seen_by("players" if self.pages.currentIndex() else "referee").name
        # Qt puts its mark of unsaved changes at [*], and reads two of those as the text itself.
        self.setWindowTitle(f"{name.replace('[*]', '[*][*]')}[*] – Hexstride" if name else "Hexstride[*]")
        self.setWindowModified(self.controller.session.unsaved)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Outside a dialog, Qt presses a button only for Space."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(
            held := self.focusWidget(), QAbstractButton
        ):
            held.click()

    def showEvent(self, event: QShowEvent) -> None:
        if not self.is_painted:
            encounter = self.controller.encounter
            self.view.set_map(rect_of(encounter.board.map.box))
            self.view.start_on(points_to_frame(encounter))

    def paintEvent(self, event: QPaintEvent) -> None:
        self.is_painted = True

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        path = next((Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()), None)
        if path is None:
            self.controller.notify("The other program did not hand the file over. Use File › Open.", alarm=True)
            return
        event.acceptProposedAction()
        on_view = self.view.viewport().mapFrom(self, event.position())
        if (token_frame := self.view.token_at(self.view.on_map(on_view))) and not holds_rules(path):
            chosen = (
                self.controller.selection if token_frame.token in self.controller.selection else (token_frame.token,)
            )
            self.controller.order_tokens(chosen, "picture", Text(str(path)))
            return
        # It is opened after the drop is over, so that a dialog does not hold up the program that it came from.
        QTimer.singleShot(0, self, lambda: self.file_controller.open(path))

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._is_furnished:
            event.ignore()
            QTimer.singleShot(0, self, self.close)
        elif self.note.store() and self.file_controller.may_let_go():
            self.settings.geometry = bytes(self.saveGeometry().data())
            self.settings.save()
            self.player_view_switch.display.close()
            self.file_controller.close()
        else:
            event.ignore()


def open_window(app: QApplication, session: Session | None, *, map_first: bool = False) -> MainWindow:
    """Make the window for a game, or for the example.

    With `map_first` it starts as the app does: it is shown as soon as it has its map, with a token selected.
    """
    settings = Settings.load()
    dress(app, settings.theme, settings.text_size)
    window = MainWindow(session or example(), settings)
    if map_first:
        window.controller.select_who_has_the_turn()
        _show_the_map(app, window)
        window.setUpdatesEnabled(False)
    window.furnish()
    # The panels find their sizes on the event loop's first turn, and are not painted before that.
    QTimer.singleShot(0, window, partial(window.setUpdatesEnabled, True))
    window.autosaver.start()
    window.crash_handler.watch()
    QTimer.singleShot(0, window, window.recovery.offer_interrupted)
    if session:
        window.file_controller.welcome()
    elif settings.recent and Path(settings.recent[0]).exists():
        last = Path(settings.recent[0])
        window.controller.notify(
            "This is the example: drag a token.", Offer(f"Open {last.name}", lambda: window.file_controller.open(last))
        )
    else:
        window.controller.notify(
            "Drag a token to see where it can go, what that costs and whom it provokes.", stays=True
        )
    return window


def _show_the_map(app: QApplication, window: MainWindow) -> None:
    """Keys and clicks are left in their queue meanwhile, and so reach the window when it is furnished."""
    window.show_first_frame()
    window.show()
    # A window that opens minimised, or on another desktop, is not painted.
    patience = QTimer(singleShot=True)
    patience.start(_PATIENCE_MS)
    flags = QEventLoop.ProcessEventsFlag
    while not window.is_painted and patience.isActive():
        app.processEvents(flags.ExcludeUserInputEvents | flags.WaitForMoreEvents)
