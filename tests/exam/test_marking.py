import pytest

from inference.errors import Cancelled, UserError
from inference.exam import marking
from inference.exam.exam import Exam
from inference.exam.history import Action
from inference.exam.intake import add_candidates
from inference.exam.regrading import grade_exam
from inference.exam.status import Status
from inference.grading.suggestion import Suggestion
from tests.exam.support import (
    A,
    B,
    make_exam,
    make_model,
    make_rubric,
    number,
    status,
    submissions,
    totals,
)


def give(exam, text, score, action=Action.MARK, key=A):
    return marking.give_score(exam, key, [number(exam, text)], score, action)


def test_absent_blank_held_unmarked_and_zero_are_five_things():
    exam = make_exam(
        ["away", " \u200b", "held", "open", "zero"], make_rubric([{"name": "A", "points": 2}])
    )
    marking.set_absent(exam, [0], True)
    marking.hold_marks(exam, A, [number(exam, "held")])
    give(exam, "zero", 0)
    found = [status(exam, A, text) for text in ("away", "", "held", "open", "zero")]
    assert found == [Status.ABSENT, Status.BLANK, Status.HELD, Status.REVIEW, Status.HUMAN]
    assert totals(exam) == [None, 0, None, None, 0]


def test_identical_answers_are_marked_once_but_case_and_width_are_kept_apart():
    exam = make_exam(["CO", "CO　", "Co", "10²", "102"], make_rubric([{"name": "A", "points": 2}]))
    give(exam, "CO", 2)
    give(exam, "10²", 2)
    assert totals(exam) == [2, 2, None, 2, None]
    assert exam.answers["Q"].typed()[1] == "CO　"


def test_a_person_outranks_the_model_and_a_better_model_grades_only_the_rest():
    exam = make_exam(["good", "so-so", "other"], model=make_model())
    give(exam, "good", 0)
    give(exam, "so-so", 1)
    asked = []

    def better(text, item):
        asked.append(text)
        return Suggestion(2, 0.99, None)

    give(exam, "good", 1, key=B)
    assert grade_exam(exam, make_model(better, "second")) == 3
    assert "good" not in asked
    assert totals(exam) == [1, 3, 4]


def test_an_old_models_mark_does_not_come_back_as_automatic_after_an_undo():
    exam = make_exam(["good", "bad"], model=make_model())
    give(exam, "good", 0)
    grade_exam(exam, make_model(name="second"))
    marking.undo(exam)
    assert status(exam, A, "good") is Status.REVIEW


def test_cancelled_grading_changes_nothing():
    exam = make_exam(["good"])

    def cancel(done, total):
        raise Cancelled

    with pytest.raises(Cancelled):
        grade_exam(exam, make_model(), cancel)
    assert status(exam, A, "good") is Status.REVIEW


def test_a_model_for_other_items_is_refused():
    with pytest.raises(UserError, match="Q / Z"):
        make_exam(["x"], model=make_model(rubric=make_rubric([{"name": "Z", "points": 2}])))


def test_a_score_outside_the_rubric_is_refused_and_a_blank_takes_none():
    exam = make_exam(["x", ""])
    with pytest.raises(UserError, match="no score 3"):
        give(exam, "x", 3)
    assert give(exam, "", 2) == 0


@pytest.mark.parametrize(("first", "second", "mean"), [(0, 1, 1), (2, 3, 3), (1, 4, 3), (0, 4, 2)])
def test_a_disagreement_stays_open_until_decided_and_the_mean_rounds_half_up(first, second, mean):
    exam = make_exam(["x"], make_rubric([{"name": "A", "points": 4}]))
    give(exam, "x", first)
    exam.grader = "Baba"
    give(exam, "x", second, Action.SECOND)
    assert (status(exam, A, "x"), totals(exam)) == (Status.CONFLICT, [None])
    assert marking.mean_score(exam, A, 0) == mean
    exam.grader = "Chiba"
    give(exam, "x", mean, Action.DECIDE)
    assert (totals(exam), marking.marked_by(exam, A, 0)) == ([mean], "Chiba")
    assert [entry.score for entry in marking.opinions_on(exam, A, 0)] == [first, second, mean]


def test_undo_and_redo_survive_reopening_and_stop_at_another_graders_step(tmp_path):
    path = tmp_path / "試験 #1?.marutsuke"
    with make_exam(["x"], make_rubric([{"name": "A", "points": 2}]), path=path) as exam:
        give(exam, "x", 1)
        give(exam, "x", 2)
        marking.undo(exam)
    with Exam.open(path, "Baba") as exam:
        assert marking.undo(exam) is None
        exam.grader = "Aoki"
        assert totals(exam) == [1]
        marking.redo(exam)
        assert totals(exam) == [2]
        marking.undo(exam), marking.undo(exam)
        assert totals(exam) == [None]
        assert marking.undo(exam) is None


def test_late_candidates_join_and_inherit_the_mark_of_an_identical_answer():
    exam = make_exam(["x"], make_rubric([{"name": "A", "points": 2}]), ids=["1"])
    give(exam, "x", 2)
    assert add_candidates(exam, submissions(["new", "x", "x"], ["3", "1", "2"])) == 2
    assert (exam.ids, totals(exam)) == (["1", "3", "2"], [2, None, 2])
    with pytest.raises(UserError, match="answer of 1 to Q differs"):
        add_candidates(exam, submissions(["changed", "y"], ["1", "9"]))
    assert len(exam.ids) == 3
