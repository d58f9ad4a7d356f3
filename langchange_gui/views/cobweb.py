"""The update map of a two-grammar study, under sliders for a and b."""

from contextlib import suppress
from functools import partial

from langchange_gui.catalogue import ViewRecord
from langchange_gui.charts.marks import percent
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.view import View
from langchange_gui.widgets import numbers
from langchange_gui.widgets.basics import holding, label, row, tip
from model import Study, StudyError, with_setting
from model.analyses.two_grammars import overlaps
from model.settings import SHARE
from model.study.phases import replacing_event, settled_laws


class CobwebView(View):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.sliders = {name: numbers.Slider(name, SHARE) for name in "ab"}
        self.boxes = {name: numbers.NumberBox(name, 6) for name in "ab"}
        options = []
        for name, which in zip("ab", ("first", "second"), strict=True):
            slider, box = self.sliders[name], self.boxes[name]
            slider.setMinimumWidth(150)
            slider.moved.connect(partial(self._set, name))
            slider.grabbed.connect(workspace.document.begin_drag)
            slider.dropped.connect(workspace.document.end_drag)
            box.entered.connect(partial(self._enter, name))
            options.append(holding(row(label(name), slider, box)))
            options[-1].setToolTip(
                tip(f"How much of the {which} grammar's speech is sentences that both have.")
            )
        self.arrange(options)

    def update_options(self) -> None:
        study = self.workspace.study
        with suppress(StudyError):  # the banner says why
            for name, value in zip("ab", overlaps(settled_laws(study)), strict=True):
                self.sliders[name].show_number(value)
                self.boxes[name].show_text(percent(value))
        for name in "ab":
            event = replacing_event(study, ("input", "overlap", name), study.population.generations)
            for widget in (self.sliders[name], self.boxes[name]):
                widget.setEnabled(event is None)
                widget.setToolTip(tip(f"Set by the event “{event}”." if event else ""))

    def _set(self, name: str, value: float | str) -> None:
        def changed(study: Study) -> Study:
            now = dict(zip("ab", (min(each, 1) for each in overlaps(study)), strict=True))
            return with_setting(
                study, "input.overlap", now | {name: value, "grammars": list(map(study.space.key, (0, 1)))}
            )

        self.workspace.document.edit(f"Change {name}", changed)

    def _enter(self, name: str, text: str) -> None:
        try:
            self._set(name, numbers.parse(text, SHARE))
        except StudyError as error:
            self.banner.say(f"{name}: {error.cause}.", "danger")
