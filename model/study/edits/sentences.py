"""Edits to a space's sentences."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import attrgetter

from model.errors import StudyError, quoted
from model.space import Sentence, Space, digits, masks
from model.space.amendments import Amendment
from model.space.regeneration import with_generated_tags
from model.study.carrying import carried
from model.study.edits.spaces import as_table, first_names, in_order_of, require_table, unused
from model.study.moving import with_space
from model.study.renaming import Renaming
from model.study.schema import Study

_structure = attrgetter("text", "masks", "when", "costs")


def _renamed_tags(space: Space, given: Mapping[int, Sentence]) -> dict[str, str]:
    """A tag is renamed when a new one takes its place everywhere."""
    tags = {}
    for s, new in given.items():
        if s < len(space.sentences):
            had = set(space.sentences[s].tags)
            lost, gained = had - set(new.tags), set(new.tags) - had
            if len(lost) == len(gained) == 1:
                tags[lost.pop()] = gained.pop()
    if not tags:
        return {}
    untouched = (sentence for s, sentence in enumerate(space.sentences) if s not in given)
    remaining = {tag for sentence in (*untouched, *given.values()) for tag in sentence.tags}
    return {was: now for was, now in tags.items() if was not in remaining and now not in space.tags}


def _reworded_too(scenario: Study, study: Study, given: Mapping[int, Sentence]) -> Study:
    """New patterns, examples and names of tags. Its grammars and weights stay its own."""
    old, space = study.space.sentences, scenario.space
    tags = {was: now for was, now in _renamed_tags(study.space, given).items() if now not in space.tags}
    pairs = [(old[s], new) for s, new in given.items() if s < len(old) and old[s].text in space.sentence_at]
    texts = {was.text: now.text for was, now in pairs if now.text != was.text}
    examples = {was.text: now.example for was, now in pairs if now.example != was.example}
    if not (texts or examples or tags):
        return scenario
    if texts:
        scenario = as_table(scenario)
    own = {}
    for s, sentence in enumerate(scenario.space.sentences):
        if sentence.text in texts or sentence.text in examples or not tags.keys().isdisjoint(sentence.tags):
            own[s] = sentence._replace(
                text=texts.get(sentence.text, sentence.text),
                example=examples.get(sentence.text, sentence.example),
                tags=tuple(tags.get(tag, tag) for tag in sentence.tags),
            )
    return change_sentences(scenario, own)


@carried(_reworded_too)
def change_sentences(study: Study, given: Mapping[int, Sentence]) -> Study:
    """Replace sentences by position. Positions past the end add sentences."""
    old = study.space.sentences
    sentences = list(old) + [given[s] for s in sorted(given) if s >= len(old)]
    texts = {}
    for s, new in given.items():
        if s >= len(old) or _structure(new) != _structure(old[s]):
            require_table(study.space)
        if s < len(old):
            whole = new if new.tags == old[s].tags else with_generated_tags(study.space, new)
            for tag in set(whole.tags) - set(new.tags):
                raise StudyError(f"the tag {quoted(tag)} comes from the rules; change it there")
            sentences[s] = whole
            texts[old[s].text] = new.text
    first_texts = first_names(study.space.first_texts, texts)
    space = replace(study.space, sentences=tuple(sentences), first_texts=first_texts)
    tags = _renamed_tags(study.space, given)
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
    """With a new sentence at this position. Raises StudyError if rules generate the sentences."""
    space = study.space
    require_table(space)
    new = new_sentence(space, len(space.sentences))
    return with_space(
        study, replace(space, sentences=(*space.sentences[:position], new, *space.sentences[position:]))
    )


def _reordered_too(scenario: Study, study: Study, order: Sequence[int]) -> Study:
    if list(order) == sorted(order):
        return scenario
    own = in_order_of(scenario.space.texts, [study.space.texts[s] for s in order])
    return scenario if own == sorted(own) else keep_sentences(as_table(scenario), own)


@carried(_reordered_too)
def keep_sentences(study: Study, order: Sequence[int]) -> Study:
    """Reorder or remove: only these sentences remain, in this order."""
    require_table(study.space)
    return with_space(study, replace(study.space, sentences=tuple(study.space.sentences[s] for s in order)))
