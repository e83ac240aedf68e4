"""What a model says about one answer and one item."""

from enum import StrEnum
from typing import NamedTuple

from inference.language import localized


class Reason(StrEnum):
    """Why a mark goes to a person."""

    PARTIAL = "partial"
    UNSURE = "unsure"
    NO_EVIDENCE = "no_evidence"
    TOO_LONG = "too_long"
    UNREADABLE = "unreadable"
    UNFAMILIAR = "unfamiliar"
    PROMPT_COPIED = "prompt_copied"
    KEYWORDS = "keywords"
    NEGATED = "negated"
    PEOPLE_ONLY = "people_only"
    NO_MODEL = "no_model"

    def explain(self) -> str:
        return localized(*_EXPLANATIONS[self])


_EXPLANATIONS = {
    Reason.PARTIAL: ("Looks like partial credit", "部分点の可能性があります"),
    Reason.UNSURE: ("The model is not sure enough", "モデルの確信が十分ではありません"),
    Reason.NO_EVIDENCE: (
        "The model has not shown that it gives this score reliably",
        "この得点を自動で確定できるだけの検証結果がありません",
    ),
    Reason.TOO_LONG: (
        "Too long for the model to read whole",
        "長すぎて、モデルが最後まで読めていません",
    ),
    Reason.UNREADABLE: (
        "Has many characters that the model cannot read",
        "モデルが読めない文字を多く含みます",
    ),
    Reason.UNFAMILIAR: (
        "Unlike the answers that the model learnt from",
        "学習した答案と似ていません",
    ),
    Reason.PROMPT_COPIED: ("Mostly copies the question", "問題文をほぼ書き写しています"),
    Reason.KEYWORDS: (
        "May be keywords piled up, not a sentence",
        "文ではなく、語句の羅列の可能性があります",
    ),
    Reason.NEGATED: (
        "Has a negation that may reverse its meaning",
        "意味が逆になるかもしれない否定表現があります",
    ),
    Reason.PEOPLE_ONLY: ("People always mark this item", "人が採点する項目です"),
    Reason.NO_MODEL: ("No model grades this item", "この項目を採点するモデルがありません"),
}


class Suggestion(NamedTuple):
    score: float
    # The calibrated chance that a person gives this very score.
    confidence: float
    # None where the mark is settled automatically.
    reason: Reason | None
    # The characters of the original answer that earned the score, as a slice's start and end.
    evidence: tuple[int, int] | None = None
