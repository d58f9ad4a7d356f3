"""Keeping the present run as a scenario, and making a scenario the study's own run again."""

from collections.abc import Callable, Collection, Iterator
from itertools import count

from model.errors import StudyError, unknown
from model.space import Space
from model.space.counterparts import speakers_in
from model.study.moving import following
from model.study.renaming import Gone, Renaming, renamed
from model.study.schema import RUN_SECTIONS, Study

_ASIDE = ("history", "sweeps", "view")  # the sections that may refer to a run's settings


def kept_as(study: Study) -> str | None:
    """The name of a scenario that is the present run, if any is."""
    run = study.part()
    return next((name for name, scenario in study.scenarios.items() if scenario.runs_like(run)), None)


def keep(study: Study, name: str) -> Study:
    """With the present run as the scenario of this name, in place of any that had it."""
    return study.with_scenarios({**study.scenarios, name: study.part()})


def restore(study: Study, name: str) -> Study:
    """The study with a scenario's space and settings in place of its own.

    Its data, sweeps and views stay, less whatever in them names something that the scenario lacks.
    """
    if name not in study.scenarios:
        raise StudyError(unknown("scenario", name, study.scenarios), ("scenarios",))
    kept = study.scenarios[name]
    entries = Renaming(
        rate=_among(kept.rates), community=_among(kept.communities), event=_among(kept.events), is_edit=True
    )
    study = renamed(study, entries, _ASIDE)
    if kept.space != study.space:
        renaming = _to_counterparts(study.space, kept.space)
        study = renamed(study, following(study, kept.space, renaming), _ASIDE)
    own = {section: getattr(kept, section) for section in (*RUN_SECTIONS, "space", "link")}
    return study.model_copy(update=own)


def scenario(study: Study, name: str) -> Study:
    """A scenario as a study of its own, with the study's data, sweeps and views, and no scenarios."""
    return restore(study, name).without_scenarios()


def _among(names: Collection[str]) -> Callable[[str], str]:
    def follow(name: str) -> str:
        if name not in names:
            raise Gone
        return name

    return follow


def _to_counterparts(old: Space, new: Space) -> Renaming:
    """A grammar or a condition that the other space has no match for is gone."""

    def follow(speakers: str) -> str:
        found = speakers and speakers_in(old, speakers, new)
        if found is None:
            raise Gone
        return found

    return Renaming(grammar=follow, condition=follow)


def numbered(name: str) -> Iterator[str]:
    """The names to try for a new scenario, without end: "Baseline", "Baseline (2)", and so on."""
    yield name
    for number in count(2):
        yield f"{name} ({number})"
