"""How a grammar derives the chosen sentence: its steps, and the tree after each."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QGuiApplication
from PySide6.QtWidgets import QSplitter, QTreeWidget, QTreeWidgetItem, QWidget

from langchange_gui.editor.rules.drawing import TreeDrawing, bracketed
from langchange_gui.editor.rules.sentences import grammars_with
from langchange_gui.state.jobs import Job, Runner
from langchange_gui.widgets.basics import Picker, column, label, row, small_button, tip
from model.space import Space, rules


class DerivationPane(QWidget):
    closed = Signal()
    fired_changed = Signal()
    line_wanted = Signal(int)

    def __init__(self, runner: Runner) -> None:
        super().__init__()
        self.job = Job(runner, self, cancellable=False)
        self._space: Space | None = None
        self._sentence = ""
        self._grammars: Sequence[int] = ()
        self._preferred = ""  # the label of the grammar that was last picked
        self._stages: Sequence[rules.Stage] = ()

        self.heading = label(bold=True)
        self.heading.setMinimumWidth(1)
        self.grammar = Picker("Grammar that derives it", characters=24)
        self.way = Picker("Derivation", characters=16)
        self.close_button = small_button("Close", self.closed.emit, "Hide the tree")
        self.steps = QTreeWidget()
        self.steps.setRootIsDecorated(False)
        self.steps.setAllColumnsShowFocus(True)
        self.steps.setAccessibleName("Steps of the derivation")
        self.steps.setHeaderLabels(["Step", "Line", "Words after it"])
        self.drawing = TreeDrawing()
        copy = QAction("Copy as labelled brackets", self)
        copy.triggered.connect(self._copy)
        self.drawing.addAction(copy)
        self.drawing.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

        halves = QSplitter(childrenCollapsible=False)
        halves.addWidget(self.steps)
        halves.addWidget(self.drawing)
        halves.setSizes([440, 490])
        self._joining = label("in")
        layout = column(
            row(self.heading, self._joining, self.grammar, self.way, None, self.close_button), halves
        )
        layout.setStretch(1, 1)
        self.setLayout(layout)

        self.grammar.picked.connect(self._pick)
        self.way.picked.connect(self._show_way)
        self.steps.currentItemChanged.connect(self._show_stage)
        self.steps.itemClicked.connect(self._point_at_rule)
        self.steps.itemActivated.connect(self._point_at_rule)
        self.job.changed.connect(self._receive)

    @property
    def fired(self) -> Sequence[int]:
        """The lines of the rules behind the stage on show, and behind all of them if that is the last."""
        position = self._position()
        stages = self._stages if position == len(self._stages) - 1 else self._stages[position : position + 1]
        return sorted({line for stage in stages for line in stage.lines})

    def show_sentence(self, space: Space | None, sentence: str, grammar: int | None) -> None:
        """In the given grammar if it has the sentence, or else in the one last picked, or else in any."""
        if space is self._space and sentence == self._sentence:
            return
        self._space, self._sentence = space, sentence
        self.heading.setText(sentence)
        position = space.sentence_at.get(sentence) if space else None
        self._grammars = grammars_with(space, position) if space and position is not None else ()
        self.grammar.setVisible(bool(self._grammars))
        self._joining.setText("in" if self._grammars else "is in no grammar's language")
        if space is None or not self._grammars:
            self.job.clear()
            return
        labels = [space.labels[g] for g in self._grammars]
        wanted = self._preferred if grammar is None else space.label(grammar)
        self.grammar.offer(labels, labels.index(wanted) if wanted in labels else 0)
        self._request()

    def _pick(self) -> None:
        if self._space:
            self._preferred = self._space.label(self._grammars[self.grammar.currentIndex()])
            self._request()

    def _request(self) -> None:
        assert self._space
        grammar = self._grammars[self.grammar.currentIndex()]
        text, values = self._space.rules, self._space.values[grammar]
        self.grammar.setToolTip(tip(self._space.terms(grammar)))
        key = (text, self._sentence, values.tolist())
        self.job.request(key, partial(rules.explain, text, self._sentence, values))

    def _ways(self) -> Sequence[Sequence[rules.Stage]]:
        return self.job.result if self.job.current else ()

    def _receive(self) -> None:
        if self.job.state == "running":
            return
        count = len(self._ways())
        total = f"{count} or more" if count == rules.MOST_DERIVATIONS else str(count)
        self.way.offer([f"derivation {k + 1} of {total}" for k in range(count)], 0)
        self.way.setVisible(count > 1)
        self._show_way()

    def _show_way(self) -> None:
        if self.job.state == "running":
            return
        ways = self._ways()
        self._stages = ()
        self.steps.clear()
        self._stages = ways[self.way.currentIndex()] if ways else ()
        for stage in self._stages:
            lines = ", ".join(map(str, stage.lines))
            short = lines if len(stage.lines) < 3 else f"{stage.lines[0]}…{stage.lines[-1]}"
            item = QTreeWidgetItem(self.steps, [stage.action, short, stage.tree.words])
            for k, text in enumerate((stage.action, lines, stage.tree.words)):
                item.setToolTip(k, tip(text))
            self.steps.setCurrentItem(item)
        for k in (0, 1):
            self.steps.resizeColumnToContents(k)
            self.steps.setColumnWidth(k, self.steps.columnWidth(k) + 12)
        self._show_stage()

    def _position(self) -> int:
        return self.steps.currentIndex().row()

    def _show_stage(self) -> None:
        self.drawing.show_tree(self._stages[self._position()].tree if self._stages else None)
        self.fired_changed.emit()

    def _point_at_rule(self) -> None:
        if self._stages:
            self.line_wanted.emit(self._stages[self._position()].lines[0])

    def _copy(self) -> None:
        if self.drawing.tree:
            QGuiApplication.clipboard().setText(bracketed(self.drawing.tree))
