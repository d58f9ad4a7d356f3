"""Named rates: where a study uses them, and the values that they can take."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from frozendict import frozendict

from model.errors import at
from model.settings import Range
from model.space import formulas
from model.study.paths import Path, keys_of
from model.study.renaming import Renaming, renamed
from model.work import cached

if TYPE_CHECKING:
    from model.study.schema import Study

RATE = Range(-1e12, 1e12, usual=(0, 1))
_USUAL_HIGH = 5.0  # of a rate that no formula bounds
_TRIED = 200  # formulas that are looked at for a rate's bounds


@cached(4)
def formulas_of(study: "Study") -> tuple[str, ...]:
    """Every formula that a run can meet: in the space, the input and the events."""
    found = dict.fromkeys(study.space.formulas)

    def note(formula: str) -> str:
        found[formula] = None
        return formula

    renamed(study, Renaming(formula=note), ("input", "events"))
    return tuple(found)


def used_rates(study: "Study") -> set[str]:
    """The names of the rates that some formula of the study mentions."""
    return {name for formula in formulas_of(study) for name in formulas.names(formula, study.rates)}


def check_rates(study: "Study") -> None:
    """Raise StudyError at a rate with an unusable name, or a sentence whose weight names no rate."""
    for name in study.rates:
        with at("rates", name):
            formulas.check_name(name)
    for formula, sentences in study.space.formulas.items():
        with at("space", "sentences", study.space.texts[sentences[0]], "weight"):
            formulas.check(formula, study.rates)


def unused(study: "Study", keys: tuple[str, ...]) -> str | None:
    """Why the rate at these keys has no effect, or None if a formula uses it."""
    return None if keys[-1] in used_rates(study) else "No weight uses this rate."


def range_of(study: "Study", keys: tuple[str, ...]) -> Range:
    """The values at which no weight is below zero, so 0 to 1 for `drop` in `1 - drop`.

    Where rates bound one another, as in `1 - a - b`, each gets the room that the others could leave it.
    """
    name, rates = keys[-1], study.rates
    if name not in rates:
        return RATE
    own = tuple(each for each in formulas_of(study) if name in formulas.names(each, rates))[:_TRIED]
    others = frozendict({other: value for other, value in rates.items() if other != name})
    low, high = _room(own, name, others)
    now = rates[name]
    low, high = min(low, now), max(high, now)
    usual_low = low if low > RATE.low and now < 0 else min(max(low, 0), now)
    usual_high = high if high < RATE.high else (_USUAL_HIGH if own else 1) + max(usual_low, 0)
    return replace(RATE, low=low if now < 0 else max(low, 0), high=high, usual=(usual_low, usual_high))


@cached(64)
def _room(own: tuple[str, ...], name: str, others: Mapping[str, float]) -> tuple[float, float]:
    found = []
    for rates in (others, dict.fromkeys(others, 0.0)):
        starts = (0.5, 0.0, 1.0, *(10.0**power for power in (-3, 1, 2, 3, 6)))
        start = next((value for value in starts if _is_usable(own, {**rates, name: value})), None)
        if start is not None:
            found.append([_edge(own, name, rates, start, end) for end in (RATE.low, RATE.high)])
    if not found:
        return RATE.low, RATE.high
    # Others at 0 may take this rate out of a product, and so bound nothing.
    highs = [high for _, high in found if high < RATE.high] or [RATE.high]
    return min(low for low, _ in found), max(highs)


def sets_rates(study: "Study", keys: tuple[str, ...]) -> bool:
    """Whether a setting is a rate, or the value of an event that changes rates."""
    if keys[0] == "events" and keys[2:3] == ("value",) and keys[1] in study.events:
        keys = keys_of(study.events[keys[1]].path)
    return keys[0] == "rates"


def deficit(study: "Study", changes: Iterable[tuple[Path, Any]]) -> float | None:
    """How far below zero these changes to the rates, or to events that set them, would take the weights.

    None if all would be usable in every generation.
    """
    given = {keys: value for path, value in changes if sets_rates(study, keys := keys_of(path))}
    if not given or not all(isinstance(value, int | float) for value in given.values()):
        return None
    changed = {keys[1] if keys[0] == "rates" else _rate_of(study, keys) for keys in given}
    own = [each for each in formulas_of(study) if not changed.isdisjoint(formulas.names(each, study.rates))]
    deficits = [_deficit(own, rates) for rates in _rates_in_turn(study, given)]
    return max((each for each in deficits if each is not None), default=None)


def _rate_of(study: "Study", keys: tuple[str, ...]) -> str:
    """The rate that an event's value, or one entry of that, is for."""
    return (*keys_of(study.events[keys[1]].path), *keys[3:])[-1]


def _rates_in_turn(study: "Study", given: Mapping[tuple[str, ...], float]) -> list[dict[str, float]]:
    """The rates at the start, and after each generation's events, with some values given in their place."""
    rates = {name: given.get(("rates", name), value) for name, value in study.rates.items()}
    stages = {0: rates}
    for name, event in sorted(study.events.items(), key=lambda entry: entry[1].generation):
        keys, target = ("events", name, "value"), keys_of(event.path)
        if target[0] != "rates" or event.generation > study.population.generations:
            continue
        if isinstance(event.value, Mapping):
            new = {rate: given.get((*keys, rate), value) for rate, value in event.value.items()}
        else:
            new = {target[-1]: given.get(keys, event.value)}
        numbers = {rate: value for rate, value in new.items() if isinstance(value, int | float)}
        stages[event.generation] = rates = rates | numbers
    return list(stages.values())


def _deficit(own: Iterable[str], rates: Mapping[str, float]) -> float | None:
    deficits = []
    for formula in own:
        try:
            formulas.value(formula, rates)
        except formulas.Unusable as fault:
            deficits.append(fault.deficit)
    return sum(deficits) if deficits else None


def _is_usable(own: tuple[str, ...], rates: Mapping[str, float]) -> bool:
    return _deficit(own, rates) is None


def _edge(own: tuple[str, ...], name: str, others: Mapping[str, float], start: float, end: float) -> float:
    """The last usable value on the way from `start` to `end`, to six decimals."""

    def is_usable(millionths: int) -> bool:
        return _is_usable(own, {**others, name: millionths / 10**6})

    good, stride = round(start * 10**6), 250_000 if end > start else -250_000
    while is_usable(good + stride):
        good, stride = good + stride, 4 * stride
        if abs(good) > abs(end) * 10**6:
            return end
    bad = good + stride
    while abs(bad - good) > 1:
        middle = (good + bad) // 2
        good, bad = (middle, bad) if is_usable(middle) else (good, middle)
    return good / 10**6
