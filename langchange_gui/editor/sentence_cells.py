"""What the cells of the sentence sheet say of who has a sentence, and what typing in them does."""

import math
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import product

import numpy as np

from langchange_gui.editor import alternatives as alt
from langchange_gui.editor.alternatives import Alternative, Choice
from model import StudyError
from model.arrays import Ints
from model.space import Sentence, conditions, covers, digits, masks, sentences
from model.space.grammars import Grammars
from model.space.parameters import written
from model.work import cached

MOST_LINES = 4  # alternatives that a row shows one under another
_MOST_MASKS = 16  # spelled out alternative by alternative


class Holders:
    """The grammars that have a sentence, in each of the sheet's notations."""

    def __init__(self, grammars: Grammars, sentence: Sentence, is_generated: bool) -> None:
        self._grammars = grammars
        self._sentence = sentence
        self._is_generated = is_generated

    @cached_property
    def positions(self) -> Ints:
        return np.flatnonzero(sentences.parsers(self._grammars, self._sentence))

    @cached_property
    def words(self) -> str:
        words = sentences.in_words(self._grammars, self._sentence)
        return _by_names(self._grammars, words) if self._sentence.when or self._is_mere_list else words

    @cached_property
    def alternatives(self) -> list[Alternative]:
        if self._sentence.when:
            parameters = self._grammars.parameters
            try:
                return alt.alternatives_of(conditions.read(self._sentence.when, parameters), parameters)
            except alt.TooMany:
                pass
        counts = self._grammars.counts
        if not self._grammars.are_switches and self._is_mere_list:
            return [
                {p: Choice(tuple(sorted(own))) for p, own in enumerate(options) if len(own) < counts[p]}
                for options in covers.options_of(self._codes.tolist(), counts)
            ]
        return [
            {p: Choice((value,)) for p, value in enumerate(row) if value != digits.ANY}
            for row in masks.rows_of(self._codes, counts).tolist()
        ]

    @cached_property
    def _is_mere_list(self) -> bool:
        """Whether its masks list grammars, in a way that nobody would want kept as it was written."""
        grammars = self._grammars
        is_everyone = len(self.positions) == grammars.size > 1
        has_only_names = len(grammars.parameters) == 1 and not grammars.are_switches
        return sentences.is_list(self._sentence) and (self._is_generated or is_everyone or has_only_names)

    @cached_property
    def _codes(self) -> Ints:
        sentence = self._sentence
        if self._is_mere_list:
            sentence = sentences.condensed(self._grammars, sentence)
        return masks.unpack(sentences.as_masks(self._grammars, sentence).masks)

    @property
    def lines(self) -> int:
        """How many its row has. Past MOST_LINES, one line sums the alternatives up."""
        return len(self.alternatives) if 0 < len(self.alternatives) <= MOST_LINES else 1

    def choices(self, parameter: int) -> list[Choice | None]:
        return [alternative.get(parameter) for alternative in self.alternatives]

    @cached_property
    def masks(self) -> str:
        groups = self._mask_groups
        if groups is None:
            return digits.join(masks.decode(self._codes, self._grammars.counts))
        return digits.join(mask for group in groups for mask in group)

    @cached_property
    def _mask_groups(self) -> list[list[str]] | None:
        """By alternative, unless they would be many."""
        if len(self.alternatives) > _MOST_MASKS:
            return None
        options = [_options(self._grammars, alternative) for alternative in self.alternatives]
        if sum(math.prod(map(len, each)) for each in options) > _MOST_MASKS:
            return None
        return [[digits.spelled(row, self._grammars.counts) for row in product(*each)] for each in options]

    @cached_property
    def mask_lines(self) -> list[str]:
        if self.lines == 1 or self._mask_groups is None:
            return [self.masks]
        return _with_or([digits.join(group) for group in self._mask_groups])

    @cached_property
    def word_lines(self) -> list[str]:
        if self.lines == 1:
            return [self.words]
        return _with_or([_in_words(self._grammars, [each]) for each in self.alternatives])


def holders(grammars: Grammars, sentence: Sentence, is_generated: bool = False) -> Holders:
    """The same object for sentences of one class, which a sheet asks about at every repaint."""
    bare = Sentence("", sentence.masks, costs=sentence.costs, when=sentence.when)
    return _holders(grammars, bare, is_generated)


@cached(4096)
def _holders(grammars: Grammars, sentence: Sentence, is_generated: bool) -> Holders:
    return Holders(grammars, sentence, is_generated)


def _by_names(grammars: Grammars, condition: str) -> str:
    """Where there is one parameter, "Old" for "grammar=Old", if that means the same."""
    parameters = grammars.parameters
    if len(parameters) == 1:
        shorter = condition.replace(f"{written(parameters[0].name)}=", "")
        with suppress(StudyError):
            if conditions.read(shorter, parameters) == conditions.read(condition, parameters):
                return shorter
    return condition


def _with_or(lines: Sequence[str]) -> list[str]:
    return [lines[0], *(f"or {line}" for line in lines[1:])]


def _options(grammars: Grammars, alternative: Alternative) -> list[list[int]]:
    return [
        alternative[p].allowed(parameter) if p in alternative else [digits.ANY]
        for p, parameter in enumerate(grammars.parameters)
    ]


def _in_words(grammars: Grammars, alternatives: Sequence[Alternative]) -> str:
    return conditions.spelled(alt.condition_of(alternatives), grammars.parameters)


def with_alternatives(grammars: Grammars, sentence: Sentence, new: Sequence[Alternative]) -> Sentence:
    """A sentence that was given by bitmasks keeps to them. Any other gets a condition in words."""
    old = holders(grammars, sentence).alternatives
    if list(new) == old:
        return sentence
    if grammars.are_switches and not sentence.when and any(old):
        rows = [[values[0] for values in _options(grammars, alternative)] for alternative in new]
        text = digits.join(digits.spelled(row, grammars.counts) for row in rows)
    else:
        text = _in_words(grammars, new)
    return sentences.with_condition(grammars, sentence, text)


def for_everyone(grammars: Grammars, sentence: Sentence) -> Sentence:
    return sentences.with_condition(grammars, sentence, _in_words(grammars, [{}]))


def with_values(
    grammars: Grammars, sentence: Sentence, typed: Mapping[int, str], faults: dict[int, str]
) -> Sentence:
    """With what was typed under some parameters. Why any was refused goes into `faults`, by parameter."""
    old = holders(grammars, sentence).alternatives
    given = {}
    for p, text in typed.items():
        try:
            choices = alt.read_choices(text, grammars.parameters[p])
            alt.check_count(choices, old)
            given[p] = choices
        except StudyError as error:
            faults[p] = error.cause
    return with_alternatives(grammars, sentence, alt.with_choices(old, given)) if given else sentence
