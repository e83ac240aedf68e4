"""The random audit of an item's automatic marks."""

import math
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from inference.exam.layers import Numbers, Scores
from inference.language import localized


class Verdict(StrEnum):
    NOT_NEEDED = "not_needed"
    DUE = "due"
    PASSED = "passed"
    FAILED = "failed"


@dataclass(frozen=True)
class Audit:
    verdict: Verdict
    # An answer for each candidate drawn, so a common answer weighs as much as it does in the exam.
    sample: Numbers
    checked: int = 0
    wrong: int = 0
    budget: float = 0

    @property
    def failed(self) -> bool:
        return self.verdict is Verdict.FAILED

    def interval(self) -> tuple[float, float]:
        from inference.statistics.binomial import error_interval

        return error_interval(self.wrong, self.checked, 0.95)

    def describe(self) -> str:
        if self.verdict is Verdict.NOT_NEEDED:
            return localized("No automatic marks", "自動採点なし")
        if self.verdict is Verdict.DUE:
            # The running error count would tell the auditor what the model gave.
            done = f"{self.checked} / {len(self.sample)}"
            return localized(f"Due: {done} checked", f"未了：{done} 件を点検済み")
        low, high = self.interval()
        rate = self.wrong / self.checked
        outcome = (
            localized("Passed", "問題なし")
            if self.verdict is Verdict.PASSED
            else localized("Returned to the queue", "人の採点に戻しました")
        )
        return localized(
            f"{outcome}: {self.wrong} of {self.checked} wrong, {rate:.1%} "
            f"(95% interval {low:.1%} to {high:.1%}; budget {self.budget:.0%})",
            f"{outcome}：{self.checked} 件中 {self.wrong} 件が誤り、{rate:.1%}"
            f"（95% 区間 {low:.1%}〜{high:.1%}、許容 {self.budget:.0%}）",
        )


def _chance_of_at_least(wrong: int, size: int, rate: float) -> float:
    return 1 - sum(math.comb(size, k) * rate**k * (1 - rate) ** (size - k) for k in range(wrong))


def run_audit(drawn: Numbers, suggested: Scores, people: Scores, budget: float) -> Audit:
    """`drawn` is the answer of each automatically marked candidate, in random order.

    A sample passes at or under the budget and fails when it is significantly over. Between the
    two it is doubled, twice at most, and then fails.
    """
    if not len(drawn):
        return Audit(Verdict.NOT_NEEDED, drawn)
    one_error = math.ceil(1 / max(budget, 0.02))
    first_size = min(max(len(drawn) // 5, one_error), 3 * one_error)
    for size in (first_size, 2 * first_size, 4 * first_size):
        sample = drawn[:size]
        checked = ~np.isnan(people[sample])
        wrong = int((people[sample] != suggested[sample])[checked].sum())
        if not checked.all():
            return Audit(Verdict.DUE, sample, int(checked.sum()), wrong, budget)
        if wrong <= budget * len(sample) + 1e-9:
            return Audit(Verdict.PASSED, sample, len(sample), wrong, budget)
        if _chance_of_at_least(wrong, len(sample), budget) < 0.05:
            break
    return Audit(Verdict.FAILED, sample, len(sample), wrong, budget)
