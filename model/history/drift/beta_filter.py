"""The likelihood of counts drawn from a hidden share, about which a Beta(a, b) holds all that is known."""

import math

from model.arrays import Floats, compiled, inlined

_STEPS = 4  # in each gap between dates
_STIRLING = 12.0  # from here up, three terms of his series are good to 1e-10


@inlined
def _stirling_rest(x: float) -> float:
    inverse = 1 / x
    square = inverse * inverse
    return inverse * (1 / 12 - square * (1 / 360 - square / 1260))


@compiled
def _log_rising(a: float, k: float) -> float:
    """log Γ(a + k) - log Γ(a). Selection can make `a` so large that subtracting would lose every digit."""
    if k == 0:
        return 0.0
    if a < _STIRLING:
        return math.lgamma(a + k) - math.lgamma(a)
    main = (a - 0.5) * math.log1p(k / a) + k * (math.log(a + k) - 1)
    return main + _stirling_rest(a + k) - _stirling_rest(a)


@inlined
def _selected(a: float, b: float, gain: float, loss: float) -> tuple[float, float]:
    inverse = 1 / (a + b)
    return a * ((b + a * gain) * inverse), b * ((a + b * loss) * inverse)


@compiled
def log_kernel(
    years: Floats, counts: Floats, totals: Floats, selection: float, drift: float, scatter: float
) -> float:
    """The log-likelihood, less its binomial coefficients. `drift` is 1/N, and `scatter` is rho."""
    a = b = gain = loss = kept = 1.0
    found = lost = known_gap = 0.0
    for row in range(len(years)):
        gap = years[row] - years[row - 1] if row else 0.0
        if gap > 0:
            if gap != known_gap:
                known_gap = gap
                step = gap / _STEPS
                gain = math.exp(selection * step / 2)
                loss = 1 / gain
                kept = math.exp(-drift * step)
                lost = -math.expm1(-drift * step)
            for _ in range(_STEPS):
                a, b = _selected(a, b, gain, loss)
                shrink = kept / (1 + lost * (a + b))
                a, b = _selected(a * shrink, b * shrink, gain, loss)

        count, total = counts[row], totals[row]
        shrink = (1 - scatter) / (1 + scatter * (a + b))
        found += _log_rising(a * shrink, count) + _log_rising(b * shrink, total - count)
        found -= _log_rising((a + b) * shrink, total)
        weight = 1 / (1 + (total - 1) * scatter)
        a += weight * count
        b += weight * (total - count)
    return found
