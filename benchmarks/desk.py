"""Time what a grader waits for in the real window, on a small and a large exam.

    python -m benchmarks.desk [--answers 300 100000]

Each stage runs in a new process, so imports count and the memory is the stage's own. The window
opens on the display, or wherever QT_QPA_PLATFORM says. Does not run on Windows.
"""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QSettings, Qt, QTimer
from PySide6.QtTest import QTest

from gui.app import create_application
from gui.window import MainWindow

SHEET, EXAM = "answers.xlsx", "answers.marutsuke"
KEYS, PDFS = 300, 100


class Bench:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
        self.app, self.window = create_application(), MainWindow()
        self.window.show()
        QTest.qWaitForWindowExposed(self.window)
        self._draw()

    def _draw(self) -> None:
        # A change of layout takes up to three rounds to reach the screen.
        for _ in range(4):
            self.app.processEvents()

    @contextmanager
    def timed(self, name: str) -> Iterator[None]:
        """Until the result is drawn. A stall is a time in which the window handled no event."""
        beats, heart = [time.perf_counter()], QTimer(interval=10)
        heart.timeout.connect(lambda: beats.append(time.perf_counter()))
        heart.start()
        used = time.process_time()
        yield
        self._draw()
        beats.append(time.perf_counter())
        heart.stop()
        stall = max(later - earlier for earlier, later in pairwise(beats))
        wall, used = beats[-1] - beats[0], time.process_time() - used
        print(f"  {name:<28}{wall:7.2f} s ({used:.2f} s of CPU), longest stall {stall:.2f} s")

    def take_in(self) -> None:
        with self.timed("preview the sheet"):
            self.window.open_path(self.folder / SHEET)
        from inference import sample
        from inference.rubric import load_rubric

        page = self.window.centralWidget()
        page.prefill(load_rubric(sample.RUBRIC), self.folder / EXAM)
        with self.timed("read, group and save"):
            page.start()

    def mark(self) -> None:
        with self.timed("reopen"):
            self.window.open_path(self.folder / EXAM)
        desk, waits, used = self.window.workspace, [], time.process_time()
        while len(waits) < KEYS and desk.mark.card:
            began = time.perf_counter()
            QTest.keyClick(desk.mark, "2")
            self._draw()
            waits.append(1000 * (time.perf_counter() - began))
            if not desk.mark.card and desk.session.key != desk.exam.keys[-1]:
                QTest.keyClick(desk.mark, Qt.Key.Key_Return)
        p95 = statistics.quantiles(waits, n=20, method="inclusive")[-1]
        print(
            f"  key to next answer, {len(waits)} keys: median {statistics.median(waits):.0f} ms, "
            f"95th percentile {p95:.0f} ms, longest {max(waits):.0f} ms "
            f"({1000 * (time.process_time() - used) / len(waits):.0f} ms of CPU each)"
        )
        self._browse(desk)

    def finish(self) -> None:
        self.window.open_path(self.folder / EXAM)
        desk = self.window.workspace
        desk.show_page(desk.check)
        with self.timed("find answers scored apart"):
            desk.check.look_for_twins()
        self._hand_in(desk)
        self._mark_all(desk)

    def _browse(self, desk) -> None:
        for page in (desk.candidates, desk.results, desk.check, desk.list):
            with self.timed(f"show the {type(page).__name__}"):
                desk.show_page(page)
        with self.timed("search the answers"):
            desk.list.search.setText("気圧 水滴")
        with self.timed("search the IDs"):
            desk.candidates.search.setText("123")

    def _hand_in(self, desk) -> None:
        from gui.desk.disclosure_pdf import write_pdfs
        from inference.results.export import export_results

        for name in ("results.csv", "results.xlsx"):
            with self.timed(f"export {name}"):
                path = self.folder / name
                desk.commands.change(lambda p, to=path: export_results(desk.exam, to, progress=p))
        with self.timed(f"write {PDFS} PDFs"):
            folder = self.folder / "pdf"
            desk.commands.change(lambda p: write_pdfs(desk.exam, range(PDFS), folder, p))

    def _mark_all(self, desk) -> None:
        from inference.exam.marking import give_score

        exam, key = desk.exam, desk.exam.keys[0]
        with self.timed("score every answer at once"):
            desk.commands.change(lambda _: give_score(exam, key, range(exam.size(key)), 2))
        with self.timed("undo that"):
            desk.undo()


def run_stage(stage: str, folder: Path, launched: float) -> None:
    bench = Bench(folder)
    print(f"  {'window up':<28}{time.time() - launched:7.2f} s")
    getattr(bench, stage)()
    bench.window.close()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    print(f"  {'peak memory':<28}{peak / (1e6 if sys.platform == 'darwin' else 1e3):7.0f} MB")


def measure(folder: Path, size: int) -> None:
    def call(module: str, function: str, *arguments: object) -> None:
        code = f"from pathlib import *; from benchmarks.{module} import *; {function}{arguments}"
        subprocess.run([sys.executable, "-c", code], check=True)

    print(f"{size:,} distinct answers, 4 items", flush=True)
    call("desk_exam", "write_sheet", folder / SHEET, size)
    call("desk", "run_stage", "take_in", folder, time.time())
    call("desk_exam", "mark_nearly_all", folder / EXAM)
    call("desk", "run_stage", "mark", folder, time.time())
    call("desk", "run_stage", "finish", folder, time.time())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--answers", type=int, nargs="+", default=[300, 100_000])
    for count in parser.parse_args().answers:
        with tempfile.TemporaryDirectory() as scratch:
            measure(Path(scratch), count)
