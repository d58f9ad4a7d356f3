"""The one fit to the study's observations, which every view of it shares."""

from PySide6.QtCore import QObject, Signal

from langchange_gui.state.document import Document
from langchange_gui.state.jobs import Job, Runner
from model import Study
from model.history.comparison import STUDY, Comparison, compare
from model.settings.declarations import fields_of
from model.settings.traits import Role
from model.study.history import Goal


def _question(study: Study) -> Study:
    """All that a fit depends on."""
    history = study.history.model_copy(update={"colour": None, "goal": Goal()})
    return study.part("history").model_copy(update={"history": history})


class Fit(QObject):
    """It lasts until the study changes in a way that bears on it, other than by `apply`."""

    changed = Signal()

    def __init__(self, document: Document, runner: Runner, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self.job = Job(runner, self)
        self.job.changed.connect(self.changed)
        self._answered: list[Study] = []  # the question that was asked, and then the study as it was fitted
        document.changed.connect(self.drop_if_stale)

    @property
    def result(self) -> Comparison | None:
        return self.job.result if self.job.current else None

    @property
    def is_slow(self) -> bool:
        """Whether there is more to fit than logistic curves, so that it waits to be asked for."""
        history = self._document.study.history
        return bool(history.free or history.rivals or history.rival_scenarios)

    @property
    def can_apply(self) -> bool:
        study = self._document.study
        return bool(self.result and study.history.free) and _question(study) not in self._answered[1:]

    def drop_if_stale(self) -> None:
        if self.job.state != "idle" and _question(self._document.study) not in self._answered:
            self.job.clear()

    def start(self) -> None:
        study = _question(self._document.study)
        self._answered = [study]
        self.job.request(object(), lambda: compare(study))

    def apply(self) -> None:
        """Give the study the fitted values, as one step that can be undone."""
        own = self.result.model(STUDY) if self.result else None
        if own is None or own.study is None:
            return
        now = self._document.study
        history = own.study.history.model_copy(
            update={"colour": now.history.colour, "goal": now.history.goal}
        )
        asides = [name for name, field in fields_of(Study).items() if field.trait(Role) is Role.ASIDE]
        fitted = own.study.model_copy(
            update={name: getattr(now, name) for name in asides} | {"history": history}
        )
        self._answered[1:] = [_question(fitted)]
        self._document.edit("Apply the fit", lambda _: fitted)
        self.changed.emit()
