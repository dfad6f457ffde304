"""The referee's window, put together from its parts."""

from pathlib import Path

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QMainWindow, QStackedWidget

from hexstride.model.journal import Command
from hexstride.session.session import Session
from hexstride_gui.canvas.view import MapView
from hexstride_gui.window import actions
from hexstride_gui.window.appearance import Appearance
from hexstride_gui.window.controls import dialogs
from hexstride_gui.window.controls.alarm import Alarms
from hexstride_gui.window.controls.finder import Finder, in_menus, on_the_map
from hexstride_gui.window.controls.prompts import AddPrompt, ask, ask_about_selected
from hexstride_gui.window.controls.toast import Toast
from hexstride_gui.window.controls.widgets import column, divider, framed, resize_to_fit, row
from hexstride_gui.window.desk import Desk, Offer
from hexstride_gui.window.drawing.mapping import Mapping
from hexstride_gui.window.drawing.tool_strip import ToolStrip
from hexstride_gui.window.drawing.tools import Tools
from hexstride_gui.window.files.filing import Filing, example
from hexstride_gui.window.files.keeper import Keeper
from hexstride_gui.window.files.mishaps import Mishaps
from hexstride_gui.window.files.recovery import Recovery
from hexstride_gui.window.help import help_sections
from hexstride_gui.window.menus import MenuMaker
from hexstride_gui.window.moving.asking import Asking
from hexstride_gui.window.moving.hand import Hand
from hexstride_gui.window.moving.keys import Keys
from hexstride_gui.window.moving.mouse import Mouse
from hexstride_gui.window.panels import bars
from hexstride_gui.window.panels.card import CardPanel
from hexstride_gui.window.panels.command_box import CommandBox
from hexstride_gui.window.panels.lineup import LineupPanel
from hexstride_gui.window.panels.phase_bar import PhaseStrip
from hexstride_gui.window.panels.rule_panels import RulePanels
from hexstride_gui.window.panels.side_panel import SidePanel
from hexstride_gui.window.panels.tabs import MapTabs
from hexstride_gui.window.rulebook import Rulebook
from hexstride_gui.window.settings import Settings
from hexstride_gui.window.showing.posting import Posting
from hexstride_gui.window.showing.projector import Projector
from hexstride_gui.window.showing.replies import RepliesDialog
from hexstride_gui.window.showing.sharing import Sharing
from hexstride_gui.window.style import dress


