"""The triggering learners of Gibson & Wexler (1994) and Niyogi & Berwick (1997).

A child who cannot parse a sentence draws a candidate grammar, and adopts it if it parses the
sentence or the child is not greedy. For h other than g, one sentence moves the child with chance

    T[g, h] = c(g, h) * sum over s of P(s) [s not in L(g)] ([s in L(h)] if greedy else 1)

where c(g, h) is the chance of drawing h, which `candidates` gives. With a preference,
a child who can parse the sentence still draws a candidate with chance r, and adopts it if it parses
the sentence too and is preferred.
"""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal

import numpy as np
from pydantic import ConfigDict, Field, StrictBool
from scipy.sparse import csr_array

from model import limits
from model.arrays import Floats, Ints
from model.errors import at
from model.input import Sources
from model.learners import preferences
from model.learners.candidates import Candidates, candidates
from model.learners.chain_form import ChainForm, chain_cost, is_small
from model.learners.contract import Exact, ExamplesOrLimit, Memoryless
from model.markov import Chains
from model.settings import SHARE, Caution, Mix, shares_of
from model.settings.traits import Entries, Flag, Overridden, labels
from model.space import Space
from model.space.relations import islands
from model.speech import classes_of

if TYPE_CHECKING:
    from model.learners.cohort import Cohort


def _without_preference(study: Any, keys: tuple[str, ...]) -> str | None:
    return "The learner prefers nothing." if getattr(study.learner, "preference", "") == "none" else None


