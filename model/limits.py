"""Sizes past which work is refused, before anything is allocated."""

from model.errors import StudyError

PARAMETERS = 30
GRAMMARS = 2**16
SENTENCES = 1_000_000
PAIRS = 60_000_000  # of a grammar and a sentence in its language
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
SWEEP = 100_000  # runs
RESULT = 400_000_000  # numbers in one result


def require(count: int, limit: int, what: str, advice: str = "") -> None:
    if count > limit:
        raise StudyError(f"{count:,} {what} are past the limit of {limit:,}" + (advice and f"; {advice}"))
