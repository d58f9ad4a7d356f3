"""A sentence for each panel of settings, true of the first generation and of any events after it."""

from collections.abc import Callable
from contextlib import suppress

from langchange_gui.charts.marks import percent
from langchange_gui.reports.words import (
    counted,
    learner_name,
    mix_in_words,
    setting_in_words,
    value_in_words,
)
from model import Study, StudyError
from model.errors import first_few
from model.settings import shares_of
from model.settings.declarations import fields_of
from model.study.paths import describe
from model.study.phases import overridden, phases

_NAMED = 3  # rates, past which the rest are only counted


def learner_summary(study: Study) -> str:
    """As in "Triggering learner, hears 64 sentences." """
    return _sentence(study, _learner, lambda each: each.learner)


def rates_summary(study: Study) -> str:
    """As in "“drop” is 0.2." """
    return _sentence(study, _rates, lambda each: each.rates)


def population_summary(study: Study) -> str:
    """As in "Starts as 100% L1, followed for 30 generations." """
    events = [counted(len(study.events), "event")] if study.events else []
    return "; ".join([*_population(_stages(study)[0]), *events]) + "."


def distribution_summary(study: Study) -> str:
    """As in "Each grammar says all its sentences equally often; 5% is noise." """
    return _sentence(study, _distribution, lambda each: (each.input, each.space))


def _stages(study: Study) -> dict[int, Study]:
    with suppress(StudyError):  # the run says what is wrong with an event
        stages = phases(study)
        return {first: stages[first] for first in stages if first <= study.population.generations}
    return {0: study}


def _sentence(study: Study, phrases: Callable[[Study], list[str]], part: Callable[[Study], object]) -> str:
    stages = _stages(study)
    said = phrases(stages[0])
    changes = [first for first, settings in stages.items() if part(settings) != part(stages[0])]
    if changes:
        said.append(f"an event changes this in generation {changes[0]:,}")
    return "; ".join(said) + "."


def _learner(study: Study) -> list[str]:
    learner = study.learner
    heard = (
        "sentences without limit" if learner.examples == "limit" else counted(learner.examples, "sentence")
    )
    said = [f"{learner_name(type(learner))} learner, hears {heard}"]
    for name, declaration in fields_of(type(learner)).items():
        value, keys = getattr(learner, name), ("learner", name)
        if name in ("kind", "examples") or value == declaration.default or overridden(study, keys):
            continue
        setting = describe(study, keys)
        if isinstance(value, bool):
            said.append(f"“{setting.label}” is {'on' if value else 'off'}")
        else:
            said.append(f"{setting.label.lower()} {setting_in_words(setting, value)}")
    return said


def _rates(study: Study) -> list[str]:
    said = [f"“{name}” is {value_in_words(value)}" for name, value in study.rates.items()]
    return [first_few(said[:_NAMED], len(said)) if said else "No rates"]


def _population(study: Study) -> list[str]:
    population, communities = study.population, study.communities
    own = [name for name, community in communities.items() if community.start]
    start = "Starts as " + mix_in_words(study.space, shares_of(population.start, study.space))
    if own and len(own) == len(communities):
        start = "Each community has its own start"
    elif own:
        start += f" except in {own[0] if len(own) == 1 else counted(len(own), 'community', 'communities')}"
    said = [f"{start}, followed for {counted(population.generations, 'generation')}"]
    people = "" if population.size == "infinite" else counted(population.size, "person", "people")
    if len(communities) > 1:
        said.append(f"{len(communities):,} communities" + (people and f" of {people}"))
    elif people:
        said.append(people)
    if population.learns_from == "teacher":
        said.append("a child learns from one teacher")
    return said


def _distribution(study: Study) -> list[str]:
    given, space = study.input, study.space
    said = []
    weighted = {sentence.text for sentence in space.sentences if sentence.weight != 1}
    for own in given.weights.values():
        weighted.update(text for text, weight in own.items() if weight != 1)
    tags = sum(weight != 1 for weight in given.tags.values())
    counts = [counted(count, noun) for count, noun in ((len(weighted), "sentence"), (tags, "tag")) if count]
    if counts:
        said.append(f"Weights on {' and '.join(counts)}")
    if given.overlap:
        first, second = (space.label(space.grammar(key)) for key in given.overlap.grammars)
        shares = " and ".join(map(percent, dict.fromkeys(given.overlap.shares)))
        said.append(f"{first} and {second} have {shares} of their speech in common")
    said = said or ["Each grammar says all its sentences equally often"]
    if given.contact.share:
        outsiders = mix_in_words(space, shares_of(given.contact.mix, space))
        said.append(f"{percent(given.contact.share)} is heard from outsiders ({outsiders})")
    if given.noise:
        said.append(f"{percent(given.noise)} noise")
    return said
