"""Neighbouring theories, ranked by an outcome or by their fit to the data."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from langchange_gui.charts import Band, Chart, Mark, Text
from langchange_gui.charts.marks import category_axis, padded_axis, percent, rule, swatch
from langchange_gui.reports import theory_answers, theory_words
from langchange_gui.reports.effect_charts import outcome_axis
from langchange_gui.reports.effect_words import outcome_words, signed
from langchange_gui.reports.history import data_cautions
from langchange_gui.reports.rankings import SIDE_COLOURS, RankedReport, Row, Rows
from langchange_gui.reports.report import Cell, Report, Table
from langchange_gui.reports.words import counted, yes_or_no
from model import Study
from model.analyses.effects.backward import is_exact
from model.analyses.other_theories import Ranking, Theory, by_outcome, ranked, worth_amending
from model.history import goals
from model.history.other_theories import FitRanking, by_fit
from model.settings import Caution
from model.space import digits
from model.space.amendments import Amendment
from model.study.renaming import naming, renamed_path
from model.study.view.what_if import Order
from model.work import Work, staged

_MORE_COLUMNS = ("change", "alters_start", "alters_outsiders", "gained", "lost", "problem")
_DRAWN = 8  # theories in a chart
_LISTED = 200  # until the rest are asked for
_LEAST = 1e-6  # the narrowest scale, so that rounding error draws no bars


class Trial(NamedTuple):
    """The theories that were tried, and what was asked of them."""

    study: Study
    ranking: Ranking
    amended: Sequence[str]  # none stands for every sentence
    are_leaders: bool  # whether those were chosen for the user, as the ones that matter most


@dataclass(frozen=True, eq=False, kw_only=True)
class TheoriesReport(RankedReport):
    trial: Trial
    theories: Sequence[Theory]  # in the order of the rows


def as_asked(study: Study) -> Work[Report]:
    """As the view's options ask. Where there are too many, those of the sentences that matter most."""
    options, amended, are_leaders = study.view.what_if, study.view.amend, False
    if options.order not in ("fit", "refit"):
        study = goals.until_explained(study)
    if not amended:
        amended = yield from staged(worth_amending(study, goals.observed(study)), 0, 0.02)
        are_leaders = bool(amended)
    return (yield from _tried(study, options.order, amended, are_leaders, options.keep_start))


def edits(study: Study) -> Work[Report]:
    """By the change in what the study's goal observes, in the last generation."""
    return _tried(study, "change", study.view.amend)


def fits(study: Study) -> Work[Report]:
    """By misfit to the data, with the free settings held where they best suit the study's own theory."""
    return _tried(study, "fit", study.view.amend)


def refits(study: Study) -> Work[Report]:
    """By misfit to the data, with the free settings fitted afresh to each theory."""
    return _tried(study, "refit", study.view.amend)


def _tried(
    study: Study, order: Order, amended: Sequence[str], are_leaders: bool = False, keep_start: bool = False
) -> Work[Report]:
    def report(found: Ranking) -> Report:
        return arranged(Trial(study, found, amended, are_leaders), order, keep_start)

    if order in ("fit", "refit"):
        return report((yield from staged(by_fit(study, order == "refit", amended), 0.02, 1, report)))
    return report((yield from staged(by_outcome(study, goals.observed(study), amended), 0.02, 1, report)))


def arranged(trial: Trial, order: Order, keep_start: bool) -> TheoriesReport:
    """The report of a trial in one order, with or without the theories that alter a starting language."""
    study, found = trial.study, trial.ranking
    shown = [each for each in found.theories if not (keep_start and each.alteration.alters_start)]
    if order in ("lower", "raise"):
        shown = ranked(shown, lambda share: share if order == "lower" else -share)
    cautions = _cautions(found)
    if isinstance(found, FitRanking):
        answer, table = theory_answers.by_fit(found, shown), _fit_table(study, found, shown)
        cautions = data_cautions(study, found.data) + cautions
    else:
        answer = theory_answers.by_outcome(found, shown, goals.observed(study), order)
        table = Table.of_rows(_columns("share"), [_cells(found, each) for each in shown], ["share", "change"])
        cautions = study.cautions() + cautions
    scope = theory_answers.scope(found, trial.amended, trial.are_leaders)
    rows = _rows(found, shown)
    if best := theory_answers.best(found, shown, order):
        rows = rows._replace(preferred=shown.index(best))
    return TheoriesReport(
        table,
        _chart(trial, rows),
        f"{scope} {answer}".strip(),
        cautions,
        announced=True,
        groups=[rows],
        trial=trial,
        theories=shown,
    )


