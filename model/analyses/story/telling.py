"""All the findings about a run, the quick ones first."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from functools import partial

from model.analyses.story import counterfactuals, feedback, learning, plot, prospects
from model.analyses.story.findings import Finding, Idle, Plot, Still
from model.errors import StudyError
from model.population import Run
from model.study.view import Observable
from model.work import Progress, Work, staged

_Inquiry = Callable[[], object]  # gives a finding, a list of them or None, or else the work of finding that


@dataclass(frozen=True, eq=False)
class Story:
    run: Run
    plot: Plot
    findings: tuple[Finding, ...] = ()  # beyond the plot, in the order in which they were found


def tell(run: Run, outcome: Observable) -> Work[Story]:
    """The story of a finished run from a study's own start. Each partial result is a shorter true story.

    `outcome` is the share on which the sentences' effects are measured.
    """
    story = Story(run, plot.plot_of(run))
    if isinstance(story.plot, Idle):
        return story
    inquiries = list(_inquiries(run, story.plot, outcome))
    for k, inquiry in enumerate(inquiries):
        yield Progress(k / len(inquiries), story)
        try:
            found = yield from staged(_answer(inquiry), k / len(inquiries), (k + 1) / len(inquiries))
        except StudyError:  # past a limit, or silence after the run's end: what is not known is left out
            continue
        story = replace(story, findings=(*story.findings, *found))
    return story


def _inquiries(run: Run, outline: Plot, outcome: Observable) -> Iterator[_Inquiry]:
    for quick in (plot.detour, plot.value_shift, plot.places, plot.estimate):
        yield partial(quick, run, outline)
    yield partial(plot.drift, run)
    if frozen := learning.frozen(run):
        yield lambda: frozen  # and then there is no learning to explain
    else:
        yield partial(learning.difference, run, outline)
        yield partial(learning.first_children, run, outline)
        yield partial(feedback.feedback, run, outline)
        if (home := learning.home_grammar(run)) is not None:
            yield partial(learning.lesson_of, run, home)
        yield partial(feedback.babel, run)
        yield partial(feedback.rivals, run, outline)
    yield partial(counterfactuals.causes_of, run, outline)
    yield partial(prospects.future, run)
    if not frozen and not isinstance(outline, Still):
        yield partial(prospects.leverage, run, outcome)


def _answer(inquiry: _Inquiry) -> Work[list[Finding]]:
    found = inquiry()
    if isinstance(found, Generator):
        found = yield from found
    return [each for each in (found if isinstance(found, list) else [found]) if isinstance(each, Finding)]
