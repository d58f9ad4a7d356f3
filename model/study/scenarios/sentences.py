"""One table of sentences as a few changes to another: `space.sentences."S V O".weight = 2`."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import Any

from model.errors import StudyError, at
from model.settings import Range
from model.space import Sentence, Space
from model.space.regeneration import NOTES, with_generated_tags
from model.study.edits.spaces import without_rules
from model.study.space_parts import SentenceEntry, entry_of_sentence

POSITION = "position"  # of a sentence that is added, counted from 1; by default it comes last
_WHO = ("when", "masks")
_MOST_CHANGED = 2000  # sentences, past which a table of its own is the plainer record

Entries = Mapping[str, Mapping[str, Any]]  # by the sentence's text


def with_sentences(space: Space, entries: Entries, removed: Collection[str]) -> Space:
    """The space less some sentences, with parts of others changed, and with new ones."""
    if not entries and not removed:
        return space
    for text, entry in entries.items():
        if not isinstance(entry, Mapping):
            raise StudyError("must be a table, such as { weight = 2 }", (text,))
    if removed or any(entry.keys() - set(NOTES) for entry in entries.values()):
        space = without_rules(space)

    sentences = list(space.sentences)
    added: list[tuple[int, Sentence]] = []
    last = len(sentences) + len(entries)
    for text, entry in entries.items():
        parts = {key: value for key, value in entry.items() if key != POSITION}
        with at(text):
            if text not in space.sentence_at and parts.keys() & set(_WHO):
                with at(POSITION):
                    position = int(Range(1, 10**9, whole=True).check(entry.get(POSITION, last)))
                sentence = SentenceEntry.checked({**parts, "text": text}).sentence(space.grammars)
                added.append((position, sentence))
            elif POSITION in entry:
                raise StudyError("applies only to a sentence that the study lacks", (POSITION,))
            else:
                s = space.sentence(text)
                sentences[s] = _changed(space, sentences[s], parts)

    gone = {space.sentence(text) for text in removed}
    sentences = [sentence for s, sentence in enumerate(sentences) if s not in gone]
    for position, sentence in sorted(added, key=lambda each: each[0]):
        sentences.insert(position - 1, sentence)
    return replace(space, sentences=tuple(sentences))


def _changed(space: Space, sentence: Sentence, parts: Mapping[str, Any]) -> Sentence:
    if parts.keys() <= set(NOTES):
        given = SentenceEntry.checked({"text": sentence.text, "masks": (), **parts}).sentence(space.grammars)
        noted = sentence._replace(**{key: getattr(given, key) for key in parts})
        return with_generated_tags(space, noted)
    entry = entry_of_sentence(sentence, space.grammars)
    if parts.keys() & set(_WHO):
        entry = {key: value for key, value in entry.items() if key not in _WHO}
    return SentenceEntry.checked({**entry, **parts}).sentence(space.grammars)


def sentence_changes(space: Space, base: Space) -> tuple[Entries, list[str]] | None:
    """The entries and removals that make the sentences of `base` those of `space`. None if they are many."""
    if space.sentences == base.sentences:
        return {}, []
    removed = [text for text in base.texts if text not in space.sentence_at]
    entries: dict[str, dict[str, Any]] = {}
    for position, sentence in enumerate(space.sentences, 1):
        s = base.sentence_at.get(sentence.text)
        if s is None:
            entries[sentence.text] = entry_of_sentence(sentence, space.grammars) | {POSITION: position}
            del entries[sentence.text]["text"]
        elif sentence != base.sentences[s]:
            entries[sentence.text] = _differing_parts(space, sentence, base.sentences[s])
        if len(entries) + len(removed) > _MOST_CHANGED:
            return None
    return entries, removed


def _differing_parts(space: Space, sentence: Sentence, usual: Sentence) -> dict[str, Any]:
    keys = [key for key in (*NOTES, "costs") if getattr(sentence, key) != getattr(usual, key)]
    parts = {key: getattr(sentence, key) for key in keys}
    if (sentence.masks, sentence.when) == (usual.masks, usual.when):
        return parts
    entry = entry_of_sentence(sentence, space.grammars)
    return {key: entry[key] for key in _WHO if key in entry} | parts
