"""Neighbouring theories: what each would bring, and making one the study's own."""

from functools import partial

from PySide6.QtWidgets import QMenu, QMessageBox

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Link, Report, theory_words
from langchange_gui.reports.other_theories import TheoriesReport, arranged
from langchange_gui.reports.theory_runs import both_runs, runs_report
from langchange_gui.reports.words import counted
from langchange_gui.state.jobs import Job
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.outcome import GenerationChooser, OutcomeChooser
from langchange_gui.views.ranking import RankingView
from langchange_gui.views.view import Remedy, Request
from langchange_gui.widgets.basics import Picker, button, holding, label, message_box, row
from langchange_gui.widgets.forms import control
from langchange_gui.widgets.settings import MenuButton, add_command
from model import Study, StudyError, limits, with_settings
from model.analyses.other_theories import Theory, adopted
from model.history.goals import observed
from model.history.other_theories import FitRanking
from model.observables import described
from model.study import edits
from model.study.overrides import with_values
from model.study.scenarios import keeping

_OPTIONS = ("view", "what_if")
_LONGEST = 22  # characters of a sentence on a button
_APPLY = "Apply another theory"
_AS_TABLE = """Other theories amend the table of sentences, not the rules that generate it. \
To apply this one, the rules must become a table. Undo brings them back."""


