"""One question of the rubric: its items, and the rules on an answer's form."""

from collections.abc import Container
from itertools import count
from typing import Any

from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from gui.common.widgets import button, card, check_box, column, label, row, scrolled
from gui.rubric.fields import NumberField, split_list, text_box
from gui.rubric.item_form import ItemForm
from inference.rubric import Item, Question


class QuestionForm(QWidget):
    def __init__(self, question: Question, in_use: Container[str], *, fixed_name: bool) -> None:
        super().__init__()
        self._question = question
        self.name = QLineEdit(question.name)
        self.name.setMaximumWidth(200)
        self.name.setEnabled(not fixed_name)
        self.prompt = text_box(question.prompt)
        self.model_answer = text_box(question.model_answer)
        self.items: list[ItemForm] = []
        self._list = column()
        body = column(
            row(label(self.tr("Question"), "caption"), self.name, None),
            row(
                column(
                    label(self.tr("The question, as it was set (optional)"), "muted"),
                    self.prompt,
                    gap=2,
                ),
                column(
                    label(self.tr("Model answer (optional)"), "muted"), self.model_answer, gap=2
                ),
            ),
            label(self.tr("Items: each is marked on its own"), "heading"),
            self._list,
            row(button(self.tr("+ Add an item"), self.add_item), None),
            label(self.tr("Length and ending"), "heading"),
            self._form_rules(question),
            None,
            pad=8,
        )
        self.setLayout(column(scrolled(body)))
        for item in question.items:
            self._append(item, in_use=item.name in in_use)

    def _form_rules(self, question: Question) -> QFrame:
        unset = self.tr("none")
        self.min_length = NumberField(question.min_length or 0, 32767, decimals=0, lowest=unset)
        self.max_length = NumberField(question.max_length or 0, 32767, decimals=0, lowest=unset)
        self.punctuation = check_box(self.tr("Punctuation counts"), question.count_punctuation)
        self.void = check_box(self.tr("Outside the limits, the answer gets 0"), False)
        self.length_deduction = NumberField(question.length_deduction or 0, 1000)
        self.void.toggled.connect(self.length_deduction.setDisabled)
        self.void.setChecked(question.length_deduction is None)
        self.endings = QLineEdit("、".join(question.endings))
        self.endings.setPlaceholderText(self.tr("any; or such as から、ため、ので"))
        self.ending_deduction = NumberField(question.ending_deduction, 1000)
        return card(
            row(
                *(label(self.tr("Fewest characters")), self.min_length),
                *(label(self.tr("Most characters")), self.max_length),
                *(self.punctuation, None),
            ),
            row(self.void, label(self.tr("or else, deduct")), self.length_deduction, None),
            row(
                *(label(self.tr("Must end in")), (self.endings, 1)),
                *(label(self.tr("if not, deduct")), self.ending_deduction),
            ),
        )

    def add_item(self) -> None:
        taken = {form.name.text() for form in self.items}
        names = (chr(ord("A") + n) if n < 26 else str(n + 1) for n in count())
        self._append(Item(name=next(n for n in names if n not in taken), points=2), in_use=False)
        self.items[-1].criterion.setFocus()

    def _append(self, item: Item, *, in_use: bool) -> None:
        form = ItemForm(item, self._remove, in_use=in_use)
        form.name.textChanged.connect(self._offer_dependencies)
        self.items.append(form)
        self._list.addWidget(form)
        self._offer_dependencies()

    def _remove(self, form: ItemForm) -> None:
        if len(self.items) > 1:
            self.items.remove(form)
            form.deleteLater()
            self._offer_dependencies()

    def _offer_dependencies(self) -> None:
        names = [form.name.text().strip() for form in self.items]
        for place, form in enumerate(self.items):
            form.offer_earlier(names[:place])

    def fields(self) -> dict[str, Any]:
        return self._question.model_dump() | {
            "name": self.name.text(),
            "prompt": self.prompt.toPlainText(),
            "model_answer": self.model_answer.toPlainText(),
            "items": [form.fields() for form in self.items],
            "min_length": int(self.min_length.value()) or None,
            "max_length": int(self.max_length.value()) or None,
            "count_punctuation": self.punctuation.isChecked(),
            "length_deduction": None if self.void.isChecked() else self.length_deduction.value(),
            "endings": split_list(self.endings.text()),
            "ending_deduction": self.ending_deduction.value(),
        }
