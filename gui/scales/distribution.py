"""A scale's bins as bars."""

from collections.abc import Sequence
from itertools import pairwise

from gui.common.histogram import Histogram
from inference.scales.spec import Scale


def show_distribution(
    chart: Histogram, scale: Scale, counts: Sequence[int], span: Sequence[float] | None = None
) -> None:
    """Each bar is named by its lower edge. Those outside the span are greyed."""
    low, high = span or scale.limits
    bins = list(pairwise(scale.bin_edges))
    chart.show_bars(
        [(f"{start:g}–", count) for (start, _), count in zip(bins, counts, strict=True)],
        ["accent" if end > low and start < high else "faint" for start, end in bins],
    )
