"""Edits to a study's communities, events, sweeps and scenarios."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from model.errors import StudyError, quoted
from model.settings import shares_of
from model.study.carrying import with_followed
from model.study.changes import changed
from model.study.renaming import Gone, Renaming, renamed
from model.study.schema import Study

_REFERENTS = {"communities": "community", "events": "event", "sweeps": "sweep", "scenarios": "scenario"}


def rename_entries(study: Study, section: str, names: Mapping[str, str | None]) -> Study:
    """Rename communities, events, sweeps or scenarios, with all that refers to them. None removes one."""
    edited = _with_entries_renamed(study, section, names)

    def follow(scenario: Study) -> Study:
        had = getattr(scenario, section)
        own = {old: new for old, new in names.items() if new is not None and old in had}
        return _with_entries_renamed(scenario, section, own) if own else scenario

    return with_followed(edited, follow)


def _with_entries_renamed(study: Study, section: str, names: Mapping[str, str | None]) -> Study:
    entries = list(getattr(study, section))
    names = {old: new if new is None else new.strip() for old, new in names.items()}
    after = [names.get(old, old) for old in entries]
    for new in (name for name in names.values() if name is not None):
        if not new or after.count(new) > 1:
            raise StudyError(f"the name {quoted(new)} is taken" if new else "a name cannot be blank")

    def follow(name: str) -> str:
        if (new := names.get(name, name)) is None:
            raise Gone
        return new

    renaming: dict[str, Any] = {_REFERENTS[section]: follow, "is_edit": True}
    return renamed(study, Renaming(**renaming), removed=[(section, name) for name in names])


def rename_communities(study: Study, names: Mapping[str, str | None]) -> Study:
    """None removes a community."""
    return rename_entries(study, "communities", names)


def start_everyone(study: Study, mix: Mapping[str, float] | None) -> Study:
    """In every community, whatever starts they had of their own."""
    return changed(
        study,
        [*((("communities", name, "start"), None) for name in study.communities), ("population.start", mix)],
    )


def lay_out(study: Study, count: int, ring: bool = False, share: float = 0.05) -> Study:
    """New communities, each hearing this share of its input from each neighbour.

    The first starts with another grammar than the rest, so that there is something to spread.
    """
    names = [f"place {k + 1}" for k in range(count if count > 1 else 0)]
    communities: dict[str, dict[str, object]] = {}
    for k, name in enumerate(names):
        beside = {names[j % count] for j in (k - 1, k + 1) if ring or 0 <= j < count}
        communities[name] = {
            "hears": {other: share for other in names if other in beside} | {name: 1 - share * len(beside)}
        }
    absent = np.flatnonzero(
        (shares_of(study.population.start, study.space) == 0) & (study.space.languages.sizes > 0)
    )
    if names and len(absent):
        communities[names[0]]["start"] = study.space.key(int(absent[0]))
    return changed(
        rename_communities(study, dict.fromkeys(study.communities)), [("communities", communities)]
    )
