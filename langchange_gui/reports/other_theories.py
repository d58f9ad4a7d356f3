"""Neighbouring theories, ranked by an outcome or by their fit to the data.

A report's `source` is its `Ranking`, whose theories are in the order of the table's rows.
"""

from collections import Counter
from collections.abc import Sequence

from langchange_gui.charts import Chart, Mark
from langchange_gui.charts.marks import (
    Axis,
    bar,
    category_axis,
    padded_axis,
    percent,
    rule,
    shares_axis,
    swatch,
)
from langchange_gui.charts.palette import other_colour
from langchange_gui.reports.history import data_cautions
from langchange_gui.reports.report import Cell, Report, Table
from langchange_gui.reports.words import counted
from model import Study, observables
from model.analyses.other_theories import Ranking, Theory, by_outcome
from model.history import goals
from model.history.other_theories import FitRanking, by_fit
from model.population.cost import simulated_children
from model.settings import Caution
from model.space import digits
from model.study.paths import title_of
from model.study.phases import phases
from model.study.renaming import naming, renamed_path
from model.work import Work

_MORE_COLUMNS = ("change", "alters_start", "alters_outsiders", "gained", "lost", "problem")
_DRAWN = 15  # theories in a chart
_ROUNDING = 1e-12  # a smaller change is none
_KINDS = ("keeps the starting languages", "alters a starting language")


def edits(study: Study) -> Work[Report]:
    """By the change in what the study's goal observes, in the last generation."""
    observed = goals.observed(study)
    found = yield from by_outcome(study, observed, study.view.amend)
    subject = f"{observables.described(study.space, observed)} in generation {study.population.generations:,}"
    summary = f"{_tried(found)} Under the study's own, the share of {subject} is {percent(found.own.score)}."
    changing = [each for each in _scored(found) if abs(each.verdict.score - found.own.score) > _ROUNDING]
    for opening, theory in _leaders(changing, "The largest change", "the largest"):
        summary += f" {opening} is to {percent(theory.verdict.score)}, {_in_words(theory)}."
    if _scored(found) and not changing:
        summary += " None changes it."
    table = Table.of_rows(_columns("share"), [_row(found, each) for each in found.theories])
    chart = _chart(found, shares_axis(f"Share of {subject}"))
    return Report(table, chart, summary, study.cautions() + _cautions(found), found, announced=True)


def fits(study: Study) -> Work[Report]:
    """By misfit to the data, with the free settings held where they best suit the study's own theory."""
    return _fit_report((yield from by_fit(study, False, study.view.amend)), study)


def refits(study: Study) -> Work[Report]:
    """By misfit to the data, with the free settings fitted afresh to each theory."""
    return _fit_report((yield from by_fit(study, True, study.view.amend)), study)


def _fit_report(found: FitRanking, study: Study) -> Report:
    measure = "sum of squares" if found.data.totals is None else "deviance"
    better = [
        each for each in _scored(found) if each.verdict.score < found.own.score * (1 - 1e-6) - _ROUNDING
    ]
    summary = (
        f"{_tried(found)} {_refitting(found)} The study's own has a {measure} of {_number(found.own.score)}, "
        f"and {len(better) or 'none'} of them {'fits' if len(better) < 2 else 'fit'} better."
    )
    for opening, theory in _leaders(better, "The best", "the best"):
        summary += f" {opening} has {_number(theory.verdict.score)}, {_in_words(theory)}."
    if better and len(found.theories) > 1:
        summary += f" The best of {len(found.theories):,} may fit better by chance; test it on other data."

    free = [renamed_path(study, path, naming(study.space)) for path in study.history.free]
    shared = len(found.theories), _yes_or_no(found.is_refitted)
    rows = [
        (*_row(found, each), *shared, *(each.verdict.values or [None] * len(free))) for each in found.theories
    ]
    table = Table.of_rows([*_columns("misfit"), "tried", "refitted", *free], rows)
    scores = [found.own.score, *(each.verdict.score for each in _scored(found)[:_DRAWN])]
    chart = _chart(found, padded_axis(f"Misfit ({measure})", 0, max(scores)))
    return Report(table, chart, summary, data_cautions(study, found.data) + _cautions(found), found, True)


