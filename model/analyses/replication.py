"""Each result that the papers print, beside the one computed now. Verdicts are computed too."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files
from typing import Literal, NamedTuple

import numpy as np

from model.analyses import colag_trials
from model.analyses.learnability import closed_classes, target_speech
from model.analyses.two_grammars import theorem_1
from model.arrays import Floats
from model.learners import Memoryless
from model.population import run, run_many
from model.study import load, loads, with_setting, with_settings
from model.study.schema import Study

Verdict = Literal["matches", "corrected", "reconstructed", "differs"]
TOLERANCE = 0.01  # one unit in the last place that the paper prints
_SIXTY_FOUR = "The paper says N = 128, but its numbers are those of N = 64"
_AMENDED = "“(S) V Y” is also given the mask 1**10, which was chosen to fit the paper's 22%"
_UNSTATED = "N is not stated, and is taken as 64"


class Finding(NamedTuple):
    source: str
    quantity: str
    printed: float
    computed: float
    verdict: Verdict
    reason: str


def _judged(
    source: str,
    quantity: str,
    printed: float,
    computed: float,
    basis: Verdict = "matches",
    assumed: str = "",
    why: str = "",
    allowed: float = 0.0,
) -> Finding:
    """`basis` is the verdict if the two agree, `assumed` what was changed to compute it, and `why`
    explains a miss. `allowed` is a difference beyond the usual one that still counts as agreement.
    """
    if abs(computed - printed) <= TOLERANCE + allowed:
        return Finding(
            source, quantity, printed, computed, basis, f"{assumed or 'Computed as the paper describes'}."
        )
    reason = ". ".join(filter(None, [why or "No setting that the paper states gives this", assumed])) + "."
    return Finding(source, quantity, printed, computed, "differs", reason)


def _shares(name: str, **learner: object) -> Floats:
    return run(
        with_settings(load(name), [(("learner", key), value) for key, value in learner.items()])
    ).shares


def findings() -> list[Finding]:
    return [*_two_grammars(), *_tables(), *_three_parameters(), *_french(), *_colag()]


def _two_grammars() -> Iterator[Finding]:
    study = with_setting(load("figure-2"), "input.overlap", {"grammars": ["1", "0"], "a": 0.6, "b": 0.3})
    ends = run_many(study, [[0, 1], [1, 1], [1, 0]]).shares[:, 1, 0]
    for name, printed, computed in zip(
        "ABC", theorem_1(0.6, 0.3), np.polyfit([0, 0.5, 1], ends, 2), strict=True
    ):
        yield _judged("NB theorem 1", f"coefficient {name} at a = 0.6, b = 0.3", printed, float(computed))


def _tables() -> Iterator[Finding]:
    printed = tomllib.loads((files("resources") / "printed.toml").read_text("utf-8"))
    for name in ("table-1", "table-2"):
        study = load(name)
        ends, stated = (
            run_many(with_setting(study, "learner.examples", n), np.eye(8)).shares[:, -1] for n in (64, 128)
        )
        for start, row in printed[name].items():
            for grammar, share in row.items():
                cell = study.space.grammar(start), study.space.grammar(grammar)
                assumed = f"{_SIXTY_FOUR}; 128 gives {stated[cell]:.3f}"
                yield _judged(
                    f"NB {name.replace('-', ' ')}",
                    f"{grammar} from {start}",
                    share,
                    ends[cell],
                    "corrected",
                    assumed,
                )
    for single_value, learner in ((True, "single flips"), (False, "any leap")):
        study = with_setting(load("table-3"), "learner.single_value", single_value)
        ends = run_many(study, np.eye(8)).shares[:, -1]
        for grammar, share in printed["table-3"]["any"].items():
            own = ends[:, study.space.grammar(grammar)]
            yield _judged(
                "NB table 3",
                f"{grammar} with {learner}, from the worst start",
                share,
                own[np.abs(own - share).argmax()],
            )


def _three_parameters() -> Iterator[Finding]:
    study = load("figure-3")
    for grammar, listed in (("L7", 12), ("L8", 18)):
        size = study.space.languages.sizes[study.space.grammar(grammar)]
        printed = listed + (1 if grammar == "L8" else -1)
        misprint = "The table lists “S O V AUX” under L8, but it belongs to L7."
        yield Finding(
            "NB table 4",
            f"sentences of {grammar}",
            printed,
            int(size),
            "corrected" if size == listed else "differs",
            misprint,
        )

    yield _judged(
        "NB 4.1.1, figure 3", "L2 from L1", 0.85, _shares("figure-3")[-1, 1], "corrected", _SIXTY_FOUR
    )
    from_l7 = run(with_setting(study, "population.start", "L7")).shares[-1]
    for g, share in ((1, 0.54), (3, 0.35)):
        yield _judged("NB 4.1.1", f"L{g + 1} from L7", share, from_l7[g], "corrected", _SIXTY_FOUR)
    late = run(load("slow-drift")).shares[-1, 3]
    slow = "The mix is a slow transient, not an equilibrium"
    yield _judged(
        "NB 4.1.1",
        "L4 from L7 “thereafter”, at generation 15,000",
        0.35,
        late,
        "corrected",
        _SIXTY_FOUR,
        slow,
    )
    gone = int((_shares("figure-4")[:, 4] < TOLERANCE).argmax())
    yield _judged(
        "NB figure 4",
        "generations until L5 is under 1%",
        4,
        gone,
        "corrected",
        _SIXTY_FOUR,
        "The paper reads this off a plot",
    )
    assert isinstance(study.learner, Memoryless)
    for target, count in (("L1", 0), ("L7", 2)):
        traps = closed_classes(
            study.learner.chain(study.space, target_speech(study, study.space.grammar(target)))
        ).max()
        yield _judged("NB 4.1.1", f"local maxima for the target {target}", count, int(traps))

    for g, share in ((0, 0.11), (1, 0.16)):
        yield _judged("NB figure 6", f"L{g + 1} from L1", share, _shares("figure-6")[-1, g])
    for examples, share in ((8, 0.26), (128, 0.41)):
        yield _judged(
            "NB figure 7", f"L2 at N = {examples}", share, _shares("figure-7", examples=examples)[-1, 1]
        )
    for overlap, g, share, why in (
        (0.05, 1, 0.0, ""),
        (0.05, 0, 1.0, "The population does not stay with L1: it goes to L6 and L8"),
        (0.75, 1, 1.0, "The paper calls the change complete; it is nearly so"),
    ):
        end = run(with_setting(load("figure-8"), "input.overlap.share", overlap)).shares[-1, g]
        yield _judged(
            "NB figure 8", f"L{g + 1} at p = {overlap}", share, end, "reconstructed", _UNSTATED, why
        )


def _french() -> Iterator[Finding]:
    space = load("figure-11").space
    for text, count in (("adv V S", 8), ("S V O", 16), ("(S) V Y", 4)):
        yield _judged(
            "NB 5.1", f"grammars that have “{text}”", count, int(space.parsers(space.sentence(text)).sum())
        )
    also = "By the table in 5.1, Old French also has “(S) V Y”"
    yield _judged(
        "NB 5.2",
        "sentences of Old French",
        4,
        int(space.languages.sizes[space.grammar("Old French")]),
        why=also,
    )

    equal = (
        "No sentence of Old French mentions clitics, so this must equal its twin's share, and the "
        "printed ones do not"
    )
    first = _shares("figure-11")[1]
    for bits, share in (("01011", 0.15), ("01111", 0.18), ("11011", 0.33), ("11111", 0.26)):
        yield _judged(
            "NB 5.3.1",
            f"{bits} in generation 1",
            share,
            first[space.grammar(bits)],
            "reconstructed",
            _UNSTATED,
            equal,
        )
    for table, suffix in (("printed", ""), ("amended", "-amended")):
        why = (
            "This does not follow from the printed table"
            if not suffix
            else "The amendment does not account for this"
        )
        assumed = f"{_AMENDED}; {_UNSTATED}" if suffix else _UNSTATED
        last = _shares(f"figure-11{suffix}")[20]
        for bits, share in (("11111", 0.46), ("01111", 0.27), ("11110", 0.15)):
            quantity = f"{bits} in generation 20, {table} table"
            yield _judged(
                "NB 5.3.1, figure 11",
                quantity,
                share,
                last[space.grammar(bits)],
                "reconstructed",
                assumed,
                why,
            )
        yield from _contact(load(f"figure-12{suffix}"), table, why)


def _contact(study: Study, table: str, why: str) -> Iterator[Finding]:
    assumed = "Children are taken to learn in the limit" + (f", and {_AMENDED}" if table == "amended" else "")
    space, shares = study.space, run(study).shares
    for generation, bits, share in ((1, "11110", 0.22), (1, "11111", 0.78), (30, "11110", 0.22)):
        quantity = f"{bits} in generation {generation} from 10% Modern French, {table} table"
        yield _judged(
            "NB 5.3.2",
            quantity,
            share,
            shares[generation, space.grammar(bits)],
            "reconstructed",
            assumed,
            why,
        )
    for modern, share in ((0.1, 0.2), (0.2, 0.4)):
        lost = run(with_setting(study, "population.start.10100", modern)).shares[1] @ space.matching("-V2")
        quantity = f"V2 lost from {modern:.0%} Modern French, {table} table"
        yield _judged("NB figure 12", quantity, share, lost, "reconstructed", assumed, why)


def _colag() -> Iterator[Finding]:
    study = loads('format = 1\n[space]\nbuiltin = "colag"')
    english = study.space.grammar("English")
    exact = "Computed exactly, from a uniform first guess"
    trial = colag_trials.triggering_trial(study, english)
    yield from _trial("the TLA", 0.28, 550, trial, exact)
    simulated = (
        f"Simulated for {colag_trials.CHILDREN} children at rate {colag_trials.RATE}, until every weight is "
        f"within {colag_trials.THRESHOLD} of 0 or 1 (checked every {colag_trials.LOOK:,} sentences), "
        f"or for {colag_trials.CUTOFF:,} sentences"
    )
    trial = colag_trials.reward_only_trial(study, english)
    yield from _trial("the reward-only per-parameter learner", 1.0, 363_150, trial, simulated)


def _trial(
    learner: str, share: float, wait: float, found: colag_trials.Trial, method: str
) -> Iterator[Finding]:
    """Agreement allows for two standard errors of a simulation, and for 1% of a wait."""
    source, unknown = "SYB table 2", "The reason is not known"
    method += ", on CoLAG as reconstructed from rules, with English's sentences equally frequent"
    error = f"; the standard error is {found.share_error:.3f}" if found.share_error else ""
    quantity = f"{learner}: share who reach English or a superset"
    allowed = 2 * found.share_error
    yield _judged(source, quantity, share, found.share, "matches", method + error, unknown, allowed)
    error = f"; the standard error is {found.wait_error:,.0f}" if found.wait_error else ""
    quantity = f"{learner}: mean sentences of those who do"
    allowed = 2 * found.wait_error + TOLERANCE * wait
    yield _judged(source, quantity, wait, found.wait, "matches", method + error, unknown, allowed)
