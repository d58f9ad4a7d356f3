"""The options of the views of one child, and of two grammars."""

from typing import Annotated, Any, Literal

from pydantic import Field, StrictBool, StrictStr

from model import limits
from model.settings import SHARE, Range, Section, shares_of
from model.settings.traits import (
    Assumed,
    GrammarName,
    SpeakersName,
    labels,
)
from model.space import Space
from model.study.view.observable import AnyCommunity, last_value

# How much counts as learning a target: it alone, its equivalents too, or also its supersets.
Success = Literal["target", "equivalents", "supersets"]
LAST_CHILD = 10**6


def _leading_grammar(study: Any) -> str:
    """Of those that say anything, the one with the largest share at the start."""
    space: Space = study.space
    speaking = study.sources().speaking
    return space.key(int(((shares_of(study.population.start, space) + 1) * speaking).argmax()))


class CompareView(Section):
    show: Annotated[Literal["contrast", "triggers"], labels("Two grammars", "Unambiguous triggers")] = Field(
        "contrast", title="Show"
    )
    first: Annotated[GrammarName | None, Assumed(lambda study: study.view.compare.pair(study.space)[0])] = (
        None
    )
    second: Annotated[GrammarName | None, Assumed(lambda study: study.view.compare.pair(study.space)[1])] = (
        None
    )
    value: SpeakersName | None = None  # whose triggers to list

    def pair(self, space: Space) -> tuple[str, str]:
        """The two grammars: by default the first that have names."""
        named = sorted(space.grammar(name) for name in space.names.values())
        usual = [space.key(g) for g in (*named[:2], 0, space.size - 1)]
        first = self.first or usual[0]
        return first, self.second or next((bits for bits in usual if bits != first), first)


class LearnerView(Section):
    show: Annotated[
        Literal["graph", "matrix", "curves", "life", "flow", "learnability", "children", "rivals"],
        labels(
            "The chain as a graph",
            "The chain as a heat map",
            "Learning curves",
            "One child's life",
            "Why a parameter moves",
            "Learnability",
            "Individual children",
            "Learners compared",
        ),
    ] = Field("graph", title="Show")
    hears: Annotated[Literal["target", "population"], labels("one grammar", "the population")] = Field(
        "target", title="Child hears"
    )
    target: Annotated[GrammarName | None, Assumed(_leading_grammar)] = None
    community: AnyCommunity | None = None  # whose children; by default, those of them all
    teacher: GrammarName | None = None  # with one teacher, whose pupils; by default, everyone's
    # In a finite population, the one history (from 1) whose children; by default, those of them all.
    history: Annotated[int, Range(1, 100_000, whole=True)] | None = None
    ends_in: GrammarName | None = None  # of the child whose life is shown; by default, it is any child
    generation: Annotated[int, Range(0, limits.GENERATIONS, whole=True, usual=(0, 100))] = Field(
        0, title="Time cursor"
    )
    only_target: StrictBool = Field(False, title="This target only")
    success: Annotated[
        Success | None, labels("the target alone", "its equivalents too", "its supersets too")
    ] = Field(
        None,
        title="Count",
        description="What counts as success. An equivalent has the same sentences; a superset has more.",
    )
    equivalents: StrictBool = False  # whether they count in every view while `success` is blank
    measure: Annotated[Literal["chance", "time"], labels("the chance of success", "the mean wait")] = Field(
        "chance", title="Show"
    )
    confidence: Annotated[float, Range(0.5, 0.999999, scale="percent", usual=(0.5, 0.999))] = Field(
        0.95, title="Confidence"
    )
    # The value whose gains and losses are explained.
    parameter: Annotated[SpeakersName | None, Assumed(last_value)] = None
    child: Annotated[int, Range(1, LAST_CHILD, whole=True, usual=(1, 50))] = Field(1, title="Child")
    children: Annotated[int, Range(2, 100_000, whole=True, scale="log", usual=(10, 2000))] = Field(
        100, title="Children"
    )
    cutoff: Annotated[int, Range(1, 10**9, whole=True, scale="log", usual=(10, 10**6))] = Field(
        2000, title="Followed for", description="How many sentences each child is followed for."
    )
    threshold: Annotated[float, Range(1e-6, 0.49, scale="log", usual=(0.001, 0.3))] = Field(
        0.02,
        title="Threshold",
        description="A child has learned the target once it lacks at most this much of the weight.",
    )
    rivals: tuple[StrictStr, ...] = ()  # learners shown beside the study's own
    frequencies: tuple[
        Annotated[float, SHARE], ...
    ] = ()  # of the target's unambiguous sentences, for two grammars

    def counted(self, simulated: bool) -> Success:
        """What counts as success. Unless that is chosen, simulated children may end in an equivalent."""
        return self.success or ("equivalents" if self.equivalents or simulated else "target")
