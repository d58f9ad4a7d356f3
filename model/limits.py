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
RESULT = 400_000_000  # numbers in one result


def require(count: int, limit: int, what: str, advice: str = "") -> None:
    if count > limit:
        raise StudyError(f"{count:,} {what} are past the limit of {limit:,}" + (advice and f"; {advice}"))
