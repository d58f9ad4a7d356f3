"""Populations: one generation's step, and runs of many."""

from model.population.runs import Run, evolve, first_generation, last_generation, run, run_many
from model.population.step import Step

__all__ = ["Run", "Step", "evolve", "first_generation", "last_generation", "run", "run_many"]
