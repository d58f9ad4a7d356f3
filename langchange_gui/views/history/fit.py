"""The three views of the window's one fit: its estimates, its residuals, and the ranking of theories."""

from functools import partial

from PySide6.QtGui import QShowEvent

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import fits, history
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.history.choices import FreeSettings, Rivals
from langchange_gui.views.history.view import EvidenceView
from langchange_gui.views.view import Request
from langchange_gui.widgets.basics import Banner, Fold, button
from model.history.comparison import STUDY


class FittedView(EvidenceView):
    """Until there is a fit, it shows the data under the study's prediction as that stands."""

    fits_when_opened = True

    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.fit = workspace.fit
        self.lacking = Banner()
        self.aside_sheet.kept_whole = ("estimate", "95% interval")
        self._is_refreshing = False
        self.fit.changed.connect(self.refresh)

    def refresh(self) -> None:
        if not self._is_refreshing:  # starting or dropping a fit calls it again
            self._is_refreshing = True
            try:
                super().refresh()
            finally:
                self._is_refreshing = False

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        is_wanted = self.fits_when_opened and not event.spontaneous() and self.notice.need is None
        if is_wanted and self.fit.job.state == "idle":
            self.fit.start()

    def update_options(self) -> None:
        self.fit.drop_if_stale()
        if self.fit.job.state == "idle" and not self.fit.is_slow:
            self.fit.start()
        if self.fit.job.state == "idle":
            message = "Not fitted yet. This is the prediction with the settings as they stand."
            self.lacking.say(message, "accent", ("Fit", self.fit.start))
        elif self.fit.result and self.fit.result.model(STUDY) is None:
            message = "The study takes no part until you say what the data count."
            self.lacking.say(message, "accent", ("Link them to the theory", self.open_link))
        else:
            self.lacking.say("")

    def jobs(self) -> list[Job]:
        return [self.job] if self.fit.job.state == "idle" else [self.job, self.fit.job]

    def request(self) -> Request:
        study, found = self.record.part(self.workspace.study), self.fit.result
        if found is None:
            return study, partial(history.data, study)
        return (study, found), partial(fits.fitted, study, self.name, found)


class FitView(FittedView):
    fits_when_opened = False  # the settings to fit may be yet to be chosen

    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.free = FreeSettings(workspace)
        self.listed = Fold("Settings to fit", self.free)
        self.listed.heading.setChecked(True)
        self.rivals = Rivals(workspace)
        hint = "Give the study the fitted values, as one step that can be undone."
        self.apply = button("Apply the fitted values", self._apply, hint)
        self.arrange([self.filters, self.rivals, self.apply], self.listed, above=self.lacking)
        self._was_running = False

    def update_options(self) -> None:
        super().update_options()
        self.free.refresh()
        self.apply.setVisible(bool(self.workspace.study.history.free))
        self.apply.setEnabled(self.fit.can_apply)
        is_running = self.fit.job.state == "running"
        if is_running and not self._was_running and self.workspace.study.history.free:
            self.listed.heading.setChecked(False)  # to leave room for the answer
        self._was_running = is_running

    def _apply(self) -> None:
        self.rivals.setFocus()  # Apply is about to be disabled, which would hand the keyboard to a setting
        self.fit.apply()


class ResidualsView(FittedView):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.arrange([self.filters], above=self.lacking)


class ComparisonView(FittedView):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.rivals = Rivals(workspace)
        self.arrange([self.filters, self.rivals], above=self.lacking)
