"""The options of a study's views, as distinct from the work that is in it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from model.errors import StudyError, spell
from model.settings import Section
from model.settings.declarations import fields_of
from model.study.changes import changed
from model.study.renaming import Gone, renamed_value
from model.study.schema import Study
from model.study.versions import renaming_between

# Kept with the view, and yet the user's work: text that was typed, and the sliders prepared for a lecture.
_WORK = ("unfinished_rules", "presentation")


def is_same_work(study: Study, other: Study) -> bool:
    """Whether two studies differ in nothing but the options of their views."""
    if any(getattr(study.view, name) != getattr(other.view, name) for name in _WORK):
        return False
    return study.model_copy(update={"view": other.view}) == other


def with_options_carried(study: Study, since: Study, now: Study) -> Study:
    """`study`, with each option that has changed between `since` and `now` as it is now.

    `study` is another version of `now`, so grammars, sentences and so on are followed by their names. An
    option that refers to something which `study` lacks stays as it was there.
    """
    options = list(_changed_options(since.view, now.view, ("view",)))
    if not options:
        return study
    renaming = renaming_between(now, study)
    for keys, value in options:
        with suppress(Gone, StudyError):
            study = changed(study, [(keys, renamed_value(now, spell(keys), value, renaming))])
    return study


def _changed_options(
    before: Section, after: Section, place: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Any]]:
    for name in fields_of(type(after)):
        old, new, keys = getattr(before, name), getattr(after, name), (*place, name)
        if old == new or keys[1] in _WORK:
            continue
        if isinstance(old, Section) and type(new) is type(old):
            yield from _changed_options(old, new, keys)
        else:
            yield keys, new
