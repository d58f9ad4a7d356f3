"""Edits to a space's sentences."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from operator import attrgetter

from model.errors import StudyError, quoted
from model.space import Sentence, Space, digits, masks
from model.space.amendments import Amendment
from model.space.regeneration import with_generated_tags
from model.study.edits.spaces import first_names, require_table, unused
from model.study.moving import with_space
from model.study.renaming import Renaming
from model.study.schema import Study

_structure = attrgetter("text", "masks", "when", "costs")


def change_sentences(study: Study, given: Mapping[int, Sentence]) -> Study:
    """Replace sentences by position. Positions past the end add sentences."""
    old = study.space.sentences
    sentences = list(old) + [given[s] for s in sorted(given) if s >= len(old)]
    texts, tags = {}, {}
    for s, new in given.items():
        if s >= len(old) or _structure(new) != _structure(old[s]):
            require_table(study.space)
        if s < len(old):
            whole = new if new.tags == old[s].tags else with_generated_tags(study.space, new)
            for tag in set(whole.tags) - set(new.tags):
                raise StudyError(f"the tag {quoted(tag)} comes from the rules; change it there")
            sentences[s] = whole
            texts[old[s].text] = new.text
            lost, gained = set(old[s].tags) - set(new.tags), set(new.tags) - set(old[s].tags)
            if len(lost) == len(gained) == 1:
                tags[lost.pop()] = gained.pop()
    first_texts = first_names(study.space.first_texts, texts)
    space = replace(study.space, sentences=tuple(sentences), first_texts=first_texts)
    # A tag is renamed when a new one takes its place everywhere.
    tags = {was: now for was, now in tags.items() if was not in space.tags and now not in study.space.tags}
    renaming = Renaming(sentence=lambda t: texts.get(t, t), tag=lambda t: tags.get(t, t), is_edit=True)
    return with_space(study, space, renaming)


def amend(study: Study, amendment: Amendment) -> Study:
    """Make a neighbouring theory the study's own. The sentence keeps its present weight, example and tags."""
    position = study.space.sentence(amendment.before.text)
    present, after = study.space.sentences[position], amendment.after
    if study.space.parameters != amendment.parameters:
        raise StudyError("the parameters have changed since this theory was tried")
    if _structure(present) != _structure(amendment.before):
        raise StudyError(f"the sentence {quoted(present.text)} has changed since this theory was tried")
    amended = present._replace(masks=after.masks, when=after.when, costs=after.costs)
    return change_sentences(study, {position: amended})


def new_sentence(space: Space, position: int) -> Sentence:
    """A sentence that every grammar has, with a pattern to type over."""
    everyone = masks.codes_of([digits.ANY] * space.width, space.grammars.counts)
    return Sentence(unused("sentence", position, space.sentence_at), masks.pack(everyone))


def add_sentence(study: Study, position: int) -> Study:
    space = study.space
    require_table(space)
    new = new_sentence(space, len(space.sentences))
    return with_space(
        study, replace(space, sentences=(*space.sentences[:position], new, *space.sentences[position:]))
    )


def keep_sentences(study: Study, order: Iterable[int]) -> Study:
    """Reorder or remove: only these sentences remain, in this order."""
    require_table(study.space)
    return with_space(study, replace(study.space, sentences=tuple(study.space.sentences[s] for s in order)))
