"""The model that the page works with, and what the page does with it."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from gui.common.file_dialogs import choose_output, file_filter, offer_folder
from gui.common.tasks import run_task
from inference.language import localized
from inference.scales.answers import Answers
from inference.scales.estimates import Estimates
from inference.scales.info import read_scale_model

if TYPE_CHECKING:
    from inference.scales.estimator import Estimator


class ChosenModel:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.model = read_scale_model(path)
        self.spec = self.model.spec

    @cached_property
    def _estimator(self) -> "Estimator":
        from inference.scales.estimator import Estimator

        return Estimator(self.model)

    def estimate(self, parent: QWidget, people: Sequence[Answers]) -> Estimates:
        title = localized("Estimating…", "推定しています…")
        return run_task(parent, title, lambda progress: self._estimator.estimate(people, progress))

    def export(
        self, parent: QWidget, ids: Sequence[str], estimates: Estimates, sheet: Path | None
    ) -> None:
        from inference.scales.results import suggested_output, write_estimates

        title = localized("Export the estimates", "推定結果を書き出す")
        filters = f"{file_filter('Excel', ['.xlsx'])};;{file_filter('CSV', ['.csv'])}"
        suggested = suggested_output(sheet or Path.home() / self.path.name)
        out, inputs = choose_output(parent, title, suggested, filters), [sheet] if sheet else []
        run_task(
            parent, title, lambda _: write_estimates(out, self.model, ids, estimates, inputs=inputs)
        )
        offer_folder(parent, localized(f"Saved {out}", f"{out} に保存しました。"), out.parent)
