"""The questions asked before making packets, grading with another model or adding candidates."""

from pathlib import Path

from PySide6.QtWidgets import QBoxLayout, QDialog, QRadioButton, QSpinBox, QWidget

from gui.common.messages import reported
from gui.common.sheet_picker import SheetPicker
from gui.common.widgets import button, check_box, column, label, literal, row, scrolled
from gui.start.model_list import ModelList
from inference.errors import UserError
from inference.exam.exam import Exam
from inference.exam.layers import ItemKey
from inference.exam.rounds import Round, waiting_counts
from inference.rubric import Rubric
from inference.sheets.table import Table


class _Question(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent.window())
        self.resize(520, min(460, parent.window().height()))

    def buttons(self, verb: str) -> QBoxLayout:
        cancel = button(self.tr("Cancel"), self.reject)
        return row(None, cancel, button(verb, self.accept, "primary"))


class PacketDialog(_Question):
    def __init__(self, parent: QWidget, exam: Exam) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Make packets"))
        self._exam = exam
        self.first = QRadioButton(self.tr("Open marks, for a first marking"))
        self.second = QRadioButton(self.tr("Marked answers, for a blind second marking"))
        self.items = {key: check_box("", True) for key in exam.keys}
        self.graders = QSpinBox(minimum=1, maximum=99)
        self.graders.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self.first.toggled.connect(self._count)
        self.setLayout(
            column(
                *(self.first, self.second),
                (scrolled(column(*self.items.values(), None, pad=12)), 1),
                row(label(self.tr("Graders to share them among")), self.graders, None),
                self.buttons(self.tr("Save…")),
                pad=16,
            )
        )
        any_open = any(waiting_counts(exam, Round.QUEUE).values())
        (self.first if any_open else self.second).setChecked(True)
        self._count()

    @property
    def round(self) -> Round:
        return Round.QUEUE if self.first.isChecked() else Round.SECOND

    def keys(self) -> list[ItemKey]:
        return [key for key, box in self.items.items() if box.isChecked()]

    def _count(self) -> None:
        for key, count in waiting_counts(self._exam, self.round).items():
            self.items[key].setText(literal(f"{key} ({count:,})"))


class ModelDialog(_Question):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Grade with a model"))
        self.models = ModelList(optional=False)
        note = self.tr("Only what no person has marked is graded. People's marks stay as they are.")
        parts = (label(note, wrap=True), (scrolled(column(self.models, None)), 1))
        self.setLayout(column(*parts, self.buttons(self.tr("Grade")), pad=16))

    def folder(self) -> Path:
        if chosen := self.models.chosen():
            return chosen[0]
        raise UserError(self.tr("Choose a model first."))


class SheetDialog(_Question):
    table: Table

    def __init__(self, parent: QWidget, picker: SheetPicker, rubric: Rubric) -> None:
        super().__init__(parent)
        self.setWindowTitle(self.tr("Add candidates"))
        self.resize(760, self.height())
        self._picker, self.rubric = picker, rubric
        picker.ask_for(rubric.id_column, [(q.name, q.column) for q in rubric.questions])
        note = self.tr("New IDs are added. Candidates who are already in the exam do not change.")
        buttons = self.buttons(self.tr("Add"))
        self.setLayout(column(label(note, wrap=True), (picker, 1), buttons, pad=16))

    def accept(self) -> None:
        with reported(self):
            self.table = self._picker.read()
            self.rubric = self._picker.applied_to(self.rubric)
            super().accept()
