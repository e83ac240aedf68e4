"""Whatever is done to an exam, in whatever order."""

from dataclasses import astuple
from random import Random

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from inference.exam import marking
from inference.exam.editing import change_rubric, set_pass_line
from inference.exam.exam import Exam
from inference.exam.finalising import finalise
from inference.exam.history import Action
from inference.exam.regrading import grade_exam
from inference.exam.rounds import next_work
from inference.exam.session import Session
from inference.exam.settings import PassLine
from tests.exam.support import A, B, make_exam, make_model, make_rubric, totals

TEXTS = ["good", "good", "bad", "so-so", "", "good but far too long", "other"]


def rubric(points=2):
    items = [{"name": "A", "points": points}, {"name": "B", "points": 2, "requires": "A"}]
    return make_rubric(items, max_length=10)


VERBS = ["mark", "second", "recheck", "hold", "absent", "undo", "redo"]
places = st.sampled_from([A, B]), st.integers(0, 5), st.integers(0, 2)
marking_steps = st.lists(st.tuples(st.sampled_from(VERBS), *places), max_size=25)
any_steps = st.lists(
    st.tuples(st.sampled_from([*VERBS, "points", "model", "line"]), *places), max_size=25
)


def play(exam, steps):
    for verb, key, answer, score in steps:
        exam.totals()
        if verb in ("mark", "second", "recheck"):
            marking.give_score(exam, key, [answer], score, Action(verb))
        else:
            {
                "hold": lambda: marking.hold_marks(exam, key, [answer]),  # noqa: B023
                "absent": lambda: marking.set_absent(exam, [answer], score > 0),  # noqa: B023
                "undo": lambda: marking.undo(exam),
                "redo": lambda: marking.redo(exam),
                "points": lambda: change_rubric(exam, rubric(2 + score)),  # noqa: B023
                "model": lambda: grade_exam(exam, make_model(name=f"m{score}")),  # noqa: B023
                "line": lambda: set_pass_line(exam, PassLine(score=answer, margin=1)),  # noqa: B023
            }[verb]()
    return exam


def fresh():
    return make_exam(TEXTS, rubric(), make_model())


def state(exam):
    return totals(exam), [exam.marks(key).status.tolist() for key in exam.keys]


@given(any_steps)
def test_the_file_alone_gives_the_same_state(steps):
    exam = play(fresh(), steps)
    again = Exam(exam.store.database)
    assert state(again) == state(exam)
    assert vars(again.undo_stack) == vars(exam.undo_stack)


def test_marks_kept_up_step_by_step_equal_those_worked_out_afresh():
    texts = [f"{word} {number}" for word in ("good", "bad", "so") for number in range(12)]
    exam, rng, verdicts = make_exam(texts, rubric(), make_model()), Random(0), set()
    for _ in range(150):
        key = rng.choice([A, B])
        answers = rng.sample(range(len(texts)), rng.choice([1, 3, 30]))
        marking.give_score(exam, key, answers, rng.randrange(3), Action(rng.choice(VERBS[:3])))
        while rng.random() < 0.5:
            marking.undo(exam)
        afresh = Exam(exam.store.database)
        for key in exam.keys:
            np.testing.assert_equal(astuple(exam.marks(key)), astuple(afresh.marks(key)))
        verdicts.add(exam.marks(A).audit.verdict)
    assert verdicts >= {"due", "failed"}


@given(marking_steps)
def test_undoing_everything_and_redoing_it_both_come_out_even(steps):
    exam = play(fresh(), steps)
    reached, undone = state(exam), 0
    while marking.undo(exam):
        undone += 1
    assert state(exam) == state(fresh())
    for _ in range(undone):
        marking.redo(exam)
    assert state(exam) == reached


@given(any_steps, st.randoms(use_true_random=False))
def test_following_the_prompts_always_ends_in_complete_final_results(steps, random):
    exam = play(fresh(), steps)
    session = Session(exam)
    for _ in range(100):
        if not (work := next_work(exam)):
            break
        session.go_to(*work)
        session.give(random.choice(exam.item(session.key).levels))
    finalise(exam)
    assert (np.isnan(exam.totals()) == exam.absent).all()
