"""Noticing when children hear too little, for the size of the space, to learn much at all."""

from dataclasses import replace

import numpy as np

from langchange_gui.reports.report import Report
from model import Study
from model.population import Step
from model.settings import Caution, shares_of
from model.work import remembered


def with_hurry(report: Report, study: Study) -> Report:
    if report.cautions or study.space.size < 64 or study.learner.examples == "limit":
        return report
    population = {"start": study.population.start, "children": 200}
    alone = Study.of(study.space, {"population": population}).model_copy(update={"learner": study.learner})
    return replace(report, cautions=hurry(study, _moved(alone)))


@remembered(2)
def _moved(study: Study) -> float:
    """How far the children of the leading grammar get from their first guess, as a share of them all."""
    step, space = Step(study), study.space
    leading = np.eye(
        1, space.size, int((shares_of(study.population.start, space) * step.sources.speaking).argmax())
    )
    if not leading @ step.sources.speaking:
        return 1.0
    learned, errors = step.advance(leading[None], 0, 1)
    distance = np.abs(learned - study.learner.first_guess(space))
    return float((distance if errors is None else np.maximum(distance - errors, 0)).sum() / 2)


def hurry(study: Study, moved: float) -> list[Caution]:
    if moved >= 0.25:
        return []
    message = (
        f"{study.learner.examples:,} sentences are so few, for this learner on {study.space.size:,} "
        f"grammars, "
        "that children barely leave their first guess."
    )
    more = min(max(int(study.learner.examples), 10) * 10, 10**9)
    return [Caution(message, (f"Let them hear {more:,}", ("learner", "examples"), more))]
