"""What belongs to the window rather than the study: the current run, and runs pinned or launched."""

from collections.abc import Mapping
from dataclasses import fields
from functools import cache, partial

from PySide6.QtCore import QObject, Signal

from langchange_gui.state.document import Document
from langchange_gui.state.jobs import Job, Runner
from model import Run, Study
from model.population import evolve
from model.study.phases import overridden_throughout

MOST_PINNED = 3
_LARGE = 10_000  # sentences, past which showing a study takes the window several frames


class Workspace(QObject):
    changed = Signal()
    show_tab = Signal(str)
    varied_changed = Signal()

    def __init__(self, study: Study, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document = Document(study, self)
        self.runner = Runner(self)
        self.run = Job(self.runner, self)  # the study's own trajectory, which several widgets show
        self.pinned: tuple[Run, ...] = ()
        self.launched: tuple[dict[str, float], ...] = ()  # starts clicked in the portrait
        self._varied: Mapping[tuple[str, ...], str] = {}
        self._grammars = self._grammar_key()
        self.document.opened.connect(self._forget)
        self.document.changed.connect(self._follow)
        self._follow()

    @property
    def study(self) -> Study:
        return self.document.study

    def show_varied(self, varied: Mapping[tuple[str, ...], str]) -> None:
        """Say which settings the view on show gives values of its own, by their keys, and why."""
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

    def pin(self) -> None:
        if self.run.state == "done" and self.run.result not in self.pinned:
            self.pinned = (*self.pinned, self.run.result)[-MOST_PINNED:]
            self.changed.emit()

    def unpin(self) -> None:
        self.pinned = ()
        self.changed.emit()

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
        self.pinned, self.launched = (), ()
        self.run.clear()

    def _follow(self) -> None:
        # Every control asks, at every repaint.
        self._overridden = cache(partial(overridden_throughout, self.study))
        study = self.study.part()
        if self._grammars != self._grammar_key():  # the keys of a launched start may now mean something else
            self._grammars, self.launched = self._grammar_key(), ()
        self.runner.gives_way = len(study.space.sentences) > _LARGE
        self.run.request(_run_key(study), lambda: evolve(study))
        self.changed.emit()


def _run_key(study: Study) -> object:
    """All but the text of its rules, of which a run reads only what they generate."""
    space = study.space
    parts = [getattr(space, each.name) for each in fields(space) if each.compare and each.name != "rules"]
    return study.model_copy(update={"space": None}), parts
