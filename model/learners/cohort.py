"""Simulated children who hear one input.

Each child has a random stream of its own, so the numbers do not depend on how children are shared
among threads, or on how often they are stopped to be looked at.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from model import limits
from model.arrays import Bools, Floats, Ints, compiled, inlined
from model.learners.contract import Learner
from model.space import Languages, Space
from model.work import CORES, cached, checkpoint, in_slices

Words = NDArray[np.uint64]
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
_LOW = np.uint64(2**32 - 1)


class Cohort(NamedTuple):
    """What the compiled loops work on. Sentences are numbered among those that can occur."""

    cuts: Words  # Walker's alias table
    aliases: Ints
    parsers: NDArray[np.uint8]  # (sentences, grammars / 8), as bits
    goal: Bools  # the grammars that count as success
    threshold: float  # how near to them is converged; negative if nobody is watching
    stop: bool  # whether a converged child stops listening
    age: int  # sentences heard so far
    states: Floats
    streams: Words
    converged: Ints  # the age at which each child first was, or -1
    latest: Ints  # (children, 2): the last sentence heard, and the grammar tried on it or -1


@inlined
def scrambled(word: np.uint64) -> np.uint64:
    """The output function of SplitMix64."""
    word = (word ^ word >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    word = (word ^ word >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return word ^ word >> np.uint64(31)


@inlined
def draw(stream: np.uint64) -> tuple[np.uint64, np.uint64]:
    """The stream moved on, and 64 random bits."""
    stream += _GOLDEN
    return stream, scrambled(stream)


@inlined
def uniform(bits: np.uint64) -> float:
    """A number from 0 up to 1, from 64 random bits."""
    return float(np.int64(bits >> np.uint64(11))) * 2.0**-53


@inlined
def below(bits: np.uint64, count: int) -> np.uint64:
    """A whole number below `count`, from the upper half of 64 random bits."""
    return (bits >> _HALF) * np.uint64(count) >> _HALF


@inlined
def sentence(bits: np.uint64, cuts: Words, aliases: Ints) -> np.uint64:
    """A sentence drawn by the alias method, from 64 random bits."""
    k = below(bits, len(cuts))
    return np.uint64(aliases[k + k + np.uint64(bits & _LOW >= cuts[k])])  # no branch to mispredict


@inlined
def parses(parsers: NDArray[np.uint8], s: np.uint64, g: int | np.uint64) -> bool:
    """Whether grammar g has sentence s. `parsers` has a bit for each grammar, eight to a byte."""
    return bool(parsers[s, np.uint64(g) >> np.uint64(3)] >> (np.uint64(g) & np.uint64(7)) & np.uint64(1))


@compiled
def _alias_table(chances: Floats) -> tuple[Words, Ints]:
    scaled = chances * (len(chances) / chances.sum())
    cuts, aliases = (
        np.full(len(chances), 2**32, np.uint64),
        np.arange(2 * len(chances), dtype=np.int32) // np.int32(2),
    )
    short, tall = list(np.flatnonzero(scaled < 1)), list(np.flatnonzero(scaled >= 1))
    while len(short) and len(tall):
        k, donor = short.pop(), tall[-1]
        cuts[k], aliases[2 * k + 1] = scaled[k] * 2.0**32, donor
        scaled[donor] -= 1 - scaled[k]
        if scaled[donor] < 1:
            short.append(tall.pop())
    return cuts, aliases


@compiled
def _as_bits(bounds: Ints, grammars: Ints, spoken: Ints, size: int) -> NDArray[np.uint8]:
    bits = np.zeros((len(spoken), (size + 7) // 8), np.uint8)
    for k, s in enumerate(spoken):
        for g in grammars[bounds[s] : bounds[s + 1]]:
            bits[k, g >> 3] |= 1 << (g & 7)
    return bits


@cached(2)
def _parsers(languages: Languages, spoken: bytes) -> NDArray[np.uint8]:
    matrix, sentences = languages.by_class, np.frombuffer(spoken, np.intp)
    limits.require(len(sentences) * matrix.shape[1], limits.PARSES, "pairs of a grammar and a sentence heard")
    return _as_bits(matrix.indptr, matrix.indices, languages.classes[sentences], matrix.shape[1])


@compiled
def _streams(key: Words, first: int, count: int) -> tuple[Words, Floats]:
    base = np.uint64(0)
    for part in key:
        base = scrambled(base + _GOLDEN + part)
    streams, chances = np.empty(count, np.uint64), np.empty(count)
    for k in range(count):
        streams[k], bits = draw(scrambled(base + _GOLDEN * np.uint64(first + k + 1)))
        chances[k] = uniform(bits)
    return streams, chances


class Nursery:
    """Raises children of one learner on one distribution of sentences."""

    def __init__(self, learner: Learner, space: Space, heard: Floats) -> None:
        self.learner, self.space = learner, space
        self.spoken = np.flatnonzero(heard)
        self._input = (*_alias_table(heard[self.spoken]), _parsers(space.languages, self.spoken.tobytes()))
        self._listen = learner.listener(space, self.spoken)

    def born(
        self,
        key: tuple[int, ...],
        some: range,
        goal: Bools | None = None,
        threshold: float = -1.0,
        stop: bool = False,
    ) -> Cohort:
        """These children of those whose streams derive from `key`."""
        streams, chances = _streams(np.array(key, np.uint64), some.start, len(some))
        goal = np.zeros(self.space.size, bool) if goal is None else goal
        states = np.ascontiguousarray(self.learner.newborns(self.space, chances))
        converged, latest = np.full(len(some), -1), np.full((len(some), 2), -1)
        return Cohort(*self._input, goal, threshold, stop, 0, states, streams, converged, latest)

    def hearing(self, cohort: Cohort, sentence: int) -> Cohort:
        """The same children, who from now on hear only this sentence of the space. It must be `spoken`."""
        place = np.searchsorted(self.spoken, sentence)
        return cohort._replace(cuts=cohort.cuts[:1], aliases=np.full(2, place, cohort.aliases.dtype))

    def raised(self, cohort: Cohort, age: int) -> Cohort:
        """The same children, changed in place, once they have heard `age` sentences."""
        count, effort = len(cohort.states), 8 + cohort.states.shape[1] // 4

        def raise_some(some: slice) -> None:
            own = cohort._replace(
                states=cohort.states[some],
                streams=cohort.streams[some],
                converged=cohort.converged[some],
                latest=cohort.latest[some],
            )
            stride = max(1, 2 * 10**7 // effort // len(own.states))
            for reached in range(cohort.age, max(age, cohort.age + 1), stride):
                checkpoint()
                self._listen(own._replace(age=reached), min(stride, age - reached))

        busy = count * (age - cohort.age) * effort > 300_000
        in_slices(raise_some, count, -(-count // (2 * CORES)) if busy else count)
        return cohort._replace(age=age)

    def adults(self, key: tuple[int, ...], count: int, age: int) -> tuple[Floats, Floats]:
        """The sums of so many adults' weights, and of their squares."""
        sums, size = np.zeros((2, self.space.size)), max(8, 2**21 // self.space.size)
        for first in range(0, count, size):
            cohort = self.raised(self.born(key, range(first, min(first + size, count))), age)
            weights = self.learner.weights(self.space, cohort.states)
            sums += np.einsum("kg->g", weights), np.einsum("kg,kg->g", weights, weights)
        return sums[0], sums[1]
