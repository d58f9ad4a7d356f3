"""Sizes past which work is refused, before anything is allocated."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from model.errors import StudyError

PARAMETERS = 30
VALUES = 4096  # of one parameter
GRAMMARS = 2**16
NEIGHBOURS = 2**25  # grammars times the changes of one value that each could make
SENTENCES = 1_000_000
PAIRS = 60_000_000  # of a grammar and a sentence in its language
TREES = 200_000  # that rules hold for one force, at any step
PHRASES = 1_000_000  # different parts of those trees, over all steps
TREE_NODES = 200  # in one tree
RULE_DEPTH = 40  # phrase rules and their brackets inside one another
RULE_BITS = 3 * 10**9  # trees or sentences times grammars, while rules are applied
WEIGHTS = 1_000_000  # given to a sentence in one grammar
EXAMPLES = 10**12
GENERATIONS = 1_000_000
DENSE_GRAMMARS = 8192  # for whatever needs a full grammar-by-grammar matrix
WALK = 10**11  # multiplications in one generation of a space larger than that
SIMULATED = 10**11  # sentences heard by all simulated children in one generation
PARSES = 4 * 10**9  # sentences heard times grammars, for simulated children
EQUILIBRIUM_SHARES = 256  # grammars times communities
TARGETS = 1024  # in one table of learnability
OBSERVATIONS = 5_000_000  # rows
DRIFT_CONTEXTS = 1000  # tested for drift at once
DRIFT_ROWS = 20_000  # in all of those
DRIFT_DRAWS = 20_000_000  # those rows times the simulations
DEPTH = 16  # keys in a path, and tables or lists inside one another
SWEEP = 100_000  # runs
TRIED_EFFECTS = 500  # that each take runs of their own
TRIED_OPERATIONS = 10**13  # in all those runs
SCENARIOS = 20  # in one study
THEORIES = 20_000  # neighbouring ones, in one ranking
MEMORY = 4 * 10**9  # bytes that one job holds at once
OPERATIONS = 10**15  # multiplications, or as much other work, in one job: about a day
OUT_OF_MEMORY = "this computer has too little free memory for a job so large"


class Cost(NamedTuple):
    """What a job is expected to take. Estimates are rough, and err on the high side."""

    numbers: float = 0  # held in memory at once
    operations: float = 0
    sentences: float = 0  # heard by simulated children, in one generation of one run


def afford(cost: Cost, factors: Mapping[str, int]) -> None:
    """Raise StudyError if a job is past a limit, naming the factors of its size that could be lowered."""
    if 8 * cost.numbers > MEMORY:
        need = f"about {8 * cost.numbers / 1e9:,.1f} GB of memory, past the limit of {MEMORY / 1e9:g} GB"
    elif cost.sentences > SIMULATED:
        need = f"{cost.sentences:,.0f} simulated sentences a generation, past the limit of {SIMULATED:,}"
    elif cost.operations > OPERATIONS:
        need = f"about {cost.operations:.0e} operations, past the limit of {OPERATIONS:.0e}"
    else:
        return
    sizes = " × ".join(f"{count:,} {name}" for name, count in factors.items() if count > 1)
    raise StudyError(f"{sizes} would need {need}; lower one of them")


def require(count: int, limit: int, what: str, advice: str = "") -> None:
    """Raises StudyError if the count of `what` is past the limit, with any advice."""
    if count > limit:
        raise StudyError(f"{count:,} {what} are past the limit of {limit:,}" + (advice and f"; {advice}"))


def check_depth(value: object) -> None:
    """Refuse a typed value that is nested too deeply to be any setting's."""
    level = [value]
    for _ in range(DEPTH):
        level = [part for each in level if isinstance(each, dict | list) for part in _parts(each)]
    if level:
        raise StudyError(f"has tables or lists nested more than {DEPTH} deep")


def _parts(holder: dict[str, object] | list[object]) -> Iterable[object]:
    return holder.values() if isinstance(holder, dict) else holder
