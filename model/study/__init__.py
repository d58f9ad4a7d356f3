"""The study: everything needed to repeat a result, as one frozen, checked value."""

from model.study.files import load, loads
from model.study.overrides import with_setting, with_settings
from model.study.paths import setting
from model.study.saving import export_space, save
from model.study.scenarios.keeping import scenario
from model.study.schema import Study

__all__ = [
    "Study",
    "export_space",
    "load",
    "loads",
    "save",
    "scenario",
    "setting",
    "with_setting",
    "with_settings",
]
