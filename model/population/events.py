"""A study's settings as its events change them."""

from model.errors import StudyError
from model.study import Study, with_setting


def phases(study: Study) -> dict[int, Study]:
    """The settings in force from each generation at which they change, starting with 0."""
    current = study.model_copy(update={"events": {}}) if study.events else study
    found = {0: current}
    for name, event in sorted(study.events.items(), key=lambda entry: entry[1].generation):
        try:
            found[event.generation] = current = with_setting(current, event.path, event.value)
        except StudyError as error:
            raise StudyError(str(error), ("events", name)) from None
    return found


def in_force(study: Study, generation: int) -> Study:
    return [settings for first, settings in phases(study).items() if first <= generation][-1]


def settled_laws(study: Study) -> Study:
    """The unchanging, infinite population that holds at the end of the run, for questions about the
    long term.
    """
    last = in_force(study, study.population.generations)
    return last.model_copy(update={"population": last.population.model_copy(update={"size": "infinite"})})