class TheoriesView(RankingView):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record, is_tall=True)
        self._report: TheoriesReport | None = None
        self.outcome, self.generation = OutcomeChooser(workspace), GenerationChooser(workspace)
        self.sentences = Picker("Sentences to amend", characters=10)
        self.sentences.picked.connect(self._add_sentence)
        self._offered: tuple[object, ...] = ()
        self.chosen = MenuButton("", self._list_chosen)
        hint = "Make this the study's theory, and keep the present run beside it as a scenario."
        self.apply = button("Apply this theory", self._apply, hint)
        self._adopting = Job(workspace.runner, self)  # turning many rules into a table takes a while
        self._adopting.changed.connect(self._finish_applying)
        self.offer(self.apply)
        order, keep_start = (control(workspace, *_OPTIONS, name) for name in ("order", "keep_start"))
        amending = holding(row(label("by amending"), self.chosen, self.sentences))
        self.arrange_under([order, self.outcome, self.generation, amending, keep_start])

    @property
    def _is_by_fit(self) -> bool:
        return self.workspace.study.view.what_if.order in ("fit", "refit")

    def update_options(self) -> None:
        study = self.workspace.study
        for part in (self.outcome, self.generation):
            part.setVisible(not self._is_by_fit)
            part.refresh()
        amended, texts = study.view.amend, study.space.texts
        if self._offered != (texts, bool(amended)):
            self._offered = texts, bool(amended)
            self.sentences.offer(["one more…" if amended else "any sentence", *texts], 0)
        self.chosen.setVisible(bool(amended))
        is_short = len(amended) == 1 and len(amended[0]) <= _LONGEST
        only = f"“{amended[0]}”" if is_short else counted(len(amended), "sentence")
        self.chosen.setText(f"{only}  ".replace("&", "&&"))

    def _add_sentence(self, position: int) -> None:
        self.sentences.setCurrentIndex(0)
        study = self.workspace.study
        if position:
            self._amend(*study.view.amend, study.space.texts[position - 1])

    def _list_chosen(self, menu: QMenu) -> None:
        amended = self.workspace.study.view.amend
        add_command(menu, "Amend any sentence", self._amend)
        for text in amended:
            add_command(menu, f"Leave out “{text}”", partial(self._amend, *(t for t in amended if t != text)))

    def _amend(self, *texts: str) -> None:
        self.workspace.document.set("Choose sentences to amend", "view.amend", list(dict.fromkeys(texts)))

    def request(self) -> Request:
        """Sorting or sifting the theories does not try them again."""
        usual: list[tuple[tuple[str, ...], object]] = [((*_OPTIONS, "keep_start"), False)]
        if not self._is_by_fit:
            usual.append(((*_OPTIONS, "order"), "change"))
        study = with_settings(self.record.part(self.workspace.study), usual)
        return study, lambda: self.record.report(study)

    def additions(self) -> object:
        options = self.workspace.study.view.what_if
        return options.order, options.keep_start

    def finished(self, report: Report) -> Report:
        assert isinstance(report, TheoriesReport)
        options = self.workspace.study.view.what_if
        is_of_other_kind = isinstance(report.trial.ranking, FitRanking) != self._is_by_fit
        if is_of_other_kind or (options.order not in ("lower", "raise") and not options.keep_start):
            return report
        return arranged(report.trial, options.order, options.keep_start)

    def invitation(self) -> tuple[str, Remedy | None] | None:
        history = self.workspace.study.history
        if self._is_by_fit and history.rows is None:
            bring = partial(self.workspace.open, Link("data"))
            return "Ranking theories by their fit needs counts from a corpus.", ("Bring some", bring)
        error = self.job.error
        if isinstance(error, StudyError) and error.place == ("history", "observe"):
            link = partial(self.workspace.open, Link("link"))
            return self.explained(error), ("Link them to the theory", link)
        return super().invitation()

    def show_report(self, report: Report) -> None:
        assert isinstance(report, TheoriesReport)
        self._report = report
        super().show_report(report)

    def forget(self) -> None:
        super().forget()
        self._report = None
        self._adopting.clear()

    def _selection(self) -> tuple[TheoriesReport, Theory] | None:
        if self._report is None or self.list.place is None or not self.up_to_date:
            return None
        return self._report, self._report.theories[self.list.place[1]]

    def request_detail(self) -> None:
        if (selection := self._selection()) is None:
            return
        (study, found, *_), theory = selection[0].trial, selection[1]
        if theory.verdict.problem:
            self.detail_job.clear()
        else:
            self.detail_job.request((study, theory.amendment), lambda: both_runs(study, found, theory))

    def show_detail(self) -> None:
        if (selection := self._selection()) is None:
            return
        study, theory = selection[0].trial.ranking.study, selection[1]
        self.heading.setText(theory_words.proposal(study.space, theory.amendment))
        self.account.setText(theory_words.details(study, theory))
        self.detail.show_chart(self.detail_job.result)
        self.detail.set_stale(not self.detail_job.current)
        self.apply.setText("Apply, with its fitted values" if theory.verdict.values else "Apply this theory")

    def other_figures(self) -> dict[str, Report]:
        if self._selection() is None or not self.detail_job.current or self.detail_job.result is None:
            return {}
        study = self.workspace.study
        outcome = None if self._is_by_fit else f"the share of {described(study.space, observed(study))}"
        return {
            "The selected theory's run": runs_report(self.detail_job.result, self.heading.text(), outcome)
        }

    def _apply(self) -> None:
        self.workspace.document.finish_typing()
        if (selection := self._selection()) is None:
            return
        study, theory = self.workspace.study, selection[1]
        if not study.space.rules:
            if self.edit(_APPLY, lambda study: _applied(study, theory)):
                self.workspace.open(Link("trajectory"))
        elif self._may_make_table():
            self._adopting.clear()
            self._adopting.request(study, lambda: (study, _applied(study, theory)))

    def _may_make_table(self) -> bool:
        box = message_box(self, QMessageBox.Icon.Question, "Turn the rules into a table?", _AS_TABLE)
        box.setStandardButtons(QMessageBox.StandardButton.Ok | QMessageBox.StandardButton.Cancel)
        box.button(QMessageBox.StandardButton.Ok).setText("Make a table, and apply")
        box.deleteLater()
        return box.exec() == QMessageBox.StandardButton.Ok

    def _finish_applying(self) -> None:
        job = self._adopting
        self.apply.setEnabled(job.state != "running")
        if isinstance(job.error, StudyError):
            self.problem.report(job.error.cause)
        if job.state != "done":
            return
        before, after = job.result
        job.clear()
        if before is not self.workspace.study:
            self.problem.report("the study changed meanwhile, so the theory was not applied")
        elif self.edit(_APPLY, lambda study: after):
            self.workspace.open(Link("trajectory"))


def _applied(study: Study, theory: Theory) -> Study:
    """With the present run kept as a scenario, if there is room for one."""
    if not keeping.kept_as(study) and len(study.scenarios) < limits.SCENARIOS:
        name = "Former theory"
        study = keeping.keep(
            study, edits.unused(name, 1, study.scenarios) if name in study.scenarios else name
        )
    if theory.verdict.values:
        study = with_values(study, study.history.free, theory.verdict.values)
    return adopted(study, theory.amendment)
