"""What a study says the observations should have been."""

import math
from collections.abc import Sequence

import numpy as np

from model import limits, observables
from model.arrays import Floats
from model.errors import StudyError, at, unknown
from model.history.observations import Observations, label_key, observations
from model.population import Run, evolve
from model.study import Study
from model.study.view import Observable
from model.work import Work, staged

TIMING = ("history.first_year", "history.years_per_generation")


def observable_of(study: Study, context: str) -> Observable:
    own = [each for name, each in study.history.contexts.items() if label_key(name) == label_key(context)]
    return own[0] if own and not own[0].is_empty else study.history.observe


def observes(study: Study, contexts: Sequence[str]) -> bool:
    """Whether the study says what each of these contexts is an observation of."""
    lacking = [context for context in contexts if observable_of(study, context).is_empty]
    if lacking and len(lacking) < len(contexts):
        raise StudyError(
            f"say what the context {lacking[0]} observes, or filter it out", ("history", "observe")
        )
    return not lacking


def first_year(study: Study, data: Observations) -> float:
    return float(data.years.min()) if study.history.first_year is None else study.history.first_year


def generations_for(study: Study, data: Observations) -> int:
    """Enough to reach the last observation."""
    return max(
        0, math.ceil((data.years.max() - first_year(study, data)) / study.history.years_per_generation - 1e-9)
    )


def rows_in_use(study: Study, by_colour: bool = False) -> Observations:
    """Less those outside the run; but while the timing is being fitted, the run is made to cover them all."""
    history = study.history
    data = observations(history, by_colour)
    if not history.filters:
        for name in history.contexts:
            if label_key(name) not in map(label_key, data.contexts.names):
                raise StudyError(unknown("context", name, data.contexts.names), ("history", "contexts"))
    if len(data) and observes(study, data.contexts.names) and not set(TIMING) & set(history.free):
        times = (data.years - first_year(study, data)) / history.years_per_generation
        data = data.only((times > -1e-9) & (times < study.population.generations + 1e-9), "outside the run")
    if not len(data):
        raise StudyError(f"every row is left out: {data.left_out_in_words}", ("history",))
    return data


def covering_run(study: Study, data: Observations) -> Work[Run]:
    count = generations_for(study, data)
    with at("history", "years_per_generation"):
        limits.require(count, limits.GENERATIONS, "generations")
    population = study.population.model_copy(update={"generations": count})
    return (yield from staged(evolve(study.model_copy(update={"population": population})), 0, 1))


def curves(study: Study, run: Run, data: Observations) -> tuple[Floats, Floats]:
    """Each generation's year, and each context's prediction for it: (contexts, generations + 1)."""
    years = first_year(study, data) + study.history.years_per_generation * np.arange(len(run.shares))
    wanted = [observable_of(study, context) for context in data.contexts.names]
    measured = {observable: observables.measured(run, observable) for observable in set(wanted)}
    return years, np.array([measured[observable] for observable in wanted])


def predicted(study: Study, run: Run, data: Observations) -> Floats:
    """For each row: linear between generations, and before generation 0 as in it."""
    years, values = curves(study, run, data)
    shares = np.empty(len(data))
    for context, own in enumerate(values):
        rows = data.contexts.codes == context
        shares[rows] = np.interp(data.years[rows], years, own)
    return shares
