"""Where a mark stands, and why."""

from enum import IntEnum, StrEnum

from inference.grading.suggestion import Reason
from inference.language import localized


class Status(IntEnum):
    REVIEW = 0
    HELD = 1
    CONFLICT = 2
    # Earned, but it counts only with an item that is still open.
    WAITING = 3
    AUTO = 4
    HUMAN = 5
    BLANK = 6
    RULE = 7
    ABSENT = 8

    def describe(self) -> str:
        return localized(*_STATUSES[self])


_STATUSES = {
    Status.REVIEW: ("Open", "未採点"),
    Status.HELD: ("Held", "保留"),
    Status.CONFLICT: ("In conflict", "不一致"),
    Status.WAITING: ("Waiting", "前提項目待ち"),
    Status.AUTO: ("Automatic", "自動採点"),
    Status.HUMAN: ("By a person", "人が採点"),
    Status.BLANK: ("Blank", "無解答"),
    Status.RULE: ("By rule", "規則による"),
    Status.ABSENT: ("Absent", "欠席"),
}


class Cause(StrEnum):
    """The exam's own reasons, beside the model's."""

    AUDIT_FAILED = "audit_failed"
    POINTS_CHANGED = "points_changed"
    EARLIER_MODEL = "earlier_model"
    OVER_LENGTH = "over_length"
    UNDER_LENGTH = "under_length"
    REQUIRES = "requires"

    def explain(self) -> str:
        return localized(*_CAUSES[self])


_CAUSES = {
    Cause.AUDIT_FAILED: (
        "The audit found too many errors in this item's automatic marks",
        "抜き取り点検で、この項目の自動採点に誤りが多く見つかりました",
    ),
    Cause.POINTS_CHANGED: (
        "The points changed, and the earlier score has no equal among the new ones",
        "配点が変わり、以前の得点に当たる得点がなくなりました",
    ),
    Cause.EARLIER_MODEL: ("Suggested by an earlier model", "以前のモデルによる提案です"),
    Cause.OVER_LENGTH: ("Over the length limit", "制限字数を超えています"),
    Cause.UNDER_LENGTH: ("Under the length limit", "必要な字数に達していません"),
    Cause.REQUIRES: (
        "Counts only when the item that it depends on is earned",
        "前提となる項目に得点がある場合だけ数えます",
    ),
}

# Arrays hold a reason as its place in this list.
REASONS: tuple[Reason | Cause | None, ...] = (None, *Reason, *Cause)
REASON_CODES = {reason: code for code, reason in enumerate(REASONS)}


def explain_reason(code: int) -> str:
    reason = REASONS[code]
    return reason.explain() if reason else ""
