"""Following references from one version of a study to another, when the edits between are not known."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from model.space import Space
from model.space.reshaping import Reshaping, correspondence
from model.study.moving import following, renaming_of
from model.study.renaming import Gone, Renaming
from model.study.schema import Study


def renaming_between(old: Study, new: Study) -> Renaming:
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
    if old.texts == new.texts and old.first_texts == new.first_texts:
        return str
    before = _as_first_called(old.texts, old.first_texts)
    after = _as_first_called(new.texts, new.first_texts)
    return _by_place(old.texts, new.texts, correspondence(before, after))


def _reshaping(old: Space, new: Space) -> Reshaping:
    sides = []
    for space in (old, new):
        names = _as_first_called(space.parameter_names, space.first_names)
        sides.append([replace(each, name=name) for each, name in zip(space.parameters, names, strict=True)])
    return Reshaping(old.parameters, new.parameters, Reshaping.by_names(*sides).fates)
