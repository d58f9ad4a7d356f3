"""Every way of changing one place of one of a sentence's masks, or of one alternative of its condition.

A *place* is what a mask or an alternative asks of one parameter. It may become any one value, or be left
free. Inside a bracket that speaks of several parameters, each term is a place of its own.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from model.space import conditions, digits, masks, sentences
from model.space.conditions import And, Condition, Is, Not, Or
from model.space.grammars import Grammars
from model.space.parameters import Parameter
from model.space.sentences import Sentence
from model.space.syntax import TextError


class Amendment(NamedTuple):
    """A change to one place of one sentence, which keeps its notation and its costs."""

    before: Sentence
    after: Sentence
    old: str  # the one mask or alternative that changes
    new: str
    parameters: tuple[Parameter, ...]  # of which its masks speak


class Difference(NamedTuple):
    """The terms of the one alternative that an amendment changes, bound to the parameters."""

    kept: tuple[Condition, ...]
    dropped: tuple[Condition, ...]
    added: tuple[Condition, ...]


def difference(amendment: Amendment) -> Difference:
    """What its alternative goes on requiring, no longer requires, and comes to require."""

    def terms(text: str) -> list[Condition]:
        if amendment.before.when:
            return _conjuncts(conditions.read(text, amendment.parameters))
        counts = [parameter.count for parameter in amendment.parameters]
        return _conjuncts(conditions.of_row(digits.read(text, counts)))

    def plain(term: Condition) -> Condition:
        match term:
            case Not(Is(parameter, value)) if amendment.parameters[parameter].is_switch:
                return Is(parameter, 1 - value)
        return term

    old, new = ([plain(term) for term in terms(text)] for text in (amendment.old, amendment.new))
    return Difference(
        kept=tuple(term for term in old if term in new),
        dropped=tuple(term for term in old if term not in new),
        added=tuple(term for term in new if term not in old),
    )


def amendments(grammars: Grammars, sentence: Sentence) -> Iterator[Amendment]:
    """In the order of the alternatives, then of the parameters. Some may change no grammar's language.

    A sentence that only lists many grammars is amended in the few masks that the editor shows for it.
    """
    return _of_condition(grammars, sentence) if sentence.when else _of_masks(grammars, sentence)


def _of_masks(grammars: Grammars, sentence: Sentence) -> Iterator[Amendment]:
    counts = grammars.counts
    codes = masks.unpack(sentences.as_masks(grammars, sentence).masks).tolist()
    for k, old in enumerate(masks.decode(codes, counts)):
        for new in _other_masks(old, counts):
            packed = masks.pack([*codes[:k], masks.encode(new, counts), *codes[k + 1 :]])
            yield Amendment(sentence, sentence._replace(masks=packed), old, new, grammars.parameters)


def _other_masks(mask: str, counts: Sequence[int]) -> Iterator[str]:
    row = digits.read(mask, counts)
    for p, count in enumerate(counts):
        for value in (*range(count), digits.ANY):
            if value != row[p]:
                yield digits.spelled([*row[:p], value, *row[p + 1 :]], counts)


def _of_condition(grammars: Grammars, sentence: Sentence) -> Iterator[Amendment]:
    typed = _typed_alternatives(sentence.when)
    for k, old in enumerate(typed):
        seen = {old}
        for new in _other_alternatives(grammars, old, is_alone=len(typed) == 1):
            if new in seen:
                continue
            seen.add(new)
            after = sentence._replace(when=" or ".join([*typed[:k], new, *typed[k + 1 :]]))
            if len(typed) == 1 and sentence.costs:  # "(a or b) and c" may have become "a or b"
                count = len(conditions.alternatives(conditions.parse(new)))
                after = after.with_costs(sentence.costs * count)
            yield Amendment(sentence, after, old, new, grammars.parameters)


def _typed_alternatives(when: str) -> list[str]:
    """Each alternative of a condition, in the words in which it was typed."""
    pieces, begin = [], 0
    for part in conditions.alternatives(conditions.parse(when))[1:]:
        first_name = next(conditions.leaves(part)).column - 1
        end = max(when.rfind(word, 0, first_name) for word in ("or", "OR"))
        pieces.append(when[begin:end].strip())
        begin = end + len("or")
    pieces.append(when[begin:].strip())
    try:
        conditions.parse(pieces[0])
    except TextError:  # it lacks the end of a bracket round the whole condition
        return _typed_alternatives(when.strip()[1:-1].strip())
    return pieces


def _other_alternatives(grammars: Grammars, typed: str, is_alone: bool) -> Iterator[str]:
    if digits.looks_like_mask(typed) and _is_read_as_mask(grammars, typed):
        for mask in _other_masks(typed, grammars.counts):
            if _is_read_as_mask(grammars, mask):
                yield f"[{mask}]" if typed.startswith("[") else mask
            else:
                row = digits.read(mask, grammars.counts)
                yield conditions.spelled(conditions.of_row(row), grammars.parameters)
        return
    for other in _other_conjunctions(conditions.read(typed, grammars.parameters), grammars.counts):
        text = conditions.spelled(other, grammars.parameters)
        yield f"({text})" if isinstance(other, Or) and not is_alone else text


def _is_read_as_mask(grammars: Grammars, text: str) -> bool:
    """In a condition, digits that name a value are that value."""
    return not any(digits.bare(text) in parameter.value_at for parameter in grammars.parameters)


def _other_conjunctions(alternative: Condition, counts: Sequence[int]) -> Iterator[Condition]:
    if alternative == conditions.NEVER:
        return
    terms = _conjuncts(alternative)
    subjects = list(map(_subjects, terms))
    for p in range(len(counts)):
        own = [k for k, about in enumerate(subjects) if about == {p}]
        later = [k for k, about in enumerate(subjects) if min(about) > p]
        position = (own or later or [len(terms)])[0]
        rest = [term for k, term in enumerate(terms) if k not in own]
        for other in _other_places(conditions.all_of(terms[k] for k in own), p, counts):
            yield conditions.all_of([*rest[:position], other, *rest[position:]])
    for k, term in enumerate(terms):
        if len(subjects[k]) > 1:
            for other in _other_brackets(term, counts):
                yield conditions.all_of([*terms[:k], other, *terms[k + 1 :]])


def _conjuncts(condition: Condition) -> list[Condition]:
    if isinstance(condition, And):
        return [term for part in condition.parts for term in _conjuncts(part)]
    return [condition]


def _subjects(condition: Condition) -> set[int]:
    """The parameters that it speaks of."""
    return {leaf.parameter for leaf in conditions.leaves(condition)}


def _other_places(place: Condition, parameter: int, counts: Sequence[int]) -> Iterator[Condition]:
    """What else could be asked of one parameter: each single value, and then nothing."""
    rows = np.zeros((counts[parameter], parameter + 1), dtype=np.int64)
    rows[:, parameter] = np.arange(counts[parameter])
    allowed = np.flatnonzero(conditions.holds(place, rows)).tolist()
    for value in range(counts[parameter]):
        if allowed != [value]:
            yield Is(parameter, value)
    if len(allowed) < counts[parameter]:
        yield conditions.ALWAYS


def _other_brackets(bracket: Condition, counts: Sequence[int]) -> Iterator[Condition]:
    """A condition on several parameters, with one of its terms given another value, or struck out."""
    if isinstance(bracket, Not):
        yield from map(Not, _other_brackets(bracket.part, counts))
        return
    assert isinstance(bracket, And | Or)
    joined = conditions.all_of if isinstance(bracket, And) else conditions.any_of
    for k, part in enumerate(bracket.parts):
        before, after = bracket.parts[:k], bracket.parts[k + 1 :]
        about = _subjects(part)
        others = _other_brackets(part, counts) if len(about) > 1 else _other_places(part, min(about), counts)
        for other in others:
            yield joined([*before, *after] if other == conditions.ALWAYS else [*before, other, *after])