class Triggering(Memoryless):
    """A child holds one grammar at a time, and tries another when it cannot parse a sentence."""

    model_config = ConfigDict(title="Triggering (Gibson & Wexler)")
    variants: ClassVar[dict[str, dict[str, Any]]] = {
        "TLA": {"greedy": True, "single_value": True},
        "greedy only": {"greedy": True, "single_value": False},
        "single value only": {"greedy": False, "single_value": True},
        "random step": {"greedy": False, "single_value": False},
    }

    kind: Literal["triggering"] = "triggering"
    greedy: StrictBool = Field(
        True,
        title="Changes only to a grammar that parses",
        description="Greediness: the child adopts a new grammar only if it parses the sentence just heard.",
    )
    single_value: StrictBool = Field(
        True,
        title="Changes one parameter at a time",
        description="The single value constraint. Without it, the child may try any other grammar.",
    )
    examples: ExamplesOrLimit = 128
    preference: Annotated[
        preferences.Preference, Flag.ADVANCED, labels("nothing", "a subset language", "a cheaper derivation")
    ] = Field(
        "none",
        title="Prefers",
        description="Even when it can parse a sentence, the child may move to a grammar that it prefers.",
    )
    eagerness: Annotated[float, SHARE, Flag.ADVANCED, Overridden(_without_preference, hidden=True)] = Field(
        0.1,
        title="Looks for a preferred grammar",
        description="r: how often a child who has parsed a sentence tries another grammar all the same.",
    )
    start: Annotated[Mix, Flag.ADVANCED, Entries("First guess of {0}")] = Field(
        None,
        title="First guess",
        description="u: the grammar that a child tries first.",
    )

    def first_guess(self, space: Space) -> Floats:
        return shares_of(self.start, space)

    def _candidates(self, space: Space) -> Candidates:
        with at("learner", "single_value"):
            return candidates(space.grammars, self.single_value)

    def origins(self, space: Space) -> Ints:
        """For each grammar: itself, then the grammars from which a child could come to it."""
        return self._candidates(space).origins

    def exact(self, space: Space, sources: Sources) -> Exact:
        origins, rates, causes = self.origins(space), self.rates(space), self.causes(space)
        return ChainForm(sources, origins, rates, causes, self.first_guess(space), self.examples)

    def exact_cost(self, space: Space) -> limits.Cost:
        if not self.single_value:
            slots = space.size
        elif any(parameter.only_if for parameter in space.parameters):  # many grammars may lead to one
            slots = self.origins(space).shape[1]
        else:
            slots = min(1 + len(space.grammars.slot_parameters), space.size)
        return chain_cost(space, slots, self.examples)

    def why_it_fails(self, space: Space, heard: Floats, target: int) -> str:
        return "most first guesses lead to a local maximum, from which no sentence shows the way"

    def chain(self, space: Space, heard: Floats) -> Chains:
        by_class = classes_of(space.languages).totals(heard)
        return Chains.of(self.origins(space), self.rates(space)(by_class[None])[0])

    def moves(self, space: Space, origins: Ints, ends: Ints) -> Floats:
        drawn = self._candidates(space).chances(origins, ends)
        by_class = drawn[:, None] * self._tries(space, origins, ends)
        return by_class[:, classes_of(space.languages).of]

    def _tries(self, space: Space, origins: Ints, ends: Ints) -> Floats:
        """The chance that a sentence of each class causes each move, once its end is the candidate."""
        matrix = classes_of(space.languages).languages.by_grammar
        table = matrix.toarray() if matrix.shape[0] <= 2 * len(origins) else None
        own, theirs = (matrix[g].toarray() if table is None else table[g] for g in (origins, ends))
        tries: Floats = (~own & (origins != ends)[:, None] & (theirs | (not self.greedy))).astype(float)
        if self.preference != "none":
            chosen, sentences = self._preferred(space, origins, ends)
            tries[chosen] += self.eagerness * sentences.toarray()
        return tries

    def _preferred(self, space: Space, origins: Ints, ends: Ints) -> tuple[Ints, csr_array]:
        with at("learner", "preference"):
            return preferences.preferred(space, self.preference, origins, ends)

    def rates(self, space: Space) -> Callable[[Floats], Floats]:
        """From distributions over the classes of sentences (k, classes) to the rates that `Chains` takes."""
        if is_small(self.origins(space), len(classes_of(space.languages))):
            return self._small_rates(space)
        return self._large_rates(space)

    def _small_rates(self, space: Space) -> Callable[[Floats], Floats]:
        """Through a full table of what each class does to each grammar."""
        options, count = self._candidates(space), len(classes_of(space.languages))
        origins, shares = options.origins, options.shares[:, :, None]
        tries = self._tries(space, origins.ravel(), options.ends).reshape(*origins.shape, count)
        # Add up the draws that change nothing, so that staying is not 1 less a sum of chances.
        staying = np.repeat(options.nowhere[:, None], count, axis=1)
        np.add.at(staying, origins, shares * (1 - tries))
        table = shares * tries
        table[:, 0] = staying
        is_big = table.size > 2**17
        return lambda heard: np.einsum("ks,hjs->khj", heard, table, optimize=is_big) / options.draws

    def _large_rates(self, space: Space) -> Callable[[Floats], Floats]:
        from model.learners.triggering_large import rates

        options, languages = self._candidates(space), classes_of(space.languages).languages
        extra = self._preferring(space)
        return lambda heard: np.array([rates(languages, options, one, self.greedy, extra) for one in heard])

    def _preferring(self, space: Space) -> tuple[Ints, csr_array] | None:
        """The moves that a preference adds to, and the chance that each class prompts each of them."""
        if self.preference == "none":
            return None
        options = self._candidates(space)
        chosen, sentences = self._preferred(space, options.origins.ravel(), options.ends)
        return chosen, sentences * self.eagerness

    def causes(self, space: Space) -> Callable[[Floats], Floats]:
        """From an amount for each move (grammars, slots) to its sum over the moves that each class causes,
        each by its chance. Nothing is prepared until the first call.
        """
        options, languages = self._candidates(space), classes_of(space.languages).languages
        tries = cache(lambda: self._tries(space, options.origins.ravel(), options.ends))
        preferring = cache(lambda: self._preferring(space))

        def by_class(amounts: Floats) -> Floats:
            drawn = amounts * options.shares / options.draws
            if is_small(options.origins, len(languages.classes)):
                return drawn.ravel() @ tries()
            from model.learners.triggering_causes import causes

            return causes(languages, options, drawn, self.greedy, preferring())

        return by_class

    def newborns(self, space: Space, chance: Floats) -> Floats:
        first = np.cumsum(self.first_guess(space))
        grammars = np.searchsorted(first, chance * first[-1], side="right")
        return np.asarray(grammars[:, None], dtype=float)

    def listener(self, space: Space, spoken: Ints) -> Callable[["Cohort", int], None]:
        from model.learners.triggering_kernel import Habits, trigger

        neighbours: Ints = np.zeros((0, 0), np.int32)
        if self.single_value:
            with at("learner", "single_value"):
                neighbours = np.ascontiguousarray(space.grammars.neighbours, np.int32)
        bounds = np.searchsorted(space.grammars.slot_parameters, np.arange(space.width + 1))
        subsets, ranks = np.zeros((0, 0), bool), np.zeros((0, 0), np.int16)
        if self.preference == "subset":
            subsets = preferences.subsets(space.languages)
        elif self.preference == "elegance":
            ranks = preferences.ranks(space)[:, classes_of(space.languages).of[spoken]].toarray()
        eagerness = 0.0 if self.preference == "none" else self.eagerness
        habits = Habits(neighbours, bounds, self.greedy, eagerness, subsets, ranks)
        return lambda cohort, steps: trigger(cohort, steps, habits)

    def weights(self, space: Space, states: Floats) -> Floats:
        return np.asarray(states[:, :1] == np.arange(space.size), dtype=float)

    def cautions(self, space: Space) -> list[Caution]:
        found = []
        if self.preference == "elegance" and not any(sentence.costs for sentence in space.sentences):
            found.append(
                Caution("No derivation is cheaper than another yet: give masks their costs in the table.")
            )
        count = islands(space.grammars) if self.single_value else 1
        if count == 1:
            return found
        if count == space.size:
            message = (
                "No two grammars here differ in just one parameter, so a learner that changes one at a time "
                "is frozen at its first guess. The flat result is an artefact, not a finding."
            )
        else:
            message = (
                f"Single flips cannot connect this space: it falls into {count} parts. A learner that "
                "changes one parameter at a time is frozen in the part of its first guess, whatever it hears."
            )
        return [*found, Caution(message, ("Allow larger changes", ("learner", "single_value"), False))]
