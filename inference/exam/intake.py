"""Making an exam from a sheet's answers, and adding late ones."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from inference.errors import UserError
from inference.exam.answers import Answers
from inference.exam.database import Database, login_name
from inference.exam.exam import Exam
from inference.exam.history import Action
from inference.exam.settings import Settings, place_digest
from inference.exam.store import Attachments, Intake, Store
from inference.language import localized
from inference.rubric import Rubric, build_rubric
from inference.sheets.escapes import encodable

if TYPE_CHECKING:
    from inference.sheets.table import Table


class Submissions(NamedTuple):
    """All that is taken from a sheet. Names, and every other column, stay behind."""

    source: str
    ids: Sequence[str]
    # By question name, an answer for each ID.
    answers: Mapping[str, Sequence[str]]
    skipped: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()


def take_submissions(table: "Table", rubric: Rubric, sheet: Path) -> Submissions:
    answers = {question.name: table.texts(question.column) for question in rubric.questions}
    skipped = tuple(map(str, table.skipped))
    return Submissions(encodable(sheet.name), table.ids, answers, skipped, (place_digest(sheet),))


def starter_rubric(id_column: str | None, answer_columns: Sequence[str]) -> Rubric:
    """Something to edit: a question for each column, with one item."""
    questions = [
        {
            "name": localized(f"Q{n}", f"問{n}"),
            "column": name,
            "items": [{"name": "A", "points": 2}],
        }
        for n, name in enumerate(answer_columns or ["-"], 1)
    ]
    return build_rubric({"id_column": id_column or "-", "questions": questions}, "")


def with_columns(rubric: Rubric, id_column: str | None, columns: Mapping[str, str]) -> Rubric:
    """The rubric, for a sheet whose columns have other names; `columns` is by question."""
    fields = rubric.model_dump()
    fields["id_column"] = id_column or rubric.id_column
    for question in fields["questions"]:
        question["column"] = columns.get(question["name"], question["column"])
    return build_rubric(fields, "")


def start_exam(settings: Settings, given: Submissions, grader: str, *, arrange: bool) -> Exam:
    """An exam in memory."""
    answers = {q: Answers().extended(typed, arrange=arrange) for q, typed in given.answers.items()}
    store = Store(Database.in_memory())
    step = store.next_step(grader or login_name(), Action.IMPORT, given.source, None)
    store.append(step, [], Attachments(settings, intake=Intake(list(given.ids), answers)))
    return Exam(store.database, grader)


def new_exam(rubric: Rubric, given: Submissions, grader: str = "", *, arrange: bool = True) -> Exam:
    """An exam in memory, until `save_new`. Without `arrange`, like answers are not put together."""
    title = Path(given.source).stem
    settings = Settings(rubric=rubric, title=title, sheets=given.sheets, skipped=given.skipped)
    return start_exam(settings, given, grader, arrange=arrange)


def refuse_existing(path: Path) -> None:
    if path.exists():
        raise UserError(
            f"{path} already exists and may hold marks, so it is kept. Choose another name.",
            f"{path} はすでにあり、採点が入っている可能性があるため上書きしません。"
            "別の名前を指定してください。",
        )


def save_new(exam: Exam, path: Path) -> None:
    refuse_existing(path)
    exam.store.database.save_as(path)


def add_candidates(exam: Exam, given: Submissions) -> int:
    """Add the sheet's new candidates. Those already in the exam must have the same answers."""
    known = {candidate: number for number, candidate in enumerate(exam.ids)}
    for question, typed in given.answers.items():
        for candidate, text in zip(given.ids, typed, strict=True):
            if candidate in known and not exam.answers[question].same(known[candidate], text):
                raise UserError(
                    f"{given.source}: the answer of {candidate} to {question} differs from the one "
                    f"in {exam.path}. Use the exam's own sheet, or a new exam file.",
                    f"{given.source}: {candidate} の「{question}」の答案が "
                    f"{exam.path} のものと違います。"
                    "元の答案ファイルを使うか、新しい採点ファイルを作ってください。",
                )
    new = [row for row, candidate in enumerate(given.ids) if candidate not in known]
    if new:
        answers = {
            question: stored.extended([given.answers[question][row] for row in new], arrange=True)
            for question, stored in exam.answers.items()
        }
        intake = Intake(exam.ids + [given.ids[row] for row in new], answers)
        old = exam.settings
        skipped = tuple(dict.fromkeys(old.skipped + given.skipped))
        settings = old.model_copy(update={"sheets": old.sheets + given.sheets, "skipped": skipped})
        exam.record(Action.IMPORT, detail=given.source, extra=Attachments(settings, intake=intake))
    return len(new)
