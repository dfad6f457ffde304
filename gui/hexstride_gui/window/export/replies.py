"""Pasting in the players' replies, seeing what they would do, and playing them."""

from functools import partial
from textwrap import shorten

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QDialog, QLabel, QPlainTextEdit, QScrollArea, QWidget

from hexstride.session.replies import Doubt, play_replies, preview_replies
from hexstride_gui.window.controller import GameController
from hexstride_gui.window.widgets.basic import button, column, label, resize_to_fit, row

_LONGEST_QUOTE = 200


class RepliesDialog(QDialog):
    """Takes the players' pasted replies, previews the orders in them, asks where in doubt, and plays them."""

    def __init__(self, controller: GameController, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Players’ replies")
        self._controller = controller
        self.pasted = QPlainTextEdit(
            placeholderText="Paste whole replies here. Orders such as “Ann move F7” are picked out."
        )
        self.pasted.setAccessibleName("Replies")
        self.preview = QPlainTextEdit(readOnly=True, placeholderText="No orders found yet.")
        self.preview.setAccessibleName("What they would do")
        self._answers: dict[Doubt, str | None] = {}
        self._doubts: list[Doubt] = []
        self.questions = QScrollArea(widgetResizable=True)
        self.questions.hide()
        self._play = button("Play them", self.accept, "primary")
        self._play.setEnabled(False)
        footer = row(None, button("Cancel", self.reject), self._play)
        self.setLayout(
            column(
                self.pasted,
                self.questions,
                label("What they would do", "heading"),
                self.preview,
                footer,
                margins=(16, 14),
            )
        )
        resize_to_fit(self, 720, 580)
        settled = QTimer(self, singleShot=True, interval=150)
        settled.timeout.connect(self._show_preview)
        self.pasted.textChanged.connect(settled.start)
        self.accepted.connect(self._play_them)

    def _show_preview(self) -> None:
        replies = preview_replies(self._controller.session, self.pasted.toPlainText(), self._answers)
        self.preview.setPlainText("\n".join(map(str, replies)))
        doubts = list(dict.fromkeys(reply.doubt for reply in replies if reply.doubt))
        if doubts != self._doubts:
            self._ask(doubts)
        answered = all(doubt in self._answers for doubt in doubts)
        self._play.setEnabled(answered and any(reply.played for reply in replies))

    def _ask(self, doubts: list[Doubt]) -> None:
        self._doubts = doubts
        rows = []
        for doubt in doubts:
            quote = QLabel(f"“{doubt.sentence[:_LONGEST_QUOTE]}”", wordWrap=True, textFormat=Qt.TextFormat.PlainText)
            readings = QComboBox(placeholderText="What does it mean?")
            readings.setAccessibleName(f"The meaning of {quote.text()}")
            readings.addItems([*doubt.readings, "Leave it out"])
            if doubt in self._answers:
                readings.setCurrentIndex([*doubt.readings, None].index(self._answers[doubt]))
            readings.currentIndexChanged.connect(partial(self._answer, doubt))
            rows.append(row(quote, readings))
            rows[-1].setStretch(0, 1)
        # The old list may be the one that is being answered, so it cannot be deleted at once.
        if old := self.questions.takeWidget():
            old.setParent(self)
            old.deleteLater()
        page = QWidget()
        page.setLayout(column(*rows, None, margins=(8, 8)))
        self.questions.setWidget(page)
        self.questions.setVisible(bool(doubts))

    def _answer(self, doubt: Doubt, index: int) -> None:
        self._answers[doubt] = [*doubt.readings, None][index]
        self._show_preview()

    def _play_them(self) -> None:
        controller = self._controller
        before, first = controller.encounter, controller.session.history.length
        replies = play_replies(controller.session, self.pasted.toPlainText(), self._answers)
        result = "\n".join(map(str, replies))
        QGuiApplication.clipboard().setText(result)
        played = f"Played {sum(reply.played for reply in replies)} of {len(replies)}."
        left = [reply.order for reply in replies if reply.is_an_attack]
        played += f" Yours to settle: {shorten(' '.join(left), _LONGEST_QUOTE)}" if left else ""
        news = f"{played} The result is on the clipboard, safe to post."
        controller.show_players_change(before, controller.session.history.events_since(first), news)
