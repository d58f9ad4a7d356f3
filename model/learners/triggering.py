"""The triggering learners of Gibson & Wexler (1994) and Niyogi & Berwick (1997).

A child who cannot parse a sentence draws a candidate grammar, and adopts it if it parses the
sentence or the child is not greedy. For h other than g, one sentence moves the child with chance

    T[g, h] = c(g, h) * sum over s of P(s) [s not in L(g)] ([s in L(h)] if greedy else 1)

where c is 1/n for each single flip, or else 1/(G - 1) for every other grammar.
"""

from typing import Annotated, Literal

import numpy as np
from pydantic import ConfigDict, Field, StrictBool

from model import limits
from model.arrays import Floats, Ints
from model.errors import at
from model.input import Sources
from model.learners.contract import Learn, Learner
from model.markov import Chains, after_steps, long_run
from model.settings import ADVANCED, Caution, Mix, Range, shares_of
from model.space import Languages, Space
from model.space.relations import islands
from model.work import in_slices, remembered

EXAMPLES = Range(
    0, limits.EXAMPLES, whole=True, scale="log", usual=(1, 10_000), word="limit", word_label="No limit"
)


class Triggering(Learner):
    """A child holds one grammar at a time, and tries another when it cannot parse a sentence."""

    model_config = ConfigDict(title="Triggering (Gibson & Wexler)")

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
    examples: Annotated[int | Literal["limit"], EXAMPLES] = Field(
        128,
        title="Sentences heard before maturity",
        description="N: the child keeps for life the grammar that it holds after this many sentences.",
    )
    start: Mix = Field(
        None,
        title="First guess",
        description="u: the grammar that a child tries first.",
        json_schema_extra=ADVANCED,
    )

    def origins(self, space: Space) -> Ints:
        with at("learner", "single_value"):
            return _origins(space.languages, self.single_value)

    def prepare(self, space: Space, sources: Sources) -> Learn:
        languages, origins = space.languages, self.origins(space)
        start = shares_of(self.start, space)

        def mature(chains: Chains) -> Floats:
            with at("learner", "examples"):
                if self.examples == "limit":
                    return long_run(chains, start)
                return after_steps(chains, start, self.examples)

        if origins.size * (space.size + len(space.sentences)) <= 2**22:
            # T is linear in the input, so a small space needs only one chain for each source.
            parts = self._small_rates(languages, origins, sources.heard(np.eye(space.size + 1)))
            return lambda mix: mature(Chains(origins, parts, mix))

        from model.learners.triggering_large import rates

        def learn(mix: Floats) -> Floats:
            learned = np.empty((len(mix), space.size))

            def learn_one(one: slice) -> None:
                heard = sources.heard(mix[one])[0]
                chances = rates(languages, origins, heard, self.greedy, self.single_value)
                learned[one] = mature(Chains.of(origins, chances))

            # Dense work already has the cores, through BLAS.
            in_slices(learn_one, len(mix), 1, threads=self.single_value and self.examples != "limit")
            return learned

        return learn

    def _small_rates(self, languages: Languages, origins: Ints, heard: Floats) -> Floats:
        parses = languages.by_grammar.toarray()
        grammars = np.arange(len(origins))
        moves = ~parses[origins] & (origins != grammars[:, None])[:, :, None]  # (to, slot, sentence)
        if self.greedy:
            moves &= parses[:, None, :]
        # Count the candidates that lead nowhere, so that staying is not found by a subtraction.
        candidates = max(origins.shape[1] - 1, 1)
        leaving = np.zeros(parses.shape, dtype=int)
        np.add.at(leaving, origins, moves)
        counts = moves.astype(float)
        counts[:, 0] = candidates - leaving
        return np.tensordot(heard, counts, (1, 2)) / candidates

    def cautions(self, space: Space) -> list[Caution]:
        count = islands(space.languages) if self.single_value else 1
        if count == 1:
            return []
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
        return [Caution(message, ("Allow larger changes", ("learner", "single_value"), False))]


@remembered(2)
def _origins(languages: Languages, single_value: bool) -> Ints:
    """For each grammar: itself, then the grammars from which a child could come to it."""
    size = len(languages.settings)
    grammars = np.arange(size, dtype=np.uint16)
    if single_value:
        return np.column_stack([grammars, languages.neighbours]).astype(np.uint16, order="C")
    limits.require(size, limits.DENSE_GRAMMARS, "grammars", "change one parameter at a time instead")
    return np.asarray((grammars[:, None] + grammars) % size)
