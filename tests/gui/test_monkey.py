"""Random use. LANGCHANGE_MONKEY="2000,1" asks for 2,000 actions from seed 1."""

import gc
import os
import random
from contextlib import suppress

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QTextCursor
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QInputDialog,
    QMenu,
    QMessageBox,
    QToolButton,
)

import model
from langchange_gui.catalogue import VIEWS
from langchange_gui.editor import PAGES
from langchange_gui.editor.fitted import FittedSheet
from langchange_gui.editor.rules.text import RulesText
from langchange_gui.widgets.bars import BarList
from langchange_gui.widgets.basics import Fold
from langchange_gui.widgets.numbers import NumberBox, Slider
from langchange_gui.widgets.ranked_list import RankedList
from langchange_gui.widgets.search import Search
from langchange_gui.widgets.sheet import Sheet
from langchange_gui.window.main_window import MainWindow
from model.study.files import examples, loads
from model.study.saving import dumps
from tests.gui.conftest import give_up
from tests.gui.repeating import assert_repeatable, is_finished, wait_until

COUNT, SEED = map(int, os.environ.get("LANGCHANGE_MONKEY", "250,0").split(","))
TEXTS = [
    "0",
    "1",
    "2",
    "7",
    "0,5",
    "-1",
    "x",
    "",
    "1*1",
    "*",
    "L2",
    "<b>",
    "=A1",
    "limit",
    "1e3",
    "1*0*1 or 0****",
    "+",
    "-",
    "+ | -",
    "+V2",
    "SVO or +V2",
    "not SOV",
    "SOV, SVO, OVS",
    "order=VSO and -V2",
    "never",
    "Stage 4",
    "1 - drop",
    "drop / fronting",
]


class Monkey:
    def __init__(self, app):
        self.app, self.random = app, random.Random(SEED)

    def some(self, kind):
        found = [each for each in self.app.window.findChildren(kind) if each.isVisible() and each.isEnabled()]
        return self.random.choice(found) if found else None

    def slide(self):
        if slider := self.some(Slider):
            slider.setValue(self.random.randrange(650))

    def type(self):
        if box := self.some(NumberBox):
            box.entered.emit(self.random.choice(TEXTS))

    def pick(self):
        if (box := self.some(QComboBox)) and box.count():
            box.setCurrentIndex(self.random.randrange(box.count()))
            box.activated.emit(box.currentIndex())

    def press(self):
        button = self.some(QAbstractButton)
        if isinstance(button, QToolButton) and button.menu():
            button.menu().aboutToShow.emit()
            if actions := button.menu().actions():
                self.random.choice(actions).trigger()
        elif button:
            button.click()

    def bar(self):
        if (bars := self.some(BarList)) and len(bars.bars.values):
            bars.moved.emit(self.random.randrange(len(bars.bars.values)), self.random.choice([0, 0.3, 1]))

    def cell(self):
        if (sheet := self.some(Sheet)) and sheet.cells.rowCount():
            sheet.select_rows(
                [self.random.randrange(sheet.cells.rowCount())],
                self.random.randrange(sheet.cells.columnCount()),
            )
            sheet.fill(self.random.choice(TEXTS))

    def menu(self):
        """Whatever Space opens under a cell, and an entry of it."""
        if (sheet := self.some(FittedSheet)) and sheet.cells.rowCount():
            row = self.random.randrange(sheet.cells.rowCount())
            sheet.select_rows([row], self.random.randrange(sheet.cells.columnCount()))
            self.app.qtbot.keyClick(sheet, Qt.Key.Key_Space)
            if isinstance(menu := QApplication.activePopupWidget(), QMenu):
                menu.hide()
                self.random.choice(menu.findChildren(QAction)).trigger()

    def copy_row(self):
        if (sheet := self.some(FittedSheet)) and sheet.cells.rowCount():
            sheet.selectRow(self.random.randrange(sheet.cells.rowCount()))
            sheet.copy()
            sheet.selectRow(self.random.randrange(sheet.cells.rowCount()))
            sheet.paste()

    def escape(self):
        if sheet := self.some(Sheet):
            sheet.selectAll()
            self.app.qtbot.keyClick(sheet, Qt.Key.Key_Escape)

    def write_rules(self):
        if text := self.some(RulesText):
            text.moveCursor(QTextCursor.MoveOperation.End)
            text.insertPlainText(self.random.choice(["\n# note", "\nmay delete S", "\nmove", "\nexclude V2"]))

    def find(self):
        if search := self.some(Search):
            search.setText(self.random.choice(["", "", "V", "+V2", "(", "L1"]))

    def start(self):
        self.app.window.new_study(self.random.choice(["two-grammars", "word-order", "rules", "empty"]))

    def switch(self):
        switch = self.app.window.workspaces.switch
        switch.setCurrentIndex(self.random.randrange(switch.count()))

    def click(self):
        canvas = self.app.view.plot.canvas.viewport()
        at = QPoint(self.random.randrange(canvas.width()), self.random.randrange(canvas.height()))
        self.app.qtbot.mouseMove(canvas, at)
        self.app.qtbot.mouseClick(canvas, Qt.MouseButton.LeftButton, pos=at)

    def tab(self):
        self.app.window.workspaces.show_view(self.random.choice(list(VIEWS)))

    def beside(self):
        self.app.window.workspaces.show_beside(self.random.choice([None, self.random.choice(list(VIEWS))]))

    def time(self):
        cursor = self.app.workspace.cursor
        self.random.choice([cursor.play, cursor.pause, cursor.step, lambda: cursor.move_to(cursor.last)])()

    def edit(self):
        self.app.window.show_editor()
        self.app.window.editor.show_page(self.random.choice(list(PAGES)))

    def undo(self):
        self.random.choice([self.app.document.undo, self.app.document.undo, self.app.document.redo])()

    def cancel(self):
        self.app.workspace.runner.cancel()

    def open(self):
        self.app.window.files.adopt(model.load(self.random.choice(examples())))

    def close_another(self):
        other = MainWindow(model.load(self.random.choice(["slow-drift", "bifurcation", "yang-figure-1"])))
        other.show()
        QApplication.processEvents()
        assert other.close()
        other.deleteLater()
        self.app.window.activateWindow()

    def link(self):
        story = self.app.window.workspaces.story
        if story.isVisible():
            wait_until(self.app, lambda: not story.busy)
            if story.job.current and (links := story.text._links):
                story.text.followed.emit(self.random.choice(links))

    def scenario(self):
        scenarios, names = self.app.workspace.scenarios, list(self.app.study.scenarios)
        if not names or self.random.random() < 0.4:
            scenarios.keep()
            return
        name = self.random.choice(names)
        steps = [
            scenarios.restore,
            scenarios.update,
            scenarios.delete,
            lambda name: scenarios.rename(name, self.random.choice(TEXTS)),
            lambda name: scenarios.show(name, self.random.random() < 0.5),
            lambda name: scenarios.set_rival(name, self.random.random() < 0.5),
        ]
        with suppress(model.StudyError):  # the list shows it
            self.random.choice(steps)(name)

    def drag(self):
        """A start or an event, by the pointer. Now and then something else happens before the drop."""
        self.app.window.workspaces.show_view("trajectory")
        wait_until(self.app, lambda: self.app.view.up_to_date)
        grips = self.app.view.plot.grips
        found = [*grips.handle_grips(), *grips.flag_grips()]
        if not found or not grips.take(at := self.random.choice(found).box.center()):
            return
        for _ in range(3):
            grips.drag(at + QPointF(self.random.uniform(-200, 200), self.random.uniform(-200, 200)))
            self.app.qtbot.wait(1)
            if self.random.random() < 0.1:
                self.random.choice([self.undo, self.time, self.scenario, self.open])()
        grips.release(self.random.random() < 0.8)

    def fold(self):
        if fold := self.some(Fold):
            fold.heading.click()

    def row(self):
        if (ranked := self.some(RankedList)) and (count := ranked.model().rowCount()):
            ranked.setCurrentIndex(ranked.model().index(self.random.randrange(count), 0))

    def present(self):
        presentation = self.app.window.presentation
        if presentation.is_on or self.random.random() < 0.3:
            presentation.toggle()

    def check(self):
        """Whatever a view shows as current is what the saved study would give, and that reads back whole."""
        app, shown = self.app, self.app.window.workspaces
        app.workspace.cursor.pause()
        views = [shown.view] if shown.is_editing else filter(None, [shown.panes.main, shown.panes.beside])
        for view in views:
            wait_until(app, lambda view=view: not view.busy)
            if is_finished(view):
                assert_repeatable(view)
        assert loads(dumps(app.study)) == app.study


