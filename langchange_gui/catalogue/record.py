"""What is known of a view, apart from how it is drawn."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from langchange_gui.reports import Report
from langchange_gui.reports.shortfall import shortfall_cautions
from model import Study, with_settings
from model.settings.traits import Role
from model.study.paths import keys_of
from model.study.view import CURSOR
from model.work import Work

WorkspaceName = Literal["languages", "child", "population", "what_if", "evidence"]
Reporter = Callable[[Study], Report | Work[Report]]


class Need(NamedTuple):
    """Why a view has nothing to show, and perhaps a button that changes the study or opens `view`."""

    message: str
    button: str = ""
    changes: Sequence[tuple[str | tuple[str, ...], object]] = ()
    view: str | None = None
    edit: Callable[[Study], Study] | None = None  # for changes that take time to work out

    def met(self, study: Study) -> Study:
        """The study as its button leaves it."""
        study = with_settings(study, self.changes)
        return self.edit(study) if self.edit else study


def learning_of(study: Study, varied: Iterable[str] = ()) -> Study | None:
    """All that children's learning depends on, or None if a view varies the learner itself."""
    if any(keys_of(path)[0] == "learner" for path in varied):
        return None
    return study.part(without=[Role.LENGTH])


@dataclass(frozen=True, kw_only=True)
class ViewRecord:
    name: str  # in `view.tab`, in scripts, and of exported files
    title: str
    workspace: WorkspaceName
    part_of: str | None = None  # the view whose answer it details
    about: str  # the question that it answers
    manual: str  # a page, and perhaps `#` and a heading
    report: Reporter
    widget: str  # a class below `views`, which needs Qt and so is only named here
    options: Sequence[str] = ()  # the settings that it reads, beyond those of a run
    unread: Collection[Role] = ()
    needs: Callable[[Study], Need | None] = lambda study: None
    # The part of a study in which to look for children who learn no language; None for no such caution.
    learning: Callable[[Study], Study | None] = learning_of
    # By file name, the studies to export it for, where that is not just the study itself.
    exports: Callable[[Study], Mapping[str, Study]] | None = None

    def part(self, study: Study) -> Study:
        """All that its report depends on."""
        return study.part(*self.options, without=self.unread)

    @property
    def reads_cursor(self) -> bool:
        return any(f"{CURSOR}.".startswith(f"{path}.") for path in self.options)

    def cautioned(self, study: Study, report: Reporter | None = None) -> Work[Report]:
        """Its report, or another that is like it, with any caution that children learn no language."""
        work = (report or self.report)(study)
        found = work if isinstance(work, Report) else (yield from work)
        learning = self.learning(study)
        if learning is None:
            return found
        return replace(found, cautions=[*found.cautions, *shortfall_cautions(learning)])
