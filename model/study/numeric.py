"""A study's numeric settings, as sweeps, events, fits and goals offer them."""

from typing import Any

from model.errors import StudyError, spell
from model.settings import Range, range_of
from model.study.paths import field_of, numeric_range, setting
from model.study.references import keys_of
from model.study.schema import Study

_MOST = 200  # grammars or sentences offered one by one


def numeric_settings(study: Study) -> list[str]:
    space, learner = study.space, study.learner
    fields = type(learner).model_fields
    paths: list[tuple[str, ...]] = [
        ("learner", name) for name in fields if range_of(fields[name]) and learner.applies(name)
    ]
    paths = [path for path in paths if numeric_range(study, path)]
    paths += [("input", "contact", "share"), ("input", "noise")]
    paths += [("input", "overlap", key) for key in ("share", "a", "b") if study.input.overlap]
    paths += [("input", "tags", tag) for tag in space.tags[:_MOST]]
    notable = [
        *(space.bits(space.grammar(name)) for name in space.names.values()),
        *(study.population.start or ()),
    ]
    grammars = (
        map(space.bits, range(space.size)) if space.size <= _MOST else list(dict.fromkeys(notable))[:_MOST]
    )
    paths += [("population", "start", bits) for bits in grammars]
    paths += [("population", "size")]
    paths += [
        ("communities", name, "hears", other)
        for name, own in study.communities.items()
        for other in own.hears
    ][:_MOST]
    paths += [("space", "sentences", text, "weight") for text in space.texts[:_MOST]]
    return list(map(spell, paths))


def title_of(study: Study, path: str) -> str:
    """In the linguist's words."""
    keys, space = keys_of(path), study.space
    match keys:
        case ("population", "start", grammar):
            return f"Starting share of {space.label(space.grammar(grammar))}"
        case ("population", "start"):
            return "Everyone starts with"
        case ("input", "contact", "mix", grammar):
            return f"Outsiders with {space.label(space.grammar(grammar))}"
        case ("input", "tags", tag):
            return f"Weight of the tag {tag}"
        case ("input", "weights", grammar, text):
            return f"Weight of “{text}” in {space.label(space.grammar(grammar))}"
        case ("space", "sentences", text, "weight"):
            return f"Weight of “{text}”"
        case ("communities", name, "hears", other):
            return f"How much {name} hears {other}"
        case ("learner",):
            return "Learner"
    field = field_of(study, keys)
    return field.title if field and field.title else path


def required_range(study: Study, path: str) -> Range:
    limits = numeric_range(study, path)
    if limits is None:
        setting(study, path)  # a misspelt path is named here
        raise StudyError("is not a number, so it cannot be searched over", keys_of(path))
    return limits


def usual_bounds(study: Study, path: str) -> tuple[float, float]:
    """A range worth searching, which takes in the setting's present value."""
    low, high = required_range(study, path).usual_ends
    now: Any = setting(study, path)
    return (min(low, now), max(high, now)) if isinstance(now, int | float) else (low, high)
