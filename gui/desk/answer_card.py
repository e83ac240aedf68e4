"""The answer being marked, with what is known about it."""

from PySide6.QtWidgets import QFrame

from gui.common.theme import tone_of
from gui.common.widgets import column, label, row, shortened, show_text
from gui.desk.answer_text import AnswerText
from inference.exam.cards import Card
from inference.exam.marking import describe_opinion
from inference.exam.rules import show_score, symbol
from inference.exam.status import Status
from inference.rubric import Item, Question


class AnswerCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.length, self.ending, self.writers, self.state, self.suggested = (
            label(role="badge") for _ in range(5)
        )
        self.reason, self.opinions, self.comments = (label(wrap=True) for _ in range(3))
        self.reason.setProperty("role", "muted")
        self.text, self.more = AnswerText(), label(role="badge")
        self.text.verticalScrollBar().rangeChanged.connect(self._show_more)
        self.text.verticalScrollBar().valueChanged.connect(self._show_more)
        self._show_more()
        caption = label(self.tr("Answer"), "caption")
        facts = row(caption, self.length, self.ending, self.writers, None, self.more, self.state)
        advice = row(self.suggested, (self.reason, 1))
        parts = (facts, self.text, advice, row((self.opinions, 1), (self.comments, 2)), None)
        self.setLayout(column(*parts, gap=4, pad=12))

    def _show_more(self) -> None:
        bar = self.text.verticalScrollBar()
        more = self.tr("Goes on below [↓]") if bar.value() < bar.maximum() else ""
        show_text(self.more, more, "partial")

    def show_card(self, card: Card, question: Question, item: Item, *, blind: bool) -> None:
        self.text.show_answer(card.text, card.suggestion.evidence if card.suggestion else None)
        self._show_form(card, question)
        writers = self.tr("{count} wrote this").format(count=f"{card.writers:,}")
        show_text(self.writers, writers if card.writers > 1 else "", "accent")
        words = [] if card.status in (None, Status.REVIEW) else [Status(card.status).describe()]
        if card.score is not None:
            words.append(show_score(card.score, item))
        show_text(self.state, "  ".join(words), "accent")
        self._show_suggestion(card, item)
        hidden = self.tr("Other marks are hidden, so that yours is independent.")
        show_text(self.reason, hidden if blind else card.reason)
        show_text(self.opinions, "    ".join(map(describe_opinion, card.opinions)))
        comments = self.tr("Comment: {text}").format(text=shortened(card.comments, 300))
        show_text(self.comments, comments if card.comments else "")

    def _show_form(self, card: Card, question: Question) -> None:
        length = self.tr("{count} characters").format(count=card.characters)
        if question.min_length or question.max_length:
            limits = f"{question.min_length or ''}–{question.max_length or ''}"
            length += self.tr(" (limit {limits})").format(limits=limits.removeprefix("–"))
        if card.wrong_length and question.length_deduction:
            length += f" −{question.length_deduction:g}"
        show_text(self.length, length, "incorrect" if card.wrong_length else "")
        ending = self.tr("ending −{points} by rule").format(points=f"{question.ending_deduction:g}")
        show_text(self.ending, ending if card.wrong_ending else "", "incorrect")

    def _show_suggestion(self, card: Card, item: Item) -> None:
        if card.mean is not None:
            score, text = card.mean, self.tr("Mean, rounded half up: {score}")
        elif card.suggestion:
            score = card.suggestion.score
            # Rounding must not promise certainty.
            chance = f"{min(card.suggestion.confidence, 0.99):.0%}"
            text = self.tr("Suggested: {score} ({chance} sure)").replace("{chance}", chance)
        else:
            show_text(self.suggested, "")
            return
        tone = tone_of(symbol(score, item))
        show_text(self.suggested, text.format(score=show_score(score, item)), tone)
