"""The one column beside the map: the turn order, and under it the tabs."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QSplitter, QTabWidget, QWidget

from hexstride.projection.rule_panels import clock_panels_of, next_timer_in_words, own_panels_of
from hexstride_gui.window.input.move_controller import MoveController
from hexstride_gui.window.panels.card import CardPanel
from hexstride_gui.window.panels.command_box import CommandBox
from hexstride_gui.window.panels.log import LogPanel
from hexstride_gui.window.panels.rule_panels import RulePanels
from hexstride_gui.window.panels.turn_order import TurnOrderPanel
from hexstride_gui.window.widgets.basic import ShortLabel, column, follow_places_with_tab, framed, plain_title, row

_MOST_FOR_TURN_ORDER = 0.47  # Left alone, the turn order takes no more than this share of the column's height.


class SidePanel(QFrame):
    """Stacks the turn order over the tabs: Creature, Log, Clock, and the rule set's own while it has panels."""

    tabs_changed = Signal()
    wanted = Signal()  # The referee has asked for something in it, so whatever has taken its place must go.

    def __init__(
        self, move_controller: MoveController, turn_order: TurnOrderPanel, card: CardPanel, command_box: CommandBox
    ) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._controller = controller = move_controller.controller
        self._turn_order, self._card, self._command_box = turn_order, card, command_box
        self.log = LogPanel(controller)
        self.clock, self.own = (
            RulePanels(move_controller, "Clock"),
            RulePanels(move_controller, "The rule set’s panels"),
        )
        self._log_page = framed(column(self.log, row(command_box, margins=(12, 0)), margins=(0, 8)))
        self.tabs = QTabWidget(documentMode=True, usesScrollButtons=False, elideMode=Qt.TextElideMode.ElideRight)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.tabBar().setExpanding(False)
        self.tabs.setAccessibleName("Panels")
        for page, title in ((card, "Creature"), (self._log_page, "Log"), (self.clock, "Clock"), (self.own, "")):
            self.tabs.addTab(page, title)
        self.next_timer = ShortLabel("corner")
        self.tabs.setCornerWidget(self.next_timer)
        self.tabs.tabBarClicked.connect(lambda: move_controller.view.setFocus())
        self._splitter = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=1)
        self._splitter.addWidget(turn_order)
        self._splitter.addWidget(self.tabs)
        self._splitter.splitterMoved.connect(self._keep_share)
        self._share: float | None = None  # The referee has dragged the turn order to this share of the height.
        self.setLayout(column(self._splitter, gap=0))
        self._occasion: object = None
        # The panels are rebuilt later, so that a box is not deleted while it is still handling its key press.
        later = QTimer(self, singleShot=True, interval=0)
        later.timeout.connect(self._refresh)
        controller.changed.connect(later.start)
        controller.opened.connect(self._forget_occasion)

    def edit_creature(self) -> None:
        self.wanted.emit()
        self.tabs.setCurrentWidget(self._card)
        self._card.edit()

    def type_initiative(self) -> None:
        self.wanted.emit()
        self._turn_order.list.type_initiative()

    def type_an_order(self) -> None:
        self.wanted.emit()
        self.tabs.setCurrentWidget(self._log_page)
        self._command_box.setFocus()

    def toggle(self, page: QWidget) -> None:
        """Bring a tab forward. If it is already there, go back to the Creature tab."""
        self.wanted.emit()
        self.tabs.setCurrentWidget(self._card if self.tabs.currentWidget() is page else page)

    def _forget_occasion(self) -> None:
        self._occasion = None

    def _refresh(self) -> None:
        controller, encounter = self._controller, self._controller.encounter
        self.own.show_panels(own_panels_of(encounter, controller.selection, controller.pictures))
        self.clock.show_panels(clock_panels_of(encounter))
        self._bring_forward_what_is_needed()
        number, title = self.tabs.indexOf(self.own), plain_title(controller.session.rules.data.title)
        # Setting either of these repaints the whole panel, even if it is no change.
        if (title, bool(self.own.panels)) != (self.tabs.tabText(number), self.tabs.isTabVisible(number)):
            self.tabs.setTabText(number, title)
            self.tabs.setTabVisible(number, bool(self.own.panels))
            self.tabs_changed.emit()
        # A fourth tab leaves no room for the timer.
        self.next_timer.setText("" if self.own.panels else next_timer_in_words(encounter))
        self.next_timer.setVisible(bool(self.next_timer.text()))
        self._share_height()

    def _bring_forward_what_is_needed(self) -> None:
        """The tab changes only when the game enters another phase, so that the referee's choice lasts until then."""
        encounter = self._controller.encounter
        occasion = encounter.rules, encounter.shown, encounter.fight, encounter.phase
        is_new, self._occasion = occasion != self._occasion, occasion
        if is_new and not self._command_box.hasFocus():
            if self.own.panels:
                self.tabs.setCurrentWidget(self.own)
            elif self._controller.session.rules.clock and not encounter.fight:
                self.tabs.setCurrentWidget(self.clock)
            elif self.tabs.currentWidget() is self.clock:
                self.tabs.setCurrentWidget(self._card)
        if not self.own.panels and self.tabs.currentWidget() is self.own:
            self.tabs.setCurrentWidget(self._card)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_height()

    def _keep_share(self, height: int) -> None:
        self._share = height / self.height()

    def _share_height(self) -> None:
        usual = min(self._turn_order.wanted_height(), round(self.height() * _MOST_FOR_TURN_ORDER))
        height = usual if self._share is None else round(self.height() * self._share)
        if (sizes := [height, self.height() - height - 1]) != self._splitter.sizes():
            self._splitter.setSizes(sizes)

    def focusNextPrevChild(self, onwards: bool) -> bool:
        follow_places_with_tab(self)
        return super().focusNextPrevChild(onwards)
