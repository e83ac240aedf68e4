"""The report on a scale model: the paper's Tables 2 and 4, and a scatter plot."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from inference.language import current_language, localized
from inference.model.folder import Provenance
from inference.reports.page import new_figure, render_page
from inference.scales.info import demonstration_notice, research_notice
from inference.scales.preset import Preset
from inference.scales.spec import ScalesSpec
from inference.statistics.agreement import Scores
from inference.statistics.correlation import Correlation, correlate, correlate_by_fold

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(frozen=True)
class ScaleResult:
    name: str
    # Each with a value for each person, NaN where there is none.
    scores: Scores
    out_of_fold: Scores  # [people, 3]: the estimate, and its interval's low and high end
    single_prompts: list[Scores]
    folds: NDArray[np.intp]

    @property
    def estimates(self) -> Scores:
        return self.out_of_fold[:, 0]

    @property
    def joined(self) -> Correlation:
        return correlate_by_fold(self.scores, self.estimates, self.folds)

    @property
    def by_prompt(self) -> list[Correlation]:
        return [correlate_by_fold(self.scores, each, self.folds) for each in self.single_prompts]

    @property
    def by_fold(self) -> list[float]:
        folds = (self.folds == fold for fold in np.unique(self.folds))
        return [correlate(self.scores[rows], self.estimates[rows]).r for rows in folds]

    @property
    def people(self) -> int:
        return int((~np.isnan(self.scores)).sum())

    @property
    def spread(self) -> tuple[float, float]:
        """The scores' mean and standard deviation."""
        return float(np.nanmean(self.scores)), float(np.nanstd(self.scores, ddof=1))

    @property
    def error(self) -> float:
        return float(np.sqrt(np.nanmean(np.square(self.scores - self.estimates))))

    @property
    def coverage(self) -> float:
        _, low, high = self.out_of_fold.T
        return int(((low <= self.scores) & (self.scores <= high)).sum()) / self.people

    def criterion_rows(self, criterion: Scores) -> tuple[Correlation, Correlation]:
        """For the scores and for the estimates, over the same people."""
        estimates = np.where(np.isnan(self.scores), np.nan, self.estimates)
        return correlate(self.scores, criterion), correlate(estimates, criterion)

    def __str__(self) -> str:
        r, low, high, _ = self.joined
        return localized(
            f"{self.name}: r = {r:.2f} (95% interval {low:.2f} to {high:.2f}) for {self.people:,} "
            f"people; the 90% intervals held {self.coverage:.0%} of their scores",
            f"{self.name}：r = {r:.2f}（95% 区間 {low:.2f}〜{high:.2f}、{self.people:,} 人）。"
            f"90% 予測区間に入った得点は {self.coverage:.0%}",
        )


def scales_report(
    spec: ScalesSpec,
    results: Sequence[ScaleResult],
    *,
    criteria: Mapping[str, Scores],
    key: Preset | None,
    item_columns: Sequence[str],
    left_out: int,
    notes: Sequence[str],
    provenance: Provenance,
) -> str:
    return render_page(
        "scales.html",
        t=localized,
        language=current_language(),
        warning=demonstration_notice() if spec.demonstration else "",
        notice=research_notice(),
        prompts=spec.prompts,
        rows=list(zip(spec.scales, results, strict=True)),
        criteria=criteria,
        key=key,
        item_columns=item_columns,
        left_out=left_out,
        notes=notes,
        provenance=provenance,
        scatter_plot=lambda result, limits: _scatter_plot(result, limits, spec.demonstration),
    )


def _scatter_plot(result: ScaleResult, limits: tuple[float, float], demo: bool) -> "Figure":
    figure = new_figure(3.4, 3.4)
    axes = figure.subplots()
    axes.plot(limits, limits, color="#9aa2b1", linewidth=1)
    axes.scatter(result.scores, result.estimates, 12, "#2f6fb5", alpha=0.45, linewidths=0)
    axes.set(xlabel="questionnaire score", ylabel="out-of-fold estimate", aspect="equal")
    axes.set_title("demonstration with no validity" * demo, fontsize="medium")
    axes.spines[["top", "right"]].set_visible(False)
    return figure
