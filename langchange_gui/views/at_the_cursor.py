"""What the views of the cursor's generation share: whose generation it is, and keeping up with Play."""

from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QEvent
from PySide6.QtGui import QResizeEvent

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Report
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.run_view import RunView
from langchange_gui.views.view import Remedy, Request
from langchange_gui.widgets.basics import Picker
from langchange_gui.widgets.community_picker import CommunityPicker
from model import Run, Study, StudyError, with_settings
from model.input import Silence
from model.population.cost import replicates_of

PATH = ("view", "generation")
_Report = TypeVar("_Report", bound=Report)


class AtTheCursor(RunView):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.community, self.history = CommunityPicker(), Picker("History")
        self.community.chosen.connect(self._choose_community)
        self.history.picked.connect(self._choose_history)
        self._histories: list[str] = []
        self._asked_for = 0  # the generation of the latest request
        self._asked_of: Run | None = None  # and its run
        self._shown_run: Run | None = None
        self.job.changed.connect(self._catch_up)
        workspace.document.opened.connect(self._free_summary)

    def work(self, run: Run, study: Study) -> Any:
        """The report, or the work that makes it."""
        raise NotImplementedError

    def request_for(self, run: Run) -> Request:
        study = self.record.part(self.workspace.viewed)
        self._asked_for, self._asked_of = self.workspace.cursor.generation, run
        return (run, study), partial(self.work, run, study)

    def cursor_moved(self) -> None:
        """A generation under way is finished first, or else Play would never see a slow one."""
        if self.job.state != "running" or not self.workspace.cursor.playing:
            self._request_report()

    def _catch_up(self) -> None:
        if self.job.current:
            self._shown_run = self._asked_of
        is_behind = self._asked_for != self.workspace.cursor.generation
        if is_behind and self.job.state in ("done", "failed") and self.isVisible():
            self._request_report()

    def on_show(self, kind: type[_Report]) -> _Report | None:
        """The report that a click refers to: one of this run, though Play may have moved on since."""
        report = self.job.result
        is_of_this_run = self.workspace.run.current and self._shown_run is self.workspace.run.result
        return report if is_of_this_run and isinstance(report, kind) else None

    def invitation(self) -> tuple[str, Remedy | None] | None:
        if isinstance(self.job.error, Silence) and not self.workspace.run.error:
            return (
                "Every speaker of this generation is silent, so its children have nothing to learn from.",
                None,
            )
        return super().invitation()

    def choose(self, label: str, **options: object) -> None:
        """Set some of the view's options together."""
        changes = [((*PATH, key), value) for key, value in options.items()]
        self.workspace.document.edit(label, lambda study: with_settings(study, changes))

    def update_options(self) -> None:
        study = self.workspace.study
        view, names = study.view.generation, list(study.communities)
        self.community.show_choice(names, view.community)
        self.community.setVisible(len(names) > 1)

        count = _histories(study)
        if len(self._histories) != count + 1:
            self._histories = ["All histories", *(f"History {k + 1}" for k in range(count))]
        self.history.offer(self._histories, view.history if view.history and view.history <= count else 0)
        self.history.setVisible(count > 1)

    def _choose_community(self, name: str | None) -> None:
        self.choose("Choose the community", community=name)

    def _choose_history(self, position: int) -> None:
        self.choose("Choose the history", history=position or None)

    def show_report(self, report: Report) -> None:
        """The summary keeps the most lines that it has needed, so that the picture above it stands still."""
        self.summary.setMinimumHeight(self.summary.heightForWidth(self.summary.width()))

    def _free_summary(self) -> None:
        self.summary.setMinimumHeight(0)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._free_summary()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._free_summary()


def _histories(study: Study) -> int:
    try:
        return replicates_of(study)
    except StudyError:  # the banner says what is wrong with the events
        return 1
