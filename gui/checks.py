"""The self-test's checks. Each raises on failure, and else returns a remark, often empty.

Each imports what it needs itself, so that a missing library fails one check and not all.
"""

import importlib
import os
import pkgutil
from pathlib import Path

from inference import sample
from inference.language import localized

_EXAM = "sample.marutsuke"
_TEXT = "空気が冷えて露点に達したから。"


def _expect(found: object, expected: object) -> None:
    if found != expected:
        raise ValueError(f"{found!r} where {expected!r} was expected")


def modules() -> str:
    """Most are imported only on first use, which may be in the middle of an exam."""
    for package in map(importlib.import_module, ("gui", "inference")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith("__main__"):
                importlib.import_module(module.name)
    return ""


def sheets(folder: Path) -> str:
    from msoffcrypto.format.ooxml import OOXMLFile

    from inference.sheets.reader import ReadOptions, read_table
    from inference.sheets.writer import write_table

    rows = [("007", _TEXT), ("008", "=1+1")]
    xlsx, csv, locked, cp932 = (folder / name for name in ("a.xlsx", "a.csv", "b.xlsx", "b.csv"))
    for path in (xlsx, csv):
        write_table(path, ["ID", "解答"], rows)
    cp932.write_bytes(csv.read_bytes().decode("utf-8-sig").encode("cp932"))
    with xlsx.open("rb") as plain, locked.open("wb") as encrypted:
        OOXMLFile(plain).encrypt("password", encrypted)
    for path in (xlsx, csv, locked, cp932):
        table = read_table(path, "ID", ["解答"], ReadOptions(password="password"))
        _expect(list(zip(table.ids, table.texts("解答"), strict=True)), rows)
    return ""


def dictionary() -> str:
    from inference.model.mecab import split_words

    _expect(split_words(_TEXT), "空気 が 冷え て 露点 に 達し た から 。")
    return ""


def exam_file(folder: Path) -> str:
    from inference.exam.exam import Exam
    from inference.exam.intake import take_submissions
    from inference.exam.marking import give_score
    from inference.results.export import export_results
    from inference.results.grading import graded_exam
    from inference.rubric import load_rubric
    from inference.sheets.reader import read_table
    from inference.statistics.binomial import error_interval

    rubric = load_rubric(sample.RUBRIC)
    table = read_table(sample.ANSWERS, rubric.id_column, [q.column for q in rubric.questions])
    given = take_submissions(table, rubric, sample.ANSWERS)
    with graded_exam(rubric, given, None, folder / _EXAM) as exam:
        for key in exam.keys:
            give_score(exam, key, range(exam.size(key)), 2)
    with Exam.open(folder / _EXAM) as exam:
        _expect(exam.totals().max(), 2 * len(exam.keys))
        export_results(exam, folder / "results.xlsx")
    _expect(round(error_interval(0, 100)[1], 4), 0.0362)
    return ""


def window(folder: Path) -> str:
    from PySide6.QtCore import QCoreApplication, QSettings, Qt
    from PySide6.QtGui import QFontDatabase

    from gui.app import create_application
    from gui.common.translation import apply_language
    from gui.desk.disclosure_pdf import write_pdfs
    from gui.display import has_display
    from gui.window import MainWindow
    from inference.exam.exam import Exam
    from inference.language import current_language

    if not has_display():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    language = current_language()
    # The user's own settings, such as the list of recent exams, stay as they are.
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))
    app = create_application()
    try:
        apply_language(app, "ja")
        _expect(QCoreApplication.translate("QPlatformTheme", "Cancel"), "キャンセル")
        _expect(QCoreApplication.translate("MainWindow", "Quit"), "終了")
        _expect(app.windowIcon().pixmap(32).isNull(), False)
        with Exam.open(folder / _EXAM) as exam:
            main = MainWindow()
            main.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            main.show()
            main.show_scales()
            main.grab()
            main.show_exam(exam)
            main.grab()
            write_pdfs(exam, [0], folder / "records")
            main.close()
    finally:
        apply_language(app, language)
    _expect([pdf.read_bytes()[:4] for pdf in (folder / "records").iterdir()], [b"%PDF"])
    if QFontDatabase.families(QFontDatabase.WritingSystem.Japanese):
        return ""
    return localized("no Japanese font is installed", "日本語のフォントがありません")


def model(folder: Path) -> str:
    """Loading compares each file with its checksum, and each graph with its known outputs."""
    from inference.grading.grader import Grader
    from inference.model.library import installed_models
    from inference.scales.estimator import Estimator
    from inference.scales.info import read_scale_model

    if folder in installed_models("scales"):
        scales = read_scale_model(folder)
        Estimator(scales).estimate([[_TEXT] * len(scales.spec.prompts)])
        return ""
    grader = Grader(folder)
    for question in grader.info.spec.questions:
        grader.suggest(question.name, [_TEXT])
    return f"{grader.device}, {grader.precision}"
