"""Edits made on a plot of the run: its starting shares, the times of its events, and its luck."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QPushButton

from langchange_gui.reports.events import EventKey
from langchange_gui.reports.trajectory import StartKey
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.run_view import RunView
from langchange_gui.widgets.basics import button
from model import Study, StudyError, with_setting
from model.study.paths import describe
from model.study.starts import starting_share, with_starting_share

_STEP = 0.01  # of the population, for each press of an arrow key


def run_again_button(workspace: Workspace) -> QPushButton:
    def with_next_seed(study: Study) -> Study:
        limits = describe(study, "seed").range
        return with_setting(study, "seed", study.seed + 1 if limits and study.seed < limits.high else 0)

    hint = "The same settings with other luck: this takes the next random seed."
    return button("Run again", lambda: workspace.document.edit("Run again", with_next_seed), hint)


class PlotEditor(QObject):
    """Turns the drags on a view's plot into edits. A drag, or a run of key presses, is one undo step."""

    def __init__(self, view: RunView) -> None:
        super().__init__(view)
        self._view, self._document = view, view.workspace.document
        grips = view.plot.grips
        grips.is_editable = True
        grips.began.connect(self._begin)
        grips.dragged.connect(self._move)
        grips.ended.connect(self._end)
        grips.nudged.connect(self._nudge)

    def _begin(self) -> None:
        self._document.finish_typing()
        self._document.begin_drag()

    def _end(self, keep: bool) -> None:
        if not keep and self._document.dragging:
            self._document.edit("", lambda before: before)
        self._document.end_drag()

    def _move(self, key: StartKey | EventKey, value: float) -> None:
        if not self._document.dragging:  # Undo, or another study, has ended it
            return
        if isinstance(key, StartKey):
            self._edit(key, lambda study: with_starting_share(study, key.speakers, value, key.community))
        else:
            self._edit(key, lambda study: _with_event_at(study, key.name, round(value)))

    def _nudge(self, key: StartKey | EventKey, steps: int) -> None:
        def nudged(study: Study) -> Study:
            if isinstance(key, EventKey):
                return _with_event_at(study, key.name, study.events[key.name].generation + steps)
            share = round(starting_share(study, key.speakers, key.community) + steps * _STEP, 10)
            return with_starting_share(study, key.speakers, min(max(share, 0), 1), key.community)

        self._edit(key, nudged, continuing=True)

    def _edit(
        self, key: StartKey | EventKey, change: Callable[[Study], Study], continuing: bool = False
    ) -> None:
        if not self._is_still_there(key):
            return
        try:
            if isinstance(key, StartKey):
                label = f"Change the starting share of {self._document.study.space.describe(key.speakers)}"
            else:
                label = f"Move the event “{key.name}”"
            self._document.edit(label, change, continuing)
        except StudyError as error:
            self._view.banner.say(self._view.explained(error))

    def _is_still_there(self, key: StartKey | EventKey) -> bool:
        """The plot may be of an earlier study, whose keys meant other things."""
        study, run = self._document.study, self._view.workspace.run.result
        if isinstance(key, EventKey):
            return key.name in study.events
        same_grammars = run is not None and run.study.space.grammars == study.space.grammars
        return same_grammars and key.community in (None, *study.communities)


def _with_event_at(study: Study, name: str, generation: int) -> Study:
    within = min(max(generation, 0), study.population.generations)
    return with_setting(study, ("events", name, "generation"), within)
