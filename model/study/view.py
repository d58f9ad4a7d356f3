"""How a study asks to be shown. Nothing here changes a result."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, StrictBool, StrictStr, model_validator

from model import limits
from model.errors import StudyError, quoted
from model.settings import SHARE, Range, Section, shares_of
from model.settings.traits import (
    Assumed,
    Called,
    GrammarName,
    Refers,
    SentenceText,
    SpeakersName,
    SweepName,
    labels,
)
from model.space import Space

# One that is no longer there stands for them all.
_AnyCommunity = Annotated[StrictStr, Refers("community", checked=False)]

# How much counts as learning a target: it alone, its equivalents too, or also its supersets.
Success = Literal["target", "equivalents", "supersets"]


def last_value(study: Any) -> str:
    """The speakers whose last parameter has its second value, such as +V2."""
    space: Space = study.space
    return space.with_value(space.width - 1, 1) if space.size > 1 else space.key(0)


def _leading_grammar(study: Any) -> str:
    """Of those that say anything, the one with the largest share at the start."""
    space: Space = study.space
    speaking = study.sources().speaking
    return space.key(int(((shares_of(study.population.start, space) + 1) * speaking).argmax()))


class Observable(Section):
    """A share of the speakers, or the frequency of some sentences."""

    speakers: SpeakersName | None = None
    sentences: Annotated[tuple[SentenceText, ...], Called("Counted as observed")] = ()
    # By default, among all that is said.
    among: Annotated[tuple[SentenceText, ...], Called("Counted in the observed total")] = ()

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if self.speakers and (self.sentences or self.among):
            raise StudyError("can be speakers or sentences, but not both")
        if self.among and (stray := [text for text in self.sentences if text not in self.among]):
            raise StudyError(
                f"must include every sentence that is counted, and lacks {quoted(stray[0])}", ("among",)
            )
        return self

    @property
    def is_empty(self) -> bool:
        return not (self.speakers or self.sentences)

    def still_means(self, before: Self) -> bool:
        """Sentences among themselves alone would always be 100%."""
        lost_its_rivals = len(self.among) == len(self.sentences) and len(before.among) > len(before.sentences)
        return before.is_empty or not (self.is_empty or lost_its_rivals)


class TrajectoryView(Section):
    by: Annotated[
        Literal["grammar", "parameter", "sentence", "heard"],
        labels("Grammars", "Parameter values", "Sentences spoken", "Sentences heard"),
    ] = Field(
        "grammar",
        title="Show",
        description="What each curve follows. Sentences heard include contact and noise.",
    )
    style: Annotated[Literal["lines", "stacked"], labels("Lines", "Stacked")] = Field("lines", title="as")
    community: _AnyCommunity | None = None  # by default, the mean of them all
    shown: tuple[Observable, ...] = ()  # even if not among the leading few
    hidden: tuple[Observable, ...] = ()


class PortraitView(Section):
    shape: Annotated[Literal["plane", "triangle"], labels("Two axes", "Triangle")] = Field(
        "plane", title="Shape"
    )
    x: Annotated[SpeakersName | None, Assumed(lambda study: study.view.portrait.groups(study.space)[0])] = (
        None
    )
    y: Annotated[SpeakersName | None, Assumed(lambda study: study.view.portrait.groups(study.space)[1])] = (
        None
    )
    z: SpeakersName | None = None  # the triangle's third group; by default everyone else
    spread: Annotated[
        Literal["grid", "random", "pure"], labels("On a grid", "Random mixes", "One grammar each")
    ] = Field("grid", title="Starts", description="The starting populations that are drawn in grey.")
    starts: Annotated[int, Range(0, 2000, whole=True, usual=(0, 200))] = Field(
        36, title="How many", description="At most this many starting populations."
    )

    def groups(self, space: Space) -> tuple[str, str]:
        """The first two groups: by default the first two grammars or, in a larger space, parameters."""
        if space.size <= 8 or space.width == 1:
            usual = [space.key(g) for g in range(min(space.size, 2))]
        else:
            usual = [space.with_value(p, 1) for p in range(2)]
        x = self.x or next((group for group in usual if group != self.y), usual[0])
        return x, self.y or next((group for group in usual if group != x), usual[0])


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
    community: _AnyCommunity | None = None  # whose children; by default, those of them all
    teacher: GrammarName | None = None  # with one teacher, whose pupils; by default, everyone's
    generation: Annotated[int, Range(0, limits.GENERATIONS, whole=True, usual=(0, 100))] = Field(
        0, title="of generation"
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
    measure: Annotated[Literal["chance", "time"], labels("Chance", "Mean time")] = Field("chance", title="of")
    confidence: Annotated[float, Range(0.5, 0.999999, scale="percent", usual=(0.5, 0.999))] = Field(
        0.95, title="Confidence"
    )
    # The value whose gains and losses are explained.
    parameter: Annotated[SpeakersName | None, Assumed(last_value)] = None
    child: Annotated[int, Range(1, 10**6, whole=True, usual=(1, 50))] = Field(1, title="Child")
    children: Annotated[int, Range(2, 100_000, whole=True, scale="log", usual=(10, 2000))] = Field(
        100, title="Children"
    )
    cutoff: Annotated[int, Range(1, 10**9, whole=True, scale="log", usual=(10, 10**6))] = Field(
        2000, title="Cut-off", description="How many sentences each child is followed for."
    )
    threshold: Annotated[float, Range(1e-6, 0.49, scale="log", usual=(0.001, 0.3))] = Field(
        0.02, title="Threshold", description="A child has converged once it is within this of the target."
    )
    rivals: tuple[StrictStr, ...] = ()  # learners shown beside the study's own
    frequencies: tuple[
        Annotated[float, SHARE], ...
    ] = ()  # of the target's unambiguous sentences, for two grammars

    def counted(self, simulated: bool) -> Success:
        """What counts as success. Unless that is chosen, simulated children may end in an equivalent."""
        return self.success or ("equivalents" if self.equivalents or simulated else "target")


class BasinView(Section):
    colour: Annotated[
        Literal["attractor", "leader"], labels("where it settles", "leading grammar at the end")
    ] = Field("attractor", title="Colour by")
    generations: Annotated[int, Range(1, 100_000, whole=True, scale="log", usual=(10, 10_000))] = Field(
        100, title="Generations"
    )
    cells: Annotated[int, Range(8, 1000, whole=True, scale="log", usual=(16, 400))] = Field(
        200, title="Cells across"
    )


Tab = Literal[
    "trajectory",
    "portrait",
    "learner",
    "equilibria",
    "basins",
    "sweep",
    "history",
    "compare",
    "map",
    "spread",
    "fixation",
]


class View(Section):
    tab: Tab = "trajectory"
    sweep: SweepName | None = None  # the one on show; by default, the first
    spread: SpeakersName | None = None  # whose share the picture of communities shows
    # Those whose neighbouring theories are tried; by default, all.
    amend: Annotated[tuple[SentenceText, ...], Called("Amended in other theories")] = ()
    history: Annotated[
        Literal["data", "fit", "residuals", "comparison", "goal"],
        labels("Data and prediction", "Fit", "Residuals", "Theories compared", "Work backward"),
    ] = Field("data", title="Show")
    learner: LearnerView = LearnerView()
    basins: BasinView = BasinView()
    compare: CompareView = CompareView()
    trajectory: TrajectoryView = TrajectoryView()
    portrait: PortraitView = PortraitView()
    # Text that was typed in place of the space's rules, and is faulty or not yet applied.
    unfinished_rules: StrictStr | None = None
