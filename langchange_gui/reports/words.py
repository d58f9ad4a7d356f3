"""Populations and settings in a few words."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress

import numpy as np

from langchange_gui.charts.marks import percent
from model import observables
from model.arrays import Floats
from model.errors import StudyError, literal
from model.learners import KINDS, Learner
from model.settings import Section, shares_of
from model.settings.traits import Blank, Flag, Refers
from model.space import Space, wording
from model.study import Study
from model.study.kinds import KIND
from model.study.paths import Path, Setting, describe, find, keys_of, title_of
from model.study.view import Observable

_ENDLESS = ("limit", "infinite")  # what a study says in place of a number that has no end
_SINGLE_QUOTES = str.maketrans("“”", "\u2018\u2019")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def leaders(shares: Floats, most: int = 3) -> list[int]:
    """The grammars with the largest shares, less any that has under a hundredth of the first's."""
    return [g for g in np.argsort(-shares, kind="stable")[:most].tolist() if shares[g] >= shares.max() / 100]


def mix_in_words(space: Space, shares: Floats, most: int = 3, names: Sequence[str] = ()) -> str:
    """The leading grammars and their shares. For a table, give the space's headings as `names`."""
    if space.size > most and np.ptp(shares) < 1e-12:
        return "all grammars equally"
    leading = leaders(shares, most)
    words = ", ".join(f"{percent(shares[g])} {(names or space.labels)[g]}" for g in leading)
    return words + (" and others" if shares[leading].sum() < 0.99 else "")


def subject_in_words(space: Space, subject: Observable) -> str:
    """What can begin a sentence: "L2", "+V2", or “V S” among others."""
    return space.describe(subject.speakers) if subject.speakers else observables.described(space, subject)


def titles(space: Space) -> list[str]:
    """Every grammar's title, quickly: only those with a name or a gloss have more than their label."""
    found = list(space.labels)
    for g in space.by_position({**space.names, **space.glosses}):
        found[g] = space.title(g)
    return found


def value_title(space: Space, parameter: int, value: int) -> str:
    """One value of a parameter, with its gloss: "+V2 · the verb comes second"."""
    own = space.parameters[parameter]
    short = value_label(space, parameter, value)
    if own.only_if and not value:
        short += " (or does not apply)"
    gloss = value_gloss(space, parameter, value)
    return f"{short} · {gloss}" if gloss else short


def value_gloss(space: Space, parameter: int, value: int) -> str:
    """The value's own or, for a switch that is on, the parameter's. It may be blank."""
    own = space.parameters[parameter]
    return own.gloss_of(value) or (own.gloss if own.is_switch and value else "")


def value_label(space: Space, parameter: int, value: int) -> str:
    return wording.value_words(space.grammars)[parameter][value]


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(words: Sequence[str], conjunction: str = "and") -> str:
    """One or more, as in "L1, L2 and L3"."""
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def capitalised(words: str) -> str:
    """With a capital first letter. Unlike `str.capitalize`, it leaves names such as "+V2" as they are."""
    return words[:1].upper() + words[1:]


def yes_or_no(truth: bool) -> str:
    return "yes" if truth else "no"


def significant(number: float, digits: int) -> float:
    """Rounded to so many significant digits."""
    return float(f"{number:.{digits}g}")


def number_in_words(number: float) -> str:
    """To about three significant digits, but never so rounded that it passes for 1 or loses whole digits."""
    size = abs(number)
    if math.isnan(number):
        return "–"
    if math.isinf(number):
        return "∞" if number > 0 else "-∞"
    if number != 0 and not 1e-4 <= size < 1e12:
        digits, exponent = f"{number:.2e}".split("e")
        return f"{float(digits):g} × 10{str(int(exponent)).translate(_RAISED)}"
    if size >= 10_000:
        return f"{number:,.0f}"
    if size >= 100:
        return f"{number:.1f}".removesuffix(".0")  # with no comma, since it may be a year
    if 1e-12 < abs(size - 1) < 0.005:
        return f"{number:.{1 - math.floor(math.log10(abs(size - 1)))}f}".rstrip("0")
    return f"{number + 0.0:.3g}"


def value_in_words(value: object) -> str:
    """A value whose setting is not known. Where it is, use `setting_in_words`."""
    if isinstance(value, bool):
        return yes_or_no(value)
    if isinstance(value, str):
        return "∞" if value in _ENDLESS else value
    return f"{value:.4g}" if isinstance(value, float) else str(value)


def learner_name(kind: type[Learner]) -> str:
    """Its title without the authors, as in "Triggering"."""
    return (kind.model_config.get("title") or "").partition(" (")[0]


def setting_in_words(setting: Setting, value: object) -> str:
    """A value for this setting as the window says it: "25%", "no limit", a choice's or a grammar's label."""
    declaration, limits, space = setting.declaration, setting.range, setting.study.space
    if value is None:
        blank = declaration.trait(Blank)
        return blank.words if blank else "not set"
    if limits and limits.word and value == limits.word:
        return limits.word_label.lower()
    if limits and isinstance(value, int | float):
        if limits.scale == "percent":
            return percent(value)
        return f"{value:,.0f}" if limits.whole else value_in_words(float(value))
    if setting.keys == KIND and isinstance(value, str) and value in KINDS:
        return learner_name(KINDS[value])
    if value in declaration.options:
        return declaration.labels[declaration.options.index(str(value))]
    refers = declaration.trait(Refers)
    with suppress(StudyError):  # a sweep's values are not checked until it runs
        if declaration.has(Flag.MIX) and isinstance(value, str | Mapping):
            return mix_in_words(space, shares_of({value: 1} if isinstance(value, str) else value, space))
        if refers and refers.to.startswith("grammar") and isinstance(value, str):
            return space.label(space.ranked(value))
        if isinstance(value, Mapping | Section):
            return _parts_in_words(setting, value)
    return value_in_words(value) if isinstance(value, str | int | float) else literal(value)


def _parts_in_words(setting: Setting, table: Mapping[str, object] | Section) -> str:
    parts = table.model_dump(exclude_none=True) if isinstance(table, Section) else table
    phrases = []
    for key, value in parts.items():
        part = describe(setting.study, (*setting.keys, key))
        words = setting_in_words(part, value)
        phrases.append(words if key == "kind" else f"{part.title}: {words}")
    return "; ".join(phrases) or "none"


def setting_title(study: Study, path: Path) -> str:
    """What a setting is called on the screen."""
    keys = keys_of(path)
    return title_of(study, keys[:-1] if keys == KIND else keys)


def assignment_in_words(study: Study, path: Path, value: object) -> str:
    """A setting's title with a value for it, as in "Noise: 5%"."""
    setting = find(study, path)
    words = setting_in_words(setting, value) if setting else value_in_words(value)
    return f"{setting_title(study, path)}: {words}"


def generations_in_words(count: float) -> str:
    if count < 1:
        return "less than a generation"
    return f"{count:.1f} generations" if count < 10 else f"{significant(count, 3):,.0f} generations"


def quoted_title(title: str) -> str:
    """In quotation marks. Any of its own become single ones."""
    return "“" + title.translate(_SINGLE_QUOTES) + "”"
