"""Sets of positions as the bits of an integer, which intersect far faster than arrays do."""

import numpy as np

from model.arrays import Bools, Ints


def set_of(chosen: Bools) -> int:
    """The set in which bit k is on if chosen[k] is."""
    return int.from_bytes(np.packbits(chosen, bitorder="little").tobytes(), "little")


def members(bitset: int) -> Ints:
    """The positions in a set, ascending."""
    packed = bitset.to_bytes((bitset.bit_length() + 7) // 8, "little")
    return np.flatnonzero(np.unpackbits(np.frombuffer(packed, dtype=np.uint8), bitorder="little").view(bool))
