"""The options of a study's views, as distinct from the work that is in it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from model.errors import StudyError, spell
from model.settings import Section
from model.settings.declarations import fields_of
from model.space import Space
from model.space.reshaping import Reshaping, correspondence
from model.study.changes import changed
from model.study.moving import following, renaming_of
from model.study.renaming import Gone, Renaming, renamed_value
from model.study.schema import Study

_TYPED = ("view", "unfinished_rules")  # kept with the view, and yet the user's work


def is_same_work(study: Study, other: Study) -> bool:
    """Whether two studies differ in nothing but the options of their views."""
    if study.view.unfinished_rules != other.view.unfinished_rules:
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
    renaming = _renaming(now, study)
    for keys, value in options:
        with suppress(Gone, StudyError):
            study = changed(study, [(keys, renamed_value(now, spell(keys), value, renaming))])
    return study


def _changed_options(
    before: Section, after: Section, place: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Any]]:
    for name in fields_of(type(after)):
        old, new, keys = getattr(before, name), getattr(after, name), (*place, name)
        if old == new or keys == _TYPED:
            continue
        if isinstance(old, Section) and type(new) is type(old):
            yield from _changed_options(old, new, keys)
        else:
            yield keys, new


def _renaming(old: Study, new: Study) -> Renaming:
    """What each reference in one version of a study is in another."""
    entries: dict[str, Any] = {
        "rate": _by_name(list(old.rates), list(new.rates)),
        "community": _by_name(list(old.communities), list(new.communities)),
        "event": _by_name(list(old.events), list(new.events)),
        "sweep": _by_name(list(old.sweeps), list(new.sweeps)),
        "scenario": _by_name(list(old.scenarios), list(new.scenarios)),
    }
    if old.space is new.space:
        return Renaming(is_edit=True, **entries)
    given = replace(
        renaming_of(old.space, new.space, _reshaping(old.space, new.space)),
        sentence=_by_first_text(old.space, new.space),
    )
    return replace(following(old, new.space, given), **entries)


def _by_name(old: Sequence[str], new: Sequence[str]) -> Callable[[str], str]:
    return _by_place(old, new, correspondence(old, new))


def _by_place(old: Sequence[str], new: Sequence[str], places: Sequence[int | None]) -> Callable[[str], str]:
    place_of = dict(zip(old, places, strict=True))

    def follow(name: str) -> str:
        place = place_of.get(name)
        if place is None:
            raise Gone
        return new[place]

    return follow


def _as_first_called(names: Sequence[str], first: Mapping[str, str]) -> Sequence[str]:
    """Names that hold still through a renaming, even one that swaps two of them."""
    earliest = [first.get(name, name) for name in names]
    return earliest if len(set(earliest)) == len(names) else names


def _by_first_text(old: Space, new: Space) -> Callable[[str], str]:
    before = _as_first_called(old.texts, old.first_texts)
    after = _as_first_called(new.texts, new.first_texts)
    return _by_place(old.texts, new.texts, correspondence(before, after))


def _reshaping(old: Space, new: Space) -> Reshaping:
    sides = []
    for space in (old, new):
        names = _as_first_called(space.parameter_names, space.first_names)
        sides.append([replace(each, name=name) for each, name in zip(space.parameters, names, strict=True)])
    return Reshaping(old.parameters, new.parameters, Reshaping.by_names(*sides).fates)
