"""Small exams, with suggestions given as plain data."""

from inference.exam.intake import Submissions
from inference.exam.layers import ItemKey
from inference.exam.regrading import Model
from inference.exam.suggestions import ModelStamp
from inference.grading.suggestion import Reason, Suggestion
from inference.results.grading import graded_exam
from inference.rubric import build_rubric

A, B = ItemKey("Q", "A"), ItemKey("Q", "B")


def make_rubric(items=None, **question):
    items = items or [{"name": "A", "points": 2}, {"name": "B", "points": 2}]
    fields = {"name": "Q", "column": "answer", "items": items, **question}
    return build_rubric({"id_column": "id", "questions": [fields]}, "test")


def by_word(text, item):
    """Sure of full marks for "good" and of 0 for "bad"; anything else looks partial."""
    if "good" in text:
        return Suggestion(2, 0.99, None, (text.index("good"), text.index("good") + 4))
    return Suggestion(0, 0.98, None) if "bad" in text else Suggestion(1, 0.6, Reason.PARTIAL)


def make_model(judge=by_word, name="first", rubric=None):
    rubric = rubric or make_rubric()

    def suggest(question, texts, progress):
        progress(0, len(texts))
        items = rubric.question(question).modelled_items
        return [{item.name: judge(text, item.name) for item in items} for text in texts]

    return Model(ModelStamp(name=name, model_id=name, error_budget=0.05), rubric, suggest)


def submissions(texts, ids=None):
    ids = ids or [f"S{number:04}" for number in range(len(texts))]
    return Submissions("exam.xlsx", ids, {"Q": list(texts)})


def make_exam(texts, rubric=None, model=None, path=None, ids=None):
    return graded_exam(rubric or make_rubric(), submissions(texts, ids), model, path, "Aoki")


def number(exam, text):
    return exam.answers["Q"].texts.index(text)


def totals(exam):
    return [None if total != total else total for total in exam.totals().tolist()]


def status(exam, key, text):
    from inference.exam.status import Status

    return Status(exam.marks(key).status[number(exam, text)])
