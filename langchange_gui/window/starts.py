"""What a new study can begin from."""

from functools import partial
from importlib.resources import files

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QGridLayout, QPushButton, QWidget

from langchange_gui.widgets.basics import button, column, label, row
from model import Study
from model.study import edits
from model.study.files import loads

FILE, CLIPBOARD, EMPTY = "file", "clipboard", "empty"  # the starts that have no study file

# A title, what it is for, and its buttons by the start that each chooses.
_CARDS = [
    (
        "Two competing grammars",
        "Name the grammars, and say which of them has each sentence. You need no parameters, "
        "and can add more grammars later.",
        {"two-grammars": "Begin with grammars"},
    ),
    (
        "A word-order theory",
        "Parameters such as order (SOV, SVO or VSO) and verb second, the sentences that their values "
        "allow, and a rate to vary.",
        {"word-order": "Begin with parameters"},
    ),
    (
        "Rules",
        "Phrase rules and movement generate every grammar's sentences. Change a small set, or the rules "
        "of CoLAG's 3,072 grammars.",
        {"rules": "Begin with rules", "colag": "CoLAG"},
    ),
    (
        "A table",
        "Sentences from a spreadsheet or a corpus, with a column for each parameter or each grammar.",
        {FILE: "Import a file…", CLIPBOARD: "Paste…", EMPTY: "Empty"},
    ),
]
_PUBLISHED = {"gibson-wexler": "Gibson && Wexler", "clark-roberts": "Clark && Roberts"}


def start(name: str) -> Study:
    """The study that a start opens."""
    if name == EMPTY:
        return edits.blank()
    return loads((files("resources") / "starts" / f"{name}.toml").read_text("utf-8"))


class Starts(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("New study")
        self.chosen = ""
        self.buttons: dict[str, QPushButton] = {}
        cards = QGridLayout()
        cards.setSpacing(10)
        for position, card in enumerate(_CARDS):
            cards.addWidget(self._card(*card), *divmod(position, 2))
            cards.setColumnStretch(position % 2, 1)
        published = row(
            label("Or a published table:"), *self._buttons(_PUBLISHED), None, button("Cancel", self.reject)
        )
        self.setLayout(column(cards, published, margin=12, spacing=12))
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("0") * 88)

    def _card(self, title: str, purpose: str, starts: dict[str, str]) -> QFrame:
        card = QFrame(frameShape=QFrame.Shape.StyledPanel)
        card.setAutoFillBackground(True)
        card.setBackgroundRole(self.palette().ColorRole.Base)
        words = label(purpose, wrap=True)
        words.setAlignment(Qt.AlignmentFlag.AlignTop)
        buttons = row(*self._buttons(starts), None)
        card.setLayout(column(label(title, bold=True), words, None, buttons, margin=12, spacing=8))
        return card

    def _buttons(self, starts: dict[str, str]) -> list[QPushButton]:
        for name, text in starts.items():
            self.buttons[name] = button(text, partial(self._choose, name))
            self.buttons[name].setAutoDefault(True)  # so that Enter presses the one with the focus
        return [self.buttons[name] for name in starts]

    def _choose(self, name: str) -> None:
        self.chosen = name
        self.accept()
