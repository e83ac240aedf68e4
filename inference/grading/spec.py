"""What a grading model's folder says about its questions."""

from inference.grading.calibration import Calibration
from inference.grading.ngrams import Unit
from inference.model.folder import FileName, Record
from inference.model.graphs import EncoderSpec
from inference.model.tokenizer import TokenizerSpec

GRADING_FILE = "grading.json"
RUBRIC_FILE = "rubric.toml"


class ItemSpec(Record):
    name: str
    # A regression output is in standard deviations; these turn it into points.
    mean: float = 0.0
    spread: float = 1.0
    # For a classifier instead: the score that each class stands for.
    class_scores: list[float] = []  # noqa: RUF012
    calibration: Calibration
    # In points: an 8-bit estimate this near a cut point is computed again in float32.
    close_call_margin: float = 0.0
    # On held-out answers.
    settled_share: float = 0.0


class QuestionSpec(Record):
    name: str
    items: list[ItemSpec]
    # One encoder with an output for each item, or one classifier for each item.
    encoders: list[EncoderSpec]
    tables: FileName
    unit: Unit
    # The encoder's part in the estimate; the n-gram model has the rest.
    encoder_share: float


class GradingSpec(Record):
    tokenizer: TokenizerSpec
    error_budget: float
    questions: list[QuestionSpec]
