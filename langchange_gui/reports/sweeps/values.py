"""The values of a varied setting: in a table, in words, along an axis, and as colours."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

import numpy as np

from langchange_gui.charts import Axis
from langchange_gui.charts.marks import category_axis
from langchange_gui.charts.palette import grammar_colours, other_colour, ramp_colour
from langchange_gui.reports.words import number_in_words, setting_in_words
from model import Study
from model.arrays import Floats
from model.errors import literal, spell
from model.learners import DEFAULT_KIND, KINDS, learner_class
from model.settings import Range
from model.settings.traits import Flag, Refers
from model.study.kinds import KIND
from model.study.paths import Setting, describe, title_of
from model.study.renaming import naming, renamed_path, renamed_value
from model.study.sweeps import Varied

_HUES = 9  # past which even values with no order get a ramp


def heading(study: Study, path: str) -> str:
    """A varied setting's column in a table that scripts read."""
    return renamed_path(study, path, naming(study.space))


def title(setting: Setting) -> str:
    """A varied setting on screen and in a figure."""
    return title_of(setting.study, KIND[:1]) if setting.keys == KIND else setting.title


def _grammar(study: Study, path: str, value: Any) -> int | None:
    """The grammar that a varied value names, if it does."""
    declaration = describe(study, path).declaration
    refers = declaration.trait(Refers)
    if isinstance(value, str) and (declaration.has(Flag.MIX) or (refers and refers.to.startswith("grammar"))):
        return study.space.ranked(value)
    return None


def spelled(study: Study, path: str, value: Any, names: Sequence[str] = ()) -> Any:
    """A varied value as a table shows it. A grammar gets its heading, or else one of these `names`."""
    declaration, space = describe(study, path).declaration, study.space
    if (grammar := _grammar(study, path, value)) is not None:
        return (names or space.headings)[grammar]
    if isinstance(value, dict) and declaration.classes is KINDS:
        return learner_class(value.get("kind", DEFAULT_KIND)).checked(value).variant
    if isinstance(value, dict):
        named = renamed_value(study, path, value, naming(space))
        return ", ".join(f"{spell((key,))} = {literal(inner)}" for key, inner in named.items())
    return literal(value) if isinstance(value, bool | list | tuple) else value


def in_words(study: Study, path: str, values: Sequence[Any]) -> list[str]:
    """Varied values for a reader. Numbers have only as many digits as tell them apart."""
    setting = describe(study, path)
    words = [_in_words(setting, value) for value in values]
    if setting.range is None:
        return words
    factor, unit = (100, "%") if setting.range.scale == "percent" else (1, "")
    for digits in range(4, 13):
        if len(set(words)) >= len(set(values)):
            break
        words = [
            f"{factor * value:.{digits}g}{unit}" if isinstance(value, float) else word
            for value, word in zip(values, words, strict=True)
        ]
    return words


def _in_words(setting: Setting, value: Any) -> str:
    study, limits = setting.study, setting.range
    is_learner = isinstance(value, dict) and setting.declaration.classes is KINDS
    if is_learner or _grammar(study, setting.path, value) is not None:
        return str(spelled(study, setting.path, value, study.space.labels))
    if limits and limits.scale != "percent" and not limits.whole and isinstance(value, float):
        return number_in_words(value)
    return setting_in_words(setting, value)


def axis(study: Study, varied: Varied, values: Sequence[Any], cells: bool = False) -> tuple[Axis, Floats]:
    """An axis, and each value's place on it. Equal `cells` need even spacing, or else categories."""
    setting = describe(study, varied.path)
    limits = setting.range
    if limits and len(values) > 1 and all(type(value) in (int, float) for value in values):
        places = np.array(values, dtype=float)
        is_wide = varied.values is not None and places.max() > 20 * places.min()
        is_log = places.min() > 0 and (varied.scale == "log" or is_wide)
        places = np.log10(places) if is_log else places
        steps = np.diff(places)
        if not cells or (steps.min() > 0 and np.ptp(steps) < 1e-6 * steps.max()):
            margin = steps[0] / 2 if cells else 0.03 * np.ptp(places)
            form = "log" if is_log else _form(limits)
            return Axis(title(setting), places.min() - margin, places.max() + margin, form), places
    named = category_axis(title(setting), in_words(study, varied.path, values))
    grammars = tuple(_grammar(study, varied.path, value) for value in values)
    return replace(named, grammars=grammars), np.arange(len(values), dtype=float)


def _form(limits: Range) -> Literal["plain", "percent", "whole"]:
    if limits.scale == "percent":
        return "percent"
    return "whole" if limits.whole else "plain"


def looks(study: Study, paths: Sequence[str], points: Sequence[Sequence[Any]]) -> list[dict[str, Any]]:
    """For the curves of these values: grammars' own colours, a ramp for numbers, and otherwise hues."""
    count = len(points)
    if len(paths) == 1:
        found = (_grammar(study, paths[0], value) for (value,) in points)
        grammars = [g for g in found if g is not None]
        if len(grammars) == count:
            colours = grammar_colours(study.space, grammars)
            return [{"colour": colours[g], "grammar": g} for g in grammars]
        if describe(study, paths[0]).range is not None:
            sizes = [value if isinstance(value, int | float) else math.inf for (value,) in points]
            ranks = np.argsort(np.argsort(sizes, kind="stable")).tolist()
            return [{"colour": ramp_colour(rank, count)} for rank in ranks]
    if count > _HUES:
        return [{"colour": ramp_colour(k, count)} for k in range(count)]
    return [{"colour": other_colour(k)} for k in range(count)]
