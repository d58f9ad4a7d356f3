"""Setting a part of a space by its path."""

from dataclasses import replace

from model.errors import StudyError, at
from model.settings.parameter_entries import parameters_of
from model.space import Sentence, Space, reshaping
from model.space.regeneration import NOTES
from model.study.space_parts import SentenceEntry, entry_of_sentence
from model.study.space_section import SpaceSection, amended

_WHOLE = ("names", "glosses", "grammars", "exclude", "parameters")


def changed_space(space: Space, keys: tuple[str, ...], value: object) -> Space:
    """The space with a setting below `space` changed, other than its source.

    Rules no longer describe a space whose parameters, or whose sentences' grammars, are set in this way.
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
    if section.parameters is None:
        return amended(space, section)
    return _with_parameters(space, section)


def _changed_sentence(space: Space, sentence: Sentence, key: str, value: object) -> Sentence:
    if key in NOTES:  # its masks may be thousands
        given = SentenceEntry.checked({"text": sentence.text, "masks": (), key: value})
        return sentence._replace(**{key: getattr(given.sentence(space.grammars), key)})
    entry = entry_of_sentence(sentence, space.grammars)
    if key in ("when", "masks"):
        entry = {own: given for own, given in entry.items() if own not in ("when", "masks")}
    return SentenceEntry.checked(entry | {key: value}).sentence(space.grammars)


def _with_parameters(space: Space, section: SpaceSection) -> Space:
    """A name alone renames a parameter, and a table describes it anew."""
    given = parameters_of(section.parameters or ())
    if len(given) != space.width:
        raise StudyError(f"must be {space.width} names", ("parameters",))
    renamed = [replace(old, name=new.name) for old, new in zip(space.parameters, given, strict=True)]
    renaming = reshaping.with_conditions_followed(reshaping.Reshaping.in_place(space.parameters, renamed))
    parameters = []
    for old, new, entry in zip(renaming.new, given, section.parameters or (), strict=True):
        parameters.append(old if entry.model_fields_set == {"name"} else new)
        if parameters[-1].count < old.count:
            raise StudyError(f"must keep at least its {old.count} values", ("parameters", new.name))
    return replace(reshaping.reshaped(space, replace(renaming, new=tuple(parameters))), rules="")
