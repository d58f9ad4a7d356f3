"""The clauses on what happened."""

from langchange_gui.charts.marks import percent
from langchange_gui.reports.report import Link
from langchange_gui.reports.story import links
from langchange_gui.reports.story.clause import Clause, Phrase, introduced, quoted
from langchange_gui.reports.words import counted
from model import Run
from model.analyses.story import findings

_TIE = 1e-9


def idle(run: Run, found: findings.Idle) -> Clause:
    if found.reason == "one grammar":
        only = Phrase("the only grammar", links.trajectory(0))
        return Clause.of(
            "change", f"Nothing can change, since {introduced(run.study.space, 0)} is ", only, "."
        )
    start = Phrase("only its start", links.trajectory(0))
    return Clause.of("change", "Nothing has happened yet: with 0 generations, the run is ", start, ".")


def still(run: Run, found: findings.Still) -> Clause:
    shares, last = run.shares[:, found.grammar], len(run.shares) - 1
    name = introduced(run.study.space, found.grammar)
    if percent(shares[0]) in ("100%", percent(shares[-1])):
        course = Phrase(f"still has {percent(shares[-1])}", links.trajectory(last))
    else:
        course = Phrase(f"goes from {percent(shares[0])} to {percent(shares[-1])}", links.trajectory(last))
    opening = _opening(run, "nothing changes" if found.is_exact else "almost nothing changes", True)
    span = "after" if course.text.startswith("still") else "in"
    return Clause.of("change", f"{opening}: {name} ", course, f" {span} {counted(last, 'generation')}.")


def shift(run: Run, found: findings.Shift) -> Clause:
    space, last = run.study.space, len(run.shares) - 1
    riser = introduced(space, found.riser)
    faller = "" if found.faller is None else introduced(space, found.faller)
    before, after = map(percent, run.shares[[0, -1], found.riser])
    when, at_the_end = links.trajectory(found.generation), links.trajectory(last)
    opening = _opening(run, "")

    if found.shape == "scatters":
        falling = Phrase(f"falls below one half in generation {found.generation:,}", when)
        gains = run.shares[-1] - run.shares[0]
        is_tied = (gains > gains[found.riser] - _TIE).sum() > 1
        most = f"None gains more than {riser}" if is_tied else f"{riser} gains most"
        end = Phrase(f"{after} in generation {last:,}", at_the_end)
        return Clause.of(
            "change", f"{opening}{faller} gives way to a mixture, and ", falling, f". {most}, with ", end, "."
        )
    if found.shape == "replaces":
        opening += f"{riser} replaces {faller}"
    elif found.faller is None:
        opening += f"{riser} gains ground"
    else:
        is_behind = run.shares[0, found.riser] < run.shares[0, found.faller]
        opening += f"{riser} gains {'on' if is_behind else 'at the expense of'} {faller}"
    start = f"from {before} to " if run.shares[0, found.riser] else "to "
    end = Phrase(f"{after} in generation {last:,}", at_the_end)
    if found.generation == last:
        return Clause.of("change", f"{opening}, rising {start}", end, ".")
    if found.milestone == "passes":
        passing = Phrase(f"passes one half in generation {found.generation:,}", when)
        return Clause.of("change", f"{opening}: it ", passing, " and has ", end, ".")
    halfway = Phrase(f"by generation {found.generation:,}", when)
    return Clause.of("change", f"{opening}, rising {start}", end, "; half of that rise comes ", halfway, ".")


def excursion(run: Run, found: findings.Excursion) -> Clause:
    last = len(run.shares) - 1
    end = Phrase(f"{percent(run.shares[-1, found.grammar])} in generation {last:,}", links.trajectory(last))
    opening = _opening(run, "a change begins but does not last", True)
    name = introduced(run.study.space, found.grammar)
    peak = _peak(run, found.grammar, found.generation)
    return Clause.of("change", f"{opening}: {name} peaks at ", peak, ", and is back to ", end, ".")


def swings(run: Run, found: findings.Swings) -> Clause:
    span = Phrase(
        f"between {percent(found.low)} and {percent(found.high)}", links.trajectory(len(run.shares) - 1)
    )
    name = introduced(run.study.space, found.grammar)
    return Clause.of("change", f"{_opening(run, '')}{name} swings up and down, ", span, ".")


def detour(run: Run, found: findings.Detour) -> Clause:
    space = run.study.space
    name = space.label(found.grammar) if found.is_riser else introduced(space, found.grammar)
    return Clause.of(
        "detour", f"On the way, {name} peaks at ", _peak(run, found.grammar, found.generation), "."
    )


def _peak(run: Run, grammar: int, generation: int) -> Phrase:
    words = f"{percent(run.shares[generation, grammar])} in generation {generation:,}"
    return Phrase(words, links.trajectory(generation))


def _opening(run: Run, words: str, is_plain: bool = False) -> str:
    """The first words, after a warning if the shares are means. A grammar's name must keep its case."""
    assert run.detail is not None
    _, histories, communities, _ = run.detail.shape
    if histories > 1:
        return f"On average, {words}"
    if communities > 1:
        return f"Overall, {words}"
    return words.capitalize() if is_plain else words


def spread(run: Run, found: findings.Spread) -> Clause:
    (first, early), (last, late) = found.first, found.last
    label = run.study.space.label(found.grammar)
    opening = f"wins in {quoted(first)} by generation {early:,}" if early else f"begins in {quoted(first)}"
    arrival = Phrase(f"in generation {late:,}", links.places(run.study, found.grammar, late))
    return Clause.of(
        "places", f"{label} {opening}, and passes one half in {quoted(last)} last, ", arrival, "."
    )


def divide(run: Run, found: findings.Divide) -> Clause:
    (poorest, least), (richest, most) = found.least, found.most
    apart = Phrase("end far apart", links.places(run.study, found.grammar, len(run.shares) - 1))
    shares = f"{percent(most)} in {quoted(richest)} and {percent(least)} in {quoted(poorest)}"
    return Clause.of(
        "places", "The communities ", apart, f": {run.study.space.label(found.grammar)} has {shares}."
    )


def drift(run: Run, found: findings.Drift) -> Clause:
    label = run.study.space.label
    opening = "But single histories drift apart by chance: "
    if found.winners:
        (first, often), (second, seldom) = found.winners
        wins = f"{percent(often)} of them, and {label(second)} in {percent(seldom)}"
        fixing = Phrase("is the first to become fixed", Link("fixation"))
        return Clause.of("drift", f"{opening}{label(first)} ", fixing, f" in {wins}.")
    band = Phrase(
        f"between {percent(found.low)} and {percent(found.high)}", links.trajectory(len(run.shares) - 1)
    )
    return Clause.of("drift", f"{opening}in nine out of ten, {label(found.grammar)} ends ", band, ".")


def estimate(run: Run, found: findings.Estimate) -> Clause:
    opening = "Each generation is" if found.children else "Some generations are"
    children = f"{found.children:,} simulated children" if found.children else "simulated children"
    sample = Phrase(children, links.trajectory(len(run.shares) - 1))
    doubt = ", and their luck alone could move the shares this far" if found.may_be_chance else ""
    return Clause.of("estimate", f"{opening} estimated from ", sample, f"{doubt}.")


def luck(run: Run, found: findings.Luck) -> Clause:
    few = Phrase(counted(found.histories, "history", "histories"), links.trajectory(len(run.shares) - 1))
    return Clause.of("drift", "This is only ", few, " of a finite population, and may owe much to chance.")
