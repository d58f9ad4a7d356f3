"""The space that some rules generate."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from model import limits
from model.errors import StudyError
from model.space.bitsets import members
from model.space.formulas import Weight
from model.space.rules.declarations import blaming
from model.space.rules.derivation import Derivation
from model.space.rules.grammar_sets import GrammarSet, Limit, merge
from model.space.rules.reading import read
from model.space.rules.statements import Annotation, Rules
from model.space.rules.word_order import WordOrder
from model.space.sentences import Sentence
from model.space.space import Space
from model.work import cached, checkpoint


@cached(8)
def generate(text: str) -> Space:
    """The space of some rules, with the shortest sentences first. The last few are remembered.

    Raises TextError, with the line, column and cause, if the rules are faulty or make too much.
    """
    rules = read(text)
    with blaming(rules.start):
        sentences = tuple(_Sentences(rules).in_order())
        return Space(rules.parameters, sentences, exclude=rules.exclude, rules=text)


class _Said(NamedTuple):
    """The sentences of one force, by their words."""

    force: str
    speakers: dict[str, GrammarSet]
    annotations: dict[str, frozenset[int]]  # positions among the rules' annotations


class _Sentences:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._grammars_alone = Space(rules.parameters, (), exclude=rules.exclude)
        self._limit = Limit(limits.SENTENCES, "sentences", rules.grammars.size)
        self._count = 0
        self._pairs = 0
        self._masks: dict[GrammarSet, bytes] = {}

    def in_order(self) -> Iterator[Sentence]:
        """By length, then by force, then alphabetically."""
        by_length: dict[int, list[tuple[_Said, list[str]]]] = defaultdict(list)
        for force in self._rules.forces:
            said = self._said(force)
            groups: dict[int, list[str]] = defaultdict(list)
            for words in said.speakers:
                groups[words.count(" ")].append(words)
            for length, group in groups.items():
                by_length[length].append((said, group))
        for length in sorted(by_length):
            for said, group in by_length[length]:
                yield from self._made(said, sorted(group))

    def _said(self, force: str) -> _Said:
        derivation = Derivation(self._rules, force, self._rules.grammars.values)
        word_order = WordOrder(derivation)
        tests = [derivation.test(annotation.when) for annotation in self._rules.annotations]
        said = _Said(force, {}, {})
        for tree, grammars in derivation.finished_trees().items():
            checkpoint()
            orders = word_order.of(tree, grammars)
            merge(said.speakers, orders)
            self._limit.check(self._count + len(said.speakers))
            if met := frozenset(k for k, test in enumerate(tests) if test(tree)):
                for words in orders:
                    said.annotations[words] = said.annotations.get(words, met) | met

        self._count += len(said.speakers)
        self._pairs += sum(map(int.bit_count, said.speakers.values()))
        limits.require(self._pairs, limits.PAIRS, "or more pairs of a grammar and its sentence")
        return said

    def _made(self, said: _Said, group: Sequence[str]) -> Iterator[Sentence]:
        described: dict[frozenset[int] | None, tuple[tuple[str, ...], Weight]] = {}
        for words in group:
            grammars = said.speakers[words]
            masks = self._masks.get(grammars)
            if masks is None:
                checkpoint()
                masks = self._masks[grammars] = self._grammars_alone.packed(members(grammars))
            met = said.annotations.get(words)
            if met not in described:
                annotations = [self._rules.annotations[k] for k in sorted(met or ())]
                described[met] = _tags(said.force, annotations), _weight(annotations)
            tags, weight = described[met]
            yield Sentence((said.force + words).lstrip(), masks, "", tags, weight)


def _tags(force: str, annotations: Sequence[Annotation]) -> tuple[str, ...]:
    tags = [force, *(annotation.tag for annotation in annotations)]
    return tuple(dict.fromkeys(filter(None, tags)))


def _weight(annotations: Sequence[Annotation]) -> Weight:
    """Their product: a number if they all are, and otherwise a formula."""
    weights = [annotation.weight for annotation in annotations]
    formulas = [weight for weight in weights if isinstance(weight, str)]
    number = math.prod((weight for weight in weights if not isinstance(weight, str)), start=1.0)
    if not math.isfinite(number):
        raise StudyError("the product of a sentence's weights is too large")
    if not formulas:
        return number
    if number == 1 and len(formulas) == 1:
        return formulas[0]
    factors = [f"({formula})" for formula in formulas]
    return " * ".join(factors if number == 1 else [repr(number), *factors])
