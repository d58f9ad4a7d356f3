"""Sweeps: the same study under many settings."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QInputDialog, QMenu

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Link, Report
from langchange_gui.reports.sweeps import swept
from langchange_gui.reports.sweeps.report import SweepReport
from langchange_gui.state.sweeps import usual_varied, with_new_sweep
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.varied import VariedRow
from langchange_gui.views.view import Request, View
from langchange_gui.widgets import numbers
from langchange_gui.widgets.basics import Picker, column, holding, label, row
from langchange_gui.widgets.settings import MenuButton, add_command
from langchange_gui.widgets.speakers import SpeakersPicker
from model import Study, StudyError, with_setting, with_settings
from model.settings import mix_of
from model.study import edits
from model.study.overrides import with_values
from model.study.paths import keys_of
from model.study.society import GENERATIONS
from model.study.sweeps import SHOWS, Varied


class SweepView(View):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.names, self.shows = Picker("Sweep"), Picker("Show", list(SHOWS.values()), 14)
        self.names.picked.connect(
            lambda: workspace.document.set("Show another sweep", "view.sweep", self.names.currentText())
        )
        self.shows.picked.connect(self._choose_show)
        self.speakers = SpeakersPicker("of")
        self.speakers.chosen.connect(lambda speakers: self._change(observe=speakers))
        self.generation = numbers.NumberBox("At generation", 4)
        self.generation.setPlaceholderText("last")
        self.generation.entered.connect(self._enter_generation)
        self._at = holding(row(label("at generation"), self.generation))
        self.rows = [VariedRow(workspace, "Vary", optional=False), VariedRow(workspace, "and", optional=True)]
        for position, each in enumerate(self.rows):
            each.changed.connect(partial(self._vary, position))
        options = [
            self.shows,
            self.speakers,
            self._at,
            self.names,
            MenuButton("Sweeps", self._offer_commands),
        ]
        varied = holding(column(*self.rows, spacing=2))
        varied.setProperty("lecture", False)
        self.arrange(options, above=varied)
        self.plot.clicked.connect(self._open_nearest)
        self.sheet.doubleClicked.connect(lambda index: self._open_row(index.row()))
        self.sheet.entered_row.connect(self._open_row)

    def _with_a_sweep(self) -> tuple[Study, str]:
        """Until the study has a sweep of its own, one is offered, and saved as soon as it is changed."""
        study = self.workspace.study
        return (study, name) if (name := study.sweep_name) else with_new_sweep(study)

    def as_shown(self, study: Study) -> Study:
        return study if study.sweeps else with_new_sweep(study)[0]

    def update_options(self) -> None:
        study, name = self._with_a_sweep()
        sweep, names = study.sweeps[name], list(study.sweeps)
        self.names.offer(names, names.index(name))
        self.names.setVisible(len(names) > 1)
        self.shows.setCurrentIndex(list(SHOWS).index(sweep.show))
        self.speakers.setVisible(sweep.show != "table")
        self.speakers.follow(study.space)
        self._at.setVisible(sweep.show in ("response", "table", "map"))
        self.generation.show_text("" if sweep.generation is None else str(sweep.generation))
        for position, each in enumerate(self.rows):
            each.show_varied(
                study, next(iter(sweep.vary[position:]), None), [varied.path for varied in sweep.vary]
            )
        self.rows[1].setVisible(sweep.show != "bifurcation")

    def request(self) -> Request:
        study, name = self._with_a_sweep()
        study = study.model_copy(update={"sweeps": {name: study.sweeps[name]}}).part("sweeps")
        return study, lambda: swept(study)

    def varied(self) -> dict[tuple[str, ...], str]:
        study, name = self._with_a_sweep()
        sweep = study.sweeps[name]
        shown = sweep.vary[:1] if sweep.show == "bifurcation" else sweep.vary
        return {keys_of(each.path): "Set by the sweep." for each in shown}

    def show_report(self, report: Report) -> None:
        if self.job.current and isinstance(report, SweepReport):
            self.speakers.show_choice(self.workspace.study.space, report.speakers)

    def _edit(self, step: str, change: Callable[[Study, str], Study]) -> bool:
        try:
            return self.workspace.document.edit(step, lambda _: change(*self._with_a_sweep()))
        except StudyError as error:
            self.banner.say(self.explained(error), "danger")
            return False

    def _change(self, **parts: Any) -> None:
        if report := self.report_as(SweepReport):  # whoever is being followed stays so
            parts.setdefault("observe", report.speakers)
        self._edit(
            "Change the sweep",
            lambda study, name: with_settings(
                study, [(("sweeps", name, key), value) for key, value in parts.items()]
            ),
        )

    def _choose_show(self, position: int) -> None:
        study, name = self._with_a_sweep()
        show, vary = list(SHOWS)[position], list(study.sweeps[name].vary)
        if show == "map" and len(vary) == 1:
            vary.append(
                usual_varied(study, "input.contact.share" if vary[0].path == "input.noise" else "input.noise")
            )
        self._change(show=show, vary=vary)

    def _vary(self, position: int, varied: Varied | None) -> None:
        study, name = self._with_a_sweep()
        vary = list(study.sweeps[name].vary)
        vary[position : position + 1] = [varied] if varied else []
        self._change(vary=vary)

    def _enter_generation(self, text: str) -> None:
        try:
            self._change(generation=numbers.parse(text, GENERATIONS) if text.strip() else None)
        except StudyError as error:
            self.banner.say(f"“At generation”: {error.cause}.", "danger")

    def _offer_commands(self, menu: QMenu) -> None:
        add_command(
            menu, "New sweep", lambda: self._edit("Add a sweep", lambda study, _: with_new_sweep(study)[0])
        )
        add_command(menu, "Rename this one…", self._rename)
        add_command(
            menu,
            "Delete this one",
            lambda: self._edit(
                "Delete a sweep", lambda study, name: edits.rename_entries(study, "sweeps", {name: None})
            ),
        )

    def _rename(self) -> None:
        new, accepted = QInputDialog.getText(
            self, "Langchange", "Name of the sweep:", text=self._with_a_sweep()[1]
        )
        if accepted:
            self._edit(
                "Rename a sweep",
                lambda study, old: edits.rename_entries(study, "sweeps", {old: new}),
            )

    def _open_nearest(self, x: float, y: float) -> None:
        report = self.report_as(SweepReport)
        if report and (k := self.plot.nearest(report.places, x, y, reach=60)) is not None:
            self._open(report, report.runs[k], k)

    def _open_row(self, row: int) -> None:
        if report := self.report_as(SweepReport):
            self._open(report, report.rows[row], row)

    def _open(self, report: SweepReport, number: int, place: int) -> None:
        """Take a point's settings. In a bifurcation diagram, the equilibrium there becomes the start."""

        def opened(study: Study, name: str) -> Study:
            study = with_values(study, report.grid.paths, report.grid.point(number))
            if report.starts is None:
                return study
            return with_setting(study, "population.start", mix_of(report.starts[place], study.space))

        if self._edit("Open a run of the sweep", opened):
            self.workspace.open(Link("trajectory"))
