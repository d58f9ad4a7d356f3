"""The reports that each command offers."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from langchange_gui.reports import space
from langchange_gui.reports.portrait import portrait
from langchange_gui.reports.report import Report
from langchange_gui.reports.trajectory import trajectory
from model import Study
from model.population import evolve
from model.work import Work, staged


class Command(NamedTuple):
    help: str
    tables: Mapping[str, Callable[[Study], Report | Work[Report]]]  # the first is the default


def _run(by: str, study: Study) -> Work[Report]:
    run = yield from staged(evolve(study), 0, 1)
    return trajectory(run, study.view.trajectory.model_copy(update={"by": by}), title=study.title)


COMMANDS = {
    "run": Command(
        "the shares in each generation",
        {
            "grammars": partial(_run, "grammar"),
            "parameters": partial(_run, "parameter"),
            "sentences": partial(_run, "sentence"),
            "heard": partial(_run, "heard"),
            "portrait": portrait,
        },
    ),
    "space": Command(
        "the grammars, their sentences and what tells them apart",
        {
            "grammars": space.grammars,
            "sentences": space.sentences,
            "contrast": space.contrast,
            "triggers": space.triggers,
        },
    ),
}
