"""Setting up a new exam: the sheet's columns, a model or a rubric, and where to keep the marks."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from gui.common import preferences
from gui.common.file_dialogs import choose_output, file_filter
from gui.common.sheet_picker import SheetPicker
from gui.common.tasks import run_task
from gui.common.widgets import button, card, column, label, row, scrolled, shortened
from gui.rubric.dialog import edit_rubric
from gui.start.model_list import ModelList
from inference.exam.database import login_name
from inference.exam.exam import Exam
from inference.exam.intake import refuse_existing, starter_rubric, take_submissions
from inference.exam.regrading import load_model
from inference.exam.schema import EXAM_SUFFIX
from inference.files import check_output
from inference.progress import Progress
from inference.results.export import unused_path
from inference.results.grading import graded_exam
from inference.rubric import Rubric


class SetupPage(QWidget):
    def __init__(
        self,
        window: QWidget,
        sheet: Path,
        opened: Callable[[Exam], None],
        resume: Callable[[Path], None],
        back: Callable[[], None],
    ) -> None:
        picker = SheetPicker(window, sheet)
        super().__init__()
        self.picker, self._opened = picker, opened
        self._written: Rubric | None = None
        self.models = ModelList(optional=True)
        self.grader = QLineEdit(preferences.recall(preferences.GRADER) or login_name())
        self._place = label(role="muted", wrap=True)
        usual = sheet.absolute().with_suffix(EXAM_SUFFIX)
        self._write = button(self.tr("Write the rubric…"), self._write_rubric)
        self._start = button("", self.start, "primary")
        left = column(label(self.tr("1  Check the columns"), "title"), (picker, 1))
        if usual.exists():
            note = self.tr("Marking of this sheet has already begun, in {name}.")
            earlier = label(note.format(name=usual.name), wrap=True)
            go_on = button(self.tr("Go on with it"), lambda: resume(usual), "primary")
            left.insertWidget(0, card(row((earlier, 1), go_on), role="criterion", pad=8))
        keeping = card(
            row(label(self.tr("Your name"), "caption"), (self.grader, 1)),
            row((self._place, 1), button(self.tr("Change…"), self._choose_place)),
        )
        models = scrolled(column(self.models, None))
        right = column(label(self.tr("2  Choose how to mark"), "title"), (models, 1), keeping)
        foot = row(button(self.tr("‹ Start page"), back, "quiet"), None, self._write, self._start)
        self.setLayout(column((row((left, 3), (right, 2), gap=20), 1), foot, gap=12, pad=16))
        self.keep_in(unused_path(usual))
        self.models.changed.connect(self._follow_rubric)
        picker.table_changed.connect(self._follow_rubric)
        self._preselect_model()
        self._follow_rubric()

    def prefill(self, rubric: Rubric, path: Path) -> None:
        self._written = rubric
        self.keep_in(path)
        self._follow_rubric()

    def _preselect_model(self) -> None:
        fitting = [
            number
            for number, (_, info) in enumerate(self.models.models)
            if all(self.picker.column_named(q.column) for q in info.rubric.questions)
        ]
        if len(fitting) == 1:
            self.models.select(fitting[0])

    def _rubric(self) -> Rubric:
        if model := self.models.chosen():
            return model[1].rubric
        table = self.picker.table
        return self._written or starter_rubric(table.id_column, table.answer_columns)

    def _follow_rubric(self) -> None:
        rubric, by_hand = self._rubric(), self.models.chosen() is None
        caption = self.tr("Answers to {question}")
        columns = [(caption.format(question=q.name), q.column) for q in rubric.questions]
        self.picker.ask_for(rubric.id_column, columns)
        self._write.setVisible(by_hand)
        self._start.setText(self.tr("Start marking") if by_hand else self.tr("Grade and review"))

    def _write_rubric(self) -> None:
        self._written = edit_rubric(self, self.picker.applied_to(self._rubric()))
        self._follow_rubric()

    def keep_in(self, path: Path) -> None:
        self._path = path
        self._place.setText(
            self.tr("Marks are saved in {path}").format(path=shortened(str(path), 160))
        )

    def _choose_place(self) -> None:
        filters = file_filter(self.tr("Exam file"), [EXAM_SUFFIX])
        path = choose_output(self, self.tr("Where to save the marks"), self._path, filters)
        refuse_existing(path)
        self.keep_in(path)

    def start(self) -> None:
        chosen, path, sheet = self.models.chosen(), self._path, self.picker.path
        if not (chosen or self._written):
            self._write_rubric()
        refuse_existing(path)
        check_output(path, inputs=[sheet])
        table, rubric = self.picker.read(), self.picker.applied_to(self._rubric())
        grader = self.grader.text().strip()
        preferences.remember(preferences.GRADER, grader)

        def work(progress: Progress) -> Exam:
            given = take_submissions(table, rubric, sheet)
            model = load_model(chosen[0]) if chosen else None
            return graded_exam(rubric, given, model, path, grader, progress)

        title = self.tr("Grading…") if chosen else self.tr("Grouping the answers…")
        self._opened(run_task(self, title, work))
