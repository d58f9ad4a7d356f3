"""What the views of historical data have in common."""

from functools import partial

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Link
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.history.importing import Importing
from langchange_gui.views.view import Remedy, View
from langchange_gui.widgets.settings import MenuButton
from model import StudyError
from model.tables.questions import Question


class EvidenceView(View):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.importing = Importing(self, workspace)
        self.filters = MenuButton("Filter", self.importing.offer_filters)
        self.open_link = partial(workspace.open, Link("link"))

    def remedy(self) -> Remedy | None:
        is_asked = any(isinstance(job.error, Question) for job in self.jobs())
        return ("Answer…", self.importing.revise_columns) if is_asked else None

    def invitation(self) -> tuple[str, Remedy | None] | None:
        errors = [job.error for job in self.jobs() if isinstance(job.error, StudyError)]
        if any(error.place == ("history", "observe") and not error.file for error in errors):
            message = "This needs to know which sentences or speakers the data count, in every context."
            return message, ("Link them to the theory", self.open_link)
        return None
