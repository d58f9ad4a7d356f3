"""Saying what the data, or a goal, are observations of."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QStringListModel
from PySide6.QtWidgets import QDialog, QListView, QRadioButton, QWidget

from langchange_gui.widgets.basics import Picker, button, column, holding, label, row
from langchange_gui.widgets.search import Search
from langchange_gui.widgets.speakers import SpeakersPicker
from model.space import Space
from model.study.view import Observable


class ObserveDialog(QDialog):
    """`chosen` has an observable for each context, and under "" the one for all the others."""

    def __init__(
        self, parent: QWidget, space: Space, chosen: Mapping[str, Observable], contexts: Sequence[str] = ()
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("What is observed")
        self._space, self._contexts, self.chosen = space, ["", *contexts], dict(chosen)
        self._speakers = space.key(0)
        self._filling = False
        self._picked: list[set[int]] = []
        self._rows: Sequence[int] = ()
        self._texts, self.search = QStringListModel(self), Search()
        self.search.textChanged.connect(self._list_sentences)
        self.context = Picker(
            "Context", ["every context", *(f"only the context {name}" for name in contexts)], 24
        )
        self.context.picked.connect(self._show)
        self.by_sentences = QRadioButton(
            "The frequency of some sentences among others, in what speakers produce"
        )
        self.by_speakers, self.speakers = QRadioButton("The share of speakers with"), SpeakersPicker("")
        self.speakers.chosen.connect(self._choose_speakers)
        self.lists = QListView(), QListView()
        for each, name in zip(self.lists, ("Sentences counted", "Sentences among which"), strict=True):
            each.setAccessibleName(name)
            each.setUniformItemSizes(True)
            each.setModel(self._texts)
            each.setEditTriggers(QListView.EditTrigger.NoEditTriggers)
            each.setSelectionMode(QListView.SelectionMode.MultiSelection)
            each.selectionModel().selectionChanged.connect(self._note)
        for each_button in (self.by_sentences, self.by_speakers):
            each_button.toggled.connect(self._note)
        headings = label("Count these"), label("among themselves and these (none: among all)")
        lists = row(*(column(heading, each) for heading, each in zip(headings, self.lists, strict=True)))
        self._sentences = holding(
            column(self.search, lists, label("Ctrl+A picks all that a list shows.", muted=True))
        )
        accept = button("OK", self.accept)
        accept.setDefault(True)
        which = holding(row(label("For"), self.context, None))
        parts = which, self.by_sentences, self._sentences, row(self.by_speakers, self.speakers, None)
        self.setLayout(column(*parts, row(None, accept, button("Cancel", self.reject)), margin=10, spacing=8))
        which.setVisible(len(contexts) > 1)
        self.resize(620, 440)
        self._show()

    def _show(self) -> None:
        shown = self.chosen.get(self._contexts[self.context.currentIndex()]) or self.chosen[""]
        self._picked = [set(map(self._space.sentence, texts)) for texts in (shown.sentences, shown.among)]
        self._speakers = shown.speakers or self._speakers
        self.speakers.show_choice(self._space, self._speakers)
        self._filling = True
        (self.by_speakers if shown.speakers else self.by_sentences).setChecked(True)
        self._list_sentences()

    def _list_sentences(self) -> None:
        self._filling, self._rows = True, self.search.rows(self._space)
        self._texts.setStringList([self._space.texts[s] for s in self._rows])
        for each, picked in zip(self.lists, self._picked, strict=True):
            selection = QItemSelection()
            for index in (self._texts.index(k) for k, s in enumerate(self._rows) if s in picked):
                selection.select(index, index)
            each.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.Select)
        self._filling = False

    def _choose_speakers(self, speakers: str) -> None:
        self._speakers = speakers
        self.by_speakers.setChecked(True)
        self._note()

    def _note(self) -> None:
        self._sentences.setEnabled(self.by_sentences.isChecked())
        if self._filling:
            return
        for each, picked in zip(
            self.lists, self._picked, strict=True
        ):  # sentences that the search hides stay as they were
            picked.difference_update(self._rows)
            picked.update(self._rows[index.row()] for index in each.selectionModel().selectedIndexes())
        counted, others = self._picked
        sentences, among = (
            tuple(self._space.texts[s] for s in sorted(own)) for own in (counted, others and counted | others)
        )
        observable = (
            Observable(speakers=self._speakers)
            if self.by_speakers.isChecked()
            else Observable(sentences=sentences, among=among)
        )
        self.chosen[self._contexts[self.context.currentIndex()]] = observable
