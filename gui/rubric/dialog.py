"""Writing a rubric, or changing that of an open exam."""

from collections.abc import Collection
from typing import Any

from PySide6.QtWidgets import QDialog, QTabWidget, QWidget

from gui.common.file_dialogs import choose_file, file_filter
from gui.common.messages import confirm, run_dialog
from gui.common.widgets import button, column, label, literal, row
from gui.rubric.question_form import QuestionForm
from inference.errors import Cancelled
from inference.exam.intake import starter_rubric
from inference.exam.layers import ItemKey
from inference.rubric import Question, Rubric, build_rubric, load_rubric


class RubricDialog(QDialog):
    def __init__(self, parent: QWidget, rubric: Rubric, in_use: Collection[ItemKey] | None) -> None:
        super().__init__(parent.window())
        self.setWindowTitle(self.tr("Rubric"))
        self.resize(min(860, parent.window().width()), min(700, parent.window().height()))
        self._in_use = in_use
        self.forms: list[QuestionForm] = []
        self._tabs = QTabWidget()
        self._fill(rubric)
        self._at_first = self._questions()
        if in_use is None:
            left = row(
                button(self.tr("+ Add a question"), self._add_question, "quiet"),
                button(self.tr("Remove this question"), self._remove_question, "quiet"),
                button(self.tr("Load from a file…"), self._load, "quiet"),
            )
        else:
            note = self.tr("Changing points recomputes the totals. No mark is erased.")
            left = row(label(note, "muted"))
        cancel = button(self.tr("Cancel"), self.reject)
        save = button(self.tr("Use this rubric"), self.save, "primary")
        self.setLayout(column((self._tabs, 1), row(left, None, cancel, save), pad=12))

    def _fill(self, rubric: Rubric) -> None:
        self.rubric = rubric
        while self.forms:
            self._drop(0)
        for question in rubric.questions:
            self._append(question)

    def _append(self, question: Question) -> None:
        used = {key.item for key in self._in_use or () if key.question == question.name}
        form = QuestionForm(question, used, fixed_name=self._in_use is not None)
        self.forms.append(form)
        self._tabs.addTab(form, literal(question.name))
        form.name.textChanged.connect(
            lambda name: self._tabs.setTabText(self._tabs.indexOf(form), literal(name))
        )

    def _drop(self, place: int) -> None:
        self._tabs.removeTab(place)
        self.forms.pop(place).deleteLater()

    def _add_question(self) -> None:
        self._append(starter_rubric(None, ["-"] * (len(self.forms) + 1)).questions[-1])
        self._tabs.setCurrentWidget(self.forms[-1])

    def _remove_question(self) -> None:
        if len(self.forms) > 1:
            self._drop(self._tabs.currentIndex())

    def _load(self) -> None:
        title = self.tr("Rubric")
        self._fill(load_rubric(choose_file(self, title, file_filter(title, [".toml"]))))

    def _questions(self) -> list[dict[str, Any]]:
        return [form.fields() for form in self.forms]

    def reject(self) -> None:
        # Esc also ends an IME's conversion, so one press too many is common.
        question, verb = self.tr("Discard the changes to the rubric?"), self.tr("Discard")
        if self._questions() == self._at_first or confirm(self, question, verb):
            super().reject()

    def save(self) -> None:
        fields = {"id_column": self.rubric.id_column, "questions": self._questions()}
        self.rubric = build_rubric(fields, self.tr("Rubric"))
        self.accept()


def edit_rubric(
    parent: QWidget, rubric: Rubric, in_use: Collection[ItemKey] | None = None
) -> Rubric:
    """`in_use` is given for an open exam: its items that have marks. May raise Cancelled."""
    dialog = RubricDialog(parent, rubric, in_use)
    if not run_dialog(dialog):
        raise Cancelled
    return dialog.rubric
