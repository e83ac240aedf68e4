"""The criterion, which stays in view wherever a score can be given."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from gui.common.widgets import column, label, row, scrolled, shortened, show_text
from inference.exam.layers import ItemKey
from inference.rubric import Item


class CriterionCard(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "criterion")
        self._name, self._points = label(role="heading"), label(role="muted")
        self._needs = label(role="muted", wrap=True)
        self.text = label(role="large", wrap=True)
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._area = scrolled(column(self.text))
        heading = row(self._name, self._points, (self._needs, 1), None, gap=12)
        self.setLayout(column(heading, self._area, gap=2, pad=10))

    def show_item(self, key: ItemKey, item: Item) -> None:
        self._name.setText(shortened(str(key), 40))
        points = self.tr("deducts up to {points}") if item.deduction else self.tr("out of {points}")
        self._points.setText(points.format(points=f"{item.points:g}"))
        needs = self.tr("counts only with item {name}").format(name=item.requires)
        show_text(self._needs, needs if item.requires else "")
        self.text.setText(item.criterion)
        self._area.setVisible(bool(item.criterion))
        self._fit()

    def _fit(self) -> None:
        # A very long criterion scrolls, rather than crowd out the answer.
        wanted = self.text.heightForWidth(self.width() - 20)
        self._area.setFixedHeight(max(0, min(wanted, self.window().height() // 5)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
