"""Moving a study to another space, with every reference following."""

from collections.abc import Callable

from model.errors import StudyError
from model.space import Space, conditions, digits, lookup
from model.space.reshaping import Reshaping
from model.study.renaming import Gone, Renaming, record_drops, renamed, resolving
from model.study.schema import Study


def with_space(study: Study, space: Space, renaming: Renaming | None = None) -> Study:
    """The study on another space, less the settings that refer to what that space lacks."""
    followed = renamed(study, following(study, space, renaming or Renaming()))
    return Study.of(space, followed.settings() | {"scenarios": study.scenarios}, study.link)


def following(study: Study, space: Space, given: Renaming) -> Renaming:
    """The given renaming of the study's references, in which whatever the new space lacks is Gone."""
    known = resolving(study)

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

    followed_condition = kept("condition", is_condition)
    return Renaming(
        grammar=kept("grammar", space.is_grammar),
        owner=given.owner,
        condition=lambda text: lookup.apart_from_names(space, followed_condition(text)),
        sentence=kept("sentence", lambda text: text in space.sentence_at),
        tag=kept("tag", lambda tag: tag in space.tags),
        is_edit=True,
        splits_grammars=given.splits_grammars,
    )


def with_reshaped(study: Study, space: Space, reshaping: Reshaping) -> Study:
    """The study on a space whose parameters have changed in this way."""
    moved = with_space(study, space, renaming_of(study.space, space, reshaping))
    _record_lost_labels(study, space)
    return moved


def renaming_of(old: Space, space: Space, reshaping: Reshaping) -> Renaming:
    """What becomes of references to grammars and conditions when parameters change in this way."""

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

    splits = old.width == 1 and space.width > 1
    return Renaming(grammar, owner, condition, splits_grammars=splits)


def _record_lost_labels(study: Study, space: Space) -> None:
    """Names and glosses that go with their grammars. Where grammars are only names, that was meant."""
    old = study.space
    if old.has_only_names:
        return
    labels, glosses = set(space.labels), set(space.glosses.values())
    unnamed = [g for name, g in old.named.items() if name not in labels]
    unglossed = [g for g, gloss in old.by_position(old.glosses).items() if gloss not in glosses]
    record_drops(study, [("space", "names", old.key(g)) for g in unnamed])
    record_drops(study, [("space", "glosses", old.key(g)) for g in unglossed if g not in unnamed])
