"""A sheet of people: choose its columns, estimate, and export."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from gui.common.file_dialogs import choose_file
from gui.common.sheet_picker import SheetPicker
from gui.common.sheets import sheet_filter
from gui.common.widgets import button, card, column, label, refill, row, shortened
from gui.scales.chosen_model import ChosenModel
from gui.scales.sheet_results import SheetResults
from inference.language import localized


class SheetTab(QWidget):
    def __init__(self, model: Callable[[], ChosenModel]) -> None:
        super().__init__()
        self._model = model
        self.picker: SheetPicker | None = None
        self.results: SheetResults | None = None
        text = localized(
            "Drop an Excel or CSV file here: a row for each person, with an ID and the answers.",
            "Excel または CSV ファイルをここにドロップしてください（1 人 1 行、ID と回答の列）。",
        )
        hint = label(text, "muted", wrap=True)
        hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._empty, self._picking, self._showing = card(hint, role="drop"), column(), column()
        self._estimate = button(localized("Estimate", "推定する"), self.estimate, "primary")
        self._back = button(localized("Change the columns", "列を選び直す"), self._show)
        self._export = button(localized("Export…", "書き出す…"), self._export_results, "primary")
        choose = button(localized("Open a sheet…", "ファイルを開く…"), self._choose)
        buttons = row(choose, self._back, None, self._estimate, self._export)
        self.setLayout(column(self._empty, self._picking, self._showing, buttons))
        self._show()

    def open_sheet(self, path: Path) -> None:
        self._model()
        self.picker = SheetPicker(self, path, "ID")
        refill(self._picking, [self.picker])
        self.model_changed()

    def model_changed(self) -> None:
        if self.picker:
            spec = self._model().spec
            # A form's export names its columns by the questions.
            names = [self.picker.column_named(p.column) or p.question for p in spec.prompts]
            asked = (shortened(prompt.question or prompt.column, 17) for prompt in spec.prompts)
            captions = [f"{number}. {text}" for number, text in enumerate(asked, 1)]
            self.picker.ask_for(spec.id_column, list(zip(captions, names, strict=True)))
        self._show()

    def estimate(self) -> None:
        if self.picker:
            model, table = self._model(), self.picker.read()
            people = list(zip(*map(table.texts, self.picker.columns()[1:]), strict=True))
            estimates = model.estimate(self, people)
            self._show(SheetResults(model, self.picker.path, table.ids, estimates))

    def _choose(self) -> None:
        title = localized("Open a sheet of answers", "回答のファイルを開く")
        self.open_sheet(choose_file(self, title, sheet_filter()))

    def _export_results(self) -> None:
        if self.results:
            self.results.export()

    def _show(self, results: SheetResults | None = None) -> None:
        self.results = results
        refill(self._showing, [results] if results else [])
        self._empty.setVisible(self.picker is None)
        if self.picker:
            self.picker.setVisible(results is None)
        self._estimate.setVisible(self.picker is not None and results is None)
        for shown in (self._back, self._export):
            shown.setVisible(results is not None)
