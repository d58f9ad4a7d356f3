"""The clauses on what happened."""

from langchange_gui.charts.marks import percent
from langchange_gui.reports.report import Link
from langchange_gui.reports.story import links
from langchange_gui.reports.story.clause import Clause, Phrase, introduced, quoted, when
from langchange_gui.reports.words import counted, value_label
from model import Run
from model.analyses.story import findings
from model.analyses.story.scales import LARGE

_TIE = 1e-9
_FALLS = ", and falls below one half "


def idle(run: Run, found: findings.Idle) -> Clause:
    if found.reason == "one grammar":
        only = Phrase("the only grammar", links.trajectory(0))
        return _change("Nothing can change", f", since {introduced(run.study.space, 0)} is ", only, ".")
    start = Phrase("only its start", links.trajectory(0))
    return _change("Nothing has happened yet", ": with 0 generations, the run is ", start, ".")


def still(run: Run, found: findings.Still) -> Clause:
    last = len(run.shares) - 1
    before, after = map(percent, run.shares[[0, -1], found.grammar])
    if before in ("100%", after):
        course, span = f"still has {after}", "after"
    else:
        course, span = f"goes from {before} to {after}", "in"
    return _change(
        _averaged(run, "Nothing changes" if found.is_exact else "Almost nothing changes"),
        f": {introduced(run.study.space, found.grammar)} ",
        Phrase(course, links.trajectory(last)),
        f" {span} {counted(last, 'generation')}.",
    )


def shift(run: Run, found: findings.Shift) -> Clause:
    headline = _averaging(run) + _who_and_whom(run, found)
    link, last = links.trajectory(found.generation), len(run.shares) - 1
    end = _share(run, found.riser, last)
    if found.shape == "scatters":
        falling = Phrase(f"in {when(run, found.generation)}", link)
        if run.shares[-1].max() < LARGE:
            most = f"{percent(run.shares[-1].max())} in {when(run, last)}"
            thin = Phrase(most, links.trajectory(last))
            return _change(headline, _FALLS, falling, ". No grammar has more than ", thin, ".")
        gains = run.shares[-1] - run.shares[0]
        riser = introduced(run.study.space, found.riser)
        is_tied = (gains > gains[found.riser] - _TIE).sum() > 1
        most = f"None gains more than {riser}" if is_tied else f"{riser} gains most"
        return _change(headline, _FALLS, falling, f". {most}, with ", end, ".")

    before = run.shares[0, found.riser]
    rising = f", rising from {percent(before)} to " if before else ", rising to "
    if found.generation == last:
        return _change(headline, rising, end, ".")
    if found.milestone == "passes":
        passing = Phrase(f"in {when(run, found.generation)}", link)
        return _change(headline, ": it passes one half ", passing, " and has ", end, ".")
    halfway = Phrase(f"by {when(run, found.generation)}", link)
    return _change(headline, rising, end, "; half of that rise comes ", halfway, ".")


def _who_and_whom(run: Run, found: findings.Shift) -> str:
    riser = introduced(run.study.space, found.riser)
    if found.faller is None:
        return f"{riser} gains ground"
    faller = introduced(run.study.space, found.faller)
    if found.shape == "scatters":
        return f"{faller} gives way to a mixture"
    if found.shape == "replaces":
        return f"{riser} replaces {faller}"
    is_behind = run.shares[0, found.riser] < run.shares[0, found.faller]
    return f"{riser} gains {'on' if is_behind else 'at the expense of'} {faller}"


def excursion(run: Run, found: findings.Excursion) -> Clause:
    return _change(
        _averaged(run, "A change begins but does not last"),
        f": {introduced(run.study.space, found.grammar)} peaks at ",
        _share(run, found.grammar, found.generation),
        ", and is back to ",
        _share(run, found.grammar, len(run.shares) - 1),
        ".",
    )


def swings(run: Run, found: findings.Swings) -> Clause:
    headline = f"{_averaging(run)}{introduced(run.study.space, found.grammar)} swings up and down"
    span = f"between {percent(found.low)} and {percent(found.high)}"
    return _change(headline, ", ", Phrase(span, links.trajectory(len(run.shares) - 1)), ".")


def _change(headline: str, *rest: Phrase | str) -> Clause:
    return Clause.of("change", Phrase(headline, is_headline=True), *rest)


def detour(run: Run, found: findings.Detour) -> Clause:
    space = run.study.space
    name = space.label(found.grammar) if found.is_riser else introduced(space, found.grammar)
    return Clause.of(
        "detour", f"On the way, {name} peaks at ", _share(run, found.grammar, found.generation), "."
    )


def value_shift(run: Run, found: findings.ValueShift) -> Clause:
    name = value_label(run.study.space, found.parameter, found.value)
    course = Phrase(
        f"from {percent(found.before)} to {percent(found.after)}", links.values(len(run.shares) - 1)
    )
    return Clause.of("difference", f"No value moves more than {name}, ", course, ".")


def _share(run: Run, grammar: int, generation: int) -> Phrase:
    words = f"{percent(run.shares[generation, grammar])} in {when(run, generation)}"
    return Phrase(words, links.trajectory(generation))


def _averaging(run: Run) -> str:
    """The first words, if the shares are means."""
    assert run.detail is not None
    _, histories, communities, _ = run.detail.shape
    if histories > 1:
        return "On average, "
    return "Overall, " if communities > 1 else ""


def _averaged(run: Run, words: str) -> str:
    """For words that name no grammar, whose case must be kept."""
    return (_averaging(run) + words).capitalize()


def spread(run: Run, found: findings.Spread) -> Clause:
    (first, early), (last, late) = found.first, found.last
    label = run.study.space.label(found.grammar)
    opening = f"wins in {quoted(first)} by {when(run, early)}" if early else f"begins in {quoted(first)}"
    arrival = Phrase(f"in {when(run, late)}", links.places(run.study, found.grammar, late))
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
