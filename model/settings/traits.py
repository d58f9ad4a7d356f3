"""What a field can say about itself, in `Annotated`, beyond its type, title, help and range.

A field with no trait is a law of the dynamics: events can change it, sweeps and fits can vary it, and it is
part of every key. So leaving a trait out can cost time, but cannot give a stale result.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import Annotated, Any, Literal

from pydantic import StrictStr


class Role(Enum):
    """How a setting bears on a run. A field with no role has that of its section."""

    LAW = auto()  # read anew in each generation
    INPUT = auto()  # a law that shapes only what is said and heard
    START = auto()  # who speaks what in generation 0
    LENGTH = auto()  # how long the run is followed
    FRAME = auto()  # fixed for the whole run
    ASIDE = auto()  # no bearing on a run


CHANGEABLE = frozenset({Role.LAW, Role.INPUT})  # by an event


class Flag(Enum):
    ADVANCED = auto()  # folded away in the window
    MIX = auto()  # relative amounts of grammars; a path to one entry means its share
    PAIR = auto()  # exactly two different things, so that neither can go without the other
    SAMPLING = auto()  # changes only the luck of the draw, which cannot be fitted
    VALUE_OF_PATH = auto()  # meant for the setting at the `path` beside it


Referent = Literal[
    "grammar",
    "grammar or rank",
    "speakers",
    "condition",
    "formula",
    "rate",
    "sentence",
    "tag",
    "community",
    "event",
    "sweep",
    "scenario",
    "path",
]


@dataclass(frozen=True)
class Refers:
    """Text that names a part of the study, and so follows it through a renaming."""

    to: Referent
    checked: bool = True  # whether a study is refused if there is no such part


GrammarName = Annotated[StrictStr, Refers("grammar")]
SpeakersName = Annotated[StrictStr, Refers("speakers")]  # a grammar, or all that meet a condition
ConditionText = Annotated[StrictStr, Refers("condition")]  # or a mask
RateName = Annotated[StrictStr, Refers("rate")]
SentenceText = Annotated[StrictStr, Refers("sentence")]
TagName = Annotated[StrictStr, Refers("tag")]
CommunityName = Annotated[StrictStr, Refers("community")]
EventName = Annotated[StrictStr, Refers("event")]
SweepName = Annotated[StrictStr, Refers("sweep")]
# A list of scenarios is read before the scenarios are, so whatever uses a name checks it.
ScenarioName = Annotated[StrictStr, Refers("scenario", checked=False)]
SettingPath = Annotated[StrictStr, Refers("path")]


@dataclass(frozen=True)
class Called:
    """The setting's name away from its form. {0}, {1} are the table keys on the way to it."""

    template: str


@dataclass(frozen=True)
class Entries:
    """For a table: what one entry is called, as in `Called`, and what a missing one amounts to."""

    template: str
    missing: float | None = None


@dataclass(frozen=True)
class Blank:
    """What the setting means while it is left blank, in words."""

    words: str


@dataclass(frozen=True)
class Labels:
    """What the window calls each of a choice's values, in order."""

    texts: tuple[str, ...]


def labels(*texts: str) -> Labels:
    return Labels(texts)


@dataclass(frozen=True)
class Overridden:
    """Given a study and the setting's keys, `reason` says what leaves the setting without effect, if any.

    It may be put on a table, for its entries.
    """

    reason: Callable[[Any, tuple[str, ...]], str | None]
    hidden: bool = False  # whether the window then leaves the control out, rather than dimming it


@dataclass(frozen=True)
class Assumed:
    """Given a study, what a setting that is left blank stands for. Reordering writes that in first."""

    value: Callable[[Any], Any]


@dataclass(frozen=True)
class Bounded:
    """For a table: given a study and an entry's keys, the `Range` that the entry has there."""

    range: Callable[[Any, tuple[str, ...]], Any]


@dataclass(frozen=True)
class Displaces:
    """Setting this removes these keys beside it, which would otherwise override it."""

    keys: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Sections:
    """The classes, by `kind`, that describe a field whose own type does not."""

    by_kind: Mapping[str, Any]
