"""The reports that each command offers."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from importlib import import_module
from typing import Any, NamedTuple

from langchange_gui.reports import society, space
from langchange_gui.reports.report import Report
from langchange_gui.reports.shortfall import examined, shortfall_cautions
from langchange_gui.reports.trajectory import trajectory
from model import Run, Study, with_setting
from model.errors import StudyError, unknown
from model.population import evolve
from model.work import Work, staged


class Command(NamedTuple):
    help: str
    view: str  # the tab of the window that it is most like
    tables: Mapping[str, Callable[[Study], Report | Work[Report]]]  # the first is the default


def _run(by: str, study: Study) -> Work[Report]:
    run = yield from staged(evolve(study), 0, 1)
    view = study.view.trajectory.model_copy(update={"by": by, "community": None})
    return trajectory(run, view, spread=False)


def _of_run(report: Callable[[Run], Report], study: Study) -> Work[Report]:
    return report((yield from staged(evolve(study), 0, 1)))


def _later(module: str, function: str, *arguments: object) -> Callable[[Study], Any]:
    """A report whose module is slow to load, and so is loaded only for the command that needs it."""
    return lambda study: getattr(import_module(f"langchange_gui.reports.{module}"), function)(
        study, *arguments
    )


COMMANDS = {
    "run": Command(
        "the shares in each generation",
        "trajectory",
        {
            "grammars": partial(_run, "grammar"),
            "parameters": partial(_run, "parameter"),
            "sentences": partial(_run, "sentence"),
            "heard": partial(_run, "heard"),
            "bands": partial(_of_run, lambda run: trajectory(run, run.study.view.trajectory)),
            "communities": partial(_of_run, lambda run: society.communities(run, run.study.view.spread)),
            "fixation": partial(_of_run, society.fixation),
            "portrait": _later("equilibria", "marked_portrait"),
        },
    ),
    "space": Command(
        "the grammars, their sentences and what tells them apart",
        "compare",
        {
            "grammars": space.grammars,
            "sentences": space.sentences,
            "contrast": space.contrast,
            "triggers": space.triggers,
        },
    ),
    "learnability": Command(
        "the chance of reaching each target from each start, and the wait",
        "learner",
        {
            "learnability": _later("learnability", "learnability", "target"),
            "equivalents": _later("learnability", "learnability", "equivalents"),
            "supersets": _later("learnability", "learnability", "supersets"),
            "overall": _later("learnability", "overall"),
            "chain": _later("chain", "graph"),
            "matrix": _later("chain", "matrix"),
            "curves": _later("learning_curves", "curves"),
            "flow": _later("parameter_moves", "flow"),
        },
    ),
    "learners": Command(
        "learners compared on one target",
        "learner",
        {"comparison": _later("children", "compared"), "children": _later("children", "children")},
    ),
    "equilibria": Command(
        "equilibria and their stability",
        "equilibria",
        {
            **{
                name: _later("equilibria", "equilibria", name)
                for name in ("equilibria", "cycles", "details", "communities")
            },
            "lyapunov": _later("equilibria", "lyapunov"),
            "basins": _later("basins", "basins"),
            "map": _later("two_grammars", "update_map"),
        },
    ),
    "sweep": Command(
        "runs over the values of one or more settings",
        "sweep",
        {
            name: _later("sweeps", "swept", name)
            for name in ("curves", "response", "table", "map", "bifurcation")
        },
    ),
    "fit": Command(
        "settings and logistic curves fitted to historical data",
        "history",
        {
            **{name: _later("fits", "fitted", name) for name in ("fit", "comparison", "residuals")},
            "data": _later("history", "data"),
            "goal": _later("history", "goal"),
        },
    ),
    "explain": Command(
        "what matters most to a share in the last generation",
        "trajectory",
        {
            "sentences": _later("effects", "sentences"),
            "settings": _later("effects", "settings"),
            "tipping": _later("effects", "tipping"),
            "edits": _later("other_theories", "edits"),
            "fits": _later("other_theories", "fits"),
            "refits": _later("other_theories", "refits"),
        },
    ),
}
COMMANDS["replicate"] = Command(
    "the papers' numbers beside those computed now",
    "compare",
    {"numbers": _later("replication", "replication")},
)

LEARNER_SHOWS = {
    "graph": _later("chain", "graph"),
    "matrix": _later("chain", "matrix"),
    "curves": _later("learning_curves", "curves"),
    "life": _later("life", "life", 10**9),
    "flow": _later("parameter_moves", "flow"),
    "learnability": _later("learnability", "as_in_the_view"),
    "children": _later("children", "children"),
    "rivals": _later("children", "compared"),
}


def view_report(study: Study, tab: str | None = None) -> Work[Report]:
    """What a tab of the window shows for a study, by default the tab that it was saved on."""
    view, tab = study.view, tab or study.view.tab
    history = view.history
    reports: dict[str, Callable[[Study], Any]] = {
        "trajectory": COMMANDS["run"].tables["bands"],
        "portrait": COMMANDS["run"].tables["portrait"],
        "learner": LEARNER_SHOWS[view.learner.show],
        "equilibria": COMMANDS["equilibria"].tables["details"],
        "basins": COMMANDS["equilibria"].tables["basins"],
        "sweep": _later("sweeps", "swept"),
        "history": COMMANDS["fit"].tables[history],
        "compare": COMMANDS["space"].tables[view.compare.show],
        "map": COMMANDS["equilibria"].tables["map"],
        "spread": COMMANDS["run"].tables["communities"],
        "fixation": COMMANDS["run"].tables["fixation"],
    }
    if tab not in reports:
        raise StudyError(unknown("view", tab, reports))
    return _with_shortfall(reports[tab](study), study, tab)


def command_report(study: Study, command: str, table: str) -> Work[Report]:
    """One of a command's tables."""
    if command == "fit":
        study = with_setting(study, "view.history", table)
    return _with_shortfall(COMMANDS[command].tables[table](study), study, COMMANDS[command].view)


def _with_shortfall(work: Report | Work[Report], study: Study, tab: str) -> Work[Report]:
    report = work if isinstance(work, Report) else (yield from work)
    learning = examined(study, tab)
    return replace(report, cautions=[*report.cautions, *shortfall_cautions(learning)]) if learning else report
