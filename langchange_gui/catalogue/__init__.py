"""One record for each view. The window, the commands, scripts and exports all work from these."""

from typing import NamedTuple, get_args

from langchange_gui.catalogue import (
    child,
    ends,
    evidence,
    generation,
    languages,
    scenarios,
    trajectory,
    what_if,
)
from langchange_gui.catalogue.record import Need, ViewRecord, WorkspaceName
from langchange_gui.reports import Report
from model import Study
from model.errors import StudyError, unknown
from model.study.view import ViewName
from model.work import Work

__all__ = ["VIEWS", "WORKSPACES", "Need", "ViewRecord", "view_report", "views_of"]


class WorkspaceRecord(NamedTuple):
    title: str
    question: str


WORKSPACES: dict[WorkspaceName, WorkspaceRecord] = {
    "languages": WorkspaceRecord("Languages", "What can be said?"),
    "child": WorkspaceRecord("One child", "How is it learned?"),
    "population": WorkspaceRecord("Population", "What happens, and why?"),
    "what_if": WorkspaceRecord("What if?", "What would change it?"),
    "evidence": WorkspaceRecord("Evidence", "Does history agree?"),
}

_MODULES = (languages, child, trajectory, generation, ends, scenarios, what_if, evidence)
_RECORDS = {record.name: record for module in _MODULES for record in module.RECORDS}
VIEWS: dict[str, ViewRecord] = {name: _RECORDS[name] for name in get_args(ViewName)}


def views_of(workspace: WorkspaceName) -> list[ViewRecord]:
    return [record for record in VIEWS.values() if record.workspace == workspace]


def view_report(study: Study, name: str | None = None) -> Work[Report]:
    """What a view shows for a study, by default the view that it was saved on."""
    name = study.view.named(name)
    if name not in VIEWS:
        raise StudyError(unknown("view", name, VIEWS))
    return VIEWS[name].cautioned(study)
