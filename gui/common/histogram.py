"""A bar chart, drawn directly: a plotting library would take longer to load than the window."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from gui.common.theme import colour


class Histogram(QWidget):
    def __init__(self, bars: Sequence[tuple[str, int]] = (), tones: Sequence[str] = ()) -> None:
        super().__init__()
        self.setMinimumHeight(120)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.show_bars(bars, tones)

    def show_bars(self, bars: Sequence[tuple[str, int]], tones: Sequence[str] = ()) -> None:
        self._bars, self._tones = bars, tones or ["accent"] * len(bars)
        self.setAccessibleName(", ".join(f"{name}: {count}" for name, count in bars))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._bars:
            return
        painter, metrics = QPainter(self), self.fontMetrics()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        line, slot = metrics.height(), self.width() / len(self._bars)
        floor, tallest = self.height() - line - 2, max(1, *(count for _, count in self._bars))
        every = 1 + int(max(metrics.horizontalAdvance(name) + 4 for name, _ in self._bars) // slot)
        centred = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip
        painter.fillRect(QRectF(0, floor, self.width(), 1), colour("line"))
        painter.setPen(colour("muted"))
        for place, (name, count) in enumerate(self._bars):
            left, width = place * slot, min(slot * 0.72, 56)
            height = max((floor - line) * count / tallest, bool(count))
            bar = QRectF(left + (slot - width) / 2, floor - height, width, height)
            fill = colour(self._tones[place])
            fill.setAlphaF(0.75)
            painter.fillRect(bar, fill)
            if count and metrics.horizontalAdvance(f"{count:,}") < slot:
                painter.drawText(QRectF(left, bar.top() - line, slot, line), centred, f"{count:,}")
            if place % every == 0:
                painter.drawText(QRectF(left, floor + 2, slot, line), centred, name)
