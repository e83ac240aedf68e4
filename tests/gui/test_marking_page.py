import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QLabel

from gui.desk.keypad import score_keys
from inference.exam.marking import comments_on
from inference.exam.rounds import Round
from inference.exam.status import Status
from inference.grading.suggestion import Reason, Suggestion
from tests.exam.support import A, B, make_model, make_rubric, status, totals
from tests.gui.driving import click, press, visible_text

ONE_ITEM = make_rubric([{"name": "A", "points": 2, "criterion": "Names the gas"}])


def shown(workspace):
    return workspace.mark.answer.text.toPlainText()


def test_one_key_marks_and_advances_in_half_or_full_width(desk):
    workspace = desk(["a", "b", "c", "a"], rubric=ONE_ITEM)
    given = {}
    for key, score in {"2": 2, "１": 1, "0": 0}.items():
        given[shown(workspace)] = score
        press(workspace, key)
    assert totals(workspace.exam) == [given[text] for text in "abca"]
    assert "Every mark is settled" in visible_text(workspace)


def test_the_ime_is_off_wherever_a_key_gives_a_score(desk):
    workspace = desk(["a"])
    for page in (workspace.mark, workspace.list):
        workspace.show_page(page)
        focused = workspace.window().focusWidget()
        assert focused in (workspace.mark, workspace.list.view)
        assert not focused.testAttribute(Qt.WA_InputMethodEnabled)


def test_a_held_down_key_and_a_score_not_offered_mark_nothing(desk):
    workspace = desk(["a"], rubric=ONE_ITEM, model=make_model())
    press(workspace, "2\n", repeat=True)
    press(workspace, "7")
    assert totals(workspace.exam) == [None]


def test_marking_pauses_between_items(desk):
    workspace = desk(["a"])
    press(workspace, "22")
    assert status(workspace.exam, B, "a") is Status.REVIEW
    press(workspace, "\n1")
    assert totals(workspace.exam) == [3]


def test_hold_comment_undo_redo_and_back(desk, user):
    workspace = desk(["a", "b"], rubric=ONE_ITEM, model=make_model())
    exam, first = workspace.exam, shown(workspace)
    user.will("要相談")
    press(workspace, "ch")
    assert (status(exam, A, first), comments_on(exam, A, 0)) == (Status.HELD, "要相談")
    press(workspace, "z")
    assert (shown(workspace), status(exam, A, first)) == (first, Status.REVIEW)
    press(workspace, "y\n")
    assert exam.marks(A).score[1] == 1
    press(workspace, "←0←\n")
    assert exam.marks(A).score[1] == 0


def test_the_screen_does_not_advance_when_the_mark_cannot_be_saved(desk, user):
    workspace = desk(["a", "b"], rubric=ONE_ITEM)
    first = shown(workspace)
    workspace.exam.store.database.rows("PRAGMA query_only = ON")
    press(workspace, "2")
    assert "read-only" in user.told[0]
    assert (shown(workspace), totals(workspace.exam)) == (first, [None, None])


def test_the_page_shows_what_a_grader_needs_and_no_id(desk):
    rubric = make_rubric(ONE_ITEM.questions[0].items, model_answer="Oxygen", max_length=20)
    model = make_model(lambda text, item: Suggestion(1, 0.6, Reason.PARTIAL, (2, 4)))
    workspace = desk(["𠮟𠮟酸素です"] * 2, rubric=rubric, model=model, ids=["ID-1", "ID-2"])
    text = visible_text(workspace)
    for wanted in (
        "Names the gas",
        "Oxygen",
        "△ 1 (60% sure)",
        "partial credit",
        "6 characters",
        "2 wrote",
    ):
        assert wanted in text
    assert "ID-" not in text
    pieces = workspace.mark.answer.text.document().firstBlock().textFormats()
    assert [(p.start, p.length) for p in pieces if p.format.fontUnderline()] == [(4, 2)]


