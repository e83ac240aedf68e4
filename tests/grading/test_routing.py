import numpy as np
import pytest

from inference.grading.calibration import Calibration
from inference.grading.negation import negations
from inference.grading.routing import Observations, route
from inference.grading.spec import ItemSpec
from inference.grading.suggestion import Reason
from inference.language import set_language


def routed(estimate, threshold=0.9, concern=None, negated=False):
    calibration = Calibration(
        levels=[0, 1, 2],
        cuts=[0.5, 1.5],
        slope=10,
        intercepts=[5, 15],
        zero_threshold=threshold,
        full_threshold=threshold,
    )
    estimates = np.array([[estimate]], float)
    seen = Observations(estimates, [concern], np.array([[negated]]))
    marks = route(ItemSpec(name="A", calibration=calibration), 0, estimates, seen, 0.5)
    return marks.scores[0], marks.reasons[0]


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({"estimate": 0}, (0, None)),
        ({"estimate": 2}, (2, None)),
        ({"estimate": 1, "threshold": 0}, (1, Reason.PARTIAL)),
        ({"estimate": 1.6}, (2, Reason.UNSURE)),
        ({"estimate": 0, "threshold": None}, (0, Reason.NO_EVIDENCE)),
        ({"estimate": 0, "concern": Reason.TOO_LONG}, (0, Reason.TOO_LONG)),
        ({"estimate": 2, "concern": Reason.UNFAMILIAR}, (2, Reason.UNFAMILIAR)),
        ({"estimate": 2, "negated": True}, (2, Reason.NEGATED)),
    ],
)
def test_who_settles_a_mark(given, expected):
    assert routed(**given) == expected


@pytest.mark.parametrize(
    "text", ["膨張しないから", "下がりません", "達せず", "It doesnt move", "is NOT", "不会反射"]
)
def test_negations_are_found(text):
    assert negations(text)


@pytest.mark.parametrize("text", ["水蒸気が少ないから", "少しずつ冷える", "a note, another knot"])
def test_words_that_only_look_like_negations_are_not(text):
    assert negations(text) == []


def test_a_negation_is_known_by_what_it_negates():
    texts = ["衣服不会反射", "眼睛不会吸收", "膨張しない", "凝結しない", "not hot", "not cold"]
    assert len({negations(text)[0] for text in texts}) == len(texts)


def test_every_reason_is_explained_in_both_languages():
    english = {reason.explain() for reason in Reason}
    set_language("ja")
    assert len(english | {reason.explain() for reason in Reason}) == 2 * len(Reason)
