"""Beside the answer: the model answer, like answers that people have marked, and the question."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QWidget

from gui.common.paragraph import Paragraph
from gui.common.theme import tone_of
from gui.common.widgets import card, column, label, row, scrolled, shortened, show_text, tooltip
from inference.exam.cards import NEIGHBOURS, Neighbour
from inference.exam.rules import show_score, symbol
from inference.exam.similarity import differences
from inference.rubric import Item, Question

_SHOWN = 200
_WORTH_COMPARING = 0.6


class _NeighbourCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.score, self.likeness = label(role="badge"), label(role="muted")
        self.text = Paragraph()
        self.setLayout(column(row(self.score, None, self.likeness), self.text, gap=2, pad=8))

    def show_neighbour(self, neighbour: Neighbour, item: Item, answer: str) -> None:
        tone = tone_of(symbol(neighbour.score, item))
        show_text(self.score, show_score(neighbour.score, item), tone)
        self.likeness.setText(self.tr("{share} alike").format(share=f"{neighbour.likeness:.0%}"))
        text = shortened(neighbour.text, _SHOWN)
        close = neighbour.likeness >= _WORTH_COMPARING
        pieces = differences(text, answer[: 2 * _SHOWN]) if close else [(text, False)]
        self.text.show_pieces(pieces)
        self.setToolTip(tooltip(neighbour.text))


class SidePanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.model_answer, self.prompt = label(wrap=True), label(role="muted", wrap=True)
        self._model_card = card(label(self.tr("Model answer"), "caption"), self.model_answer, gap=2)
        self._prompt_card = card(label(self.tr("Question"), "caption"), self.prompt, gap=2)
        self._heading = label(self.tr("Like answers that people have marked"), "caption", wrap=True)
        self._none = label(self.tr("None yet. They appear here as you mark."), "muted", wrap=True)
        self.neighbours = [_NeighbourCard() for _ in range(NEIGHBOURS)]
        parts = (self._model_card, self._heading, self._none, *self.neighbours, self._prompt_card)
        self.setLayout(column(scrolled(column(*parts, None, gap=6))))

    def show_references(
        self, question: Question, item: Item, answer: str, neighbours: Sequence[Neighbour] | None
    ) -> None:
        """`neighbours` is None where they must not be shown."""
        self.model_answer.setText(question.model_answer)
        self._model_card.setVisible(bool(question.model_answer))
        self.prompt.setText(question.prompt)
        self._prompt_card.setVisible(bool(question.prompt))
        self._heading.setVisible(neighbours is not None)
        self._none.setVisible(neighbours is not None and not neighbours)
        for place, shown in enumerate(self.neighbours):
            shown.setVisible(place < len(neighbours or ()))
            if neighbours and place < len(neighbours):
                shown.show_neighbour(neighbours[place], item, answer)
