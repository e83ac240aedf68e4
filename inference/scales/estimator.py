"""Estimates scores with a model folder. Each person's result depends on their answers alone."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from inference.model.chunks import chunks
from inference.model.encoder import Encoder
from inference.model.tokenizer import TOKENIZER_FILE, Tokenizer
from inference.progress import Progress, no_progress, part_of
from inference.scales.answers import Answers, pattern_of
from inference.scales.estimates import Estimates
from inference.scales.info import ScaleModel
from inference.scales.notes import Note, find_notes, load_familiarities
from inference.scales.readout import raw_estimates
from inference.scales.regression import Regression
from inference.scales.spec import FAMILIARITY_FILE, REGRESSION_FILE, pattern_key
from inference.statistics.agreement import Scores

# These bound the memory in use.
_CHUNK_PEOPLE, _CHUNK_CHARACTERS = 500, 200_000


class Estimator:
    def __init__(self, model: ScaleModel) -> None:
        folder, self._spec = model.folder, model.spec
        folder.verify()
        self._tokenizer = Tokenizer.load(folder.file(TOKENIZER_FILE), self._spec.tokenizer)
        self._encoder = Encoder(folder, self._spec.encoder, self._tokenizer)
        self._readout = self._spec.fine_tuned or Regression.load(folder.file(REGRESSION_FILE))
        self._familiarities = load_familiarities(folder.file(FAMILIARITY_FILE))

    def estimate(self, people: Sequence[Answers], progress: Progress = no_progress) -> Estimates:
        # Similar lengths together make for full batches.
        distinct = sorted({tuple(a) for a in people if any(pattern_of(a))}, key=_order)
        done, total = 0, sum(map(_characters, distinct))
        found: dict[Answers, tuple[Scores, list[Note]]] = {}
        for chunk in chunks(distinct, _characters, _CHUNK_CHARACTERS, _CHUNK_PEOPLE):
            size = sum(map(_characters, chunk))
            values = self._values(chunk, part_of(progress, done, size, total))
            notes = find_notes(chunk, self._spec.prompts, self._familiarities, self._tokenizer)
            found.update(zip(chunk, zip(values, notes, strict=True), strict=True))
            done += size
        blank = np.full((len(self._spec.scales), 3), np.nan), [Note("blank")]
        rows = [found.get(tuple(answers), blank) for answers in people]
        return Estimates(np.array([row[0] for row in rows]), [row[1] for row in rows])

    def _values(self, people: Sequence[Answers], progress: Progress) -> Scores:
        raw = raw_estimates(
            self._readout, people, self._tokenizer, lambda t: self._encoder.run(t, progress).outputs
        )
        by_pattern = defaultdict(list)
        for row, answers in enumerate(people):
            by_pattern[pattern_key(pattern_of(answers))].append(row)
        values = np.empty((*raw.shape, 3))
        for key, rows in by_pattern.items():
            for k, scale in enumerate(self._spec.scales):
                values[rows, k] = scale.calibrations[key].interval(raw[rows, k], scale.limits)
        return values


def _characters(answers: Answers) -> int:
    return sum(map(len, answers))


def _order(answers: tuple[str, ...]) -> tuple[int, tuple[str, ...]]:
    return _characters(answers), answers