def test_the_audit_shows_no_suggestion_and_enter_gives_none(desk):
    workspace = desk(["good"], rubric=ONE_ITEM, model=make_model())
    assert workspace.session.round is Round.AUDIT
    assert "Suggested" not in visible_text(workspace)
    press(workspace, "\n")
    assert status(workspace.exam, A, "good") is Status.AUTO


def test_a_near_identical_answer_with_another_score_raises_a_warning(desk):
    workspace = desk(["空気が膨張して冷えるから", "空気が膨張して、冷えるから。"], rubric=ONE_ITEM)
    press(workspace, "21")
    assert "near-identical answer has ○ 2" in workspace.mark.notice.text()


def test_markup_stays_text_everywhere(desk, user):
    markup = '<img src="x"><b>bold</b> &amp;'
    rubric = make_rubric([{"name": "A", "points": 2, "criterion": markup}], model_answer=markup)
    workspace = desk([markup, markup + "!"], rubric=rubric, ids=[markup, "2"])
    press(workspace, "2")
    assert shown(workspace).startswith(markup)
    tip = QTextDocumentFragment.fromHtml(workspace.mark.side.neighbours[0].toolTip())
    assert tip.toPlainText().startswith(markup)
    for place in range(workspace.tabs.count()):
        workspace.tabs.setCurrentIndex(place)
    assert {label.textFormat() for label in workspace.findChildren(QLabel)} == {Qt.PlainText}
    assert workspace.mark.side.neighbours[0].text.document.toPlainText().startswith(markup)
    table = workspace.candidates.table
    tip = table.data(table.index(0, 0), Qt.ToolTipRole)
    assert QTextDocumentFragment.fromHtml(tip).toPlainText() == markup


def test_a_digit_never_gives_another_score():
    assert score_keys([0, 0.5, 1, 10]) == {"0": 0, "Q": 0.5, "1": 1, "W": 10}


@pytest.mark.parametrize(("keys", "total"), [("17\n", 17), ("7.5\n", 7.5), ("99\n", None)])
def test_an_item_with_many_scores_takes_a_number_and_enter(desk, keys, total):
    workspace = desk(["a"], rubric=make_rubric([{"name": "A", "points": 20}]))
    press(workspace, keys)
    assert totals(workspace.exam) == [total]


def test_the_list_searches_and_overrides_a_selection_at_once(desk):
    workspace = desk(["good cat", "good cat too", "good dog"], rubric=ONE_ITEM, model=make_model())
    workspace.show_page(workspace.list)
    workspace.list.search.setText("CAT")
    workspace.list.view.selectAll()
    press(workspace, "0")
    assert totals(workspace.exam) == [0, 0, 2]
    press(workspace, "z")
    assert totals(workspace.exam) == [2, 2, 2]


def test_a_large_selection_is_confirmed_first(desk, user):
    workspace = desk([str(n) for n in range(150)], rubric=ONE_ITEM)
    workspace.show_page(workspace.list)
    workspace.list.view.selectAll()
    click(workspace, "○ 2")
    assert set(totals(workspace.exam)) == {None}
    user.will(True)
    click(workspace, "○ 2")
    assert set(totals(workspace.exam)) == {2}


@pytest.mark.parametrize(("characters", "whole"), [(120, True), (3000, False)])
def test_a_long_answer_shrinks_to_fit_or_says_that_it_goes_on(window, desk, characters, whole):
    window.resize(960, 470)
    workspace = desk(["あ" * characters])
    visible_text(workspace)
    assert (workspace.mark.answer.text.verticalScrollBar().maximum() == 0) == whole
    assert ("Goes on below" in visible_text(workspace)) != whole


def test_an_audit_that_grows_says_why(desk):
    workspace = desk([f"good {n}" for n in range(50)], rubric=ONE_ITEM, model=make_model())
    press(workspace, "00" + "2" * 17)
    assert "has grown" not in visible_text(workspace)
    press(workspace, "2")
    assert "has grown" in visible_text(workspace) and "20 / 40" in visible_text(workspace)
