"""Changing an exam's rubric and pass line. No change here erases a mark."""

from collections.abc import Iterator

from pydantic import BaseModel

from inference.errors import UserError
from inference.exam.exam import Exam
from inference.exam.history import Action
from inference.exam.layers import ItemKey
from inference.exam.settings import PassLine
from inference.exam.store import Attachments
from inference.rubric import Rubric


def items_in_use(exam: Exam) -> set[ItemKey]:
    """Items that cannot be renamed, removed or turned into a deduction without losing marks."""
    return {k for k in exam.keys if exam.marks(k).people.marked.any() or exam.suggestions[k].model}


def change_rubric(exam: Exam, rubric: Rubric) -> None:
    if [question.name for question in rubric.questions] != list(exam.answers):
        names = ", ".join(exam.answers)
        raise UserError(
            f"The exam's questions are {names}. Keep these names, or start a new exam.",
            f"この試験の設問は {names} です。設問名は変えずに使うか、新しく採点を始めてください。",
        )
    for key in items_in_use(exam):
        kinds = {item.name: item.deduction for item in rubric.question(key.question).items}
        if kinds.get(key.item) != exam.item(key).deduction:
            raise UserError(
                f"{key} has marks, so it cannot be renamed, removed, or switched between points "
                "and a deduction. Keep it in the rubric.",
                f"{key} は採点済みのため、名前の変更、削除、加点と減点の切り替えはできません。",
            )
    if rubric != exam.rubric:
        detail = "; ".join(_differences(exam.rubric, rubric))
        settings = exam.settings.model_copy(update={"rubric": rubric})
        exam.record(Action.RUBRIC, detail=detail, extra=Attachments(settings))


def _fields(rubric: Rubric) -> dict[str, object]:
    sections: dict[str, BaseModel] = {q.name: q for q in rubric.questions}
    sections |= {str(ItemKey(q.name, i.name)): i for q in rubric.questions for i in q.items}
    return {
        f"{place} {name}": value
        for place, section in sections.items()
        for name, value in section.model_dump(exclude={"items"}, exclude_defaults=True).items()
    }


def _differences(before: Rubric, after: Rubric) -> Iterator[str]:
    old, new = _fields(before), _fields(after)
    for name in old | new:
        if old.get(name) != new.get(name):
            yield f"{name}: {old.get(name, '-')} → {new.get(name, '-')}"


def set_pass_line(exam: Exam, line: PassLine | None) -> None:
    if line != exam.settings.pass_line:
        detail = f"{line.score:g} ± {line.margin:g}" if line else "-"
        settings = exam.settings.model_copy(update={"pass_line": line})
        exam.record(Action.PASS_LINE, detail=detail, extra=Attachments(settings))
