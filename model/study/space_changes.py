"""Setting a part of a space by its path."""

from dataclasses import replace

from model.errors import StudyError, at
from model.space import Sentence, Space, regeneration
from model.space.parameters import check_parameters
from model.space.regeneration import NOTES
from model.space.reshaping import Fate, Reshaping, reshaped, values_by_name, with_conditions_followed
from model.study.carrying import carried
from model.study.moving import with_reshaped
from model.study.schema import Study
from model.study.space_parts import SentenceEntry, entry_of_sentence
from model.study.space_section import SpaceSection, amended

_WHOLE = ("names", "glosses", "grammars", "exclude", "parameters")


def changed_space(space: Space, keys: tuple[str, ...], value: object) -> Space:
    """The space with a setting below `space` changed, other than its source or its parameters.

    Rules no longer describe a space whose sentences' grammars are set in this way.
    """
    if keys[0] == "sentences" and len(keys) == 3:
        with at("sentences"):
            s = space.sentence(keys[1])
            with at(keys[1]):
                sentence = _changed_sentence(space, space.sentences[s], keys[2], value)
        sentences = (*space.sentences[:s], sentence, *space.sentences[s + 1 :])
        return replace(space, sentences=sentences, rules=space.rules if keys[2] in NOTES else "")
    if keys[0] in ("names", "glosses") and len(keys) == 2:
        with at(keys[0]):
            value = {space.key(space.grammar(keys[1])): "" if value is None else value}
        return changed_space(space, keys[:1], value)
    if len(keys) > 1 or keys[0] not in _WHOLE:
        cause = f"cannot be set; try builtin, file, rules, {', '.join(_WHOLE)} or a sentence's part"
        raise StudyError(cause, keys)
    section = SpaceSection.checked({keys[0]: "" if value is None and keys[0] == "exclude" else value})
    return amended(space, section)


def _changed_sentence(space: Space, sentence: Sentence, key: str, value: object) -> Sentence:
    if key in NOTES:  # its masks may be thousands
        given = SentenceEntry.checked({"text": sentence.text, "masks": (), key: value})
        new = sentence._replace(**{key: getattr(given.sentence(space.grammars), key)})
        return regeneration.with_generated_tags(space, new)
    entry = entry_of_sentence(sentence, space.grammars)
    if key in ("when", "masks"):
        entry = {own: given for own, given in entry.items() if own not in ("when", "masks")}
    return SentenceEntry.checked(entry | {key: value}).sentence(space.grammars)


def _renamed_too(scenario: Study, study: Study, value: object) -> Study:
    if scenario.space.parameters != study.space.parameters:
        return scenario
    return with_parameters(scenario, value)


@carried(_renamed_too)
def with_parameters(study: Study, value: object) -> Study:
    """A name alone renames the parameter in its place, and a table describes it anew. References follow."""
    space = study.space
    with at("space"):
        entries = SpaceSection.checked({"parameters": value}).parameters or ()
        if len(entries) != space.width:
            raise StudyError(f"must be {space.width} names", ("parameters",))
        renamed = [replace(old, name=new.name) for old, new in zip(space.parameters, entries, strict=True)]
        with at("parameters"):
            check_parameters(renamed)
        followed = with_conditions_followed(Reshaping.in_place(space.parameters, renamed)).new
        new = tuple(
            old if entry.model_fields_set == {"name"} else entry.parameter
            for old, entry in zip(followed, entries, strict=True)
        )
        fates = tuple(Fate(p, values_by_name(old, new[p])) for p, old in enumerate(followed))
        for parameter, fate in zip(new, fates, strict=True):
            if None in fate.values:
                raise StudyError("must keep or rename each of its values", ("parameters", parameter.name))
        reshaping = Reshaping(space.parameters, new, fates)
        after = replace(reshaped(space, reshaping), rules="")
    return with_reshaped(study, after, reshaping)
