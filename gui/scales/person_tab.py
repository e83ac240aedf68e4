"""One person's answers, typed or pasted, and their estimate."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from gui.common.histogram import Histogram
from gui.common.messages import ask_text
from gui.common.widgets import (
    button,
    card,
    column,
    combo,
    guarded,
    holder,
    label,
    refill,
    row,
    scrolled,
    show_text,
)
from gui.scales.answer_box import AnswerBox
from gui.scales.chosen_model import ChosenModel
from gui.scales.distribution import show_distribution
from inference.language import localized
from inference.scales.estimates import Estimates
from inference.scales.results import explain_notes
from inference.scales.spec import Prompt


class PersonTab(QWidget):
    def __init__(self, model: Callable[[], ChosenModel]) -> None:
        super().__init__()
        self._model = model
        self._estimates: Estimates | None = None
        self.boxes: list[AnswerBox] = []
        self._form = column(gap=10)
        self.scales, self._chart = combo(characters=14), Histogram()
        self._value, self._interval = label(role="brand"), label(role="large", wrap=True)
        self._place, self._notes = label(wrap=True), label(role="badge", wrap=True)
        caption = localized(
            "The training sample's questionnaire scores, with the interval in colour",
            "学習した集団の質問紙得点（色の部分が予測区間）",
        )
        self._figures = holder(
            column(
                row(self._value, (self._interval, 1), gap=16),
                self._place,
                (self._chart, 1),
                label(caption, "muted", wrap=True),
                gap=4,
            )
        )
        self._chart.setMaximumHeight(260)
        hint = localized("The estimate will be shown here.", "ここに推定結果を表示します。")
        self._hint = label(hint, "muted", wrap=True)
        result = card(self.scales, self._hint, self._notes, (self._figures, 99), None)
        self._export = button(localized("Export…", "書き出す…"), self.export)
        estimate = button(localized("Estimate", "推定する"), self.estimate, "primary")
        estimate.setToolTip("Ctrl+Enter")
        QShortcut(QKeySequence("Ctrl+Return"), self).activated.connect(guarded(self, self.estimate))
        clear = button(localized("Clear", "入力を消す"), lambda: self.fill([""] * len(self.boxes)))
        left = column((scrolled(self._form), 1), row(estimate, clear, None))
        right = column((scrolled(column(result)), 1), row(None, self._export))
        self.setLayout(row((left, 4), (right, 3), gap=16))
        self.scales.currentIndexChanged.connect(self._show)

    def ask(self, prompts: Sequence[Prompt], scales: Sequence[str]) -> None:
        """What was typed stays, as far as there are boxes for it."""
        typed = [box.editor.toPlainText() for box in self.boxes]
        self.boxes = [AnswerBox(n, prompt, len(prompts)) for n, prompt in enumerate(prompts, 1)]
        refill(self._form, self.boxes)
        self._forget()
        self.fill(typed)
        for box in self.boxes:
            box.editor.textChanged.connect(self._forget)
            box.editor.row_pasted.connect(self.fill)
        self.scales.clear()
        self.scales.addItems(scales)
        self.scales.setVisible(bool(scales))

    def fill(self, answers: Sequence[str]) -> None:
        for box, answer in zip(self.boxes, answers, strict=False):
            # Unlike setPlainText, this can be undone.
            box.editor.selectAll()
            box.editor.insertPlainText(answer)

    def estimate(self) -> None:
        model = self._model()
        self._estimates = model.estimate(self, [[box.answer() for box in self.boxes]])
        self._show()

    def export(self) -> None:
        if estimates := self._estimates:
            question = localized("This person's ID, for the file:", "ファイルに記す ID：")
            self._model().export(self, [ask_text(self, question, "1")], estimates, None)

    def _forget(self) -> None:
        """An estimate must never stand beside answers that it was not made from."""
        self._estimates = None
        self._show()

    def _show(self) -> None:
        estimates = self._estimates
        scored = estimates is not None and not np.isnan(estimates.values).any()
        self._hint.setVisible(estimates is None)
        self._figures.setVisible(scored)
        self._export.setEnabled(scored)
        notes = explain_notes(self._model().spec, estimates, 0) if estimates else []
        show_text(self._notes, "\n".join(notes), "partial")
        if not (estimates and scored):
            return
        scale = self._model().spec.scales[self.scales.currentIndex()]
        values = estimates.values[0, self.scales.currentIndex()]
        value, low, high = map(scale.text, values)
        limits, place = "{:g}–{:g}".format(*scale.limits), int(scale.percentile(values[:1])[0])
        self._value.setText(value)
        self._interval.setText(
            localized(f"90% interval: {low} to {high}", f"90% 予測区間：{low}〜{high}")
        )
        self._place.setText(
            localized(
                f"On a scale of {limits}. Higher than about {place}% of the training sample's "
                "estimates.",
                f"尺度の範囲は {limits}。学習した集団の推定値では、下から約 {place}% の位置です。",
            )
        )
        show_distribution(self._chart, scale, scale.bin_counts, [float(low), float(high)])
