"""Two grammars side by side, and the triggers of each parameter value."""

from functools import partial

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QWidget

from langchange_gui.catalogue import ViewRecord
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.view import View
from langchange_gui.widgets.basics import holding, label, row, small_button
from langchange_gui.widgets.card import offer_cards, show_card
from langchange_gui.widgets.speakers import SpeakersPicker

_PATH = ("view", "compare")
_OFFERED = 24  # grammars in a menu


class _SentencesView(View):
    """A table with a sentence in each row, which leads to the cards of the grammars that have it."""

    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.hint = label("Double-click a sentence for the grammars that have it.", muted=True)
        self.sheet.verticalHeader().hide()
        self.sheet.doubleClicked.connect(self._offer_at)
        self.sheet.entered_row.connect(lambda position: self._offer_at(self.table.index(position, 0)))

    def picker(self, key: str, picker: SpeakersPicker) -> SpeakersPicker:
        picker.chosen.connect(partial(self.workspace.document.set, "Change the comparison", (*_PATH, key)))
        return picker

    def _offer_at(self, index: QModelIndex) -> None:
        if not self.up_to_date:
            return
        space = self.workspace.study.space
        text = self.table.text(index.row(), list(self.table.headings).index("sentence"))
        grammars = space.languages.by_class[[space.languages.classes[space.sentence(text)]]].indices.tolist()
        grammars.sort(key=lambda g: (not space.name(g), g))
        at = self.sheet.viewport().mapToGlobal(self.sheet.visualRect(index).bottomLeft())
        offer_cards(self.workspace, grammars[:_OFFERED], at)


class ContrastView(_SentencesView):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.pickers = (
            self.picker("first", SpeakersPicker("Compare", parameters=False)),
            self.picker("second", SpeakersPicker("with", parameters=False)),
        )
        self.cards = [small_button("?", partial(self._show_card, k), "What is this grammar?") for k in (0, 1)]
        options: list[QWidget] = [holding(row(*pair)) for pair in zip(self.pickers, self.cards, strict=True)]
        self.arrange([*options, self.hint])

    def update_options(self) -> None:
        study = self.workspace.study
        for picker, choice in zip(self.pickers, study.view.compare.pair(study.space), strict=True):
            picker.show_choice(study.space, choice)

    def _show_card(self, which: int) -> None:
        study, button = self.workspace.study, self.cards[which]
        grammar = study.space.grammar(study.view.compare.pair(study.space)[which])
        show_card(self.workspace, grammar, button.mapToGlobal(button.rect().bottomLeft()))


class TriggersView(_SentencesView):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.value = self.picker("value", SpeakersPicker("Triggers of", "every value", grammars=False))
        self.arrange([self.value, self.hint])

    def update_options(self) -> None:
        study = self.workspace.study
        self.value.show_choice(study.space, study.view.compare.value)
