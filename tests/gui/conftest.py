import pytest
from PySide6.QtCore import QEvent, QSettings, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QMessageBox

from gui.app import create_application
from gui.common.translation import apply_language
from gui.window import MainWindow
from tests.exam.support import make_exam


class User:
    """Answers the real dialogs as they open, in the order given, and notes what they said."""

    def __init__(self):
        self.replies, self.told = [], []
        self.timer = QTimer(interval=5, timeout=self._look)
        self.timer.start()
        self._seen = []

    def will(self, *replies):
        self.replies += replies

    def _look(self):
        dialog = QApplication.activeModalWidget()
        if dialog is None or type(dialog).__name__ == "_TaskDialog" or dialog in self._seen:
            return
        self._seen.append(dialog)
        # A timer does not fire again while its slot runs, and a reply may open another dialog.
        QTimer.singleShot(0, lambda: self._answer(dialog))

    def _answer(self, dialog):
        if isinstance(dialog, QMessageBox):
            self.told.append(dialog.text())
            if self.replies[:1] == [True]:
                self.replies.pop(0)
                role = QMessageBox.ButtonRole.AcceptRole
                next(b for b in dialog.buttons() if dialog.buttonRole(b) == role).click()
            else:
                dialog.reject()
            return
        reply = self.replies.pop(0) if self.replies else None
        if reply is None:
            dialog.reject()
        elif isinstance(dialog, QFileDialog):
            dialog.focusWidget().clearFocus()
            dialog.selectFile(str(reply))
            dialog.accept()
        elif isinstance(dialog, QInputDialog):
            self.told.append(dialog.labelText())
            dialog.setTextValue(dialog.comboBoxItems()[reply] if isinstance(reply, int) else reply)
            dialog.accept()
        else:
            try:
                reply(dialog)
            finally:
                if dialog.isVisible():
                    dialog.reject()


@pytest.fixture(scope="session")
def application(qapp):
    return create_application()


@pytest.fixture
def user(application):
    user = User()
    yield user
    user.timer.stop()
    assert not user.replies


@pytest.fixture
def window(application, user, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    QSettings.setPath(QSettings.IniFormat, QSettings.UserScope, str(tmp_path / "settings"))
    window = MainWindow()
    window.resize(1200, 700)
    window.show()
    yield window
    window.close()
    window.deleteLater()
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    apply_language(application, "en")


@pytest.fixture
def desk(window, tmp_path):
    """Opens an exam of the given answers in the window."""

    def open_exam(texts, name="exam", **options):
        window.show_exam(make_exam(texts, path=tmp_path / f"{name}.marutsuke", **options))
        return window.workspace

    return open_exam
