"""Equilibria as tables, as bars, and as marks on other charts."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from langchange_gui.charts import Axis, Chart, Line, Mark, Points
from langchange_gui.charts.marks import Symbol, bar, broken, category_axis, percent, swatch
from langchange_gui.charts.palette import grammar_colours
from langchange_gui.reports.portrait import portrait
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.words import counted, generations_in_words, mix_in_words
from model import Study, StudyError
from model.analyses import equilibria as analysis
from model.analyses.equilibria import Equilibrium, Search
from model.analyses.newton import Dynamics
from model.arrays import Floats
from model.population import last_generation
from model.settings import Caution, shares_of
from model.space import Space
from model.work import Work, staged

SYMBOLS: dict[str, tuple[Symbol, bool]] = {
    "stable": ("circle", False),
    "unstable": ("circle", True),
    "neutral": ("diamond", True),
}
_SETTLED = 0.001


def stability_marks(found: Sequence[tuple[str, float, float, str]], size: float = 12) -> list[Mark]:
    """From each point's stability, x, y and tip: filled if stable, and otherwise hollow."""
    marks: list[Mark] = []
    for stability, (symbol, hollow) in SYMBOLS.items():
        if own := [point[1:] for point in found if point[0] == stability]:
            x, y, tips = zip(*own, strict=True)
            marks.append(Points(np.array(x), np.array(y), symbol, size, hollow, tips, label=stability))
    return marks


def in_words(space: Space, found: Equilibrium) -> str:
    kind = "equilibrium" if found.period == 1 else f"cycle of {found.period} generations"
    return f"{found.stability} {kind}: {mix_in_words(space, found.shares)}"


def with_equilibria(report: Report, space: Space, search: Search) -> Report:
    assert report.chart is not None
    points, cycles = [], list[Mark]()
    for each in search.found:
        places = report.source.project(each.orbit.mean(axis=1))
        points += [(each.stability, x, y, in_words(space, each)) for x, y in places if not np.isnan(x)]
        if each.period > 1:
            cycles.append(Line(*broken(np.vstack([places, places[:1]])[None]), 1.5, "dashed"))
    return replace(
        report, chart=replace(report.chart, marks=[*report.chart.marks, *cycles, *stability_marks(points)])
    )


def marked_portrait(study: Study) -> Work[Report]:
    report = yield from portrait(study)
    with suppress(StudyError):  # the portrait stands without them
        report = with_equilibria(report, study.space, (yield from analysis.equilibria(study)))
    return report


def search_cautions(study: Study, searches: Sequence[Search]) -> list[Caution]:
    found = study.cautions()
    if any(search.unresolved for search in searches):
        message = (
            "Children err so rarely here that some populations move by less than double precision "
            "can follow. They may "
            "be equilibria or very slow transients, so they are left out. Try fewer sentences "
            "before maturity."
        )
        found.append(Caution(message))
    return found


def equilibria(study: Study, table: str = "details") -> Work[Report]:
    def report(search: Search, verdict: str = "Searching…") -> Report:
        summary = f"{verdict} Found: {counted(len(search.fixed_points), 'equilibrium', 'equilibria')}"
        summary += (
            f" and {counted(len(search.found) - len(search.fixed_points), 'cycle')}; the search is not "
            f"exhaustive."
        )
        summary += " The neutral ones are samples of a continuum." * search.continuum
        if study.events or study.population.size != "infinite":
            summary += " These are for an infinite population, under the settings at the end of the run."
        chart, details = _bars(study, search.found), _for_reading(study, search)
        return Report(
            _table(study, search, table),
            chart,
            summary,
            search_cautions(study, [search]),
            search,
            True,
            details,
        )

    search = yield from staged(analysis.equilibria(study), 0, 0.9, report)
    return report(search, (yield from staged(_verdict(study, search), 0.9, 1)))


def _verdict(study: Study, search: Search) -> Work[str]:
    """Whether the study's own run has settled."""
    generations, start = study.population.generations, shares_of(study.population.start, study.space)[None]
    infinite = study.model_copy(
        update={"population": study.population.model_copy(update={"size": "infinite"})}
    )
    end = (yield from last_generation(infinite, start, generations))[0].mean(axis=0)
    dynamics, opening = Dynamics(study), f"By generation {generations:,} the run"
    pace = float(np.abs(dynamics(end) - end).max())
    nearest = min(search.found, key=lambda each: float(each.distance(end)), default=None)
    near = nearest is not None and nearest.distance(end) < _SETTLED
    if nearest and near and nearest.stability == "stable":
        return f"{opening} has settled on the {in_words(study.space, nearest)}."
    if pace < 1e-13 and search.unresolved:
        return f"{opening} moves too slowly to say whether it has settled."
    if pace < 1e-13 and (near or search.continuum):
        upset = (
            "the least disturbance would grow"
            if nearest and near and nearest.stability == "unstable"
            else "nothing would undo a disturbance"
        )
        return f"{opening} is at rest, but {upset}."
    verdict = f"{opening} has not settled: a share still moves by {percent(pace)} a generation."
    stable = [each for each in search.found if each.stability == "stable"]
    if len(stable) == 1:
        verdict += f" It is {percent(float(stable[0].distance(end)))} from the one attractor found"
        verdict += f", where a disturbance takes {generations_in_words(stable[0].half_life or 0)} to halve."
    return verdict


