"""The dynamics of language change (Niyogi & Berwick 1997), without any window.

study = model.load("french.toml")
model.run(study).shares
"""

from model.errors import StudyError
from model.population import Run, run, run_many
from model.study import Study, export_space, load, loads, save, scenario, setting, with_setting, with_settings

__all__ = [
    "Run",
    "Study",
    "StudyError",
    "export_space",
    "load",
    "loads",
    "run",
    "run_many",
    "save",
    "scenario",
    "setting",
    "with_setting",
    "with_settings",
]
