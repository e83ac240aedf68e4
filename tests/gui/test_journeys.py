"""Whole jobs, through the real window and its dialogs."""

import shutil
import time

import openpyxl
import pytest
from msoffcrypto.format.ooxml import OOXMLFile
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication

from gui.common.sheets import ask_until_read
from gui.common.tasks import run_task
from gui.desk.list_model import STATE
from gui.scales.page import ScalesPage
from gui.start.setup import SetupPage
from inference.errors import Cancelled
from inference.exam.rounds import Round
from inference.sheets.reader import read_table
from inference.sheets.writer import write_table
from tests.exam.support import A, make_model, make_rubric, totals
from tests.gui.driving import click, press, visible_text

ONE_ITEM = make_rubric([{"name": "A", "points": 2}])
ROWS = [["01", "Name", "光合成で酸素ができるから"], ["02", "Other", "呼吸で二酸化炭素が出るから"]]


@pytest.fixture
def sheet(tmp_path):
    write_table(tmp_path / "小テスト.xlsx", ["受験番号", "氏名", "解答"], ROWS)
    return tmp_path / "小テスト.xlsx"


def accept_rubric(dialog):
    click(dialog, "Use this rubric")


def test_from_a_dropped_sheet_with_no_model_to_final_results(window, user, sheet, qtbot):
    def write_rubric(dialog):
        dialog.forms[0].items[0].points.setValue(3)
        dialog.forms[0].endings.setText("ため，ので")
        accept_rubric(dialog)

    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(sheet))])
    window.dropEvent(QDropEvent(QPointF(), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))
    qtbot.waitUntil(lambda: isinstance(window.centralWidget(), SetupPage))
    assert window.centralWidget().picker.chosen() == ["受験番号", "解答"]
    user.will(write_rubric)
    click(window, "Start marking")
    press(window, "33\n")
    user.will(sheet.with_name("final.xlsx"))
    click(window, "Finalise and export")
    results = list(openpyxl.load_workbook(sheet.with_name("final.xlsx")).active.values)
    assert results[1:] == [("01", 2, 3, -1, "final"), ("02", 2, 3, -1, "final")]
    window.show_start()
    assert b"Other" not in sheet.with_suffix(".marutsuke").read_bytes()
    assert "Go on marking" in visible_text(window)
    recent = window.centralWidget().recent
    recent.itemClicked.emit(recent.item(0))
    assert "The results are final" in visible_text(window)


def test_grading_with_a_model_from_the_list(window, tmp_path, grading_model, sample_sheet):
    shutil.copytree(grading_model, tmp_path / "models" / "理科")
    window.open_path(shutil.copy(sample_sheet, tmp_path / "answers.csv"))
    assert "問1, item A: " in visible_text(window)
    click(window, "Grade and review")
    assert "Suggested: " in visible_text(window)


def test_a_protected_workbook_asks_until_the_password_is_right(window, user, sheet):
    locked = sheet.with_name("locked.xlsx")
    with sheet.open("rb") as plain, locked.open("wb") as out:
        OOXMLFile(plain).encrypt("合言葉", out)
    user.will("wrong", "合言葉", accept_rubric)
    window.open_path(locked)
    click(window, "Start marking")
    assert window.workspace.exam.ids == ["01", "02"]


def test_rows_that_are_not_read_are_shown_before_going_on(window, user, sheet):
    write_table(
        sheet, ["受験番号", "氏名", "解答"], [ROWS[0], ["", "", "番号のない答案です"], ROWS[1]]
    )
    window.open_path(sheet)
    user.will(accept_rubric)
    click(window, "Start marking")
    assert "Rows not read: 1" in user.told[0]
    assert not sheet.with_suffix(".marutsuke").exists()
    user.will(True)
    click(window, "Start marking")
    assert len(window.workspace.exam.settings.skipped) == 1


def test_an_ambiguous_sheet_raises_a_question(window, user, desk, tmp_path):
    workspace = desk(["x"])
    late = tmp_path / "late.csv"
    late.write_text("id,answer,answer\n9,the left one,the right one\n")
    user.will(1)
    table = ask_until_read(workspace, lambda options: read_table(late, "id", ["answer"], options))
    assert table.texts("answer") == ["the right one"]


