"""Edits to a study's named rates."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace

from model.errors import StudyError, quoted
from model.settings import WEIGHT
from model.space import formulas, regeneration
from model.study.carrying import carried
from model.study.renaming import Gone, Renaming, recording_drops, renamed
from model.study.schema import Study

_FIRST = 0.5  # a new rate's value, at which neither it nor 1 less it silences anything


def add_rate(study: Study, name: str, value: float = _FIRST) -> Study:
    """Raises StudyError if a formula could not use the name, or it is taken."""
    name = " ".join(name.split())
    formulas.check_name(name)
    if name in study.rates:
        raise StudyError(f"the name {quoted(name)} is taken")
    # The new name may be a run of old ones, as a-b is, which must go on being a subtraction.
    study = _rewritten(study, {}, {**study.rates, name: value}) if "-" in name else study
    return study.replaced({"rates": {**study.rates, name: value}})


def with_rates_of(study: Study, formula: formulas.Weight) -> Study:
    """With any rates that a weight names and the study lacks."""
    for name in formulas.names(formula, study.rates) if isinstance(formula, str) else ():
        if name not in study.rates:
            study = add_rate(study, name)
    return study


def without_untouched(study: Study, names: Collection[str]) -> Study:
    """Less those of these rates that nobody has set or referred to, such as a name that was half typed."""
    for name in names:
        if study.rates[name] == _FIRST:
            with recording_drops() as dropped, suppress(StudyError):  # the rules may still name it
                fewer = rename_rates(study, {name: None})
                study = study if dropped else fewer
    return study


def _renamed_too(scenario: Study, study: Study, names: Mapping[str, str | None]) -> Study:
    own = {old: new for old, new in names.items() if new is not None and old in scenario.rates}
    return rename_rates(scenario, own) if own else scenario


@carried(_renamed_too)
def rename_rates(study: Study, names: Mapping[str, str | None]) -> Study:
    """Rename rates, in every formula too. None removes one, and formulas get its present value."""
    names = {old: new if new is None else " ".join(new.split()) for old, new in names.items() if old != new}
    after = [names.get(old, old) for old in study.rates]
    for new in (name for name in names.values() if name is not None):
        formulas.check_name(new)
        if after.count(new) > 1:
            raise StudyError(f"the name {quoted(new)} is taken")
    rates = {new: value for new, value in zip(after, study.rates.values(), strict=True) if new is not None}
    return _rewritten(study, names, rates)


def _rewritten(study: Study, names: Mapping[str, str | None], rates: Mapping[str, float]) -> Study:
    texts = {old: new or f"{study.rates[old]!r}".removesuffix(".0") for old, new in names.items()}

    def formula(text: str) -> str:
        used = formulas.names(text, study.rates)
        if names.keys().isdisjoint(used) and formulas.names(text, rates) == used:
            return text
        return formulas.substituted(text, study.rates, texts)

    def rate(name: str) -> str:
        if (new := names.get(name, name)) is None:
            raise Gone
        return new

    for text in regeneration.generated(study.space.rules).formulas if study.space.rules else ():
        if formula(text) != text:
            raise StudyError(f"the rules have the weight {quoted(text)}; change it there")
    sentences = list(study.space.sentences)
    for text, positions in study.space.formulas.items():
        new = WEIGHT.check(formula(text))  # a number, if that is all that is left
        for s in positions:
            sentences[s] = sentences[s]._replace(weight=new)
    removed = [("rates", name) for name in names]
    followed = renamed(study, Renaming(rate=rate, formula=formula, is_edit=True), removed=removed)
    return followed.model_copy(update={"space": replace(study.space, sentences=tuple(sentences))})