class MainWindow(QMainWindow):
    def __init__(self, session: Session, settings: Settings) -> None:
        super().__init__()
        self.settings = settings
        self.desk = desk = Desk(session, settings)
        self.view = view = MapView()
        self.keeper = Keeper(desk, view.viewport())
        self.hand = Hand(desk, view)
        self.filing = Filing(desk, self.keeper, self)
        self.recovery = Recovery(desk, self.keeper, self.filing, self)
        self.alarms = Alarms(self.keeper, self.filing.save_as)
        self.mishaps = Mishaps(desk, self.keeper, self.alarms.mishap)
        self.toast = Toast(desk, view)
        self.mapping = Mapping(self.hand)
        self.posting = Posting(desk, self)
        self.projector = Projector(desk, view)
        self.sharing = Sharing(self)
        self.tools = Tools(desk, view, self.projector)
        ToolStrip(self.tools, desk, view)
        self.appearance = Appearance(desk, self.filing, self)
        self.rulebook = Rulebook(desk)
        self.asking = Asking(self.hand)
        self.card = CardPanel(self.hand, self.asking)
        self.command_box = CommandBox(desk, view)
        self.rule_panels = RulePanels(self.hand)
        self.phase_strip = PhaseStrip(desk)
        self.table = actions.Actions(actions.table(self), self, view)
        self.lineup = LineupPanel(self.hand, self.table["roll"])
        self.panel = SidePanel(desk, self.lineup, self.card, self.command_box)
        self._menus = menus = MenuMaker(self)
        self._painted = False
        self.table.refresh()
        menus.fill_menu_bar()
        table = column(MapTabs(desk), self.phase_strip, row(view, self.rule_panels, gap=0), gap=0)
        middle = row(bars.rail(self.table), table, self.panel, gap=0)
        banner = bars.Banner(desk, self.table, menus.live("Rules"))
        self.pages = QStackedWidget()
        page = column(self.alarms, banner, divider(), middle, divider(), bars.Hints(self.hand), gap=0)
        self.pages.addWidget(framed(page))
        self.pages.addWidget(self.projector.near)
        self.setCentralWidget(self.pages)
        self.setAcceptDrops(True)

        mouse = Mouse(self.hand, self.tools)
        Keys(mouse).wounds_wanted.connect(self.ask_wounds)
        mouse.menu_wanted.connect(menus.on_the_map)
        self.hand.choice_wanted.connect(menus.offer)
        desk.die_wanted.connect(self.asking.for_a_die)
        mouse.adding_wanted.connect(self.add_creatures)
        self.lineup.list.menu_wanted.connect(menus.for_the_selection)
        self.card.menu_wanted.connect(menus.for_the_selection)
        self.card.conditions_wanted.connect(menus.for_conditions)
        desk.changed.connect(self._refresh)
        for repaint in (self.table.load_icons, view.resetCachedContent, desk.changed, self.projector.far.update):
            self.appearance.changed.connect(repaint)
        for signal in (self.hand.modes_changed, self.tools.changed, self.projector.changed):
            signal.connect(self.table.refresh)

        if not self.restoreGeometry(settings.geometry):
            resize_to_fit(self, 1440, 870)
        desk.changed.emit()
        view.setFocus()

    def end_turn(self) -> None:
        self.desk.do("next crowd" if self.lineup.list.crowd_has_the_turn() else "next")

    def add_creatures(self, position: QPointF | None = None) -> None:
        AddPrompt(self.desk, self.view, position or self.view.pointer_or_middle())

    def ask_wounds(self, sign: str) -> None:
        ask_about_selected(self.desk, self.view, "hp", "Hit points: -7, +5, or 12 to set them", "-7", sign)

    def rename(self) -> None:
        desk = self.desk
        ask(
            self.view,
            "The encounter’s name",
            desk.encounter.name,
            lambda name: desk.do(Command("title", None, (name,))),
        )

    def paste_replies(self) -> None:
        dialog = RepliesDialog(self.desk, self)
        dialog.exec()
        dialog.deleteLater()

    def find_a_command(self) -> None:
        at_hand = (found._replace(at_hand=True) for found in (*self.card.commands(), *self.rule_panels.commands()))
        Finder(self.view, [*at_hand, *in_menus(self.menuBar().actions()), *on_the_map(self.desk)])

    def find_an_action(self) -> None:
        self.card.find_action() if self.card.has_palette() else self.find_a_command()

    def show_menu(self) -> None:
        """The one that a right-click on the selection gives."""
        at = self.view.on_screen(self.desk.selected[0].point).toPoint()
        self._menus.for_the_selection(self.view.viewport().mapToGlobal(at))

    def show_help(self) -> None:
        dialogs.show_help(self, help_sections(self.table, self.desk.session.rules))

    def _refresh(self) -> None:
        # Qt puts its mark of unsaved changes at [*], and reads two of those as the text itself.
        self.setWindowTitle(f"{self.desk.encounter.name.replace('[*]', '[*][*]')}[*] – Hexstride")
        self.setWindowModified(self.desk.session.unsaved)
        self.table.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Outside a dialog, Qt presses a button only for Space."""
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and isinstance(
            held := self.focusWidget(), QAbstractButton
        ):
            held.click()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._painted:
            self.hand.look_at_the_game()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self.table.load_icons)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        path = next(Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile())
        event.acceptProposedAction()
        on_view = self.view.viewport().mapFrom(self, event.position())
        if disc := self.view.disc_at(self.view.on_map(on_view)):
            chosen = self.desk.selection if disc.token in self.desk.selection else (disc.token,)
            self.desk.tell(chosen, "picture", str(path))
            return
        # After the drop is over, so that a dialog does not hold up the program that it came from.
        QTimer.singleShot(0, self, lambda: self.filing.open(path))

    def closeEvent(self, event: QCloseEvent) -> None:
        if self.filing.may_let_go():
            self.settings.geometry = bytes(self.saveGeometry().data())
            self.settings.save()
            self.sharing.display.close()
            self.filing.close()
        else:
            event.ignore()


def open_window(app: QApplication, session: Session | None) -> MainWindow:
    """With no game to open, it shows the example."""
    settings = Settings.load()
    dress(app, settings.theme)
    window = MainWindow(session or example(), settings)
    window.keeper.start()
    window.mishaps.watch()
    QTimer.singleShot(0, window, window.recovery.offer_interrupted)
    if session:
        window.filing.welcome()
    elif settings.recent and Path(settings.recent[0]).exists():
        last = Path(settings.recent[0])
        window.desk.say(
            "This is the example: drag a token.", Offer(f"Open {last.name}", lambda: window.filing.open(last))
        )
    else:
        window.desk.say("Drag a token to see where it can go, what that costs and whom it provokes.", stays=True)
    return window
