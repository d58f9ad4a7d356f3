"""The sweeps that the window proposes."""

import numpy as np

from model import Study, with_setting, with_settings
from model.study import edits
from model.study.numeric import bounds_around
from model.study.paths import describe, keys_of
from model.study.phases import overridden
from model.study.sweeps import Sweep, Varied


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


def with_new_sweep(study: Study, path: str | None = None) -> tuple[Study, str]:
    """With one more sweep on show, and its name. By default it varies a rate, or else maturity."""
    if path := path or first_rate(study):
        varied = usual_varied(study, path, steps=11)
    elif study.learner.examples == "limit" or overridden(study, "learner.examples"):
        varied = usual_varied(study, "input.noise")
    else:
        varied = Varied(path="learner.examples", low=8, high=256, steps=6, scale="log")
    name = edits.unused("sweep", len(study.sweeps), study.sweeps)
    return with_settings(study, [(("sweeps", name), Sweep(vary=(varied,))), ("view.sweep", name)]), name


def showing_sweep_of(study: Study, path: str) -> Study:
    """With a sweep of this setting alone on show: one that the study has, or else a new one."""
    for name, sweep in study.sweeps.items():
        if [keys_of(each.path) for each in sweep.vary] == [keys_of(path)]:
            return study if name == study.sweep_name else with_setting(study, "view.sweep", name)
    return with_new_sweep(study, path)[0]
