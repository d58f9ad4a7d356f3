"""Neighbouring theories, each of which differs from the study's in one place, tried one by one."""

import hashlib
import math
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, wait
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import NamedTuple

import numpy as np

from model import limits
from model.analyses.effects import sentence_effects
from model.analyses.effects.differences import outcome
from model.arrays import Bools
from model.errors import StudyError, at
from model.population import evolve, first_generation
from model.population.cost import run_cost
from model.settings import shares_of
from model.space import Sentence, Space
from model.space.amendments import Amendment, amendments
from model.space.sentences import alternatives, parsers
from model.study import Study, edits
from model.study.phases import phases
from model.study.view import Observable
from model.work import Progress, Work, finish, staged

_BATCHES = 256  # into which the work is cut for an executor
_PREPARING = 10**5  # operations, for each sentence of each theory
_PATIENCE = 0.05  # seconds between reports of progress, while an executor works
_FIRST_TRIED = 300  # theories, where there are too many to try them all
_ADVICE = "try the neighbours of only some sentences, with --amend or view.amend"


class Verdict(NamedTuple):
    """What came of one theory."""

    score: float  # an observed share, or a misfit; NaN if there is a problem
    problem: str = ""  # why it has no score
    values: tuple[float, ...] = ()  # of the free settings, in a fit


Judge = Callable[[Study], Work[Verdict]]  # one that can be pickled, for an executor of processes


class Alteration(NamedTuple):
    """What an amendment does to the languages."""

    gained: int  # how many grammars gain the sentence
    lost: int
    alters_start: bool  # whether a language that is spoken in generation 0 gains or loses it
    alters_outsiders: bool  # the same for those that children hear through contact


class Theory(NamedTuple):
    """A neighbouring theory. `edits.amend` makes it the study's own."""

    amendment: Amendment
    verdict: Verdict
    alteration: Alteration


@dataclass(frozen=True, eq=False)
class Ranking:
    study: Study
    own: Verdict  # on the study's own theory
    theories: Sequence[Theory]  # every one that was tried; those with a problem come last
    listed: int  # how many there are to try, which is more while the ranking is partial


def by_outcome(
    study: Study, observed: Observable, sentences: Sequence[str] = (), executor: Executor | None = None
) -> Work[Ranking]:
    """Every neighbouring theory's observed share in the last generation, the largest change first.

    If `sentences` are named, only they are amended. An executor, if given, shares out the runs.
    It yields the ranking so far.
    """
    listed = neighbours_of(study.space, sentences)
    afford(study, len(listed), study.population.generations)
    judge = partial(_outcome, observed)
    own = yield from staged(judge(study), 0, 0.02)

    def ranking(theories: Sequence[Theory]) -> Ranking:
        return Ranking(study, own, ranked(theories, lambda share: -abs(share - own.score)), len(listed))

    return ranking((yield from staged(tried(study, own, listed, judge, executor), 0.02, 1, ranking)))


def _outcome(observed: Observable, study: Study) -> Work[Verdict]:
    run = yield from evolve(study, detailed=not observed.speakers)
    share = outcome(run, observed)
    if math.isnan(share):
        raise StudyError("in the last generation, nobody says any of the observed sentences")
    return Verdict(share)


def neighbours_of(space: Space, sentences: Sequence[str] = ()) -> list[Amendment]:
    """The amendments of these sentences, or else of all. Raises StudyError if there are too many."""
    chosen = [space.sentences[s] for s in dict.fromkeys(map(space.sentence, sentences))] or space.sentences
    every = (each for sentence in chosen for each in amendments(space.grammars, sentence))
    found = list(islice(every, limits.THEORIES + 1))
    with at("space"):
        limits.require(len(found), limits.THEORIES, "or more neighbouring theories", _ADVICE)
    return found


def worth_amending(study: Study, observed: Observable) -> Work[tuple[str, ...]]:
    """No sentences, which stands for all, or if that is too many, those that matter most to the outcome."""
    space = study.space
    try:
        afford(study, len(neighbours_of(space)), study.population.generations)
    except StudyError:
        effects = yield from sentence_effects(study, observed)
    else:
        return ()
    chosen, count = [], 0
    for s in effects.ranking.tolist():
        chosen.append(space.texts[s])
        count += len(neighbours_of(space, chosen[-1:]))
        if count >= _FIRST_TRIED:
            break
    return tuple(chosen)


def afford(study: Study, theories: int, generations: int, runs: int = 1) -> None:
    """Raise StudyError if so many runs of each of so many theories would pass a limit."""
    one, count = run_cost(study, 1, generations, "detail"), len(study.space.sentences)
    whole = one._replace(operations=theories * (runs * one.operations + _PREPARING * count))
    factors = {
        "theories": theories,
        "runs of each": runs,
        "generations": generations,
        "grammars": study.space.size,
        "sentences": count,
    }
    limits.afford(whole, factors)


def ranked(theories: Sequence[Theory], key: Callable[[float], float]) -> list[Theory]:
    """By ascending key of their scores. Ties keep the table's order."""
    return sorted(theories, key=lambda each: math.inf if each.verdict.problem else key(each.verdict.score))


