import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtWidgets import QPushButton

from gui.common import preferences
from gui.scales.page import ScalesPage
from inference.scales.preset import load_preset
from tests.csv_rows import read_rows, write_rows
from tests.gui.conftest import application, user, window  # noqa: F401
from tests.gui.driving import visible_text
from tests.scales.support import HARSH, KIND, as_demonstration, estimate, people_sheet

# ruff: noqa: F811


def opened(window):
    window.show_scales()
    page = window.centralWidget().findChild(ScalesPage)
    visible_text(window)
    return page


def press(page, text):
    (found,) = (b for b in page.findChildren(QPushButton) if b.text() == text and b.isVisible())
    found.click()


@pytest.fixture
def page(window, user, model):
    page = opened(window)
    user.will(model)
    press(page, "Choose a model folder…")
    return page


def test_without_a_model_the_page_shows_the_prompts_and_keeps_what_is_typed(window, user, model):
    page = opened(window)
    assert all(prompt in visible_text(page) for prompt in load_preset("scs").prompts)
    page.person.fill([KIND])
    press(page, "Estimate")
    assert "Choose a model folder first" in user.told[-1]
    page.use_model(model)
    assert page.person.boxes[0].answer() == KIND


def test_the_last_model_is_remembered_and_outranks_a_demonstration(page, window, model, tmp_path):
    as_demonstration(model, tmp_path / "models" / "a demo")
    again = opened(window)
    assert (again.choice.count(), again.model().path) == (2, model)


def test_one_person_from_typing_to_export(page, user, estimator, qtbot, tmp_path):
    first, second, _ = page.person.boxes
    first.editor.insertPlainText(KIND)
    qtbot.keyClicks(second.editor, "too short   ")
    assert first.counter.property("tone") == "correct"
    assert (second.counter.text(), second.counter.property("tone")) == (
        "9 / 40 characters",
        "partial",
    )
    press(page, "Estimate")
    value, low, high = estimator.estimate([[KIND, "too short   ", ""]]).values[0, 0]
    shown = visible_text(page)
    assert f"{value:.2f}" in shown and f"{low:.2f} to {high:.2f}" in shown
    for words in ("Higher than about", "Answer 2 is short", "Answer 3 is missing", "no diagnosis"):
        assert words in shown
    user.will("P-7", tmp_path / "one.csv")
    press(page, "Export…")
    row = read_rows(tmp_path / "one.csv")[0]
    assert (row["id"], float(row["estimate"])) == ("P-7", round(value, 3))
    qtbot.keyClick(second.editor, Qt.Key.Key_A)
    assert "90% interval" not in visible_text(page)


def test_a_blank_gets_no_score_and_an_endless_answer_a_message(page, user):
    press(page, "Estimate")
    assert "no score" in visible_text(page) and "90% interval" not in visible_text(page)
    page.person.fill(["", "あ\n" * 17_000])
    press(page, "Estimate")
    assert "Answer 2 is past the limit" in user.told[-1]


def test_a_pasted_row_fills_every_box(page):
    row = QMimeData()
    row.setText(f'{KIND}\t"two\r\nlines"\t{HARSH}\r\n')
    page.person.boxes[0].editor.insertFromMimeData(row)
    assert [box.answer() for box in page.person.boxes] == [KIND, "two\nlines", HARSH]


def test_a_sheet_gives_what_the_command_gives(page, user, model, tmp_path):
    people = {"01": [KIND] * 3, "02": [HARSH, HARSH, ""], "03": [""] * 3}
    sheet = people_sheet(tmp_path / "in.csv", people)
    page.open_sheet(sheet)
    press(page, "Estimate")
    results = page.sheet.results
    assert "Estimated: 2 (with a note: 1). Blank: 1." in visible_text(page)
    assert sum(int(bar.split(": ")[1]) for bar in results.chart.accessibleName().split(", ")) == 2
    kind = float(results.table.cell(0, 1)[0])
    results.scales.setCurrentText("self_judgment")
    assert float(results.table.cell(0, 1)[0]) < 3 < kind and results.table.cell(2, 1)[0] == ""
    user.will(tmp_path / "page.csv")
    press(page, "Export…")
    assert estimate(sheet, model, tmp_path / "command.csv") == 0
    assert (tmp_path / "page.csv").read_bytes() == (tmp_path / "command.csv").read_bytes()


def test_a_forms_columns_are_found_by_their_questions(page, tmp_path):
    questions = load_preset("scs").prompts
    rows = [{"ID": n, **dict.fromkeys(reversed(questions), KIND + str(n))} for n in range(3)]
    page.open_sheet(write_rows(tmp_path / "form.csv", rows))
    assert page.sheet.picker.columns() == ["ID", *questions]


@pytest.mark.parametrize(
    ("language", "warning"), [("en", "no validity"), ("ja", "妥当性はありません")]
)
def test_an_installed_demonstration_says_so_on_every_screen(
    window, model, sheet, tmp_path, language, warning
):
    as_demonstration(model, tmp_path / "models" / "demo")
    window.prefer(preferences.LANGUAGE, language)
    page = opened(window)
    page.person.fill([KIND, "短い"])
    for step in (page.person.estimate, lambda: page.open_sheet(sheet), page.sheet.estimate):
        step()
        assert warning in visible_text(page)
        least = window.minimumSizeHint()
        assert least.width() <= 950 and least.height() <= 470
