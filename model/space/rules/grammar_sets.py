"""Sets of grammars, as the bits of an integer: bit g is set if the set holds the grammar at position g."""

from collections.abc import Mapping
from typing import TypeVar

from model import limits
from model.errors import StudyError
from model.work import checkpoint

GrammarSet = int
Run = TypeVar("Run", bound=str | tuple[object, ...])
_TRIES = 20  # combinations that may be tried for each that could be kept


class Limit:
    """The most things, each with its set of grammars, that may be held. Large sets leave room for fewer."""

    def __init__(self, most: int, what: str, grammar_count: int) -> None:
        self.most = min(most, limits.RULE_BITS // grammar_count)
        self._what = what
        self._reason = "" if self.most == most else f" for {grammar_count:,} grammars"

    def check(self, count: int) -> None:
        if count > self.most:
            raise StudyError(
                f"the rules make more than {self.most:,} {self._what} here, which is the limit{self._reason}"
            )


def joined(
    firsts: Mapping[Run, GrammarSet], seconds: Mapping[Run, GrammarSet], limit: Limit
) -> dict[Run, GrammarSet]:
    """Each first run followed by each second, for the grammars that have both."""
    tries = len(firsts) * len(seconds)
    is_large = tries > 1000
    if is_large:
        limit.check(tries // _TRIES)
    found: dict[Run, GrammarSet] = {}
    for first, with_first in firsts.items():
        for second, with_second in seconds.items():
            both = with_first if with_first is with_second else with_first & with_second  # spares a copy
            if both:
                run: Run = first + second  # type: ignore[operator, assignment]  # both are of one type
                found[run] = found[run] | both if run in found else both
        if is_large:
            checkpoint()
            limit.check(len(found))
    return found


def merge(into: dict[Run, GrammarSet], more: Mapping[Run, GrammarSet]) -> None:
    for run, grammars in more.items():
        into[run] = into[run] | grammars if run in into else grammars
