"""How the grammars of a space stand to each other."""

import math
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from model.arrays import Ints
from model.space.bitsets import members, set_of
from model.space.grammars import Grammars
from model.space.languages import Languages
from model.work import cached, checkpoint


@dataclass(frozen=True)
class Relations:
    sizes: Ints  # sentences in each grammar's language; 0 is silent
    language: Ints  # a number for each grammar, the same for equivalent ones
    within: tuple[Ints, ...]  # for each such number, those of the languages that properly contain it

    def equivalents(self, grammar: int) -> Ints:
        same = np.flatnonzero(self.language == self.language[grammar])
        return np.asarray(same[same != grammar])

    def supersets(self, grammar: int) -> Ints:
        """None are listed for a silent grammar, which is trivially within them all."""
        return np.flatnonzero(np.isin(self.language, self.within[self.language[grammar]]))


@cached(2)
def relations(languages: Languages) -> Relations:
    sizes, languages = languages.sizes, languages.merged
    numbers: dict[bytes, int] = {}
    grammars = range(languages.grammars.size)
    language = np.array([numbers.setdefault(languages.of(g).tobytes(), len(numbers)) for g in grammars])
    firsts = np.unique(language, return_index=True)[1].tolist()

    # For each sentence, the distinct languages that have it, as the bits of one number.
    holders = csr_array(languages.by_grammar[firsts].T)
    bitsets: dict[int, int] = {}

    def bitset(sentence: int) -> int:
        if sentence not in bitsets:
            held = np.zeros(len(firsts), dtype=bool)
            held[holders.indices[holders.indptr[sentence] : holders.indptr[sentence + 1]]] = True
            bitsets[sentence] = set_of(held)
        return bitsets[sentence]

    within = []
    for number, grammar in enumerate(firsts):
        checkpoint()
        others = (1 << len(firsts)) - 1 - (1 << number) if languages.sizes[grammar] else 0
        for sentence in languages.of(grammar).tolist():
            others &= bitset(sentence)
            if not others:
                break
        within.append(members(others).astype(np.uint16))
    return Relations(sizes, language, tuple(within))


@cached(2)
def islands(grammars: Grammars) -> int:
    """Into how many parts the space falls when only one parameter may change at a time."""
    if grammars.size == math.prod(grammars.counts):
        return 1
    from scipy.sparse.csgraph import connected_components

    count, width = grammars.neighbours.shape
    ends = grammars.neighbours.ravel()
    flips = csr_array((np.ones(len(ends)), ends, np.arange(count + 1) * width), (count, count))
    return int(connected_components(flips, directed=False)[0])