def _complex(value: complex) -> str:
    return f"{value.real:.12g}" if abs(value.imag) < 1e-14 else f"{value.real:.12g}{value.imag:+.12g}i"


def _for_reading(study: Study, search: Search) -> Table:
    def pace(each: Equilibrium) -> str:
        if each.half_life is None or each.spectral_radius == np.inf:
            return "stays" if each.half_life is None else "jumps at once"
        return (
            f"{'halves' if each.stability == 'stable' else 'doubles'} in "
            f"{generations_in_words(each.half_life)}"
        )

    rows = [
        (
            k,
            in_words(study.space, each),
            pace(each),
            each.spectral_radius,
            "; ".join(map(_complex, each.eigenvalues)),
        )
        for k, each in enumerate(search.found, 1)
    ]
    return Table.of_rows(["", "what it is", "a disturbance", "spectral radius", "eigenvalues"], rows)


def _table(study: Study, search: Search, table: str) -> Table:
    labels, numbered = study.space.headings, list(enumerate(search.found, 1))
    if table == "equilibria":
        rows = [(each.stability, each.spectral_radius, *each.shares) for each in search.fixed_points]
        return Table.of_rows(["stability", "spectral_radius", *labels], rows)
    if table == "details":
        rows = [
            (
                k,
                each.stability,
                each.period,
                each.spectral_radius,
                each.half_life,
                *each.shares,
                "; ".join(map(_complex, each.eigenvalues)),
            )
            for k, each in numbered
        ]
        return Table.of_rows(
            ["number", "stability", "period", "spectral_radius", "half_life", *labels, "eigenvalues"], rows
        )
    if table == "cycles":
        rows = [
            (k, each.stability, each.period, each.spectral_radius, step, *shares)
            for k, each in numbered
            for step, shares in enumerate(each.orbit.mean(axis=1))
            if each.period > 1
        ]
        return Table.of_rows(["number", "stability", "period", "spectral_radius", "step", *labels], rows)
    rows = [
        (k, each.stability, each.spectral_radius, name, *shares)
        for k, each in numbered
        for name, shares in zip(study.communities or ["everyone"], each.orbit.mean(axis=0), strict=True)
    ]
    return Table.of_rows(["number", "stability", "spectral_radius", "community", *labels], rows)


def _bars(study: Study, found: Sequence[Equilibrium]) -> Chart:
    found, space = found[:24], study.space
    shares: Floats = np.array([each.shares for each in found]).reshape(len(found), space.size)
    peaks = shares.max(axis=0, initial=0)
    leading = [g for g in np.sort(np.argsort(-peaks)[:10]).tolist() if peaks[g] > 0.005]
    colours = grammar_colours(space, sorted(leading, key=lambda g: -peaks[g]))
    marks: list[Mark] = [
        replace(swatch(colours[g], space.title(g)), grammar=g, end_label=space.label(g)) for g in leading
    ]
    for row, own in enumerate(shares[::-1]):
        edges = np.append(0, own[leading].cumsum())
        for k, g in enumerate(leading):
            if own[g] > 1e-4:
                marks.append(replace(bar(row, edges[k], edges[k + 1], colours[g]), grammar=g))
        marks.append(bar(row, edges[-1], 1, "muted"))
        tips = [f"{space.title(g)}: {percent(own[g])}" for g in leading]
        marks.append(
            Points((edges[1:] + edges[:-1]) / 2, np.full(len(leading), float(row)), opacity=0, tips=tips)
        )
    names = [f"{k}. {each.stability}" + " cycle" * (each.period > 1) for k, each in enumerate(found, 1)][::-1]
    y = replace(category_axis("", names), low=min(-0.5, len(names) - 4.5))
    return Chart(Axis("Share of the population", 0, 1.02, "percent"), y, marks, study.title, "nearest")


def lyapunov(study: Study) -> Work[Report]:
    exponent = yield from analysis.lyapunov(study)
    if exponent > 0.005:
        meaning = "nearby populations drift apart, as they do in chaos or on an unstable equilibrium"
    else:
        meaning = (
            "nearby populations draw together, so there is no chaos"
            if exponent < -0.005
            else "too near 0 to be chaos"
        )
    summary = (
        f"The largest Lyapunov exponent over 2,000 generations of this run is {exponent:.4g} a "
        f"generation: {meaning}."
    )
    return Report(Table(["lyapunov_exponent"], [exponent]), summary=summary, cautions=study.cautions())
