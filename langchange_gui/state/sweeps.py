"""The sweeps that the window proposes."""

import math

import numpy as np

from model import Study, with_setting, with_settings
from model.analyses.scenarios import FEW_GRAMMARS
from model.history.goals import observed
from model.settings.traits import Role
from model.study import edits
from model.study.numeric import bounds_around
from model.study.paths import describe, keys_of
from model.study.phases import overridden
from model.study.sweeps import Sweep, Varied

_STEPS = 11


def usual_varied(study: Study, path: str, steps: int = 21) -> Varied:
    """Values that are worth trying for a setting."""
    if path == "learner":
        from model.analyses.children import rivals  # slow to load

        learners = tuple(each.model_dump(exclude_none=True) for each in rivals(study).values())
        return Varied(path=path, values=learners)
    if path == "population.start":
        speaking = np.flatnonzero(study.space.languages.sizes)[:64].tolist()
        return Varied(path=path, values=tuple(map(study.space.key, speaking or [0])))
    setting = describe(study, path)
    (low, high), limits = bounds_around(setting), setting.range
    is_log = limits is not None and limits.scale == "log" and low > 0
    return Varied(path=path, low=low, high=high, steps=steps, scale="log" if is_log else "linear")


def first_rate(study: Study) -> str | None:
    """The path of the first rate that has an effect. A theory that names a rate is usually about it."""
    paths = (describe(study, ("rates", name)).path for name in study.rates)
    return next((path for path in paths if overridden(study, path) is None), None)


def _near_the_present(study: Study, path: str) -> Varied:
    """Few enough values to tell their curves apart. On a log scale they double, through the present one."""
    setting = describe(study, path)
    limits, now = setting.range, setting.value
    if setting.keys[0] == "events" and setting.keys[2:] == ("generation",):
        last = max(study.population.generations - 1, 1)
        return Varied(path=path, low=0, high=last, steps=min(last + 1, _STEPS))
    if limits is None or limits.scale != "log":
        return usual_varied(study, path, _STEPS)
    low, high = limits.usual_ends
    if isinstance(now, int | float) and now > 0:
        ladder = [now * 2.0**power for power in range(-3, 4)]
    else:
        ladder = [10.0**power for power in range(math.ceil(math.log10(low)), int(math.log10(high)) + 1)]
    ladder = [value for value in ladder if limits.low <= value <= limits.high]
    rungs: list[float | str] = [*dict.fromkeys(round(value) if limits.whole else value for value in ladder)]
    if limits.word and now == limits.word:  # it stays, as the curve that the others approach
        return Varied(path=path, values=(*rungs, now))
    if rungs != ladder or len(ladder) < 2:
        return Varied(path=path, values=tuple(rungs))
    return Varied(path=path, low=ladder[0], high=ladder[-1], steps=len(ladder), scale="log")


def _followed(study: Study) -> str | None:
    """Among many grammars no single one speaks for the population, so a sweep follows the study's outcome."""
    return observed(study).speakers if study.space.size > FEW_GRAMMARS else None


def with_new_sweep(study: Study, path: str | None = None) -> tuple[Study, str]:
    """With one more sweep on show, and its name. By default it varies a rate, or else maturity."""
    name = edits.unused("sweep", len(study.sweeps), study.sweeps)
    if path and (title := describe(study, path).title) not in study.sweeps:
        name = title
    if path := path or first_rate(study):
        varied = _near_the_present(study, path)
    elif study.learner.examples == "limit" or overridden(study, "learner.examples"):
        varied = usual_varied(study, "input.noise")
    else:
        varied = Varied(path="learner.examples", low=8, high=256, steps=6, scale="log")
    # Runs that differ only in their length lie on one curve.
    is_length = describe(study, varied.path).roles == {Role.LENGTH}
    sweep = Sweep(vary=(varied,), show="response" if is_length else "curves", observe=_followed(study))
    return with_settings(study, [(("sweeps", name), sweep), ("view.sweep", name)]), name


def showing_sweep_of(study: Study, path: str) -> Study:
    """With a sweep of this setting alone on show: one that the study has, or else a new one."""
    for name, sweep in study.sweeps.items():
        if [keys_of(each.path) for each in sweep.vary] == [keys_of(path)]:
            return study if name == study.sweep_name else with_setting(study, "view.sweep", name)
    return with_new_sweep(study, path)[0]
