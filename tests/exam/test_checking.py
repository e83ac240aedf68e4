import numpy as np
import pytest

from inference.errors import UserError
from inference.exam import marking
from inference.exam.audit import Verdict, run_audit
from inference.exam.editing import set_pass_line
from inference.exam.finalising import finalise, obstacles, reopen
from inference.exam.history import Action
from inference.exam.regrading import grade_exam
from inference.exam.rounds import Round, next_work, work_of
from inference.exam.session import Session
from inference.exam.settings import PassLine
from inference.exam.status import Status
from tests.exam.support import A, B, make_exam, make_model, make_rubric, number, totals

ONE_ITEM = make_rubric([{"name": "A", "points": 2}])


def automatic_exam(size=300):
    return make_exam([f"good {n}" for n in range(size)], ONE_ITEM, make_model())


def audit_with(exam, scores):
    session = Session(exam)
    session.go_to(Round.AUDIT, A)
    for score in scores:
        session.give(score)
    return exam.marks(A).audit


def test_the_audit_hides_the_models_mark():
    session = Session(automatic_exam())
    card = session.card()
    assert session.round is Round.AUDIT
    assert (card.suggestion, card.score, card.status, card.neighbours) == (None, None, None, ())


def test_a_clean_audit_passes_and_states_its_interval():
    audit = audit_with(automatic_exam(), [2] * 60)
    assert (audit.verdict, audit.checked) == (Verdict.PASSED, 60)
    assert audit.interval() == pytest.approx((0, 1 - 0.025 ** (1 / 60)))


def test_a_doubtful_audit_asks_for_more():
    audit = audit_with(automatic_exam(), [0] * 4 + [2] * 56)
    assert (audit.verdict, len(audit.sample)) == (Verdict.DUE, 120)


def test_a_failed_audit_returns_the_marks_and_a_rerun_does_not_undo_that():
    exam = automatic_exam()
    assert audit_with(exam, [0] * 12 + [2] * 48).verdict is Verdict.FAILED
    grade_exam(exam, make_model())
    assert exam.marks(A).where(Status.REVIEW).sum() == 240
    grade_exam(exam, make_model(name="better"))
    audit = exam.marks(A).audit
    assert (audit.verdict, audit.checked) == (Verdict.DUE, 0)


@pytest.mark.parametrize(("rate", "low", "high"), [(0.01, 0, 0.01), (0.15, 0.95, 1)])
def test_the_audit_tells_good_models_from_bad(rate, low, high):
    random, drawn = np.random.default_rng(0), np.arange(1000)
    people = (random.random((400, 1000)) < rate).astype(float)
    verdicts = [run_audit(drawn, np.zeros(1000), row, 0.05).verdict for row in people]
    assert low <= verdicts.count(Verdict.FAILED) / 400 <= high


def test_finalising_says_what_is_left_and_then_locks_the_exam():
    exam = make_exam(["good", "open", "held", "torn"], ONE_ITEM, make_model())
    marking.hold_marks(exam, A, [number(exam, "held")])
    marking.give_score(exam, A, [number(exam, "torn")], 0)
    marking.give_score(exam, A, [number(exam, "torn")], 1, Action.SECOND)
    with pytest.raises(UserError) as refusal:
        finalise(exam)
    for problem in ("1 open", "1 held", "1 in conflict", "audit due"):
        assert f"Q / A: {problem}" in str(refusal.value)
    marking.give_score(exam, A, range(4), 2)
    finalise(exam)
    with pytest.raises(UserError, match="final"):
        marking.give_score(exam, A, [0], 0)
    reopen(exam)
    marking.give_score(exam, A, [number(exam, "good")], 0)
    assert totals(exam) == [0, 2, 2, 2]


def test_second_marking_shows_nothing_of_the_first():
    exam = make_exam(["x", "xx"], model=make_model())
    marking.give_score(exam, A, [0, 1], 1)
    marking.write_comment(exam, A, 0, "I gave 1")
    exam.grader = "Baba"
    session = Session(exam)
    session.go_to(Round.SECOND, A)
    card = session.card()
    assert (card.score, card.suggestion, card.comments) == (None, None, "")
    assert card.opinions == card.neighbours == ()


def test_the_recheck_takes_every_mark_of_those_near_the_line_and_no_others():
    exam = make_exam(["low", "near", "high"])
    for text, score in {"low": 0, "near": 1, "high": 2}.items():
        for key in (A, B):
            marking.give_score(exam, key, [number(exam, text)], score)
    set_pass_line(exam, PassLine(score=2.5, margin=1))
    assert np.flatnonzero(work_of(exam, B, Round.RECHECK).waiting) == [number(exam, "near")]
    assert {obstacle.round for obstacle in obstacles(exam)} == {Round.RECHECK}
    marking.give_score(exam, A, [number(exam, "near")], 2, Action.RECHECK)
    assert next_work(exam) == (Round.CONFLICTS, A)


def test_with_no_model_a_large_exam_starts_on_the_same_random_sample_for_every_item():
    exam = make_exam([f"answer {n}" for n in range(1000)])
    first, second = (work_of(exam, key, Round.SAMPLE).waiting for key in (A, B))
    assert Session(exam).round is Round.SAMPLE
    assert first.sum() == 200 and (first == second).all()
    assert 50 < first[:500].sum() < 150


def test_time_left_follows_the_graders_pace():
    now = [0.0]
    session = Session(make_exam(list("abcdef"), ONE_ITEM), clock=lambda: now[0])
    for _ in range(3):
        assert session.seconds_for(3) is None
        now[0] += 5
        session.give(1)
    assert (session.standing(), session.seconds_for(3)) == ((3, 3), 15)
