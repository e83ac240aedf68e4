from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QPushButton

NAMED = {"\n": Qt.Key_Return, "←": Qt.Key_Left, "→": Qt.Key_Right}


def press(widget, keys, *, repeat=False):
    """Send keys to whatever has the focus in the widget's window."""
    for key in keys:
        code, text = (NAMED[key], "") if key in NAMED else (Qt.Key_unknown, key)
        event = QKeyEvent(QEvent.KeyPress, code, Qt.NoModifier, text, repeat)
        QApplication.sendEvent(widget.window().focusWidget(), event)


def click(parent, text):
    QApplication.processEvents()
    [found] = [b for b in parent.findChildren(QPushButton) if b.isVisible() and text in b.text()]
    assert found.isEnabled()
    QTest.mouseClick(found, Qt.LeftButton)


def visible_text(parent):
    QApplication.processEvents()
    shown = [*parent.findChildren(QLabel), *parent.findChildren(QPushButton)]
    return "\n".join(widget.text() for widget in shown if widget.isVisible())
