"""Marking: one item, one answer at a time, from the keyboard."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QBoxLayout, QPushButton, QStackedWidget, QWidget

from gui.common.messages import ask_text, reported
from gui.common.widgets import button, column, holder, label, restyle, row, shortened
from gui.desk.answer_card import AnswerCard
from gui.desk.criterion import CriterionCard
from gui.desk.done_card import DoneCard
from gui.desk.keypad import ENTER, Keypad, key_name
from gui.desk.round_bar import RoundBar
from gui.desk.side_panel import SidePanel
from inference.exam.cards import Card, own_comment, twin_scored_apart
from inference.exam.layers import ItemKey
from inference.exam.rounds import Round
from inference.exam.rules import show_score
from inference.exam.session import Session

Command = Callable[[], None]


class MarkPage(QWidget):
    def __init__(
        self,
        session: Session,
        start: Callable[[Round, ItemKey | None], None],
        undo: Command,
        redo: Command,
        finish: Command,
        train: Command,
    ) -> None:
        super().__init__()
        self.session = session
        self.card: Card | None = None
        # The page itself holds the focus and takes no text, so the system turns the IME off.
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, False)
        self.bar = RoundBar(session, start, self.go_to)
        self.criterion, self.answer, self.side = CriterionCard(), AnswerCard(), SidePanel()
        self.keypad = Keypad(self.give)
        self.done = DoneCard(session, self.go_to, finish, train)
        self.notice = label(role="badge", wrap=True)
        self._commands: dict[str, Command] = {
            "↑": lambda: self.answer.text.scroll_by(-1),
            "↓": lambda: self.answer.text.scroll_by(1),
        }
        self._tools: dict[str, QPushButton] = {}
        tools = self._tool_row(undo, redo)
        self._stack = QStackedWidget()
        self._stack.addWidget(holder(column(self.criterion, (self.answer, 1), self.keypad)))
        self._stack.addWidget(self.done)
        body = row((self._stack, 2), (self.side, 1), gap=12)
        self.setLayout(column(self.bar, (body, 1), tools, self.notice, gap=6, pad=10))

    def _tool_row(self, undo: Command, redo: Command) -> QBoxLayout:
        tools: list[tuple[str, str, Command]] = [
            (ENTER, self.tr("Take the suggestion"), self._accept),
            ("H", self.tr("Hold"), self._hold),
            ("C", self.tr("Comment"), self._comment),
            ("Z", self.tr("Undo"), undo),
            ("Y", self.tr("Redo"), redo),
            ("←", self.tr("Back"), lambda: self._move(self.session.back)),
            ("→", self.tr("Skip"), lambda: self._move(self.session.skip)),
        ]
        for key, text, command in tools:
            self._commands[key] = command
            self._tools[key] = button(f"{text} [{key}]", command, "quiet")
            self._tools[key].setFocusPolicy(Qt.FocusPolicy.NoFocus)
        return row(*self._tools.values(), None, gap=2)

    def go_to(self, round: Round, key: ItemKey, answer: int | None = None) -> None:
        self.session.go_to(round, key, answer)
        self.refresh()
        self.setFocus()

    def refresh(self, notice: str = "", tone: str = "") -> None:
        session, exam = self.session, self.session.exam
        question, item = exam.rubric.question(session.key.question), exam.item(session.key)
        card = self.card = session.card()
        blind = session.round.blind
        self.bar.refresh()
        self._stack.setCurrentIndex(card is None)
        self.side.setVisible(card is not None)
        if card:
            self.criterion.show_item(session.key, item)
            self.answer.show_card(card, question, item, blind=blind)
            self.keypad.show_item(item)
            self.keypad.show_given(card.score)
            self.side.show_references(question, item, card.text, None if blind else card.neighbours)
        else:
            self.done.refresh()
        self.keypad.setEnabled(bool(card and card.markable))
        self._tools[ENTER].setEnabled(self._offered() is not None)
        for key in ("H", "C", "→"):
            self._tools[key].setEnabled(card is not None)
        hint = self.tr(
            "Press a score's number to give it and move on. Every mark is saved at once."
        )
        self.notice.setText(notice or hint)
        restyle(self.notice, "tone", tone)

    def _offered(self) -> float | None:
        if not self.card or not self.card.markable:
            return None
        if self.card.mean is not None:
            return self.card.mean
        # Enter on a mark that a person has given must not put the model's score in its place.
        fresh = self.card.suggestion and self.card.score is None
        return self.card.suggestion.score if self.card.suggestion and fresh else None

    def give(self, score: float) -> None:
        if not self.card:
            return
        item, twin = self.session.exam.item(self.session.key), twin_scored_apart(self.card, score)
        asked = sum(self.session.standing())
        self.session.give(score)
        text, tone = self.tr("Saved {score}.").format(score=show_score(score, item)), ""
        if self.session.round is Round.AUDIT and sum(self.session.standing()) > asked:
            text += " " + self.tr("The audit is still undecided, so its sample has grown.")
            tone = "accent"
        if twin:
            warning = self.tr("But a near-identical answer has {score}: “{text}”. Z undoes yours.")
            quoted = shortened(" ".join(twin.text.split()), 30)
            text += " " + warning.format(score=show_score(twin.score, item), text=quoted)
        self.refresh(text, "partial" if twin else tone)

    def _accept(self) -> None:
        if self.card is None:
            self.done.go_on()
        elif (score := self._offered()) is not None:
            self.give(score)

    def _hold(self) -> None:
        if self.card and self.card.markable:
            self.session.hold()
            self.refresh(self.tr("Held. It comes back before the results can be finalised."))

    def _comment(self) -> None:
        session = self.session
        if session.answer is not None:
            written = own_comment(session.exam, session.key, session.answer)
            session.comment(ask_text(self, self.tr("Comment on this answer"), written))
            self.refresh()

    def _move(self, move: Command) -> None:
        move()
        self.refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = key_name(event)
        with reported(self):
            if not self.keypad.press(key) and key in self._commands:
                self._commands[key]()