def tried(
    study: Study, own: Verdict, listed: Sequence[Amendment], judge: Judge, executor: Executor | None
) -> Work[list[Theory]]:
    """Each amendment's verdict, given the study's `own`. Those that mean the same are judged once."""
    space = study.space
    starting, outside = starting_grammars(study), _outsiders(study)
    theories, meanings = [], []
    distinct: dict[bytes, Sentence] = {}
    verdicts: dict[bytes, Verdict] = {}
    original = None
    for k, amendment in enumerate(listed):
        if amendment.before is not original:
            original, had = amendment.before, parsers(space.grammars, amendment.before)
            verdicts[_meaning(space, original, had)] = own
        has = parsers(space.grammars, amendment.after)
        meanings.append(_meaning(space, amendment.after, has))
        if meanings[-1] not in verdicts:
            distinct.setdefault(meanings[-1], amendment.after)
        theories.append(Theory(amendment, own, _alteration(had, has, starting, outside)))
        yield Progress(0.05 * k / len(listed))

    def judged(found: Sequence[Verdict]) -> list[Theory]:
        known = verdicts | dict(zip(distinct, found, strict=False))
        pairs = zip(theories, meanings, strict=True)
        return [each._replace(verdict=known[key]) for each, key in pairs if key in known]

    changed = list(distinct.values())
    work = _shared_out(study, changed, judge, executor) if executor else _judged(study, changed, judge)
    return judged((yield from staged(work, 0.05, 1, judged)))


def alteration_in(study: Study, amendment: Amendment) -> Alteration:
    """What an amendment does to the languages, given this study's start and contact."""
    had, has = (parsers(study.space.grammars, each) for each in (amendment.before, amendment.after))
    return _alteration(had, has, starting_grammars(study), _outsiders(study))


def _alteration(had: Bools, has: Bools, starting: Bools, outside: Bools) -> Alteration:
    altered = had != has
    return Alteration(
        gained=int((altered & has).sum()),
        lost=int((altered & had).sum()),
        alters_start=bool(altered[starting].any()),
        alters_outsiders=bool(altered[outside].any()),
    )


def starting_grammars(study: Study) -> Bools:
    """Which grammars somebody has in generation 0, in any community."""
    shares = first_generation(study, shares_of(study.population.start, study.space)[None])
    return np.asarray(shares[0].any(axis=0))


def _outsiders(study: Study) -> Bools:
    heard = np.zeros(study.space.size, dtype=bool)
    for first, settings in phases(study).items():
        if settings.input.contact.share and first < study.population.generations:
            heard |= shares_of(settings.input.contact.mix, study.space) > 0
    return heard


def _meaning(space: Space, sentence: Sentence, has: Bools) -> bytes:
    """The same for two versions of a sentence if the same grammars have them, at the same costs."""
    paid = np.where(has, math.inf, -math.inf)
    if sentence.costs:
        for cost, chosen in zip(sentence.costs, alternatives(space.grammars, sentence), strict=True):
            paid[chosen] = np.minimum(paid[chosen], cost)
    return hashlib.sha256(f"{space.sentence(sentence.text)}:".encode() + paid.tobytes()).digest()


def _judged(study: Study, changed: Sequence[Sentence], judge: Judge) -> Work[list[Verdict]]:
    verdicts = []
    for k, sentence in enumerate(changed):
        first, last = k / len(changed), (k + 1) / len(changed)
        try:
            verdict = yield from staged(judge(with_sentence(study, sentence)), first, last)
        except StudyError as error:  # such as that nobody speaks
            verdict = Verdict(math.nan, error.cause)
        verdicts.append(verdict)
        yield Progress(last, verdicts)
    return verdicts


def with_sentence(study: Study, sentence: Sentence) -> Study:
    """The study with another version of a sentence, and without any rules, for a trial run.

    No setting refers to who has a sentence, so none need be checked again, as an edit would.
    """
    sentences = list(study.space.sentences)
    sentences[study.space.sentence(sentence.text)] = sentence
    return study.model_copy(update={"space": replace(study.space, sentences=tuple(sentences), rules="")})


def adopted(study: Study, amendment: Amendment) -> Study:
    """The study with a neighbouring theory as its own. Any rules are first turned into a table."""
    if not study.space.rules:
        return edits.amend(study, amendment)
    position = study.space.sentence(amendment.before.text)
    table = edits.as_table(study)
    if study.space.sentences[position] == amendment.before:  # the table may write its masks more briefly
        amendment = amendment._replace(before=table.space.sentences[position])
    return edits.amend(table, amendment)


def _shared_out(
    study: Study, changed: Sequence[Sentence], judge: Judge, executor: Executor
) -> Work[list[Verdict]]:
    size = len(changed) // _BATCHES + 1
    futures = [
        executor.submit(_batch, study, changed[first : first + size], judge)
        for first in range(0, len(changed), size)
    ]
    verdicts: list[Verdict] = []
    try:
        for future in futures:
            while wait([future], _PATIENCE).not_done and not future.cancelled():
                yield Progress(len(verdicts) / len(changed))
            verdicts += future.result()
            yield Progress(len(verdicts) / len(changed), verdicts)
    finally:
        for future in futures:
            future.cancel()
    return verdicts


def _batch(study: Study, changed: Sequence[Sentence], judge: Judge) -> list[Verdict]:
    return finish(_judged(study, changed, judge))
