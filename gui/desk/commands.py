"""Commands on the whole exam: each asks what it needs, runs on a thread and says what it did."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from gui.common import file_dialogs as files
from gui.common.messages import confirm, run_dialog, tell
from gui.common.sheet_picker import SheetPicker
from gui.common.sheets import sheet_filter
from gui.common.tasks import run_task
from gui.desk.dialogs import ModelDialog, PacketDialog, SheetDialog
from gui.desk.disclosure_pdf import write_pdfs
from gui.rubric.dialog import edit_rubric
from inference.exam import editing, finalising, intake, packets
from inference.exam.exam import Exam
from inference.exam.regrading import grade_exam, load_model
from inference.exam.rounds import Round, waiting_counts
from inference.exam.schema import PACKET_SUFFIX
from inference.progress import Progress
from inference.results.export import export_results, unused_path
from inference.results.grading import summarise
from inference.results.training_sheet import export_training_sheet

Result = TypeVar("Result")


class Commands(QObject):
    changed = Signal()

    def __init__(self, page: QWidget, exam: Exam) -> None:
        super().__init__(page)
        self._page, self._exam = page, exam

    def change(self, work: Callable[[Progress], Result], title: str = "") -> Result:
        def work_and_settle(progress: Progress) -> Result:
            result = work(progress)
            self._exam.prepare()
            return result

        try:
            return run_task(self._page, title or self.tr("Saving…"), work_and_settle)
        finally:
            self.changed.emit()

    def _beside(self, word: str, suffix: str) -> Path:
        return unused_path(self._exam.path.with_name(f"{self._exam.path.stem}_{word}{suffix}"))

    def _choose_table(self, word: str) -> Path:
        filters = f"{files.file_filter('Excel', ['.xlsx'])};;{files.file_filter('CSV', ['.csv'])}"
        return files.choose_output(
            self._page, self.tr("Export"), self._beside(word, ".xlsx"), filters
        )

    def _written(self, path: Path, note: str = "") -> None:
        text = self.tr("Saved: {path}").format(path=path)
        files.offer_folder(self._page, f"{text}\n\n{note}".strip(), path.parent)

    def export(self, *, final: bool = False) -> None:
        is_final = final or self._exam.settings.final
        path = self._choose_table(self.tr("final") if is_final else self.tr("draft"))
        title = self.tr("Exporting…")
        self.change(lambda p: export_results(self._exam, path, final=final, progress=p), title)
        self._written(path)

    def finalise(self) -> None:
        finalising.refuse_unfinished(self._exam)
        self.export(final=True)

    def reopen(self) -> None:
        question = self.tr("Reopen the final results for changes? The history will record it.")
        if confirm(self._page, question, self.tr("Reopen")):
            self.change(lambda _: finalising.reopen(self._exam))

    def export_training(self) -> None:
        path = self._choose_table(self.tr("training"))
        rows, rubric = self.change(lambda _: export_training_sheet(self._exam, path))
        note = self.tr("It holds {count} marked answers. Give it to your admin, with {rubric}.")
        self._written(path, note.format(count=f"{rows:,}", rubric=rubric.name))

    def write_pdfs(self, candidates: Sequence[int]) -> None:
        place = files.choose_folder(self._page, self.tr("Where to save the PDFs"))
        folder = unused_path(place / self.tr("disclosure"))
        title = self.tr("Writing PDFs…")
        run_task(self._page, title, lambda p: write_pdfs(self._exam, candidates, folder, p))
        self._written(folder)

    def edit_rubric(self) -> None:
        exam = self._exam
        exam.refuse_if_final()
        before = sum(waiting_counts(exam, Round.QUEUE).values())
        rubric = edit_rubric(self._page, exam.rubric, editing.items_in_use(exam))
        self.change(lambda _: editing.change_rubric(exam, rubric))
        if (more := sum(waiting_counts(exam, Round.QUEUE).values()) - before) > 0:
            text = self.tr("Under the new rubric, {count} more marks need a person.")
            tell(self._page, text.format(count=f"{more:,}"))

    def regrade(self) -> None:
        self._exam.refuse_if_final()
        dialog = ModelDialog(self._page)
        if run_dialog(dialog):
            folder, exam = dialog.folder(), self._exam
            self.change(lambda p: grade_exam(exam, load_model(folder), p), self.tr("Grading…"))
            tell(self._page, summarise(exam))

    def add_candidates(self) -> None:
        exam = self._exam
        exam.refuse_if_final()
        sheet = files.choose_file(self._page, self.tr("Add candidates"), sheet_filter())
        dialog = SheetDialog(self._page, SheetPicker(self._page, sheet), exam.rubric)
        if run_dialog(dialog):
            given = intake.take_submissions(dialog.table, dialog.rubric, sheet)
            added = self.change(lambda _: intake.add_candidates(exam, given))
            tell(self._page, self.tr("Candidates added: {count}").format(count=f"{added:,}"))

    def make_packets(self) -> None:
        dialog = PacketDialog(self._page, self._exam)
        if not run_dialog(dialog):
            return
        round, keys, count = dialog.round, dialog.keys(), dialog.graders.value()
        filters = files.file_filter(self.tr("Packets"), [PACKET_SUFFIX])
        suggested = self._beside(self.tr("packet"), PACKET_SUFFIX)
        path = files.choose_output(self._page, self.tr("Make packets"), suggested, filters)
        paths = [path.with_stem(f"{path.stem}_{n}") for n in range(1, count + 1)]
        paths = paths if count > 1 else [path]
        self.change(lambda _: packets.write_packets(self._exam, round, keys, paths))
        text = self.tr("Give each grader one file. They open it in Marutsuke, mark, and return it.")
        files.offer_folder(self._page, "\n".join([*map(str, paths), "", text]), path.parent)

    def take_file(self, path: Path) -> bool:
        """Whether the file is this exam itself, or one of its packets, which it offers to merge."""
        exam = self._exam
        if path.absolute() == exam.path:
            return True
        if path.suffix != PACKET_SUFFIX:
            return False
        ours = run_task(self._page, self.tr("Opening…"), lambda _: packets.is_packet_of(exam, path))
        question = self.tr("Merge the marks of {name} into this exam?").format(name=path.name)
        if ours and confirm(self._page, question, self.tr("Merge")):
            self.merge_packets([path])
        return ours

    def merge_packets(self, paths: Sequence[Path] = ()) -> None:
        filters = files.file_filter(self.tr("Packets"), [PACKET_SUFFIX])
        text = self.tr(
            "{name}\nMarks added: {0}. Already merged: {1}. In conflict: {2}. Not marked: {3}."
        )
        lines = []
        try:
            for path in paths or files.choose_files(self._page, self.tr("Merge packets"), filters):
                merged = self.change(lambda _: packets.merge_packet(self._exam, path))  # noqa: B023
                lines.append(text.format(*merged, name=path.name))
        finally:
            if lines:
                tell(self._page, "\n\n".join(lines))
