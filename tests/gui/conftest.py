import sys
from pathlib import Path

import matplotlib
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QSettings, Qt
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu, QMessageBox

import model
from langchange_gui.state import recovery
from langchange_gui.widgets.forms import Control
from langchange_gui.window.application import SWITCH_INTERVAL
from langchange_gui.window.main_window import MainWindow
from tests.studies import study_of


def column_of(sheet, column):
    """By its position or its heading."""
    return sheet.cells.headings.index(column) if isinstance(column, str) else column


class Driver:
    """A window, and the user's side of its dialogs."""

    def __init__(self, qtbot, monkeypatch):
        self.qtbot, self.answers, self.messages, self.file = qtbot, [], [], ""
        monkeypatch.setattr(QMessageBox, "exec", lambda box: self._answer(box))
        for name in ("getOpenFileName", "getSaveFileName"):
            monkeypatch.setattr(QFileDialog, name, lambda *_: (str(self.file), ""))
        monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(self.file))
        self.window = MainWindow(model.load("figure-3"))
        self.workspace, self.document = self.window.workspace, self.window.workspace.document
        self.faults = []
        self.workspace.runner.crashed.connect(self.faults.append)
        self.window.showNormal()
        self.window.resize(1280, 720)
        self.window.activateWindow()
        self.settle()

    def _answer(self, box):
        self.messages.append(box.text())
        return self.answers.pop(0) if self.answers else QMessageBox.StandardButton.Cancel

    @property
    def study(self):
        return self.document.study

    @property
    def view(self):
        return self.window.workspaces.view

    def settle(self):
        QApplication.processEvents()
        self.qtbot.waitUntil(lambda: not self.workspace.runner.running, timeout=120_000)
        return self.view.report()

    def open(self, study, tab=None):
        self.window.files.adopt(model.load(study) if isinstance(study, str) else study)
        if tab:
            self.window.workspaces.show_view(tab)
        return self.settle()

    def show(self, view):
        self.window.workspaces.show_view(view)
        return self.settle()

    def set(self, path, value):
        self.document.set("Test", path, value)
        return self.settle()

    def control(self, path):
        """That on show, where several views have one."""
        return max(self.window.findChildren(Control, path), key=Control.isVisible, default=None)

    def type(self, path, text):
        box = self.control(path).box
        box.selectAll()
        self.qtbot.keyClicks(box, text)
        self.qtbot.keyClick(box, Qt.Key.Key_Return)
        return self.settle()

    def start_cell(self, sheet, row, column, text):
        """Type in a cell, and leave its editor open."""
        sheet.select_rows([row], column_of(sheet, column))
        sheet.edit(sheet.currentIndex())
        editor = sheet.indexWidget(sheet.currentIndex())
        self.qtbot.keyClicks(editor, text)
        return editor

    def type_cell(self, sheet, row, column, text):
        self.qtbot.keyClick(self.start_cell(sheet, row, column, text), Qt.Key.Key_Return)
        return self.settle()

    def cell(self, sheet, row, column):
        return sheet.cells.text(row, column_of(sheet, column))

    def click_cell(self, sheet, row, column, line=0):
        """`line` counts the alternatives of a tall row."""
        index = sheet.cells.index(row, column_of(sheet, column))
        sheet.scrollTo(index)
        area = sheet.visualRect(index)
        down = (2 * line + 1) * sheet.verticalHeader().defaultSectionSize() // 2
        return self.click(sheet.viewport(), QPoint(area.center().x(), area.top() + down))

    def choose(self, sheet, row, column, *entries, line=0):
        """Click a cell, and then entries of its menu."""
        self.click_cell(sheet, row, column, line)
        return self.pick(*entries)

    def pick(self, *entries):
        """From the menu that is open, through any submenus."""
        top = menu = QApplication.activePopupWidget()
        for entry in entries[:-1]:
            menu = next(each for each in menu.findChildren(QMenu) if each.title().replace("&", "") == entry)
        action = next(each for each in menu.actions() if each.text().split("\t")[0] == entries[-1])
        top.hide()
        action.trigger()
        return self.settle()

    def click(self, widget, at=None):
        self.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton, pos=at or widget.rect().center())
        return self.settle()

    def drag(self, widget, *points):
        self.qtbot.mousePress(widget, Qt.MouseButton.LeftButton, pos=points[0])
        for point in points[1:]:
            self.qtbot.mouseMove(widget, point)
            yield self.settle()
        self.qtbot.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=points[-1])

    def click_plot(self, x, y):
        plot = self.view.plot
        return self.click(
            plot.canvas.viewport(), plot.canvas.mapFromScene(plot.view.mapViewToScene(QPointF(x, y)))
        )

    def page(self, name):
        self.window.show_editor()
        page = getattr(self.window.editor, name)
        self.window.workspaces.show_view(name)
        self.settle()
        return page

    def paste(self, sheet, text, row, column):
        QApplication.clipboard().setText(text)
        sheet.select_rows([row], column_of(sheet, column))
        sheet.paste()
        return self.settle()


def give_up(box):
    """Go on without refused text, and discard the changes."""
    ignore = QMessageBox.StandardButton.Ignore
    return ignore if box.button(ignore) else QMessageBox.StandardButton.Discard


@pytest.fixture(autouse=True, scope="session")
def known_font(qapp):
    """Tests of layout then hold on a machine with other fonts, or none."""
    folder = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
    for name in ("DejaVuSans.ttf", "DejaVuSans-Bold.ttf"):
        QFontDatabase.addApplicationFont(str(folder / name))
    qapp.setFont(QFont("DejaVu Sans", 9))


@pytest.fixture
def app(qtbot, monkeypatch, tmp_path):
    sys.setswitchinterval(SWITCH_INTERVAL)
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(tmp_path / "settings"))
    QApplication.setOrganizationName("Langchange")
    monkeypatch.setattr(recovery, "_home", lambda: tmp_path / "recovery")
    driver = Driver(qtbot, monkeypatch)
    yield driver
    monkeypatch.setattr(QMessageBox, "exec", give_up)
    assert driver.window.close()
    driver.window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert driver.faults == []


@pytest.fixture
def page(app):
    """The sentence sheet, on three sentences and two switches."""
    sentences = [{"text": text, "masks": [mask]} for text, mask in (("a", "1*"), ("b", "**"), ("c", "*1"))]
    app.open(study_of({"space": {"parameters": ["p", "q"], "sentences": sentences}}))
    return app.page("sentences")
