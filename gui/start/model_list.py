"""The models to grade with, each with its verdict."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QButtonGroup, QRadioButton, QWidget

from gui.common import preferences
from gui.common.file_dialogs import choose_folder
from gui.common.widgets import button, card, column, label, literal, row, shortened
from inference.errors import UserError
from inference.grading.info import ModelInfo, read_model_info
from inference.model.library import installed_models


class ModelList(QWidget):
    changed = Signal()

    def __init__(self, *, optional: bool) -> None:
        super().__init__()
        self.models: list[tuple[Path, ModelInfo]] = []
        self._group = QButtonGroup(self)
        self._cards = column()
        browse = button(self.tr("Choose a model folder…"), self._browse)
        self.setLayout(column(self._cards, row(browse, None)))
        if optional:
            by_hand = QRadioButton(self.tr("No model yet: mark by hand"))
            by_hand.setChecked(True)
            self._group.addButton(by_hand)
            text = self.tr("About 200 answers marked by hand are enough to have a model trained.")
            self._cards.addWidget(card(by_hand, label(text, "muted", wrap=True)))
        for folder in installed_models():
            try:
                self.add(folder)
            except UserError as error:
                self._cards.addWidget(card(label(str(error), "muted", wrap=True)))
        if last := preferences.recall(preferences.MODEL):
            with suppress(UserError):
                self.add(Path(last))
        if len(self.models) == 1 and not optional:
            self.select(0)
        self._group.idToggled.connect(self._toggled)

    def _toggled(self, _: int, checked: bool) -> None:
        if checked:
            self.changed.emit()

    def chosen(self) -> tuple[Path, ModelInfo] | None:
        number = self._group.checkedId()
        return self.models[number] if number >= 0 else None

    def select(self, number: int) -> None:
        self._group.button(number).setChecked(True)

    def add(self, folder: Path) -> int:
        for number, (known, _) in enumerate(self.models):
            if known.resolve() == folder.resolve():
                return number
        info, number = read_model_info(folder), len(self.models)
        self.models.append((folder, info))
        choice = QRadioButton(literal(shortened(folder.name, 30)))
        self._group.addButton(choice, number)
        asked = (f"{q.name} {shortened(q.prompt, 60)}".strip() for q in info.rubric.questions)
        heading = row(choice, None, label(info.created[:10], "muted"))
        if info.report:
            address = QUrl.fromLocalFile(str(info.report.absolute()))
            report = button(self.tr("Report"), lambda: QDesktopServices.openUrl(address), "quiet")
            heading.addWidget(report)
        about = label("\n".join(asked), "muted", wrap=True)
        verdicts = label("\n".join(info.verdicts()), wrap=True)
        self._cards.insertWidget(number, card(heading, about, verdicts))
        return number

    def _browse(self) -> None:
        folder = choose_folder(self, self.tr("Choose a model folder"))
        self.select(self.add(folder))
        preferences.remember(preferences.MODEL, str(folder))
