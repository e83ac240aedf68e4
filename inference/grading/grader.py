"""Suggests marks for answers, with a model folder."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import compress
from pathlib import Path

from inference.grading.evidence import find_evidence
from inference.grading.info import describe
from inference.grading.ngrams import Span
from inference.grading.observe import observe
from inference.grading.routing import Floats, ItemMarks, Observations, close_calls, route
from inference.grading.spec import QuestionSpec
from inference.grading.suggestion import Suggestion
from inference.grading.tables import Tables
from inference.model.chunks import chunks
from inference.model.encoder import Encoder
from inference.model.folder import ModelFolder
from inference.model.tokenizer import TOKENIZER_FILE, Tokenizer, Tokens
from inference.progress import Progress, no_progress, part_of

# Answers are graded about this many characters at a time, which bounds the memory in use.
_CHUNK_CHARACTERS = 150_000


class Grader:
    def __init__(self, folder: Path) -> None:
        self._folder = ModelFolder(folder, "grading")
        self.info = describe(self._folder)
        self._questions = {question.name: question for question in self.info.spec.questions}
        self._folder.verify()
        tokenizer = self._folder.file(TOKENIZER_FILE)
        self._tokenizer = Tokenizer.load(tokenizer, self.info.spec.tokenizer)
        # One question's encoders at a time: an exam may have many, and an office PC little memory.
        self._loaded: dict[str, tuple[list[Encoder], Tables]] = {}
        first = self._load(self.info.spec.questions[0].name)[0][0]
        self.device = first.device
        self.precision = first.precision

    def suggest(
        self, question_name: str, answers: Sequence[str], progress: Progress = no_progress
    ) -> list[dict[str, Suggestion]]:
        """For each answer, a suggestion for each item that the model grades."""
        if question_name not in self._questions:
            return [{} for _ in answers]
        names = [item.name for item in self._questions[question_name].items]
        # Similar lengths together make for full batches.
        distinct = sorted(set(answers), key=lambda answer: (len(answer), answer))
        suggested: dict[str, dict[str, Suggestion]] = {}
        for chunk in chunks(distinct, len, _CHUNK_CHARACTERS):
            step = part_of(progress, len(suggested), len(chunk), len(distinct))
            marks, evidence = self.mark(question_name, chunk, step)
            columns = [
                zip(item.scores.tolist(), item.confidence.tolist(), item.reasons, strict=True)
                for item in marks
            ]
            for answer, spans, *row in zip(chunk, evidence, *columns, strict=True):
                suggested[answer] = {
                    name: Suggestion(score, sure, reason, span)
                    for name, (score, sure, reason), span in zip(names, row, spans, strict=True)
                }
        return [suggested[answer] for answer in answers]

    def mark(
        self, question_name: str, answers: Sequence[str], progress: Progress = no_progress
    ) -> tuple[list[ItemMarks], Sequence[Sequence[Span | None]]]:
        """Each item's marks, and each answer's evidence for each item."""
        question = self._questions[question_name]
        encoders, tables = self._load(question_name)
        spec = self._tokenizer.spec
        whole = self._tokenizer.encode(answers)
        texts = [tokens.head(spec.window) for tokens in whole]
        prompt = self.info.rubric.question(question_name).prompt
        work = len(encoders) * len(texts)
        # This takes one core, so the encoder runs meanwhile.
        with ThreadPoolExecutor(1) as pool:
            observed = pool.submit(observe, tables, answers, whole, spec, prompt)
            readings = [
                encoder.run(texts, part_of(progress, number * len(texts), len(texts), work))
                for number, encoder in enumerate(encoders)
            ]
        seen, ngrams, focus = observed.result()
        evidence: Sequence[Sequence[Span | None]]
        if question.items[0].class_scores:
            outputs = [reading.outputs for reading in readings]
            evidence = [[None] * len(outputs)] * len(answers)
        else:
            outputs = _regression_outputs(encoders[0], readings[0].outputs, question, texts, seen)
            evidence = find_evidence(answers, texts, readings[0].attention, ngrams, focus)
        marks = [
            route(item, position, outputs[position], seen, question.encoder_share)
            for position, item in enumerate(question.items)
        ]
        return marks, evidence

    def _load(self, name: str) -> tuple[list[Encoder], Tables]:
        if name not in self._loaded:
            question = self._questions[name]
            self._loaded.clear()
            self._loaded[name] = (
                [Encoder(self._folder, spec, self._tokenizer) for spec in question.encoders],
                Tables.load(self._folder.file(question.tables), question.unit),
            )
        return self._loaded[name]


def _regression_outputs(
    encoder: Encoder,
    outputs: Floats,
    question: QuestionSpec,
    texts: Sequence[Tokens],
    seen: Observations,
) -> list[Floats]:
    """Each item's outputs, with the 8-bit graph's close calls computed again."""
    by_item = outputs.T[..., None].copy()
    close = close_calls(question.items, list(by_item), seen, question.encoder_share)
    if encoder.precision == "int8" and close.any():
        by_item[:, close, 0] = encoder.exact.run(list(compress(texts, close))).outputs.T
    return list(by_item)
