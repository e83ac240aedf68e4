"""A sheet's estimates: their distribution, and a row for each person."""

import math
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QWidget

from gui.common.histogram import Histogram
from gui.common.table_model import LazyTable
from gui.common.table_view import RowsView
from gui.common.widgets import card, combo, label, row, shortened
from gui.scales.chosen_model import ChosenModel
from gui.scales.distribution import show_distribution
from inference.language import localized
from inference.scales.estimates import Estimates
from inference.scales.results import column_names, describe_counts, describe_spread, explain_notes
from inference.scales.spec import ScalesSpec, count_in_bins


class EstimateTable(LazyTable):
    def __init__(self, spec: ScalesSpec, ids: Sequence[str], estimates: Estimates) -> None:
        super().__init__()
        self._spec, self._ids, self._estimates = spec, ids, estimates
        self.show_scale(0)

    def show_scale(self, position: int) -> None:
        self._scale, self._values = self._spec.scales[position], self._estimates.values[:, position]
        self._places = self._scale.percentile(self._values[:, 0])
        self.reset(["ID", *column_names(), localized("note", "注記")], range(len(self._ids)))

    def cell(self, subject: int, column: int) -> tuple[str, str]:
        if column == 0:
            return self._ids[subject], "ink"
        if column == 5:
            return "\n".join(explain_notes(self._spec, self._estimates, subject)), "partial"
        if math.isnan(self._places[subject]):
            return "", "muted"
        if column == 4:
            return f"{self._places[subject]:.0f}", "muted"
        return self._scale.text(self._values[subject, column - 1]), "muted" if column > 1 else "ink"


class SheetResults(QWidget):
    def __init__(
        self, model: ChosenModel, sheet: Path, ids: Sequence[str], estimates: Estimates
    ) -> None:
        super().__init__()
        self._model, self._sheet, self._ids, self._estimates = model, sheet, ids, estimates
        self.table, view = EstimateTable(model.spec, ids, estimates), RowsView()
        view.setModel(self.table)
        view.setWordWrap(False)
        view.horizontalHeader().setResizeContentsPrecision(50)
        view.resizeColumnsToContents()
        view.horizontalHeader().setStretchLastSection(True)
        self.scales = combo((scale.label for scale in model.spec.scales), 14)
        self.chart, self._spread = Histogram(), label(wrap=True)
        self.chart.setMaximumHeight(300)
        counts = label(describe_counts(estimates), "muted", wrap=True)
        name = label(shortened(sheet.name, 60), "heading", wrap=True)
        summary = card(name, counts, self.scales, self._spread, (self.chart, 99), None)
        self.setLayout(row((view, 3), (summary, 2), gap=16))
        self.scales.currentIndexChanged.connect(self._show)
        self._show(0)

    def export(self) -> None:
        self._model.export(self, self._ids, self._estimates, self._sheet)

    def _show(self, position: int) -> None:
        scale, values = self._model.spec.scales[position], self._estimates.values[:, position, 0]
        self.table.show_scale(position)
        self._spread.setText(describe_spread(scale, values))
        show_distribution(self.chart, scale, count_in_bins(values, scale.bin_edges))
