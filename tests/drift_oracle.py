"""The Wright-Fisher model itself, year by year, against which the drift test is checked."""

import numpy as np
import scipy

from model.history.drift import Series, hidden_test
from model.work import finish


def selected(share, selection):
    return share * np.exp(selection) / (share * np.exp(selection) + 1 - share)


def exact_log_likelihood(series, size, selection):
    """By the forward pass over the N + 1 states, all equally likely at first."""
    states = np.arange(size + 1)
    year = scipy.stats.binom.pmf(states, size, selected(states / size, selection)[:, None])
    belief, found = np.full(size + 1, 1 / (size + 1)), 0.0
    gaps = np.diff(series.years, prepend=series.years[0])
    for gap, count, total in zip(gaps, series.counts, series.totals, strict=True):
        for _ in range(round(gap)):
            belief = belief @ year
        belief = belief * scipy.stats.binom.pmf(count, total, states / size)
        found += np.log(belief.sum())
        belief /= belief.sum()
    return found


def corpus(rng, size, selection=0.0, scatter=0.0, texts=1, dates=20, tokens=100, start=0.5):
    """Counts from so many texts in every tenth year."""
    share, shares = start, []
    for _ in range(dates):
        shares += [share] * texts
        for _ in range(10):
            share = rng.binomial(size, selected(share, selection)) / size
    own = np.array(shares)
    if scatter:
        mixed = (own > 0) & (own < 1)
        own[mixed] = rng.beta(own[mixed] * (1 / scatter - 1), (1 - own[mixed]) * (1 / scatter - 1))
    years = np.repeat(10 * np.arange(dates), texts)
    return Series.of(years, rng.binomial(tokens, own), np.full(len(years), tokens))


def share_rejected(count, simulations, with_scatter=None, **settings):
    """Of so many corpora, at the 5% level."""
    rng = np.random.default_rng(1)
    tests = [hidden_test(corpus(rng, **settings), simulations, seed, with_scatter) for seed in range(count)]
    return np.mean([finish(test).p <= 0.05 for test in tests])
