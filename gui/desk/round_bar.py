"""Which round and item is being marked, and how much of it is left."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QProgressBar, QWidget

from gui.common.messages import reported
from gui.common.tasks import describe_time_left
from gui.common.widgets import combo, label, row
from inference.exam.layers import ItemKey
from inference.exam.rounds import Round, offered_rounds, waiting_counts
from inference.exam.session import Session


class RoundBar(QWidget):
    def __init__(
        self,
        session: Session,
        start: Callable[[Round, None], None],
        go_to: Callable[[Round, ItemKey], None],
    ) -> None:
        super().__init__()
        self._session, self._start = session, start
        self._offered: list[Round] = []
        self.rounds, self.items = combo(characters=14), combo(characters=20)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setMinimumWidth(40)
        self.counts = label(role="muted")
        for choice in (self.rounds, self.items):
            choice.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.rounds.activated.connect(self._choose_round)
        self.items.activated.connect(lambda place: go_to(session.round, session.exam.keys[place]))
        self.setLayout(row(self.rounds, self.items, (self._bar, 1), self.counts, gap=10))

    def _choose_round(self, place: int) -> None:
        with reported(self):
            self._start(self._offered[place], None)
        self.refresh()

    def refresh(self) -> None:
        session, exam = self._session, self._session.exam
        self._offered = list(dict.fromkeys([*offered_rounds(exam), session.round]))
        self.rounds.clear()
        self.rounds.addItems([round.describe() for round in self._offered])
        self.rounds.setCurrentIndex(self._offered.index(session.round))
        caption, counts = self.tr("{item} ({count} left)"), waiting_counts(exam, session.round)
        self.items.clear()
        self.items.addItems([caption.format(item=k, count=f"{n:,}") for k, n in counts.items()])
        self.items.setCurrentIndex(exam.keys.index(session.key))
        done, left = session.standing()
        self._bar.setMaximum(max(done + left, 1))
        self._bar.setValue(done if left else self._bar.maximum())
        parts = [f"{done:,} / {done + left:,}"]
        if seconds := session.seconds_for(sum(counts.values())):
            parts.append(self.tr("all items: {time}").format(time=describe_time_left(seconds)))
        self.counts.setText("  ·  ".join(parts))
