"""One item of the rubric."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QFrame, QLineEdit

from gui.common.widgets import button, check_box, column, combo, label, row
from gui.rubric.fields import NumberField, split_numbers, text_box
from inference.rubric import Item


class ItemForm(QFrame):
    def __init__(self, item: Item, remove: Callable[["ItemForm"], None], *, in_use: bool) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._item = item
        self.name = QLineEdit(item.name)
        self.name.setMaximumWidth(140)
        self.points = NumberField(item.points, 1000)
        self.points.setMinimum(0.01)
        self.scores = QLineEdit(", ".join(f"{score:g}" for score in item.scores))
        self.scores.setPlaceholderText(self.tr("every whole number; or such as 0, 1.5, 3"))
        self.points.valueChanged.connect(self._scale_scores)
        self.criterion = text_box(item.criterion, self.tr("Criterion: what earns the points?"))
        self.deduction = check_box(self.tr("Deduction"), item.deduction)
        self.people_only = check_box(self.tr("People always mark it"), item.people_only)
        self.requires = combo(["", *filter(None, [item.requires])], 12)
        self.requires.setCurrentIndex(1 if item.requires else 0)
        delete = button(self.tr("Remove"), lambda: remove(self), "quiet")
        for widget in (self.name, self.deduction, delete):
            widget.setEnabled(not in_use)
        first = row(
            *(label(self.tr("Item"), "caption"), self.name),
            *(label(self.tr("Points"), "caption"), self.points),
            *(label(self.tr("Scores"), "caption"), (self.scores, 1)),
            delete,
        )
        needs = label(self.tr("Counts only with"), "muted")
        last = row(self.deduction, self.people_only, None, needs, self.requires, gap=12)
        self.setLayout(column(first, self.criterion, last, gap=6, pad=10))

    def _scale_scores(self, points: float) -> None:
        """The scores follow the points, until the user types scores of their own."""
        if not self.scores.isModified():
            scaled = (round(score * points / self._item.points, 2) for score in self._item.scores)
            self.scores.setText(", ".join(f"{score:g}" for score in scaled))

    def offer_earlier(self, names: Sequence[str]) -> None:
        """The items that this one may depend on."""
        place, known = self.requires.currentIndex(), self.requires.currentText()
        same_count = self.requires.count() == len(names) + 1
        self.requires.clear()
        self.requires.addItems([self.tr("no condition"), *names])
        if place > 0:
            renamed = place if same_count else 0
            self.requires.setCurrentIndex(names.index(known) + 1 if known in names else renamed)

    def fields(self) -> dict[str, Any]:
        return self._item.model_dump() | {
            "name": self.name.text(),
            "points": self.points.value(),
            "scores": split_numbers(self.scores.text()),
            "criterion": self.criterion.toPlainText(),
            "deduction": self.deduction.isChecked(),
            "people_only": self.people_only.isChecked(),
            "requires": self.requires.currentText() if self.requires.currentIndex() > 0 else None,
        }
