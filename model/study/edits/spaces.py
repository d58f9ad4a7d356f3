"""Moving a study to another space, with every reference following."""

from collections.abc import Callable, Collection, Mapping

from model.errors import StudyError
from model.learners import KINDS
from model.settings.declarations import fields_of
from model.space import Space, conditions, digits
from model.space.reshaping import Reshaping
from model.study.changes import changed
from model.study.kinds import varies_kind
from model.study.paths import assuming_settings, describe
from model.study.renaming import Gone, Renaming, renamed, resolving
from model.study.schema import Study


def unused(stem: str, position: int, taken: Collection[str]) -> str:
    name = f"{stem} {position + 1}"
    while name in taken:
        name += "′"
    return name


def first_names(known: Mapping[str, str], names: Mapping[str, str]) -> dict[str, str]:
    """What each thing was first called, once these old names have become new ones."""
    kept = {now: first for now, first in known.items() if now not in names}
    return kept | {new: known.get(old, old) for old, new in names.items() if new != known.get(old, old)}


def require_table(space: Space) -> None:
    """Raise StudyError if the space's structure comes from rules, which would no longer describe it."""
    if space.rules:
        raise StudyError("this comes from the rules; change it there, or first turn the rules into a table")


def with_space(study: Study, space: Space, renaming: Renaming | None = None) -> Study:
    """The study on another space, less the settings that refer to what that space lacks."""
    known, given = resolving(study), renaming or Renaming()

    def kept(referent: str, exists: Callable[[str], bool]) -> Callable[[str], str]:
        def follow(reference: str) -> str:
            new: str = getattr(given, referent)(getattr(known, referent)(reference))
            if not exists(new):
                raise Gone
            return new

        return follow

    def is_condition(text: str) -> bool:
        try:
            return not text or space.condition(text) is not None
        except StudyError:
            return False

    following = Renaming(
        grammar=kept("grammar", space.is_grammar),
        owner=given.owner,
        condition=kept("condition", is_condition),
        sentence=kept("sentence", lambda text: text in space.sentence_at),
        tag=kept("tag", lambda tag: tag in space.tags),
        is_edit=True,
    )
    return Study.of(space, renamed(study, following).settings(), study.link)


def with_reshaped(study: Study, space: Space, reshaping: Reshaping) -> Study:
    """The study on a space whose parameters have changed in this way."""
    old = study.space

    def grammar(key: str) -> str:
        found = reshaping.grammar(old.values[old.grammar(key)], space.grammars)
        if found is None:
            raise Gone
        return space.key(found)

    def owner(reference: str) -> str:
        if not reshaping.keeps(old.values[old.grammar(reference)], space.grammars):
            raise Gone
        return reference

    def condition(text: str) -> str:
        if not text:
            return text
        before = old.condition(text)
        after, leaves = reshaping.condition(before), list(conditions.leaves(before))
        if any(reshaping.fates[leaf.parameter].position is None for leaf in leaves):
            raise Gone  # it would now match others
        if leaves and after == conditions.NEVER:
            raise Gone
        if not (old.grammars.are_switches and digits.looks_like_bits(text)):
            return reshaping.text(text)
        if not space.grammars.are_switches:
            return conditions.spelled(after, space.parameters)
        values = {leaf.parameter: leaf.value for leaf in conditions.leaves(after)}
        return digits.spelled([values.get(p, digits.ANY) for p in range(space.width)], space.grammars.counts)

    return with_space(study, space, Renaming(grammar=grammar, owner=owner, condition=condition))


def reordered(study: Study, reorder: Callable[[Study], Study]) -> Study:
    """Defaults that go by position are written in, wherever the new order would change their meaning."""
    study = _with_defaults_that_refer(study)
    blanks = [each for each in assuming_settings(study) if each.value == each.declaration.default]
    plain = reorder(study)
    written = reorder(changed(study, [(each.keys, each.effective) for each in blanks]))
    moved = [(each.keys, describe(written, each.keys).effective) for each in blanks]
    return changed(
        plain, [(keys, value) for keys, value in moved if describe(plain, keys).effective != value]
    )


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
