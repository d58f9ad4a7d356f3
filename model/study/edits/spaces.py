"""What the edits to a space have in common."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from model.errors import StudyError
from model.learners import KINDS
from model.settings.declarations import fields_of
from model.space import Sentence, Space
from model.space.sentences import condensed
from model.study.changes import changed
from model.study.kinds import varies_kind
from model.study.paths import assuming_settings, describe
from model.study.renaming import recording_drops
from model.study.schema import Study
from model.work import cached


def unused(stem: str, position: int, taken: Collection[str]) -> str:
    """A name such as "Sentence 3", for a position from 0, with primes added until it is not taken."""
    name = f"{stem} {position + 1}"
    while name in taken:
        name += "′"
    return name


def first_names(known: Mapping[str, str], names: Mapping[str, str]) -> dict[str, str]:
    """What each thing was first called, once these old names have become new ones."""
    kept = {now: first for now, first in known.items() if now not in names}
    return kept | {new: known.get(old, old) for old, new in names.items() if new != known.get(old, old)}


@cached(2)
def _condensed(space: Space) -> tuple[Sentence, ...]:
    return tuple(condensed(space.grammars, sentence) for sentence in space.sentences)


def without_rules(space: Space) -> Space:
    """The same space as a table, in which each sentence and parameter can be edited."""
    return replace(space, sentences=_condensed(space), rules="") if space.rules else space


def as_table(study: Study) -> Study:
    """The same study on its space without the rules."""
    return study.model_copy(update={"space": without_rules(study.space)})


def in_order_of(names: Sequence[str], order: Sequence[str]) -> list[int]:
    """The positions of the names, rearranged to follow an order. Those that it lacks keep their places."""
    ranks = {name: rank for rank, name in enumerate(order)}
    shared = [k for k, name in enumerate(names) if name in ranks]
    moved = dict(zip(shared, sorted(shared, key=lambda k: ranks[names[k]]), strict=True))
    return [moved.get(k, k) for k in range(len(names))]


def require_table(space: Space) -> None:
    """Raise StudyError if the space's structure comes from rules, which would no longer describe it."""
    if space.rules:
        raise StudyError("this comes from the rules; change it there, or first turn the rules into a table")


def reordered(study: Study, reorder: Callable[[Study], Study]) -> Study:
    """Defaults that go by position are written in, wherever the new order would change their meaning."""
    study = _with_defaults_that_refer(study)
    blanks = [each for each in assuming_settings(study) if each.value == each.declaration.default]
    plain = reorder(study)
    with recording_drops():  # a trial, whose losses are not the user's
        written = reorder(changed(study, [(each.keys, each.effective) for each in blanks]))
    moved = [(each.keys, describe(written, each.keys).effective) for each in blanks]
    return changed(
        plain, [(keys, value) for keys, value in moved if describe(plain, keys).effective != value]
    )


def with_same_outcome(study: Study, widen: Callable[[Study], Study]) -> Study:
    """The outcome that is explained is by default the last parameter. A new one must not take its place."""
    widened = widen(study)
    is_by_default = study.history.goal.observe.is_empty and study.history.observe.is_empty
    old, new = study.space, widened.space
    last = new.parameter_names.index(old.parameter_names[-1])
    if not is_by_default or not old.sentences or old.size == 1 or last == new.width - 1:
        return widened
    return changed(widened, [(("history", "goal", "observe"), {"speakers": new.with_value(last, 1)})])


def _with_defaults_that_refer(study: Study) -> Study:
    """An event or a sweep may bring in a learner, such as the cue learner, whose default names a grammar."""
    given = {learner.kind for learner in study.learner_defaults}
    more = [
        {"kind": name}
        for name, kind in KINDS.items()
        if name not in given
        and kind.suits(study.space)
        and any(each.refers and each.default for each in fields_of(kind).values())
    ]
    if more and varies_kind(study):
        return changed(study, [("learner_defaults", [*study.learner_defaults, *more])])
    return study
