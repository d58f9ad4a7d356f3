"""The learner view: one child's chain, curves and life, and many children's paths."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu, QWidget

from langchange_gui.catalogue import ViewRecord
from langchange_gui.reports import Report, chain, learnability, life, parameter_moves
from langchange_gui.reports.listening import target_of
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.view import Request, View
from langchange_gui.widgets import numbers
from langchange_gui.widgets.basics import Flow, Picker, button, holding, label, row
from langchange_gui.widgets.forms import Choice, control
from langchange_gui.widgets.settings import MenuButton, add_ticks
from langchange_gui.widgets.speakers import SpeakersPicker
from model import Study, StudyError
from model.analyses.children import rivals
from model.settings import SHARE
from model.study.paths import describe
from model.study.phases import in_force

_PATH = ("view", "learner")
_SIMULATED = ("children", "rivals")


def _has_teachers(study: Study) -> bool:
    with suppress(StudyError):  # the banner says what is wrong with the events
        return in_force(study, study.view.learner.generation).population.learns_from == "teacher"
    return False


class SuccessChoice(Choice):
    """Until something is chosen, it shows what the view on show counts."""

    simulated = False

    @property
    def value(self) -> str:
        return self.workspace.study.view.learner.counted(self.simulated)


class LearnerTab(View):
    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        document = workspace.document
        self.selected: tuple[int, int] | None = None  # the selected arrow
        self.step = 1  # in one child's life
        self.target = SpeakersPicker("Target", parameters=False)
        self.target.chosen.connect(partial(document.set, "Change the target", (*_PATH, "target")))
        self.parameter = SpeakersPicker("Moves to", grammars=False)
        self.parameter.chosen.connect(
            partial(document.set, "Explain another parameter", (*_PATH, "parameter"))
        )
        self.teacher = SpeakersPicker("taught by", "anyone", parameters=False)
        self.teacher.chosen.connect(partial(document.set, "Choose the teacher", (*_PATH, "teacher")))
        self.community = Picker("Community")
        self.community.picked.connect(self._choose_community)
        self.frequencies = numbers.NumberBox("Frequencies of triggers", 12)
        self.frequencies.setPlaceholderText("8%, 1%")
        self.frequencies.entered.connect(self._enter_frequencies)
        self.stepping = [
            button(text, partial(self._advance, by))
            for text, by in (("Back", -1), ("Next sentence", 1), ("Next change", 0))
        ]

        success = SuccessChoice(workspace, describe(workspace.study, (*_PATH, "success")))
        success.simulated = self.name in _SIMULATED
        names = "hears measure confidence child children cutoff threshold"
        self._options: dict[str, QWidget] = {
            name: control(workspace, *_PATH, name, compact=True) for name in names.split()
        }
        self._options |= {
            "target": self.target,
            "success": success,
            "community": self.community,
            "teacher": self.teacher,
            "parameter": self.parameter,
            "rivals": MenuButton("Other learners", self._offer_rivals),
            "frequencies": holding(row(label("Triggers at"), self.frequencies)),
            "steps": holding(row(*self.stepping)),
        }
        above = [
            self._options[name]
            for name in (
                "measure",
                "hears",
                "community",
                "teacher",
                "target",
                "success",
                "parameter",
                "rivals",
            )
        ]
        self.arrange(above, holding(Flow(*(each for each in self._options.values() if each not in above))))
        self.plot.clicked.connect(self._select)

    def update_options(self) -> None:
        study = self.workspace.viewed
        view, show, large = (
            study.view.learner,
            self.name,
            study.space.size > learnability.WHOLE_TABLE,
        )
        pure = view.hears == "target"
        applies = {
            "hears": show != "learnability",
            "target": large if show == "learnability" else pure or show in _SIMULATED,
            "community": show != "learnability" and not pure and bool(study.communities),
            "teacher": show != "learnability" and not pure and _has_teachers(study),
            "measure": show == "learnability",
            "success": show in ("learnability", *_SIMULATED) or (show == "curves" and pure),
            "confidence": show == "curves" and pure,
            "parameter": show == "flow",
            "frequencies": show == "children" and pure and study.space.size == 2,
        }
        for name, widget in self._options.items():
            widget.setVisible(
                applies.get(name, show == "life" if name in ("child", "steps") else show in _SIMULATED)
            )
        self.target.show_choice(study.space, study.space.key(target_of(study)))
        self.teacher.show_choice(study.space, view.teacher)
        names = list(study.communities)
        chosen = names.index(view.community) + 1 if view.community in names else 0
        self.community.offer(["All communities", *names], chosen)
        self.parameter.show_choice(study.space, study.space.with_value(*parameter_moves.explained(study)))
        self.frequencies.show_text(", ".join(numbers.spell(each, SHARE) for each in view.frequencies))

    def request(self) -> Request:
        study = self.record.part(self.workspace.viewed)
        work: dict[str, Callable[[], Any]] = {
            "graph": partial(chain.graph, study, self.selected),
            "matrix": partial(chain.matrix, study, self.selected),
            "life": partial(life.life, study, self.step),
        }
        return (study, self.selected, self.step), work.get(self.name, partial(self.record.report, study))

    def _choose_community(self, position: int) -> None:
        name = self.community.currentText() if position else None
        self.workspace.document.set("Choose the community", (*_PATH, "community"), name)

    def _current(self, *shows: str) -> Report | None:
        return self.report() if self.name in shows else None

    def _select(self, x: float, y: float) -> None:
        if report := self._current("graph", "matrix"):
            places, moves = report.source
            nearest = self.plot.nearest(places, x, y, reach=30)
            self.selected = None if nearest is None else moves[nearest]
            self.refresh()

    def _advance(self, by: int) -> None:
        if self.job.result and self.name == "life" and isinstance(self.job.result.source, life.Span):
            length, changes = self.job.result.source
            step = min(self.step, length)
            self.step = (
                min(max(step + by, 1), length) if by else next((k for k in changes if k > step), length)
            )
            self.refresh()

    def _offer_rivals(self, menu: QMenu) -> None:
        study = self.workspace.study
        names = [name for name in rivals(study) if name != study.learner.variant]
        add_ticks(
            menu,
            names,
            study.view.learner.rivals,
            partial(self.workspace.document.set, "Choose learners", (*_PATH, "rivals")),
        )

    def _enter_frequencies(self, text: str) -> None:
        try:
            values = [
                numbers.parse(part, SHARE)
                for part in text.replace(", ", " ").replace("%,", "% ").replace(";", " ").split()
            ]
            self.workspace.document.set("Change the frequencies of triggers", (*_PATH, "frequencies"), values)
        except StudyError as error:
            self.banner.say(f"“Triggers at”: {error.cause}.", "danger")
