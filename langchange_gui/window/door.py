"""The one way from what is on the screen to a save, an export, a copy, or the end of a study."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMainWindow

from langchange_gui.reports import Report
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import complain
from langchange_gui.widgets.questions import accept_losses, go_on_without
from langchange_gui.widgets.typed import Refusal, holders, take_in_all
from langchange_gui.window.waiting import wait_while
from langchange_gui.window.workspaces import Workspaces
from model import Study, with_settings
from model.study.inputs import files_read


class Door(QObject):
    """A command gets its study or report here, so what was typed is in it, or the user has been asked.

    Each method takes the command's verb, such as "Export", for the button that goes on.
    """

    def __init__(self, window: QMainWindow, workspace: Workspace, shown: Workspaces) -> None:
        super().__init__(window)
        self._window, self._workspace, self._shown = window, workspace, shown
        document = workspace.document
        document.consent = partial(accept_losses, window)
        document.typing_wanted.connect(self._take_in)
        document.changed.connect(self._announce_change)
        document.opened.connect(self._announce_opening)

    def refusals(self) -> list[Refusal]:
        """All the text in the window that the study would not take."""
        return [refusal for holder in holders(self._window) for refusal in holder.refusals()]

    def unsaved(self) -> list[Refusal]:
        """That part of it which a saved study would lack."""
        return [refusal for refusal in self.refusals() if not refusal.is_saved]

    def passed(self, verb: str, to_keep: bool = False) -> bool:
        """Take in what is half typed, and ask about what is refused. False if the user goes to mend it.

        If the study is wanted `to_keep`, and not for its results, text that is saved with it is no matter.
        """
        self._workspace.document.finish_typing()
        refusals = self.unsaved() if to_keep else self.refusals()
        if not refusals or go_on_without(self._window, verb, refusals):
            return True
        refusals[0].go_to()
        return False

    def study(self, verb: str, to_keep: bool = False) -> Study | None:
        """The study as the window shows it, with its open views and its time cursor."""
        if not self.passed(verb, to_keep):
            return None
        panes = self._shown.panes
        shown = [("view.tab", panes.main.name), ("view.beside", panes.beside and panes.beside.name)]
        return with_settings(self._workspace.viewed, shown)

    def report(self, verb: str) -> Report | None:
        """The open view's result for the study as it now is, once that has been computed."""
        if not self.passed(verb):
            return None
        view = self._shown.view
        for job in view.jobs():
            if not job.current:
                job.resume()  # cancelled before it had anything to show

        def cancel() -> None:
            for job in view.running():
                job.cancel()

        runner = self._workspace.runner
        if not wait_while(
            self._window, runner, "Computing this view", lambda: view.busy, view.running, cancel
        ):
            self._window.statusBar().showMessage(f"Cancelled. {verb} again to get what was finished.", 6000)
            return None
        report = view.report()
        if report is None:
            need = view.notice.need
            more = need.message if need else "This view has no result for the current settings."
            complain(self._window, f"There is nothing to {verb.lower()}.", more)
            return None
        return self.guarded(report)

    def guarded(self, report: Report) -> Report:
        """A report that cannot be saved over a file that the open study reads."""
        return replace(report, inputs=self.inputs())

    def inputs(self) -> tuple[Path, ...]:
        """The open study's own file, and those that it reads, as it is now and as it was saved."""
        own = self._workspace.document.path
        found = files_read(self._workspace.study, own)
        return (own, *found) if own else found

    def _take_in(self) -> None:
        take_in_all(self._window)

    def _announce_change(self) -> None:
        for holder in holders(self._window):
            holder.study_changed()

    def _announce_opening(self) -> None:
        for holder in holders(self._window):
            holder.study_opened()
