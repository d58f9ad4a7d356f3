"""What a linguist has added to a generated space, and how that follows a change to the rules."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from model.space.reshaping import Reshaping, carried, listed_after
from model.space.sentences import Sentence
from model.space.space import Space

NOTES = ("example", "tags", "weight")  # what can be said of a sentence that rules generate


def generated(rules: str) -> Space:
    """The space that some rules describe."""
    from model.space.rules import generate

    return generate(rules)


def notes(space: Space, plain: Space) -> dict[str, dict[str, Any]]:
    """By sentence, the weights, examples and tags in which a space differs from what its rules give."""
    if space.sentences == plain.sentences:
        return {}
    found = {}
    for own, usual in zip(space.sentences, plain.sentences, strict=True):
        if own != usual:
            found[own.text] = {
                key: getattr(own, key) for key in NOTES if getattr(own, key) != getattr(usual, key)
            }
            if own.tags != usual.tags:
                found[own.text]["tags"] = tuple(tag for tag in own.tags if tag not in usual.tags)
    return found


def with_generated_tags(space: Space, sentence: Sentence) -> Sentence:
    """With the tags that the space's rules give it, if it has rules, and then its own."""
    if not space.rules:
        return sentence
    plain = generated(space.rules)
    return _tagged(sentence, plain.sentences[plain.sentence(sentence.text)].tags)


def _tagged(sentence: Sentence, first: tuple[str, ...]) -> Sentence:
    return sentence._replace(tags=tuple(dict.fromkeys([*first, *sentence.tags])))


def own_notes(space: Space) -> dict[str, dict[str, Any]]:
    """The same, for a space with or without rules."""
    if space.rules:
        return notes(space, generated(space.rules))
    bare = tuple(own._replace(example="", tags=(), weight=1.0) for own in space.sentences)
    return notes(space, replace(space, sentences=bare))


def with_notes(space: Space, given: Mapping[str, Mapping[str, Any]]) -> Space:
    """Tags are added to those that it has. Notes of sentences that the space lacks are passed over."""
    if not given:
        return space
    sentences = list(space.sentences)
    for text, own in given.items():
        if (s := space.sentence_at.get(text)) is not None:
            sentences[s] = _tagged(sentences[s]._replace(**own), sentences[s].tags)
    return replace(space, sentences=tuple(sentences))


def regenerated(old: Space, new: Space) -> Space:
    """A newly generated space, with the old one's names, glosses, notes and list of grammars."""
    reshaping = Reshaping.by_names(old.parameters, new.parameters)
    if old.rules and old.listed is not None:
        new = replace(new, listed=listed_after(old, reshaping, new.exclude) or None)
    names = carried(old.names, reshaping, new.grammars)
    glosses = carried(old.glosses, reshaping, new.grammars)
    if (names, glosses) != (new.names, new.glosses):
        new = replace(new, names=names, glosses=glosses)
    return with_notes(new, own_notes(old))