def _rows(found: Ranking, shown: Sequence[Theory]) -> Rows:
    study, space = found.study, found.study.space

    def result(theory: Theory) -> float:
        return found.change(theory) if isinstance(found, FitRanking) else theory.verdict.score

    @cache
    def row(rank: int) -> Row:
        amendment, verdict, _ = theory = shown[rank]
        value = result(theory)
        altered = theory_words.altered_start(study, theory)
        remark = theory_words.gains_and_losses(space, theory)
        return Row(
            name=theory_words.proposal(space, amendment),
            value=value,
            figure=signed(value) if isinstance(found, FitRanking) else percent(value),
            remark=f"No result: {verdict.problem}." if verdict.problem else remark,
            warning=altered and f"Alters {altered}.",
        )

    def key(rank: int) -> Amendment:
        return shown[rank].amendment

    if isinstance(found, FitRanking):
        origin, unit = 0.0, f"change in {theory_answers.measure(found)}"
    else:
        origin, unit = found.own.score, f"outcome, now {percent(found.own.score)}"
    # The worst fits would dwarf the best, so the scale is that of the leaders.
    scaled = shown[:_DRAWN] if isinstance(found, FitRanking) else shown
    values = [origin, *(result(each) for each in scaled if not each.verdict.problem)]
    low, high = min(values), max(values)
    rows = Rows("Theories", unit, len(shown), row, key, low, max(high, low + _LEAST), origin, _LISTED)
    return rows._replace(sides=("fits better", "fits worse")) if isinstance(found, FitRanking) else rows


def _chart(trial: Trial, rows: Rows) -> Chart:
    """A bar for each of the leaders, from the study's own result to the theory's."""
    study, found = trial.study, trial.ranking
    first = [rows.row(rank) for rank in range(min(_DRAWN, rows.length))]
    drawn = [row for row in reversed(first) if not math.isnan(row.value)]
    y = category_axis("", [row.figure for row in drawn])
    if isinstance(found, FitRanking):
        values = [0, *(row.value for row in drawn)]
        x = padded_axis(f"Change in {theory_answers.measure(found)}", min(values), max(values))
    else:
        x = outcome_axis(outcome_words(study, goals.observed(study)))
    marks: list[Mark] = []
    for height, row in enumerate(drawn):
        ends = np.array(sorted([rows.origin, row.value]))
        marks.append(
            Band(ends, np.full(2, height - 0.42), np.full(2, height - 0.08), colour=rows.colour(row))
        )
        # Over the bar, since a whole sentence would not fit beside the axis.
        name = row.name + " (alters the start)" * bool(row.warning)
        marks.append(Text(x.low + 0.01 * (x.high - x.low), height + 0.2, name, (0, 0.5), backed=True))
    marks += map(swatch, SIDE_COLOURS, rows.sides)
    return Chart(x, y, [rule(rows.origin, y), *marks], study.title, "nearest")


def _fit_table(study: Study, found: FitRanking, shown: Sequence[Theory]) -> Table:
    free = [renamed_path(study, path, naming(study.space)) for path in study.history.free]
    shared = len(found.theories), yes_or_no(found.is_refitted)
    rows = []
    for theory in shown:
        aic = found.change(theory) if found.dispersion else None
        rows.append((*_cells(found, theory), aic, *shared, *(theory.verdict.values or [None] * len(free))))
    return Table.of_rows([*_columns("misfit"), "aic_change", "tried", "refitted", *free], rows)


def _columns(score: str) -> list[str]:
    return ["sentence", "old", "new", score, *_MORE_COLUMNS]


def _cells(found: Ranking, theory: Theory) -> tuple[Cell, ...]:
    change, verdict, alteration = theory
    return (
        change.before.text,
        _as_text(change.old),
        _as_text(change.new),
        verdict.score,
        verdict.score - found.own.score,
        yes_or_no(alteration.alters_start),
        yes_or_no(alteration.alters_outsiders),
        alteration.gained,
        alteration.lost,
        verdict.problem,
    )


def _as_text(alternative: str) -> str:
    """A spreadsheet would read a mask without a star as a number, and drop its zeros."""
    return digits.join([alternative]) if alternative.isdecimal() else alternative


def _cautions(found: Ranking) -> list[Caution]:
    messages = []
    problems = Counter(each.verdict.problem for each in found.theories if each.verdict.problem)
    if problems:
        commonest = problems.most_common(1)[0][0]
        messages.append(
            f"Listed last, without a result: {counted(problems.total(), 'theory', 'theories')}"
            f"{'. The commonest cause' if len(problems) > 1 else '. The cause'}: {commonest}."
        )
    if not is_exact(found.study):
        messages.append(
            "These runs are simulated, with one seed. A small change may be chance: try another seed."
        )
    return list(map(Caution, messages))
