"""The pause between items, so that nobody marks the next one by the last one's criterion."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from gui.common.widgets import button, column, label, literal, row, shortened
from inference.exam.layers import ItemKey
from inference.exam.rounds import Round, next_work
from inference.exam.session import Session


class DoneCard(QFrame):
    def __init__(
        self,
        session: Session,
        go_to: Callable[[Round, ItemKey], None],
        finish: Callable[[], None],
        train: Callable[[], None],
    ) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._session, self._go_to, self._finish = session, go_to, finish
        self._next: tuple[Round, ItemKey] | None = None
        self.title, self.text = label(role="title", wrap=True), label(role="large", wrap=True)
        self._go = button("", self.go_on, "primary")
        self._train = button(self.tr("Export the training sheet…"), train)
        for shown in (self.title, self.text):
            shown.setAlignment(Qt.AlignmentFlag.AlignCenter)
        for shown_button in (self._go, self._train):
            shown_button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        buttons = row(None, self._train, self._go, None)
        self.setLayout(column(None, self.title, self.text, buttons, None, gap=16, pad=20))

    def refresh(self) -> None:
        exam, round, key = self._session.exam, self._session.round, self._session.key
        self._next = next_work(exam, round)
        title = self.tr("{round}: nothing left in {item}")
        self.title.setText(title.format(round=round.describe(), item=key))
        sampled = round is Round.SAMPLE and not (self._next and self._next[0] is round)
        self._train.setVisible(sampled)
        lines = []
        if round is Round.AUDIT:
            lines.append(exam.marks(key).audit.describe())
        if sampled:
            lines.append(self.tr("The sample is marked. Your admin can train a model on it."))
        if self._next:
            go = self.tr("Next: {round}, {item}")
            go = go.format(round=self._next[0].describe(), item=shortened(str(self._next[1]), 30))
        elif exam.settings.packet:
            lines.append(
                self.tr("All marked. Close this packet and return the file to its sender.")
            )
            go = self.tr("Close the packet")
        else:
            lines.append(self.tr("Every mark is settled, and no check is due."))
            go = self.tr("Go to the results")
        self.text.setText("\n".join(lines))
        self._go.setText(literal(f"{go} [Enter]"))

    def go_on(self) -> None:
        if self._next:
            self._go_to(*self._next)
        else:
            self._finish()
