"""A grader's job in the window, as a program: window_job.py SHEET, with a model in models/."""

import os
import sys
import traceback
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from gui.launcher import main


def job():
    from gui.desk.disclosure_pdf import write_pdfs
    from gui.window import MainWindow
    from inference.exam.packets import write_packets
    from inference.exam.rounds import Round
    from inference.results.export import export_results

    [window] = [shown for shown in app.topLevelWidgets() if isinstance(shown, MainWindow)]
    window.open_path(Path(sys.argv[1]))
    window.centralWidget().start()
    workspace = window.workspace
    for page in range(workspace.tabs.count()):
        workspace.tabs.setCurrentIndex(page)
        window.grab()
    exam = workspace.exam
    export_results(exam, Path("window.xlsx"))
    write_pdfs(exam, [0], Path("records"))
    write_packets(exam, Round.QUEUE, exam.keys, [Path("share.marutsuke-packet")])
    window.close()


def job_or_exit():
    try:
        job()
    except BaseException:
        traceback.print_exc()
        os._exit(1)


app = QApplication([])
QTimer.singleShot(0, job_or_exit)
sys.exit(main([]))
