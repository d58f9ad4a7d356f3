"""The tables that each command offers."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from langchange_gui import reports
from langchange_gui.catalogue import VIEWS
from langchange_gui.catalogue.record import Reporter
from langchange_gui.reports import Report
from model import Study, with_setting
from model.population import evolve
from model.study.view import Success
from model.work import Work, staged


class Output(NamedTuple):
    view: str  # that it is, or is most like
    report: Reporter | None = None  # where it is not that view's own


class Command(NamedTuple):
    help: str
    tables: Mapping[str, Output]  # the first is the default


def _run(by: str, study: Study) -> Work[Report]:
    run = yield from staged(evolve(study), 0, 1)
    view = study.view.trajectory.model_copy(update={"by": by, "community": None})
    return reports.trajectory.trajectory(run, view, spread=False)


def _learnability(success: Success) -> Output:
    return Output("learnability", lambda study: reports.learnability.learnability(study, success))


def _equilibria(table: str) -> Output:
    return Output("equilibria", lambda study: reports.equilibria.equilibria(study, table))


def _advantages(show: str) -> Output:
    report = VIEWS["advantages"].report
    return Output("advantages", lambda study: report(with_setting(study, "view.generation.advantages", show)))


def _sweep(show: str) -> Output:
    return Output("sweep", lambda study: reports.sweeps.swept(study, show))


COMMANDS = {
    "run": Command(
        "the shares in each generation",
        {
            "grammars": Output("trajectory", partial(_run, "grammar")),
            "parameters": Output("trajectory", partial(_run, "parameter")),
            "sentences": Output("trajectory", partial(_run, "sentence")),
            "heard": Output("trajectory", partial(_run, "heard")),
            "bands": Output("trajectory"),
            "communities": Output("spread"),
            "fixation": Output("fixation"),
            "portrait": Output("portrait"),
            "scenarios": Output("scenarios", lambda study: reports.scenarios.comparison(study)),
        },
    ),
    "space": Command(
        "the grammars, their sentences and what tells them apart",
        {
            "grammars": Output("contrast", lambda study: reports.space.grammars(study)),
            "sentences": Output("contrast", lambda study: reports.space.sentences(study)),
            "contrast": Output("contrast"),
            "triggers": Output("triggers"),
        },
    ),
    "learnability": Command(
        "the chance of reaching each target from each start, and the wait",
        {
            "learnability": _learnability("target"),
            "equivalents": _learnability("equivalents"),
            "supersets": _learnability("supersets"),
            "overall": Output("learnability", lambda study: reports.learnability.overall(study)),
            "chain": Output("graph"),
            "matrix": Output("matrix"),
            "curves": Output("curves"),
            "flow": Output("flow"),
        },
    ),
    "learners": Command(
        "learners compared on one target",
        {"comparison": Output("rivals"), "children": Output("children")},
    ),
    "equilibria": Command(
        "equilibria and their stability",
        {
            "equilibria": _equilibria("equilibria"),
            "cycles": _equilibria("cycles"),
            "details": _equilibria("details"),
            "communities": _equilibria("communities"),
            "lyapunov": Output("equilibria", lambda study: reports.equilibria.lyapunov(study)),
            "ends": Output("ends"),
            "basins": Output("basins"),
            "map": Output("map"),
        },
    ),
    "sweep": Command(
        "runs over the values of one or more settings",
        {show: _sweep(show) for show in ("curves", "response", "table", "map", "bifurcation")},
    ),
    "fit": Command(
        "settings and logistic curves fitted to historical data",
        {
            **{name: Output(name) for name in ("fit", "comparison", "residuals", "data", "drift")},
            "goal": Output("goal", lambda study: reports.goal.goal(study)),
        },
    ),
    "explain": Command(
        "what happens, why, and what would change it",
        {
            "sentences": Output("effects", lambda study: reports.effects.sentences(study)),
            "settings": Output("effects", lambda study: reports.effects.settings(study)),
            "tipping": Output("effects", lambda study: reports.effects.tipping(study)),
            "edits": Output("theories", lambda study: reports.other_theories.edits(study)),
            "fits": Output("theories", lambda study: reports.other_theories.fits(study)),
            "refits": Output("theories", lambda study: reports.other_theories.refits(study)),
            "story": Output("trajectory", lambda study: reports.story.story(study)),
            "flow": Output("generation", lambda study: reports.generation.flows(study)),
            "mislearning": Output("mislearning", lambda study: reports.mislearning.lessons(study)),
            "causes": Output("mislearning", lambda study: reports.mislearning.sentences(study)),
            "penalties": _advantages("curves"),
            "advantages": _advantages("matrix"),
        },
    ),
    "replicate": Command(
        "the papers' numbers beside those computed now",
        {"numbers": Output("contrast", lambda study: reports.replication.replication())},
    ),
}


def command_report(study: Study, command: str, table: str) -> Work[Report]:
    """One of a command's tables."""
    output = COMMANDS[command].tables[table]
    return VIEWS[output.view].cautioned(study, output.report)
