"""The workbook's item statistics, and its page on the exam itself."""

from collections.abc import Iterator
from datetime import datetime

from inference.exam.exam import Exam
from inference.exam.finalising import obstacles
from inference.exam.layers import ItemKey
from inference.exam.status import Status
from inference.language import localized
from inference.results import overview
from inference.sheets.writer import Cell, Worksheet

_COUNTED = (Status.AUTO, Status.HUMAN, Status.BLANK, Status.RULE)


def _rounded(value: float | None) -> float | None:
    return None if value is None else round(value, 3)


def _item_row(exam: Exam, key: ItemKey) -> Iterator[tuple[str, float, Cell]]:
    item, spread = exam.item(key), overview.item_spread(exam, key)
    counts, model = overview.status_counts(exam, key), exam.suggestions[key].model
    yield localized("Question", "設問"), 10, key.question
    yield localized("Item", "項目"), 10, key.item
    yield localized("Points", "配点"), 8, -item.points if item.deduction else item.points
    yield localized("Settled", "採点済み"), 10, spread.size
    yield localized("Open", "未確定"), 9, sum(counts[status] for status in overview.OPEN)
    yield localized("Mean", "平均"), 8, _rounded(spread.mean)
    yield localized("SD", "標準偏差"), 10, _rounded(spread.deviation)
    rate = None if spread.mean is None else spread.mean / item.points
    yield localized("Mean / points", "得点率"), 13, _rounded(rate)
    yield localized("Item-rest r", "識別力"), 11, _rounded(overview.discrimination(exam, key))
    bars = (localized(f"{score}: {n}", f"{score}点 {n}人") for score, n in spread.bars)
    yield localized("Candidates by score", "得点分布"), 32, " / ".join(bars)
    for status in _COUNTED:
        yield status.describe(), 12, counts[status]
    yield localized("Model", "モデル"), 20, str(model or "")
    yield localized("Audit", "抜き取り点検"), 70, exam.marks(key).audit.describe()


def items_worksheet(exam: Exam) -> Worksheet:
    rows = [list(_item_row(exam, key)) for key in exam.keys]
    header, widths, _ = zip(*rows[0], strict=True)
    cells = [[cell for _, _, cell in row] for row in rows]
    return Worksheet(localized("Items", "項目別の統計"), header, cells, widths=widths, freeze=2)


def _about(exam: Exam) -> Iterator[tuple[Cell, Cell]]:
    settings, totals = exam.settings, overview.total_spread(exam)
    yield localized("Exam", "試験"), settings.title
    state = ("Final", "確定") if settings.final else ("Draft: not yet final", "暫定（未確定）")
    yield localized("State", "状態"), localized(*state)
    yield localized("Written", "出力日時"), f"{datetime.now():%Y-%m-%d %H:%M}"
    yield localized("Candidates", "受験者数"), len(exam.ids)
    yield Status.ABSENT.describe(), int(exam.absent.sum())
    yield localized("Totals settled", "合計が出ている人数"), totals.size
    yield localized("Mean total", "平均点"), _rounded(totals.mean)
    yield localized("SD of totals", "標準偏差"), _rounded(totals.deviation)
    if line := settings.pass_line:
        yield localized("Pass line", "合格ライン"), f"{line.score:g} ± {line.margin:g}"
    for obstacle in obstacles(exam):
        yield localized("Still to do", "残っている作業"), obstacle.describe()
    for line_of_text in settings.skipped:
        yield localized("Row not read", "取り込まなかった行"), line_of_text


def about_worksheet(exam: Exam) -> Worksheet:
    header = [localized("Subject", "事項"), localized("Value", "内容")]
    return Worksheet(localized("About", "概要"), header, _about(exam), widths=(24, 70))
