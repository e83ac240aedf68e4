import numpy as np

from inference.grading.calibration import Calibration
from inference.grading.routing import Observations
from inference.grading.spec import ItemSpec
from training.grading.int8_gate import gated
from training.grading.trial import Trial


def gate(noise):
    random = np.random.default_rng(0)
    exact = random.uniform(0, 2, (1000, 1))
    calibration = Calibration(levels=[0, 1, 2], cuts=[0.5, 1.5], slope=1, intercepts=[0, 1])
    trial = Trial(
        items=[ItemSpec(name="A", calibration=calibration)],
        encoder_share=1,
        tables=None,
        rows=np.arange(1000),
        seen=Observations(exact, [None] * 1000, np.zeros((1000, 1), bool)),
        float32=[exact],
        int8=[exact + random.normal(0, noise, exact.shape)],
        export=None,
    )
    return gated(trial, exact.round())


def test_a_faithful_graph_grades_alone():
    trial, _ = gate(0.001)
    assert trial.int8
    assert trial.items[0].close_call_margin == 0


def test_a_graph_that_tips_marks_leaves_close_calls_to_float32():
    trial, note = gate(0.03)
    assert "close calls" in note
    assert (trial.marks(trial.int8)[0].scores == trial.marks(trial.float32)[0].scores).all()


def test_a_noisy_graph_is_dropped():
    trial, note = gate(0.2)
    assert trial.int8 is None
    assert trial.items[0].close_call_margin == 0
    assert "uses the float32 graph" in note
