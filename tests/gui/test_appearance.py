import ast
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QCoreApplication
from PySide6.QtGui import QAction

import gui
from gui.common import preferences
from gui.common.messages import report_crash
from gui.common.theme import apply_theme, colour
from gui.common.translation import apply_language
from tests.exam.support import make_model
from tests.gui.driving import visible_text

GUI = Path(gui.__file__).parent


def strings_in_the_source():
    """(context, text) for every self.tr(text) and QCoreApplication.translate(context, text)."""
    for path in GUI.rglob("*.py"):
        for top in ast.parse(path.read_text(encoding="utf-8")).body:
            for node in ast.walk(top):
                called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
                if called == "self.tr":
                    yield top.name, ast.literal_eval(node.args[0])
                elif called == "QCoreApplication.translate":
                    yield tuple(map(ast.literal_eval, node.args[:2]))


def test_every_string_has_compiled_japanese_with_the_same_placeholders(window, application):
    listed = {
        (context.findtext("name"), message.findtext("source")): message.findtext("translation")
        for path in GUI.rglob("*_ja.ts")
        for context in ElementTree.parse(path).iter("context")
        for message in context.iter("message")
    }
    apply_language(application, "ja")
    strings = set(strings_in_the_source())
    assert len(strings) > 200
    for context, text in strings:
        japanese = QCoreApplication.translate(context, text)
        assert japanese == listed.get((context, text)), (context, text)
        assert set(re.findall(r"{\w*}", japanese)) == set(re.findall(r"{\w*}", text)), text


@pytest.mark.parametrize("language", ["ja", "en"])
def test_every_page_fits_a_full_hd_screen_at_200_percent(window, desk, application, language):
    desk(["x" * 3000, "good"], model=make_model())
    window.prefer(preferences.LANGUAGE, language)
    assert ("提案" in visible_text(window)) == (language == "ja")
    for place in range(window.workspace.tabs.count()):
        window.workspace.tabs.setCurrentIndex(place)
        application.processEvents()
        least = window.minimumSizeHint()
        assert least.width() <= 950 and least.height() <= 470


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_text_contrasts_with_its_background(application, theme):
    def luminance(name):
        parts = colour(name).getRgbF()[:3]
        linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
        return sum(w * p for w, p in zip((0.2126, 0.7152, 0.0722), linear, strict=True)) + 0.05

    apply_theme(application, theme)
    pairs = [(tone, f"{tone}_wash") for tone in ("accent", "correct", "partial", "incorrect")]
    pairs += [("muted", "paper"), ("muted", "card"), ("ink", "evidence"), ("on_accent", "accent")]
    for pair in pairs:
        darker, lighter = sorted(map(luminance, pair))
        assert lighter / darker >= 4.5, pair


def test_a_crash_report_quotes_no_answer(window, user, capsys):
    answer = "秘密の" + "答案"
    with pytest.raises(KeyError) as failure:
        {}[answer]
    report_crash(failure.type, failure.value, failure.tb)
    report = capsys.readouterr().err + user.told[0]
    assert "KeyError" in report and answer not in report


def test_the_view_menu_changes_the_language_of_an_open_exam(window, desk):
    desk(["x"])
    *_, japanese = [a for a in window.menuBar().findChildren(QAction) if a.text() == "日本語"]
    japanese.trigger()
    assert "保留" in visible_text(window)
    assert window.menuBar().actions()[1].text() == "試験(&E)"
