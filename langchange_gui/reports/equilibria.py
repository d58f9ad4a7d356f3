"""Equilibria as tables and as bars."""

from collections.abc import Sequence
from dataclasses import dataclass

from langchange_gui.charts import Chart
from langchange_gui.reports import ends_words
from langchange_gui.reports.equilibrium_marks import Row, bars, seen_in
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.words import counted, mix_in_words
from model import Study
from model.analyses import equilibria as analysis
from model.analyses.ends import Ending, ending, why_inexact
from model.analyses.ends.destinations import position_among
from model.analyses.equilibria import Search
from model.settings import Caution
from model.work import Work, staged

_GLOSS = "The spectral radius is what a generation multiplies a small disturbance by: below 1 is stable."
_MEANINGS = {
    "stable": "Stable{}: a push dies away",
    "unstable": "Unstable{}: a push grows",
    "neutral": "Neutral{}: a push stays",
}


@dataclass(frozen=True, eq=False, kw_only=True)
class EquilibriaReport(Report):
    search: Search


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


def equilibria(study: Study, table: str = "details") -> Work[EquilibriaReport]:
    """The equilibria and cycles that a search finds, and whether the study's run has reached one."""

    def report(search: Search, verdict: str = "Searching…", own: Ending | None = None) -> EquilibriaReport:
        return EquilibriaReport(
            _table(study, search, table),
            _bars(study, search, own),
            f"{verdict} {_found(study, search)}",
            search_cautions(study, [search]),
            announced=True,
            aside=_for_reading(study, search),
            search=search,
        )

    search = yield from staged(analysis.equilibria(study), 0, 0.9, report)
    infinite = study.model_copy(
        update={"population": study.population.model_copy(update={"size": "infinite"})}
    )
    if why_inexact(infinite):  # an event makes it finite
        return report(search, "This run is left to chance.")
    own = yield from staged(ending(infinite), 0.9, 1)
    is_stable = own.equilibrium is not None and own.equilibrium.stability == "stable"
    return report(search, (ends_words.verdict if is_stable else ends_words.answer)(study, own), own)


def _found(study: Study, search: Search) -> str:
    fixed = len(search.fixed_points)
    words = f"Found: {counted(fixed, 'equilibrium', 'equilibria')}"
    if cycles := len(search.found) - fixed:
        words += f" and {counted(cycles, 'cycle')}"
    words += "; the search is not exhaustive."
    words += " The neutral ones are samples of a continuum." * search.continuum
    if study.events or study.population.size != "infinite":
        words += " These are for an infinite population, under the settings at the end of the run."
    return f"{words} {_GLOSS}" if search.found else words


def _complex(value: complex) -> str:
    return f"{value.real:.12g}" if abs(value.imag) < 1e-14 else f"{value.real:.12g}{value.imag:+.12g}i"


def _for_reading(study: Study, search: Search) -> Table:
    rows = [
        (
            k,
            each.stability + f" cycle of {each.period}" * (each.period > 1),
            ends_words.pace(each),
            each.spectral_radius,
            mix_in_words(study.space, each.shares),
        )
        for k, each in enumerate(search.found, 1)
    ]
    return Table.of_rows(["", "kind", "a disturbance", "spectral radius", "who speaks what"], rows)


def _table(study: Study, search: Search, table: str) -> Table:
    labels, numbered = study.space.headings, list(enumerate(search.found, 1))
    if table == "equilibria":
        rows = [(each.stability, each.spectral_radius, *each.shares) for each in search.fixed_points]
        return Table.of_rows(["stability", "spectral_radius", *labels], rows, labels)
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
            ["number", "stability", "period", "spectral_radius", "half_life", *labels, "eigenvalues"],
            rows,
            labels,
        )
    if table == "cycles":
        rows = [
            (k, each.stability, each.period, each.spectral_radius, step, *shares)
            for k, each in numbered
            for step, shares in enumerate(each.orbit.mean(axis=1))
            if each.period > 1
        ]
        return Table.of_rows(
            ["number", "stability", "period", "spectral_radius", "step", *labels], rows, labels
        )
    rows = [
        (k, each.stability, each.spectral_radius, name, *shares)
        for k, each in numbered
        for name, shares in zip(study.communities or ["everyone"], each.orbit.mean(axis=0), strict=True)
    ]
    return Table.of_rows(["number", "stability", "spectral_radius", "community", *labels], rows, labels)


def _bars(study: Study, search: Search, own: Ending | None) -> Chart:
    mine = position_among(own.equilibrium, search.found) if own and own.equilibrium else None
    rows = []
    for k, each in enumerate(search.found):
        name = f"{k + 1}. {each.stability}" + " cycle" * (each.period > 1)
        heading = f"{k + 1}. {_MEANINGS[each.stability].format(' cycle' * (each.period > 1))}"
        mark = " · this run's end" * (k == mine)
        rows.append(Row(name + mark, heading + mark, each.shares))
    if own is not None:
        rows.append(Row("the run", f"For comparison, the run in generation {own.length:,}", own.last))
    return bars(study.space, rows, study.title, seen_in(own) if own else ())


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
