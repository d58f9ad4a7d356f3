"""Finite Markov chains, many at a time. Nothing here knows of language.

Every method adds and multiplies non-negative numbers only, so a chance of 1e-30 keeps its digits.
"""

from model.markov.chains import Chains
from model.markov.hitting import hitting, visits
from model.markov.limit import long_run
from model.markov.power import after_steps

__all__ = ["Chains", "after_steps", "hitting", "long_run", "visits"]
