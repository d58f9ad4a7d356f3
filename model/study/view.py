"""How a study asks to be shown. Nothing here changes a result."""

from typing import Annotated, Literal, Self

from pydantic import Field, StrictBool, StrictStr, model_validator

from model import limits
from model.errors import StudyError, quoted
from model.settings import SHARE, Grammar, Range, Refers, Renaming, Section


def _rename_speakers(speakers: str, renaming: Renaming) -> str:
    return (
        renaming.mask(speakers)
        if set(speakers) <= set("01*[]") and "*" in speakers
        else renaming.grammar(speakers)
    )


def _rename_sentences(texts: tuple[str, ...], renaming: Renaming) -> tuple[str, ...]:
    return tuple(renaming.keys(dict.fromkeys(texts), renaming.sentence))


# A grammar, or a mask for everyone whose grammar matches it.
Speakers = Annotated[StrictStr | None, Refers(_rename_speakers)]


class Observable(Section):
    """A share of the speakers, or the frequency of some sentences."""

    speakers: Speakers = None
    sentences: Annotated[tuple[StrictStr, ...], Refers(_rename_sentences)] = ()
    among: Annotated[tuple[StrictStr, ...], Refers(_rename_sentences)] = ()  # by default, all that is said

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


def _rename_each(observables: tuple[Observable, ...], renaming: Renaming) -> tuple[Observable, ...]:
    renamed = (observable.renamed(renaming) for observable in observables)
    return tuple(observable for observable in renamed if not observable.is_empty)


class TrajectoryView(Section):
    by: Literal["grammar", "parameter", "sentence", "heard"] = Field(
        "grammar",
        title="Show",
        json_schema_extra={"labels": ["Grammars", "Parameter values", "Sentences spoken", "Sentences heard"]},
        description="What each curve follows. Sentences heard include contact and noise.",
    )
    style: Literal["lines", "stacked"] = Field(
        "lines", title="as", json_schema_extra={"labels": ["Lines", "Stacked"]}
    )
    community: StrictStr | None = None  # by default, the mean of them all
    shown: Annotated[tuple[Observable, ...], Refers(_rename_each)] = ()  # even if not among the leading few
    hidden: Annotated[tuple[Observable, ...], Refers(_rename_each)] = ()


class PortraitView(Section):
    shape: Literal["plane", "triangle"] = Field(
        "plane", title="Shape", json_schema_extra={"labels": ["Two axes", "Triangle"]}
    )
    x: Speakers = None
    y: Speakers = None
    z: Speakers = None  # the triangle's third group; by default everyone else
    spread: Literal["grid", "random", "pure"] = Field(
        "grid",
        title="Starts",
        json_schema_extra={"labels": ["On a grid", "Random mixes", "One grammar each"]},
        description="The starting populations that are drawn in grey.",
    )
    starts: Annotated[int, Range(0, 2000, whole=True, usual=(0, 200))] = Field(
        36, title="How many", description="At most this many starting populations."
    )


class CompareView(Section):
    show: Literal["contrast", "triggers"] = Field(
        "contrast", title="Show", json_schema_extra={"labels": ["Two grammars", "Unambiguous triggers"]}
    )
    first: Grammar = None
    second: Grammar = None
    value: Speakers = None  # whose triggers to list


class LearnerView(Section):
    show: Literal["graph", "matrix", "curves", "life", "flow", "learnability", "children", "rivals"] = Field(
        "graph",
        title="Show",
        json_schema_extra={
            "labels": [
                "The chain as a graph",
                "The chain as a heat map",
                "Learning curves",
                "One child's life",
                "Why a parameter moves",
                "Learnability",
                "Individual children",
                "Learners compared",
            ]
        },
    )
    hears: Literal["target", "population"] = Field(
        "target", title="Child hears", json_schema_extra={"labels": ["one grammar", "the population"]}
    )
    target: Grammar = None  # by default, the grammar that leads at the start
    generation: Annotated[int, Range(0, limits.GENERATIONS, whole=True, usual=(0, 100))] = Field(
        0, title="of generation"
    )
    only_target: StrictBool = Field(False, title="This target only")
    equivalents: StrictBool = Field(
        False,
        title="Equivalent grammars count",
        description="Count a grammar with the target's language as success.",
    )
    measure: Literal["chance", "time"] = Field(
        "chance", title="of", json_schema_extra={"labels": ["Chance", "Mean time"]}
    )
    confidence: Annotated[float, Range(0.5, 0.999999, scale="percent", usual=(0.5, 0.999))] = Field(
        0.95, title="Confidence"
    )
    parameter: Speakers = None  # the value whose gains and losses are explained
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


class BasinView(Section):
    colour: Literal["attractor", "leader"] = Field(
        "attractor",
        title="Colour by",
        json_schema_extra={"labels": ["where it settles", "leading grammar at the end"]},
    )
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
    sweep: StrictStr | None = None  # the one on show; by default, the first
    spread: Speakers = None  # whose share the picture of communities shows
    history: Literal["data", "fit", "residuals", "comparison", "goal"] = Field(
        "data",
        title="Show",
        json_schema_extra={
            "labels": ["Data and prediction", "Fit", "Residuals", "Theories compared", "Work backward"]
        },
    )
    learner: LearnerView = LearnerView()
    basins: BasinView = BasinView()
    compare: CompareView = CompareView()
    trajectory: TrajectoryView = TrajectoryView()
    portrait: PortraitView = PortraitView()
