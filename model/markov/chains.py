"""A batch of chains over the same states and the same possible moves."""

from dataclasses import dataclass

import numpy as np

from model.arrays import Floats, Ints


@dataclass(frozen=True)
class Chains:
    """Chain b goes from state origins[h, j] to state h with chance rates()[b, h, j].

    Slot 0 of every state is staying put. A slot that is not needed has the state itself
    as its origin and a chance of 0. Each chain is a mixture of the same few `parts`.
    """

    origins: Ints  # (states, slots)
    parts: Floats  # (parts, states, slots)
    mix: Floats  # (chains, parts); rows sum to 1

    @classmethod
    def of(cls, origins: Ints, rates: Floats) -> "Chains":
        """A single chain."""
        return cls(origins, rates[None], np.ones((1, 1)))

    def __len__(self) -> int:
        return len(self.mix)

    def __getitem__(self, some: slice) -> "Chains":
        return Chains(self.origins, self.parts, self.mix[some])

    @property
    def states(self) -> int:
        return len(self.origins)

    def rates(self) -> Floats:
        """(chains, states, slots)"""
        if self.mix.shape == (1, 1):
            return self.parts
        return (self.mix @ self.parts.reshape(len(self.parts), -1)).reshape(-1, *self.origins.shape)

    def matrices(self) -> Floats:
        return matrices_of(self.origins, self.rates())


def matrices_of(origins: Ints, rates: Floats) -> Floats:
    """(chains, states, slots) -> (chains, from, to)"""
    states = np.arange(len(origins))
    matrices = np.zeros((len(rates), len(states), len(states)), rates.dtype)
    matrices[:, origins, states[:, None]] = rates
    matrices[:, states, states] = rates[:, :, 0]  # unneeded slots wrote zeros here
    return matrices
