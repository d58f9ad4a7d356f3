"""What the settings panels have in common: each folds into a sentence, and can be put back."""

from collections.abc import Callable

from PySide6.QtCore import QSettings
from PySide6.QtGui import QPalette, QShowEvent
from PySide6.QtWidgets import QWidget

from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import Fold, Part, column, complain, holding, label, row, small_button, tip
from langchange_gui.widgets.forms import Control
from model import Study, StudyError
from model.study.restoring import Restorable

_FOLDED = "folded"  # in the user's settings: the titles of the panels that are folded


def _folded() -> list[str]:
    stored = QSettings().value(_FOLDED, [], list)
    return stored if isinstance(stored, list) else []


class Panel(QWidget):
    def __init__(
        self, workspace: Workspace, title: str, summarise: Callable[[Study], str], part: Restorable
    ) -> None:
        super().__init__()
        self.workspace, self.title = workspace, title
        self._summarise, self._part = summarise, part
        self._controls: list[Control] = []
        self.summary = label(wrap=True)
        self.summary.setContentsMargins(20, 0, 0, 0)
        self.mark = label("● changed")
        self.mark.setForegroundRole(QPalette.ColorRole.Link)
        self.mark.setToolTip(tip("Since the study was opened or last saved."))
        hint = f"Put “{title}” back as it was when the study was opened or last saved."
        self.put_back = small_button("Put back", self._put_back, hint)
        self.put_back.setAutoRaise(True)
        document = workspace.document
        document.opened.connect(self._fold_up)
        document.changed.connect(self._follow)
        document.saved.connect(self._sum_up)
        document.dragging_changed.connect(self._follow_drag)
        workspace.varied_changed.connect(self._catch_up)

    def arrange(self, *parts: Part, beside: QWidget | None = None) -> None:
        self._changes = holding(row(self.mark, self.put_back, spacing=2))
        policy = self._changes.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # so that nothing moves when the mark appears
        self._changes.setSizePolicy(policy)
        tools = row(self._changes, *filter(None, [beside]))
        self.fold = Fold(self.title, *parts, beside=tools, is_main=True)
        self.setLayout(column(self.fold, self.summary, spacing=0))
        self.fold.heading.setChecked(self.title not in _folded())
        self.fold.heading.toggled.connect(self._turn)
        self.find_controls()
        self.refresh()
        self._sum_up()

    def find_controls(self) -> None:
        """To be called whenever some are added or removed."""
        self._controls = list(self.findChildren(Control))

    @property
    def is_folded(self) -> bool:
        return not self.fold.heading.isChecked()

    def _turn(self) -> None:
        others = [title for title in _folded() if title != self.title]
        QSettings().setValue(_FOLDED, [*others, self.title] if self.is_folded else others)
        self._catch_up()

    def _follow(self) -> None:
        """A panel that is folded, or in another workspace, catches up when it is next seen."""
        if not self.isVisible():
            return
        if not self.is_folded:
            self.refresh()
        if not self.workspace.document.dragging:
            self._sum_up()

    def _follow_drag(self, is_dragging: bool) -> None:
        if not is_dragging:
            self._follow()

    def _catch_up(self) -> None:
        """Whatever has changed, in the study or outside it."""
        self._follow()  # first, since it may replace some of the controls
        if self.isVisible() and not self.is_folded:
            for control in self._controls:
                control.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._catch_up()

    def _sum_up(self) -> None:
        document = self.workspace.document
        self._changes.setVisible(self._part.differs(document.study, document.baseline))
        self.summary.setVisible(self.is_folded)
        if self.is_folded:
            self.summary.setText(self._summarise(document.study))

    def _put_back(self) -> None:
        document = self.workspace.document
        document.finish_typing()
        self.fold.heading.setFocus()  # the button is about to go
        earlier = document.baseline
        try:
            document.edit(f"Put back “{self.title}”", lambda study: self._part.restored(study, earlier))
        except StudyError as error:
            complain(self, f"“{self.title}” cannot be put back.", error.cause)

    def _fold_up(self) -> None:
        """Those that the new study uses open again."""
        for fold in self.fold.findChildren(Fold):
            fold.heading.setChecked(False)
            fold.set_in_use(False)

    def refresh(self) -> None:
        is_dragging = self.workspace.document.dragging
        for control in self._controls:
            holder = control.parentWidget()
            if not is_dragging or (holder is not None and holder.isVisible()):  # the rest wait for the drop
                control.follow()
