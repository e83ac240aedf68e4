"""The page's frame: the model in use, what its estimates are worth, and the two tabs."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QTabWidget, QWidget

from gui.common import preferences
from gui.common.file_dialogs import choose_folder
from gui.common.widgets import button, column, combo, holder, label, row, show_text
from gui.scales.chosen_model import ChosenModel
from gui.scales.person_tab import PersonTab
from gui.scales.sheet_tab import SheetTab
from inference.errors import UserError
from inference.language import localized
from inference.model.library import installed_models
from inference.scales.info import demonstration_notice, research_notice
from inference.scales.preset import load_preset
from inference.scales.spec import Prompt

_BROWSED = "scale_model"


class ScalesPage(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._models: list[ChosenModel] = []
        self.choice, self._warning = combo(characters=16), label(role="badge", wrap=True)
        self.choice.setPlaceholderText(localized("No model", "モデルなし"))
        self.choice.setAccessibleName(localized("Model", "モデル"))
        self._report = button(localized("Report", "検証報告"), self._open_report)
        browse = button(
            localized("Choose a model folder…", "モデルフォルダーを選ぶ…"), self._browse
        )
        self.person, self.sheet, self.tabs = (
            PersonTab(self.model),
            SheetTab(self.model),
            QTabWidget(),
        )
        names = localized("One person", "1 人ずつ"), localized("A sheet", "ファイルから一括")
        for tab, name in zip((self.person, self.sheet), names, strict=True):
            padded = column(tab)
            padded.setContentsMargins(0, 10, 0, 0)
            self.tabs.addTab(holder(padded), name)
        self.tabs.setCornerWidget(label(research_notice(), "caption"))
        title = label(localized("Scores from free text", "自由記述から尺度得点を推定"), "title")
        top = row(title, None, self.choice, browse, self._report)
        self.setLayout(column(top, self._warning, (self.tabs, 1), gap=4))
        self.setContentsMargins(16, 0, 16, 12)
        self._show_without_model()
        self.choice.currentIndexChanged.connect(self._show_model)
        self._offer_known_models()

    def model(self) -> ChosenModel:
        if not self._models:
            raise UserError(_no_model())
        return self._models[self.choice.currentIndex()]

    def use_model(self, folder: Path) -> None:
        self.choice.setCurrentIndex(self._offer(folder))

    def open_sheet(self, path: Path) -> None:
        self.sheet.open_sheet(path)
        self.tabs.setCurrentIndex(1)

    def _offer(self, folder: Path) -> int:
        paths = [model.path for model in self._models]
        if folder.resolve() in paths:
            return paths.index(folder.resolve())
        self._models.append(ChosenModel(folder.resolve()))
        self.choice.addItem(folder.resolve().name)
        return len(paths)

    def _offer_known_models(self) -> None:
        browsed = preferences.recall(_BROWSED)
        for folder in [Path(browsed)] * bool(browsed) + installed_models("scales"):
            # Choosing a lost or damaged folder by hand says what is wrong with it.
            with suppress(UserError):
                self._offer(folder)
        if self._models:
            self.use_model(min(self._models, key=lambda model: model.spec.demonstration).path)

    def _browse(self) -> None:
        title = localized("Choose a model folder", "モデルフォルダーを選ぶ")
        self.use_model(choose_folder(self, title))
        preferences.remember(_BROWSED, str(self.model().path))

    def _open_report(self) -> None:
        if report := self.model().model.folder.report():
            QDesktopServices.openUrl(QUrl.fromLocalFile(str(report.absolute())))

    def _show_model(self) -> None:
        spec = self.model().spec
        show_text(self._warning, demonstration_notice() * spec.demonstration, "incorrect")
        self._report.setVisible(self.model().model.folder.report() is not None)
        self.person.ask(spec.prompts, [scale.label for scale in spec.scales])
        self.sheet.model_changed()

    def _show_without_model(self) -> None:
        show_text(self._warning, _no_model(), "accent")
        self._report.hide()
        scs = load_preset("scs")
        prompts = [
            Prompt(column=question, translation=translation, min_characters=scs.min_characters or 1)
            for question, translation in zip(scs.prompts, scs.translations, strict=True)
        ]
        self.person.ask(prompts, [])


def _no_model() -> str:
    return localized(
        "Choose a model folder first. No model is public, so each institution trains its own on "
        "its participants' answers and questionnaire scores.",
        "先にモデルフォルダーを選んでください。公開モデルはないため、"
        "各機関が参加者の回答と質問紙の得点から学習して作ります。",
    )
