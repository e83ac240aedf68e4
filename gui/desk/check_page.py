"""The checks before handing in: the audit, second marking, like answers and the pass line."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QWidget

from gui.common.tasks import run_task
from gui.common.widgets import (
    Part,
    button,
    card,
    check_box,
    column,
    holder,
    label,
    refill,
    row,
    scrolled,
    shortened,
)
from gui.desk.commands import Commands
from gui.rubric.fields import NumberField
from inference.exam.audit import Verdict
from inference.exam.editing import set_pass_line
from inference.exam.exam import Exam
from inference.exam.layers import ItemKey
from inference.exam.listing import Show, count_scored_apart
from inference.exam.rounds import Round, first_waiting, near_pass_line, waiting_counts
from inference.exam.settings import PassLine
from inference.results.overview import exam_full_marks

_AUDIT_TONES = {Verdict.DUE: "partial", Verdict.PASSED: "correct", Verdict.FAILED: "incorrect"}


class CheckPage(QWidget):
    def __init__(
        self,
        exam: Exam,
        commands: Commands,
        start: Callable[[Round, ItemKey | None], None],
        browse: Callable[[ItemKey, Show], None],
    ) -> None:
        super().__init__()
        self._exam, self._commands, self._start, self._browse = exam, commands, start, browse
        self._halves = (column(gap=10), column(gap=10))
        halves = ((column(half, None), 1) for half in self._halves)
        self.setLayout(column(scrolled(row(*halves, gap=10, pad=10))))

    def refresh(self) -> None:
        exam = self._exam
        # The first interval loads SciPy, which takes a moment.
        audits = run_task(
            self,
            self.tr("Checking…"),
            lambda _: [exam.marks(k).audit.describe() for k in exam.keys],
        )
        refill(self._halves[0], [self._audit(audits), self._pass_line()])
        refill(self._halves[1], [self._second(), self._packets(), self._alike()])

    def _section(self, title: str, text: str, *parts: Part) -> QFrame:
        return card(label(title, "heading"), label(text, "muted", wrap=True), *parts, gap=8)

    def _round_button(self, round: Round, text: str) -> QPushButton:
        left = sum(waiting_counts(self._exam, round).values())
        role = "" if round is Round.SECOND else "primary"
        made = button(f"{text} ({left:,})", partial(self._start, round, None), role)
        made.setEnabled(left > 0)
        return made

    def _audit(self, descriptions: list[str]) -> QFrame:
        grid = QGridLayout()
        grid.setColumnStretch(1, 1)
        for line, (key, text) in enumerate(zip(self._exam.keys, descriptions, strict=True)):
            state = label(text, "badge", wrap=True)
            state.setProperty("tone", _AUDIT_TONES.get(self._exam.marks(key).audit.verdict, ""))
            grid.addWidget(label(shortened(str(key), 20)), line, 0)
            grid.addWidget(state, line, 1)
        text = self.tr(
            "You mark a random sample without seeing the model's marks. If too many differ, that "
            "item's automatic marks return to the queue. Needed before finalising."
        )
        start = self._round_button(Round.AUDIT, self.tr("Audit"))
        return self._section(self.tr("Audit of automatic marks"), text, grid, row(start, None))

    def _second(self) -> QFrame:
        text = self.tr(
            "Another grader marks again what people have marked, without seeing the first mark. "
            "Where the two differ, a decision is needed."
        )
        second = self._round_button(Round.SECOND, self.tr("Mark again"))
        conflicts = self._round_button(Round.CONFLICTS, self.tr("Decide disagreements"))
        held = self._round_button(Round.HELD, self.tr("Settle held marks"))
        see = button(self.tr("See them in a list ›"), self._list_conflicts, "link")
        see.setEnabled(conflicts.isEnabled())
        parts = (row(second, held, None), row(conflicts, see, None))
        return self._section(self.tr("Second marking and holds"), text, *parts)

    def _list_conflicts(self) -> None:
        if key := first_waiting(self._exam, Round.CONFLICTS):
            self._browse(key, Show.CONFLICTS)

    def _packets(self) -> QFrame:
        text = self.tr(
            "A packet is a file for a grader at another PC, with no names or IDs. Merging adds "
            "their marks and overwrites none."
        )
        make = button(self.tr("Make packets…"), self._commands.make_packets)
        merge = button(self.tr("Merge returned packets…"), self._commands.merge_packets)
        return self._section(self.tr("Sharing the work"), text, row(make, merge, None))

    def _alike(self) -> QFrame:
        text = self.tr("Near-identical answers that have different scores, side by side.")
        self._found = column(gap=0)
        look = button(self.tr("Look for them"), self.look_for_twins)
        return self._section(self.tr("Consistency"), text, row(look, None), self._found)

    def look_for_twins(self) -> None:
        title = self.tr("Looking for near-identical answers…")
        counts = run_task(self, title, lambda progress: count_scored_apart(self._exam, progress))
        links: list[QWidget] = []
        for key, count in counts.items():
            if count:
                text = self.tr("{item}: {count} answers ›").format(item=key, count=f"{count:,}")
                link = button(text, partial(self._browse, key, Show.SCORED_APART), "link")
                links.append(holder(row(link, None)))
        refill(self._found, links or [label(self.tr("None found."))])

    def _pass_line(self) -> QFrame:
        line, top = self._exam.settings.pass_line, exam_full_marks(self._exam)
        self.use_line = check_box(self.tr("Pass line"), line is not None)
        self.line = NumberField(line.score if line else round(0.6 * top), top)
        self.margin = NumberField(line.margin if line else 1, top)
        for field in (self.line, self.margin):
            field.valueChanged.connect(lambda: self.use_line.setChecked(True))
        apply = button(self.tr("Apply"), self.apply_pass_line)
        text = self.tr(
            "Every mark of the candidates whose total is this near the line is marked again, "
            "blind. Once a line is set, this is needed before finalising."
        )
        near = self.tr("{count} near the line").format(
            count=f"{near_pass_line(self._exam).sum():,}"
        )
        start = self._round_button(Round.RECHECK, self.tr("Recheck"))
        return self._section(
            self.tr("Near the pass line"),
            text,
            row(self.use_line, self.line, label("±"), self.margin, apply, None),
            row(start, label(near if line else "", "muted"), None),
        )

    def apply_pass_line(self) -> None:
        line = PassLine(score=self.line.value(), margin=self.margin.value())
        wanted = line if self.use_line.isChecked() else None
        self._commands.change(lambda _: set_pass_line(self._exam, wanted))
