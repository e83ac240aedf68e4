"""Writing an exam's results."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from inference.exam.exam import Exam
from inference.exam.finalising import finalise, refuse_packet
from inference.exam.settings import place_digest
from inference.files import check_output
from inference.progress import Progress, no_progress
from inference.results.script_csv import csv_header, csv_rows
from inference.results.workbook import worksheets
from inference.sheets.writer import SUFFIXES, Cell, write_csv, write_workbook

Rows = Iterable[Sequence[Cell]]


class _Tally:
    """Reports progress as rows are written, which also lets the writing be cancelled."""

    def __init__(self, expected: int, progress: Progress) -> None:
        self._expected, self._progress, self._done = expected, progress, 0

    def __call__(self, rows: Rows) -> Iterator[Sequence[Cell]]:
        for row in rows:
            if self._done % 1000 == 0:
                self._progress(min(self._done, self._expected), self._expected)
            self._done += 1
            yield row


def check_export(exam: Exam, path: Path) -> None:
    refuse_packet(exam)
    was_read = place_digest(path) in exam.settings.sheets and path.exists()
    check_output(path, inputs=[exam.path, *[path] * was_read], suffixes=SUFFIXES)


def export_results(
    exam: Exam, path: Path, *, final: bool = False, progress: Progress = no_progress
) -> None:
    """A CSV file or a workbook, as the name says. `final` first finalises, or refuses."""
    check_export(exam, path)
    if final:
        finalise(exam)
    if path.suffix.lower() == ".csv":
        tally = _Tally(len(exam.ids) * len(exam.keys), progress)
        write_csv(path, csv_header(exam), tally(csv_rows(exam)))
    else:
        tally = _Tally(2 * len(exam.ids) + exam.store.change_count(), progress)
        counted = (replace(sheet, rows=tally(sheet.rows)) for sheet in worksheets(exam))
        write_workbook(path, counted)


def unused_path(path: Path) -> Path:
    """`path`, or a numbered name beside it where that is taken."""
    number, found = 1, path
    while found.exists():
        number += 1
        found = path.with_stem(f"{path.stem}-{number}")
    return found