def test_late_candidates_are_added_from_a_sheet(user, desk, tmp_path):
    workspace = desk(["x"])
    late = tmp_path / "late.csv"
    late.write_text("id,answer\n9,a late answer\n")
    user.will(late, lambda dialog: click(dialog, "Add"))
    workspace.commands.add_candidates()
    assert workspace.exam.ids == ["S0000", "9"]


def test_a_packet_goes_out_for_second_marking_and_comes_back_in_conflict(
    window, user, desk, tmp_path
):
    workspace, packet = desk(["x"], rubric=ONE_ITEM), tmp_path / "p.marutsuke-packet"
    press(window, "2")
    workspace.show_page(workspace.check)
    user.will(lambda dialog: click(dialog, "Save"), packet)
    click(window, "Make packets")
    desk(["another exam"], name="other")
    user.will("Baba")
    window.open_path(packet)
    press(window, "1")
    assert "return the file" in visible_text(window)
    window.open_path(tmp_path / "exam.marutsuke")
    user.will(True)
    window.open_path(packet)
    assert "In conflict: 1" in user.told[-1]
    window.workspace.show_page(window.workspace.check)
    click(window, "See them in a list")
    assert "Baba: 1 / 2" in window.workspace.list.table.index(0, STATE).data()
    window.workspace.show_page(window.workspace.check)
    click(window, "Decide disagreements")
    assert "Aoki: 2 / 2    Baba: 1 / 2" in visible_text(window)
    press(window, "\n")
    assert totals(window.workspace.exam) == [2]


def test_finalising_too_early_says_what_is_left(window, user, desk):
    workspace = desk(["good", "x"], rubric=ONE_ITEM, model=make_model())
    workspace.show_page(workspace.results)
    click(window, "Finalise and export")
    assert "1 open" in user.told[0] and "audit due" in user.told[0]
    click(window, "Audit: 1 left")
    assert workspace.session.round is Round.AUDIT


def test_points_the_pass_line_and_absence_are_set_in_the_window(window, user, desk):
    def double(dialog):
        assert not dialog.forms[0].items[0].name.isEnabled()
        dialog.forms[0].items[0].points.setValue(4)
        accept_rubric(dialog)

    workspace = desk(["good", "bad", ""], rubric=ONE_ITEM, model=make_model())
    user.will(double)
    click(window, "Rubric")
    workspace.show_page(workspace.candidates)
    workspace.candidates.view.selectRow(2)
    click(window, "Record as absent")
    assert totals(workspace.exam) == [4, 0, None]
    workspace.show_page(workspace.check)
    workspace.check.line.setValue(4)
    click(window, "Apply")
    click(window, "Recheck (1)")
    assert (workspace.session.key, workspace.mark.card.text) == (A, "good")


def test_cancel_stops_a_task_while_the_window_keeps_running(window, qtbot):
    def endless(progress):
        for done in range(3000):
            progress(done, 3000)
            time.sleep(0.01)

    def cancel():
        if dialog := QApplication.activeModalWidget():
            dialog.reject()

    timer = QTimer(window, interval=20, timeout=cancel)
    timer.start()
    with pytest.raises(Cancelled):
        run_task(window, "Working", endless)


def test_opening_a_sheet_again_offers_the_exam_that_it_began(window, user, sheet):
    window.open_path(sheet)
    user.will(accept_rubric)
    click(window, "Start marking")
    press(window, "1")
    window.open_path(sheet)
    click(window, "Go on with it")
    assert window.workspace.session.standing() == (1, 1)


def test_the_scores_follow_the_points_and_escape_asks_before_discarding(window, user, desk):
    def edit(dialog):
        dialog.forms[0].items[0].points.setValue(3)
        dialog.reject()
        assert "Discard" in user.told[-1]
        accept_rubric(dialog)

    workspace = desk(["x"], rubric=make_rubric([{"name": "A", "points": 2, "scores": [0, 1, 2]}]))
    user.will(edit)
    click(window, "Rubric")
    assert workspace.exam.item(A).scores == (0, 1.5, 3)


def test_the_start_page_leads_to_the_scs_page_and_back(window):
    click(window, "Self-compassion")
    assert "Start marking" not in visible_text(window)
    assert window.findChild(ScalesPage).isVisible()
    click(window, "Start page")
    assert "Start marking" in visible_text(window)
