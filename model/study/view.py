"""How a study asks to be shown. Nothing here changes a result."""

from typing import Annotated, Literal

from pydantic import Field, StrictStr

from model.settings import Grammar, Range, Refers, Renaming, Section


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


def _rename_each(observables: tuple[Observable, ...], renaming: Renaming) -> tuple[Observable, ...]:
    renamed = (observable.renamed(renaming) for observable in observables)
    return tuple(observable for observable in renamed if observable.speakers or observable.sentences)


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


class View(Section):
    tab: Literal["trajectory", "portrait", "compare"] = "trajectory"
    compare: CompareView = CompareView()
    trajectory: TrajectoryView = TrajectoryView()
    portrait: PortraitView = PortraitView()
