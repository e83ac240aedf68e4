"""From a sheet's answers and a model to results, in one call."""

from pathlib import Path

from inference.exam.exam import Exam
from inference.exam.intake import Submissions, add_candidates, new_exam, save_new
from inference.exam.regrading import Model, grade_exam, shared_items
from inference.language import localized
from inference.progress import Progress, no_progress
from inference.results.overview import status_counts
from inference.rubric import Rubric


def graded_exam(
    rubric: Rubric,
    given: Submissions,
    model: Model | None,
    path: Path | None,
    grader: str = "",
    progress: Progress = no_progress,
) -> Exam:
    """A new exam, open. Its file, if it has one, appears only once the grading is complete."""
    exam = new_exam(rubric, given, grader, arrange=path is not None)
    if model:
        grade_exam(exam, model, progress)
    if path is None:
        return exam
    with exam:
        progress(1, 1)  # the last chance to cancel
        save_new(exam, path)
    return Exam.open(path, grader)


def regrade(exam: Exam, given: Submissions, model: Model, progress: Progress = no_progress) -> None:
    # A model for another exam is refused before anything is added.
    shared_items(exam, model.rubric)
    add_candidates(exam, given)
    grade_exam(exam, model, progress)


def summarise(exam: Exam) -> str:
    counts, candidates = status_counts(exam), len(exam.ids)
    marks = counts.total()
    parts = [f"{status.describe()} {n:,} ({n / marks:.0%})" for status, n in counts.items() if n]
    return localized(
        f"{candidates:,} candidates, {marks:,} marks: {', '.join(parts).lower()}",
        f"受験者 {candidates:,} 人、採点 {marks:,} 件：{'、'.join(parts)}",
    )