ANYWHERE = {
    "slide": 6,
    "type": 4,
    "pick": 9,
    "press": 8,
    "bar": 3,
    "cell": 5,
    "click": 3,
    "tab": 8,
    "beside": 2,
    "time": 3,
    "edit": 2,
    "switch": 1,
    "undo": 5,
    "cancel": 1,
    "open": 2,
    "start": 1,
    "close_another": 0.2,
    "link": 2,
    "scenario": 4,
    "drag": 2,
    "fold": 2,
    "row": 2,
    "present": 2,
    "check": 10,
}
IN_LANGUAGES = {
    "slide": 1,
    "press": 6,
    "cell": 14,
    "menu": 8,
    "copy_row": 3,
    "escape": 1,
    "write_rules": 4,
    "find": 1,
    "edit": 5,
    "undo": 4,
    "open": 0.3,
    "start": 1,
    "check": 3,
}


@pytest.mark.parametrize("weights", [ANYWHERE, IN_LANGUAGES], ids=["anywhere", "in Languages"])
def test_random_use_breaks_nothing(app, monkeypatch, weights):
    monkeypatch.setattr(QDialog, "exec", lambda dialog: dialog.reject() or 0)
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("named", True))
    monkeypatch.setattr(QInputDialog, "getItem", lambda *given, **_: (given[3][0], True))
    monkeypatch.setattr(QMessageBox, "exec", give_up)
    monkey, widgets = Monkey(app), []
    if weights is IN_LANGUAGES:
        app.window.new_study("word-order")
    for number in range(COUNT):
        getattr(monkey, monkey.random.choices(list(weights), list(weights.values()))[0])()
        app.qtbot.wait(monkey.random.choice([0, 1, 1, 20]))
        while popup := QApplication.activePopupWidget():
            popup.close()
        assert app.faults == []
        if number % 100 == 99:
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            gc.collect()
            widgets.append(len(QApplication.allWidgets()))
    assert max(widgets, default=0) < 7000  # with every view built it levels off near 6,400
