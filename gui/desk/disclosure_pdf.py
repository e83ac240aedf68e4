"""A candidate's record as a PDF."""

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path

from PySide6.QtCore import QBuffer, QMarginsF, QObject, QSizeF
from PySide6.QtGui import QFont, QPageLayout, QPageSize, QPdfWriter, QTextDocument

from gui.common.theme import FAMILIES
from inference.exam.exam import Exam
from inference.files import atomic_folder
from inference.progress import Progress, no_progress
from inference.results.disclosure import Part, Record, file_names, records

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f]")
_STYLE = """
    td, th { border: 1px solid #999999; padding: 5px; white-space: pre-wrap; }
    th { background: #eef0f4; text-align: left; }
    table { border-collapse: collapse; margin-top: 6px; }
    .quiet { color: #555555; white-space: pre-wrap; }
"""
_TABLE = '<table width="100%">{}</table>'


def _text(text: str) -> str:
    """Users' text, kept as text; a control character shows as its picture, such as ␀."""
    return escape(_CONTROL.sub(lambda found: chr(0x2400 + ord(found[0])), text))


def _searchable_font() -> QFont:
    """Qt cannot name the character behind a substituted glyph, so a search would miss an ID."""
    font = QFont(FAMILIES, 10)
    for feature in ("locl", "liga"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


def _row(tag: str, cells: Sequence[str], widths: Sequence[int]) -> str:
    pairs = zip(cells, widths, strict=True)
    return f"<tr>{''.join(f'<{tag} width={w}%>{_text(cell)}</{tag}>' for cell, w in pairs)}</tr>"


class DisclosurePage(QObject):
    def html(self, record: Record) -> str:
        state = self.tr("Final") if record.final else self.tr("Draft: not yet final")
        headings, widths = (record.id_column, self.tr("Total"), self.tr("State")), (40, 30, 30)
        facts = _row("th", headings, widths)
        facts += _row("td", (record.candidate, record.total, state), widths)
        heading = self.tr("Record of marks")
        title = f"<h2>{heading}</h2><p>{_text(record.title)}</p>"
        return title + _TABLE.format(facts) + "".join(map(self._part, record.parts))

    def _part(self, part: Part) -> str:
        caption = self.tr("Answer ({count} characters)").format(count=part.characters)
        answer = _row("th", [caption], [100]) + _row("td", [part.answer], [100])
        headings = (self.tr("Item"), self.tr("Criterion"), self.tr("Score"), self.tr("Marked"))
        widths = (11, 49, 14, 26)
        lines = _row("th", headings, widths) + "".join(_row("td", x, widths) for x in part.lines)
        prompt = f'<p class="quiet">{_text(part.prompt)}</p>' if part.prompt else ""
        heading = self.tr("{question} (score: {score})")
        heading = heading.format(question=part.question, score=part.total)
        return f"<h3>{_text(heading)}</h3>" + prompt + _TABLE.format(answer) + _TABLE.format(lines)

    def pdf(self, record: Record) -> bytes:
        # Made in memory, since Qt does not report a failed write to a file.
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setResolution(96)
        writer.setCreator("Marutsuke")
        writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
        writer.setPageMargins(QMarginsF(18, 18, 18, 18), QPageLayout.Unit.Millimeter)
        document = QTextDocument()
        document.documentLayout().setPaintDevice(writer)
        document.setDefaultFont(_searchable_font())
        document.setDefaultStyleSheet(_STYLE)
        document.setPageSize(QSizeF(writer.width(), writer.height()))
        document.setHtml(self.html(record))
        document.print_(writer)
        return bytes(buffer.data().data())


def write_pdfs(
    exam: Exam, candidates: Sequence[int], folder: Path, progress: Progress = no_progress
) -> None:
    """A new folder, with a file for each candidate."""
    names, page = file_names(exam), DisclosurePage()
    with atomic_folder(folder) as unfinished:
        for done, record in enumerate(records(exam, candidates)):
            progress(done, len(candidates))
            path = unfinished / names[candidates[done]]
            path.touch(0o600)
            path.write_bytes(page.pdf(record))
