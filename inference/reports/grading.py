"""The report on a grading model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from inference.grading.info import item_label, verdict
from inference.language import current_language, localized
from inference.model.folder import Provenance
from inference.reports.item_result import ItemResult
from inference.reports.page import new_figure, render_page
from inference.rubric import Rubric

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class QuestionResult:
    name: str
    items: list[ItemResult]
    notes: list[str]


def verdicts(rubric: Rubric, results: Sequence[QuestionResult], budget: float) -> list[str]:
    measured = {(q.name, result.item.name): result for q in results for result in q.items}
    lines = []
    for question in rubric.questions:
        for item in question.items:
            label, result = (
                item_label(question.name, item.name),
                measured.get((question.name, item.name)),
            )
            if result is None and not item.people_only:
                continue
            line = verdict(label, result.settled_share if result else 0)
            if result and result.settled_wrong > budget * result.settled:
                line += localized(
                    f", but {result.settled_wrong} of those {result.settled} marks are wrong, "
                    "which is over the error budget",
                    f"。ただし {result.settled} 件中 {result.settled_wrong} 件が誤りで、"
                    "許容誤り率を超えています",
                )
            lines.append(line)
    return lines


def grading_report(
    rubric: Rubric,
    results: Sequence[QuestionResult],
    budget: float,
    provenance: Provenance,
    sheet: str | None,
) -> str:
    """`sheet` names the marked sheet; None stands for training's own held-out answers."""
    return render_page(
        "grading.html",
        t=localized,
        language=current_language(),
        verdicts=verdicts(rubric, results, budget),
        results=results,
        budget=budget,
        provenance=provenance,
        sheet=sheet,
        item_label=item_label,
        trade_off_plot=lambda result: _trade_off_plot(result, budget),
    )


def _trade_off_plot(result: ItemResult, budget: float) -> "Figure":
    from matplotlib.ticker import PercentFormatter

    figure = new_figure(4.6, 2.7)
    axes = figure.subplots()
    shares, errors = result.trade_off
    axes.plot(shares, errors, color="#2f6fb5", label="at each threshold")
    axes.axhline(budget, color="#c77700", linestyle="--", label="error budget")
    error = result.settled_wrong / max(1, result.settled)
    axes.plot(result.settled_share, error, "o", color="#1f2430", clip_on=False, label="this model")
    top = max(4 * budget, 1.15 * errors[len(errors) // 10 :].max(initial=0))
    axes.set(xlabel="share settled", ylabel="wrong among those", xlim=(0, 1), ylim=(0, top))
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False, fontsize="small")
    return figure
