"""What belongs to the window rather than the study: the current run, and the runs launched beside it."""

from collections.abc import Mapping
from dataclasses import fields
from functools import cache, cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from langchange_gui.reports import Link
from langchange_gui.state.cursor import Cursor
from langchange_gui.state.document import Document
from langchange_gui.state.jobs import Job, Runner
from langchange_gui.state.scenarios import Scenarios
from model import Study, StudyError, with_settings
from model.population import evolve
from model.study.paths import keys_of
from model.study.phases import overridden_throughout
from model.study.view import CURSOR

if TYPE_CHECKING:
    from langchange_gui.state.fit import Fit

_LARGE = 10_000  # sentences, past which showing a study takes the window several frames


class Workspace(QObject):
    changed = Signal()
    view_wanted = Signal(str)
    setting_wanted = Signal(tuple)  # the keys of one that a view has changed, for its panel to show
    link_refused = Signal(object)  # a StudyError
    varied_changed = Signal()

    def __init__(self, study: Study, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document = Document(study, self)
        self.runner = Runner(self)
        self.run = Job(self.runner, self)  # the study's own trajectory, which several widgets show
        self.scenarios = Scenarios(self.document, self.runner, self.run, self)
        self.scenarios.changed.connect(self.changed)
        self.launched: tuple[dict[str, float], ...] = ()  # starts clicked in the portrait
        self.cursor = Cursor(self)
        self._varied: Mapping[tuple[str, ...], str] = {}
        self._varied_by: dict[str, Mapping[tuple[str, ...], str]] = {}
        self._grammars = self._grammar_key()
        self.document.opened.connect(self._forget)
        self.document.changed.connect(self._follow)
        self._forget()
        self._follow()

    @property
    def study(self) -> Study:
        return self.document.study

    @cached_property
    def fit(self) -> "Fit":
        """The fit to the study's observations."""
        from langchange_gui.state.fit import Fit  # slow to load

        return Fit(self.document, self.runner, self)

    @property
    def viewed(self) -> Study:
        """The study, with the time cursor written into it."""
        study, generation = self.study, self.cursor.saved
        if study.view.learner.generation == generation:
            return study
        learner = study.view.learner.model_copy(update={"generation": generation})
        return study.model_copy(update={"view": study.view.model_copy(update={"learner": learner})})

    def open(self, link: Link) -> None:
        """Show a view, with the settings and at the generation that a link gives."""
        changes = []
        for path, value in link.changes:
            keys = keys_of(path) if isinstance(path, str) else path
            if keys == keys_of(CURSOR) and isinstance(value, int):
                self.cursor.pause()
                self.cursor.move_to(value)
            else:
                changes.append((keys, value))
        try:
            if changes and not self.document.edit("Follow a link", partial(with_settings, changes=changes)):
                return
        except StudyError as error:
            self.link_refused.emit(error)
        else:
            self.view_wanted.emit(link.view)

    def show_varied(self, view: str, varied: Mapping[tuple[str, ...], str] | None) -> None:
        """Say which settings a view gives values of its own, by their keys, and why. None if it is hidden."""
        if varied is None:
            self._varied_by.pop(view, None)
        else:
            self._varied_by[view] = varied
        # A setting still matters if either view on show reads it.
        shown = list(self._varied_by.values()) or [{}]
        varied = {keys: reason for keys, reason in shown[0].items() if all(keys in each for each in shown)}
        if varied != self._varied:
            self._varied = varied
            self.varied_changed.emit()

    def varied_entries(self, keys: tuple[str, ...]) -> dict[str, str]:
        """For a mix: by grammar, why the view on show takes no notice of its share."""
        return {own[-1]: reason for own, reason in self._varied.items() if own[:-1] == keys}

    def overridden(self, keys: tuple[str, ...]) -> str | None:
        """A sentence on what leaves a setting without effect on what is shown, or None if nothing does."""
        by_view = (reason for own, reason in self._varied.items() if keys[: len(own)] == own)
        return next(by_view, None) or self._overridden(keys, (*self._varied, *self.study.history.free))

    def launch(self, start: dict[str, float]) -> None:
        self.launched = (*self.launched, start)
        self.changed.emit()

    def clear_launched(self) -> None:
        self.launched = ()
        self.changed.emit()

    def close(self) -> None:
        self.document.history.blockSignals(True)  # it signals as it is destroyed, after its listeners
        self.runner.close()

    def _grammar_key(self) -> object:
        return self.study.space.grammars

    def _forget(self) -> None:
        self.launched = ()
        self.run.clear()
        self.cursor.pause()
        self.cursor.set_last(self.study.population.generations)
        self.cursor.restore(self.study.view.learner.generation)

    def _follow(self) -> None:
        # Every control asks, at every repaint.
        self._overridden = cache(partial(overridden_throughout, self.study))
        study = self.study.part()
        if self._grammars != self._grammar_key():  # the keys of a launched start may now mean something else
            self._grammars, self.launched = self._grammar_key(), ()
        self.runner.gives_way = len(study.space.sentences) > _LARGE
        self.run.request(_run_key(study), lambda: evolve(study))
        self.cursor.set_last(study.population.generations)
        self.changed.emit()


def _run_key(study: Study) -> object:
    """All but the text of its rules, of which a run reads only what they generate."""
    space = study.space
    parts = [getattr(space, each.name) for each in fields(space) if each.compare and each.name != "rules"]
    return study.model_copy(update={"space": None}), parts