def _refitting(found: FitRanking) -> str:
    free = ", ".join(f"“{title_of(found.study, path)}”" for path in found.study.history.free)
    if not free:
        return "No setting is free, so nothing was fitted."
    if found.is_refitted:
        return f"The free settings ({free}) were refitted to each."
    return (
        f"The free settings ({free}) were not refitted: they are held where they best suit the study's own "
        "theory, which favours it."
    )


def _number(misfit: float) -> str:
    return f"{misfit:,.0f}" if misfit >= 1000 else f"{misfit:.4g}"


def _tried(found: Ranking) -> str:
    if not found.theories:
        return "There is no neighbouring theory to try."
    amended = len(set(found.study.view.amend))
    scope = f", amending only {counted(amended, 'sentence')}" if amended else ""
    return f"Tried {counted(len(found.theories), 'neighbouring theory', 'neighbouring theories')}{scope}."


def _scored(found: Ranking) -> list[Theory]:
    return [each for each in found.theories if not each.verdict.problem]


def _leaders(theories: Sequence[Theory], first: str, among_others: str) -> list[tuple[str, Theory]]:
    """The first theory and, if it alters a starting language, the first that does not."""
    leaders = [(first, theory) for theory in theories[:1]]
    keeping = [each for each in theories if not each.alteration.alters_start]
    if keeping and keeping[0] is not theories[0]:
        leaders.append((f"Of those that alter none, {among_others}", keeping[0]))
    return leaders


def _in_words(theory: Theory) -> str:
    change = theory.amendment
    words = f"with {change.new} in place of {change.old} for “{change.before.text}”"
    return words + ", which alters a starting language itself" * theory.alteration.alters_start


def _columns(score: str) -> list[str]:
    return ["sentence", "old", "new", score, *_MORE_COLUMNS]


def _row(found: Ranking, theory: Theory) -> tuple[Cell, ...]:
    change, verdict, alteration = theory
    return (
        change.before.text,
        _as_text(change.old),
        _as_text(change.new),
        verdict.score,
        verdict.score - found.own.score,
        _yes_or_no(alteration.alters_start),
        _yes_or_no(alteration.alters_outsiders),
        alteration.gained,
        alteration.lost,
        verdict.problem,
    )


def _as_text(alternative: str) -> str:
    """A spreadsheet would read a mask without a star as a number, and drop its zeros."""
    return digits.join([alternative]) if alternative.isdecimal() else alternative


def _yes_or_no(truth: bool) -> str:
    return "yes" if truth else "no"


def _cautions(found: Ranking) -> list[Caution]:
    study, messages = found.study, []
    problems = Counter(each.verdict.problem for each in found.theories if each.verdict.problem)
    if problems:
        commonest = problems.most_common(1)[0][0]
        messages.append(
            f"Listed last, without a result: {counted(problems.total(), 'theory', 'theories')}"
            f"{'. The commonest cause' if len(problems) > 1 else '. The cause'}: {commonest}."
        )
    if any(each.population.size != "infinite" or simulated_children(each) for each in phases(study).values()):
        messages.append(
            "These runs are simulated, with one seed. A small change may be chance: try another seed."
        )
    if study.space.rules:
        messages.append(
            "These theories amend the table that the rules generate, and not the rules. "
            "To adopt one, first turn the rules into a table."
        )
    return list(map(Caution, messages))


def _chart(found: Ranking, x: Axis) -> Chart:
    """A bar for each of the leaders, from the study's own score to the theory's."""
    drawn = _scored(found)[:_DRAWN][::-1]
    names = [f"{each.amendment.before.text}: {each.amendment.old} → {each.amendment.new}" for each in drawn]
    y = category_axis("", names)
    marks: list[Mark] = []
    for row, theory in enumerate(drawn):
        ends = sorted([found.own.score, theory.verdict.score])
        marks.append(bar(row, ends[0], ends[1], other_colour(1 - theory.alteration.alters_start)))
    for alters in sorted({each.alteration.alters_start for each in drawn}):
        marks.append(swatch(other_colour(1 - alters), _KINDS[alters]))
    return Chart(x, y, [*marks, rule(found.own.score, y)], found.study.title, "nearest")
