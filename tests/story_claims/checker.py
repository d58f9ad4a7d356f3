"""Matches each clause to a pattern, and holds the numbers against which its claims are checked."""

import re
from functools import cached_property

import pytest

from langchange_gui.charts.marks import percent
from model import with_settings
from model.observables import run_sentences
from model.population import evolve
from model.study.phases import in_force
from model.work import finish

_CLAIMS = []


def claim(about, pattern):
    """In a pattern, G is a grammar, P a percentage, N a number, and Q a quotation."""

    def register(check):
        _CLAIMS.append((about, pattern, check))
        return check

    return register


def run_of(study, *changes):
    return finish(evolve(with_settings(study, changes) if changes else study))


def shows(printed, share):
    """Whether a share is printed so, give or take rounding at the edge of a digit."""
    return printed in {percent(max(share + slip, 0)) for slip in (0, 1e-11, -1e-11)} or (
        share < 1e-9 and printed.startswith(("<", "0%"))
    )


class Checker:
    def __init__(self, study):
        self.study, self.space = study, study.space
        self.run = run_of(study.part())
        self.shares = self.run.shares
        self.last = len(self.shares) - 1
        self.gains = self.shares[-1] - self.shares[0]
        self.old = self.new = None  # as the first clause names them
        self.checked = []

    def check(self, clauses):
        words = " ".join(clause.text for clause in clauses)
        named = [label for label in self.space.labels if label in words]
        labels = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
        parts = {
            "G": rf"({labels})(?: \([^)]*\))?",
            "P": r"([<>]?[\d.e-]+%)",
            "N": r"([\d,]*\d)",
            "Q": "“([^”]*)”",
        }
        for clause in clauses:
            rest = re.sub(r"^(On average|Overall|At first), ", "", clause.text)
            rest = re.sub(r"-?[\d.]+ \((generation [\d,]+)\)", r"\1", rest)  # years have a test of their own
            while rest:
                for about, pattern, check in _CLAIMS:
                    kinds = re.findall(r"\b[GPNQ]\b|(?<!\\)\((?!\?)", pattern)
                    spelled = re.sub(r"\b[GPNQ]\b", lambda found: parts[found[0]], pattern)
                    if about == clause.about and (found := re.match(spelled, rest, re.IGNORECASE)):
                        values = [self._read(*pair) for pair in zip(kinds, found.groups(), strict=True)]
                        try:
                            check(self, *values)
                        except AssertionError as error:
                            raise AssertionError(f"{clause.text}\n{error}") from error
                        self.checked.append(check.__name__)
                        rest = rest[found.end() :]
                        break
                else:
                    pytest.fail(f"no pattern for {rest!r} in {clause.text!r}")
        return self.checked

    def _read(self, kind, text):
        if text is None or kind not in "GN":
            return text
        return self.space.labels.index(text) if kind == "G" else int(text.replace(",", ""))

    def language(self, grammar):
        return set(self.space.languages.of(grammar).tolist())

    def mix(self, shares):
        return {self.space.key(g): float(share) for g, share in enumerate(shares) if share > 0}

    @cached_property
    def heard(self):
        return run_sentences(self.run, heard=True)

    def failing(self, grammar, generation):
        return 1 - self.heard[generation, sorted(self.language(grammar))].sum()

    def alone(self, grammar, *changes):
        """One generation of an infinite population that speaks one grammar, and hears nothing else."""
        bare = [
            ("communities", None),
            ("input.contact.share", 0),
            ("input.noise", 0),
            ("population.size", "infinite"),
        ]
        start = [("population.start", {self.space.key(grammar): 1}), ("population.generations", 1)]
        return run_of(in_force(self.study.part(), 0), *bare, *start, *changes)

    def step(self, generation, adults):
        """The children of these adults (communities, grammars), under that generation's settings."""
        places = zip(self.study.communities, adults, strict=False)
        starts = [(("communities", name, "start"), self.mix(own)) for name, own in places]
        settings = in_force(self.study.part(), generation)
        return run_of(
            settings, ("population.start", self.mix(adults[0])), *starts, ("population.generations", 1)
        )

    def continued(self, generations):
        """The run made longer, under its last settings."""
        late = [
            (("events", name, "generation"), 10**6)
            for name, event in self.study.events.items()
            if event.generation > self.last
        ]
        return run_of(self.study.part(), *late, ("population.generations", generations))

    def has(self, grammar, printed, generation):
        assert shows(printed, self.shares[generation, grammar]), self.shares[generation, grammar]

    @property
    def is_exact(self):
        return self.run.errors is None and self.study.learner.is_exact(self.space)
