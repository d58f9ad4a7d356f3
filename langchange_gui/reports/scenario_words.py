"""A scenario in words: how its settings differ from the study's, and how its run does."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

import numpy as np

from langchange_gui.charts.marks import percent
from langchange_gui.reports.words import assignment_in_words, counted, setting_in_words, subject_in_words
from model import Run, Study, observables
from model.analyses.scenarios import Contrast, Gap, contrast, course, most_different
from model.settings import Section, shares_of
from model.settings.declarations import fields_of
from model.settings.traits import Flag
from model.space import Sentence, Space
from model.study.edits.spaces import without_rules
from model.study.kinds import KIND
from model.study.paths import Setting, find, part_of
from model.study.scenarios.keeping import numbered
from model.study.scenarios.reading import is_merged
from model.study.schema import RUN_SECTIONS
from model.study.society import without_chance
from model.study.view import Observable

FIRST_NAME = "Baseline"
_LISTED = 6  # differences
_NAME_LENGTH = 60
_NAMED_ENTRIES = {"events": "the event “{}”", "rates": "the rate {}"}

Keys = tuple[str, ...]


def differences(scenario: Study, study: Study, with_present: bool = False) -> list[str]:
    """A phrase for each of the first few things that a scenario has otherwise, such as "Noise: 5%"."""
    found = list(islice(_differences(scenario, study, with_present), _LISTED + 1))
    if not found and not scenario.runs_like(study):
        return ["The same settings, worded or ordered otherwise"]
    return found if len(found) <= _LISTED else [*found[:_LISTED], "…"]


def default_name(study: Study, reference: Study) -> str:
    """An unused name for the present run, which says how it differs from a reference."""
    found = differences(study, reference) or [FIRST_NAME]
    name = "; ".join(found)
    if len(name) > _NAME_LENGTH:
        first = found[0] if len(found[0]) <= _NAME_LENGTH else found[0][: _NAME_LENGTH - 1] + "…"
        name = first + "; …" * (len(found) > 1)
    return next(each for each in numbered(name) if each not in study.scenarios)


def _differences(own: Study, study: Study, with_present: bool) -> Iterator[str]:
    if own.space != study.space:
        yield from _of_theory(own.space, study.space)
    for name in sorted(RUN_SECTIONS, key=lambda name: name == "seed"):
        mine, theirs = getattr(own, name), getattr(study, name)
        if name == "communities" and mine.keys() != theirs.keys():
            yield _communities(own, study)
        elif name == "learner_defaults":
            yield from ["Other defaults for learners"] * (mine != theirs)
        else:
            yield from _of_settings(own, study, (name,), mine, theirs, with_present)


def _communities(own: Study, study: Study) -> str:
    if len(own.communities) == len(study.communities):
        return "Other communities"
    return counted(own.community_count, "community", "communities")


def _of_settings(
    own: Study, study: Study, keys: Keys, mine: Any, theirs: Any, with_present: bool
) -> Iterator[str]:
    if mine == theirs and own.space.grammars == study.space.grammars:
        return
    if len(keys) == 2 and keys[0] in _NAMED_ENTRIES and None in (mine, theirs):
        yield f"{'Without' if mine is None else 'With'} {_NAMED_ENTRIES[keys[0]].format(keys[1])}"
        return
    setting = find(own, keys)
    if setting is None:  # of a grammar or a sentence that it lacks, which has been said
        return
    if is_merged(own, keys) and (mine is not None or setting.declaration.form == "table"):
        for key, inner, other in _parts(mine, theirs):
            yield from _of_settings(own, study, (*keys, key), inner, other, with_present)
        return
    present = find(study, keys)
    if present and _means_the_same(setting, present):
        return
    words = assignment_in_words(own, keys, setting.value)
    if with_present and present and (present.value is not None or present.declaration.has(Flag.MIX)):
        words += f" (now {setting_in_words(present, present.value)})"
    yield words


def _parts(mine: Any, theirs: Any) -> Iterator[tuple[str, Any, Any]]:
    """Each key with both its values. A field that the other section lacks is compared with its default."""
    if not isinstance(mine, Section):
        for key in {**(mine or {}), **(theirs or {})}:
            yield key, part_of(mine, key), part_of(theirs, key)
        return
    for key, declaration in sorted(fields_of(type(mine)).items(), key=lambda field: field[0] != KIND[-1]):
        is_shared = isinstance(theirs, Section) and key in fields_of(type(theirs))
        yield key, getattr(mine, key), getattr(theirs, key) if is_shared else declaration.default


def _means_the_same(one: Setting, other: Setting) -> bool:
    if not one.declaration.has(Flag.MIX):
        return bool(one.value == other.value)
    if None in (one.value, other.value):
        return one.value is other.value
    own, theirs = _by_label(one), _by_label(other)
    return own.keys() == theirs.keys() and all(abs(own[label] - theirs[label]) < 1e-12 for label in own)


def _by_label(mix: Setting) -> dict[str, float]:
    space = mix.study.space
    shares = shares_of(mix.value if isinstance(mix.value, Mapping) else {mix.value: 1}, space)
    return {space.label(g): float(shares[g]) for g in np.flatnonzero(shares).tolist()}


def _of_theory(own: Space, space: Space) -> Iterator[str]:
    mine, theirs = own.parameter_names, space.parameter_names
    if set(mine).isdisjoint(theirs):
        yield f"Another theory, of {counted(own.size, 'grammar')}"
        return
    yield from (f"With the parameter {name}" for name in mine if name not in theirs)
    yield from (f"Without the parameter {name}" for name in theirs if name not in mine)
    if set(mine) == set(theirs) and set(own.labels) != set(space.labels) and own.grammars != space.grammars:
        yield counted(own.size, "grammar") if own.size != space.size else "Other grammars"
    if bool(own.rules) != bool(space.rules):
        own, space = without_rules(own), without_rules(space)
    yield from (f"Without “{text}”" for text in space.texts if text not in own.sentence_at)
    for s, sentence in enumerate(own.sentences):
        other = space.sentence_at.get(sentence.text)
        if other is None:
            yield f"With “{sentence.text}”"
        elif sentence != space.sentences[other]:
            yield from _of_sentence(own, s, space, other)


def _of_sentence(own: Space, s: int, space: Space, other: int) -> Iterator[str]:
    mine: Sentence = own.sentences[s]
    theirs: Sentence = space.sentences[other]
    if own.grammars == space.grammars:
        differs = (own.parsers(s) != space.parsers(other)).any()
    else:
        differs = own.condition_of(s) != space.condition_of(other)
    if differs:
        yield f"“{mine.text}” " + (f"when {own.condition_of(s)}" if own.parsers(s).any() else "in no grammar")
    if mine.weight != theirs.weight:
        weight = mine.weight if isinstance(mine.weight, str) else f"{mine.weight:.4g}"
        yield f"Weight of “{mine.text}”: {weight}"
    if mine.costs != theirs.costs and not differs:
        yield f"Other costs for “{mine.text}”"
    if set(mine.tags) != set(theirs.tags):
        yield f"Tags of “{mine.text}”: {', '.join(mine.tags) or 'none'}"


def compared(run: Run, present: Run, subject: Observable | None = None, of_present: bool = False) -> str:
    """A sentence or two on a scenario's run, such as "L2 ends at 41% rather than 85%."

    Where the subject shows no difference, or none is given, it is of the grammar that differs most.
    `of_present` turns it round, to say how the present run differs from the scenario's.
    """
    space = present.study.space
    parts = []
    widest = most_different(run, present)
    shown = subject and _contrast(run, present, subject, of_present)
    other = widest and _contrast(run, present, widest, of_present)
    if subject and shown and shown.is_visible:
        parts.append(_in_words(subject_in_words(space, subject), shown, run, present))
    elif widest and other and other.is_visible:
        if subject:
            lead = "No visible difference in {}." if shown else "The scenario has no share of {}."
            parts.append(lead.format(subject_in_words(space, subject)))
        parts.append(_in_words(subject_in_words(space, widest), other, run, present))
    elif subject and not shown:
        return f"The scenario has no share of {subject_in_words(space, subject)}."
    elif not (shown or other):
        return "The scenario has none of the present grammars."
    else:
        last = min(len(run.shares), len(present.shares)) - 1
        is_whole = len(run.shares) == len(present.shares)
        return "No visible difference." if is_whole else f"No visible difference up to generation {last:,}."
    if not (without_chance(run.study, ()) and without_chance(present.study, ())):
        parts.append("Chance plays a part.")
    return " ".join(parts)


def _contrast(run: Run, present: Run, subject: Observable, of_present: bool) -> Contrast | None:
    own = course(run, subject, present.study.space)
    if own is None:
        return None
    now = observables.measured(present, subject)
    return contrast(now, own) if of_present else contrast(own, now)


def _in_words(name: str, found: Contrast, run: Run, present: Run) -> str:
    is_end = found.end.generation == len(run.shares) - 1 == len(present.shares) - 1
    ending = f"ends at {_rather(found.end)}" if is_end else _standing(found.end)
    if passing := found.passing:
        lag = passing.own - passing.present
        timing = f"The change comes {counted(abs(lag), 'generation')} {'later' if lag > 0 else 'earlier'}"
        passes = f"{'passes' if passing.rises else 'falls below'} {percent(passing.level)}"
        when = f"in generation {passing.own:,} rather than {passing.present:,}"
        return f"{timing}: {name} {passes} {when}{f', and {ending}' if found.ends_differ else ''}."
    if found.ends_differ:
        return f"{name} {ending}."
    return f"{name} {'ends alike, but ' * is_end}{_standing(found.widest)}."


def _standing(gap: Gap) -> str:
    return f"is at {_rather(gap)} in generation {gap.generation:,}"


def _rather(gap: Gap) -> str:
    own, present = percent(gap.own), percent(gap.present)
    if own == present:  # small shares, between which a small gap shows
        own, present = f"{gap.own:.2%}", f"{gap.present:.2%}"
    return f"{own} rather than {present}"
