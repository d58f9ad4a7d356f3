"""Simulated children, against plain Python loops of the same learners. Times are for a million sentences."""

import random

import numpy as np

import model
from model.analyses.learnability import target_speech
from model.learners.cohort import Nursery
from tests.benchmarks.tools import colag, once, show, timed
from tests.studies import gibson_wexler

RATE = 0.01


def triggering(languages, width, sentences):
    grammar = random.choice(list(languages))
    for sentence in sentences:
        if sentence not in languages[grammar]:
            candidate = grammar ^ 1 << random.randrange(width)
            if sentence in languages.get(candidate, ()):
                grammar = candidate


def per_parameter(languages, width, sentences):
    weights = [0.5] * width
    for sentence in sentences:
        grammar = None
        while grammar not in languages:
            bits = [random.random() < weight for weight in weights]
            grammar = sum(bit << k for k, bit in enumerate(bits))
        parsed = sentence in languages[grammar]
        weights = [
            weight + RATE * ((bit == parsed) - weight) for weight, bit in zip(weights, bits, strict=True)
        ]


def reward_penalty(languages, width, sentences):
    own, size = list(languages.values()), len(languages)
    weights = [1 / size] * size
    for sentence in sentences:
        g = random.choices(range(size), weights)[0]
        drawn, others = (RATE, 0) if sentence in own[g] else (0, RATE / (size - 1))
        weights = [(1 - RATE) * weight + (drawn if h == g else others) for h, weight in enumerate(weights)]


def selectional(languages, width, sentences):
    own, size = list(languages.values()), len(languages)
    weights = [1 / size] * size
    for sentence in sentences:
        g = random.choices(range(size), weights)[0]
        step = RATE if sentence in own[g] else -min(RATE, weights[g]) * (weights[g] < 1)
        weights[g] += step
        weights = [weight / (1 + step) for weight in weights]


def batch(languages, width, sentences):
    scores = dict.fromkeys(languages, 0)
    for sentence in sentences:
        for grammar, language in languages.items():
            scores[grammar] += sentence in language


def main():
    large = colag()
    for study, target in ((large, large.space.grammar("English")), (gibson_wexler(), 0)):
        space, heard = study.space, target_speech(study, target)
        languages = {
            int(setting): set(space.languages.of(g).tolist()) for g, setting in enumerate(space.settings)
        }
        spoken = np.flatnonzero(heard).tolist()
        for plain in (per_parameter, triggering, selectional, reward_penalty, batch):
            kind, dense = (
                plain.__name__.replace("_", "-"),
                space.size > 8 and plain not in (per_parameter, triggering),
            )
            count, length = (2000, 4000) if dense else (200_000, 400_000)
            theirs = once(
                lambda: plain(languages, space.width, (random.choice(spoken) for _ in range(count)))
            )[0]
            nursery = Nursery(model.with_setting(study, "learner.kind", kind).learner, space, heard)
            ours = timed(lambda: nursery.adults((0,), 100, length), 1)[0]
            more = f"100 children x {length:,} in {ours:.2f} s"
            show(f"{kind}, {space.size:,} grammars", ours / (100 * length) * 1e6, theirs / count * 1e6, more)
