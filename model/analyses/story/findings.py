"""What can be found out about a run. Grammars and sentences are given by position.

Shares are those of the run: means over any histories and communities.
"""

from dataclasses import dataclass
from typing import Literal

from model.analyses.effects.pulls import Pulls
from model.analyses.ends import Ending
from model.study.changes import Change

# What happened. Every story begins with one of these.


@dataclass(frozen=True)
class Idle:
    """Nothing could have happened."""

    reason: Literal["no generations", "one grammar"]


@dataclass(frozen=True)
class Still:
    """The shares never move far from the start."""

    grammar: int  # the one that leads
    is_exact: bool  # whether they do not move at all


@dataclass(frozen=True)
class Shift:
    """The run ends away from its start."""

    riser: int  # no grammar gains more
    faller: int | None  # the one that bears at least half of the losses, if any does
    shape: Literal["replaces", "scatters", "gains"]
    # The riser passes one half, or the faller falls below it, or the riser has made half of its gain.
    milestone: Literal["passes", "falls", "halfway"]
    generation: int  # of the milestone, from which it holds to the end


@dataclass(frozen=True)
class Excursion:
    """The run ends where it began, after a grammar has risen and fallen."""

    grammar: int
    generation: int  # of its peak


@dataclass(frozen=True)
class Swings:
    """A grammar's share goes up and down, again and again."""

    grammar: int
    low: float
    high: float


Plot = Idle | Still | Shift | Excursion | Swings


@dataclass(frozen=True)
class Detour:
    """On the way to another end, a grammar rises and falls."""

    grammar: int
    generation: int  # of its peak
    is_riser: bool


@dataclass(frozen=True)
class ValueShift:
    """Where no one grammar wins, the parameter's value whose share changes most."""

    parameter: int
    value: int
    before: float
    after: float


@dataclass(frozen=True)
class Spread:
    """The first and the last community in which a grammar passes one half."""

    grammar: int
    first: tuple[str, int]  # a name and a generation
    last: tuple[str, int]


@dataclass(frozen=True)
class Divide:
    """The communities that end with least and with most of a grammar."""

    grammar: int
    least: tuple[str, float]
    most: tuple[str, float]


@dataclass(frozen=True)
class Drift:
    """The histories of a finite population end far apart."""

    grammar: int  # the one in which they differ most
    low: float  # nine histories in ten end with a share between these
    high: float
    winners: tuple[tuple[int, float], ...]  # the grammars that most often become fixed, and how often


@dataclass(frozen=True)
class Estimate:
    """Children were simulated, so each generation is a sample."""

    children: int | None  # in each generation; None unless that is so in all of them
    may_be_chance: bool  # whether sampling alone could have moved the shares so far


@dataclass(frozen=True)
class Luck:
    """A finite population is run too few times to tell its tendencies from its luck."""

    histories: int


# Why.


@dataclass(frozen=True)
class Difference:
    """What sets a new grammar apart from an old one."""

    old: int
    new: int
    parameters: tuple[int, ...]  # in which they differ
    gained: int | None  # what the new one says most, of the sentences that the old one lacks
    lost: int | None  # and the reverse
    # The share of the other's speech that the old one cannot parse, and the new one. None if events alter it.
    failures: tuple[float, float] | None


@dataclass(frozen=True)
class Frozen:
    """Children end as they first guessed, in every generation."""

    reason: Literal["no sentences", "all parse", "guess parses", "no neighbours", "no move"]


Trap = Literal["equivalent", "parses all", "no trigger"]


@dataclass(frozen=True)
class Lesson:
    """What becomes of children who hear only one grammar."""

    grammar: int
    astray: float  # the share of them, or of their weight, that other grammars get
    strays: tuple[int, ...]  # the few grammars that get most of that; none if it is scattered
    is_simulated: bool
    is_lived: bool  # whether these are the run's own first children
    endless: float | None = None  # `astray` with no limit on sentences, where that is known
    adequate: float = 0.0  # the share that ends with it, an equivalent or a superset
    trap: Trap | None = None  # why more sentences do not lead out of the first of the strays
    barely_moves: bool = False  # whether they stay near their first guess, as they would not in the limit


@dataclass(frozen=True)
class FirstChildren:
    """The first children, who hear more than one grammar, take up the riser more than adults speak it."""

    grammar: int
    # The faller, the share of their input that it cannot parse, and the riser's; only if that is less.
    misfit: tuple[int, float, float] | None = None


@dataclass(frozen=True)
class Balance:
    """The first children take up the grammars of a mixed start in the adults' own proportions."""


@dataclass(frozen=True)
class Feedback:
    """Children change more because their elders have changed."""

    grammar: int
    is_rising: bool  # whether hearing it spreads it, or else hearing the others wears it down
    generation: int  # of the adults after whom it moves most, but for the first
    gathers_speed: bool  # whether that step is larger than the first


@dataclass(frozen=True)
class Rivals:
    """The first children err toward others as much as toward the riser, but speech spreads those less."""

    riser: int
    others: tuple[int, ...]  # the one that fails least comes first
    failing: tuple[float, float]  # the share of the first children's input, for the riser and for that one


@dataclass(frozen=True)
class Babel:
    """The run ends in a nearly even mixture, of whose speech every grammar misses much."""

    grammar: int  # the one that fails least
    failing: float


@dataclass(frozen=True)
class Factor:
    """Something in a study that can be taken away."""

    kind: Literal["event", "contact", "noise", "communities", "teacher", "size"]
    removal: tuple[Change, ...]
    name: str = ""  # of an event


@dataclass(frozen=True)
class Cause:
    """A run without some factors goes otherwise."""

    factors: tuple[Factor, ...]
    role: Literal["causes", "helps", "hinders"]  # the grammar's rise
    grammar: int
    generation: int
    share: float  # of that grammar in that generation, without them


@dataclass(frozen=True)
class Leverage:
    """The sentences whose weights do most for an outcome, and most against it."""

    pulls: Pulls


@dataclass(frozen=True, eq=False)
class Future:
    """Where the run goes if it is continued."""

    ending: Ending
    looks_settled: bool  # whether its own last steps are too small to see


Finding = (
    Plot
    | Detour
    | ValueShift
    | Spread
    | Divide
    | Drift
    | Estimate
    | Luck
    | Difference
    | Frozen
    | Lesson
    | FirstChildren
    | Balance
    | Feedback
    | Rivals
    | Babel
    | Cause
    | Leverage
    | Future
)
