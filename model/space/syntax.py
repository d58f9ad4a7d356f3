"""The one parser for conditions, formulas and rules. Text is only ever parsed, never run."""

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, Any, Literal

from model.errors import StudyError, quoted

if TYPE_CHECKING:
    from lark import Lark, Token, Tree, UnexpectedInput

Start = Literal["condition", "formula", "rules"]
LONGEST = 200_000  # characters
DEEPEST = 60  # brackets and other parts inside one another

# How a message names each thing that could have come next.
_EXPECTED = {
    "NAME": "a name",
    "VALUE": "a value",
    "NUMBER": "a number",
    "RATE": "a rate",
    "_AND": "and",
    "_OR": "or",
    "TIMES": "+ - * /",
    "RPAR": "a closing bracket",
    "RSQB": "a closing bracket",
    "RBRACE": "a closing bracket",
    "SYMBOL": "a label",
    "LISTED": "a name",
    "PATTERN": "a pattern",
    "FORMULA": "a number",
    "_ARROW": "“->”",
    "_TO": "“to”",
    "_AS": "“as”",
    "_BAR": "“|” before a condition",
    "_IF": "“if”",
    "_FLIP": "“flip if”",
    "_ONLY": "“only if”",
}


class TextError(StudyError):
    """A fault at a place in typed text. Lines and columns count from 1."""

    def __init__(self, fault: str, line: int, column: int) -> None:
        super().__init__(f"line {line}, column {column}: {fault}")
        self.fault, self.line, self.column = fault, line, column

    def __reduce__(self) -> tuple[Any, ...]:
        """So that it can come back from another process."""
        return TextError, (self.fault, self.line, self.column), self.__dict__


def error_at(token: "Token", fault: str) -> TextError:
    """The error for a fault that begins at this token."""
    return TextError(fault, token.line or 1, token.column or 1)


@cache
def _parser() -> "Lark":
    from lark import Lark  # slow to load, and a study of masks needs none of it

    grammar = (files("model.space") / "syntax.lark").read_text("utf-8")
    return Lark(grammar, parser="lalr", start=["condition", "formula", "rules"])


def parse(text: str, start: Start) -> "Tree[Token]":
    """The tree of some text. Raises TextError, with the line, the column and the cause."""
    from lark import UnexpectedInput

    if len(text) > LONGEST:
        raise TextError(f"{len(text):,} characters are past the limit of {LONGEST:,}", 1, 1)
    if start in ("condition", "formula"):
        text = text.replace("\r", " ").replace("\n", " ")
    try:
        tree = _parser().parse(text, start=start)
    except UnexpectedInput as failure:
        raise _explained(failure, text, start) from None
    _check_depth(tree)
    return tree


def _explained(failure: "UnexpectedInput", text: str, start: Start) -> TextError:
    from lark import UnexpectedToken

    line, column = failure.line, failure.column
    if isinstance(failure, UnexpectedToken):
        allowed = failure.accepts or failure.expected
        found = f"{quoted(failure.token.value)} cannot stand here"
        if failure.token.type == "$END":
            lines = text.rstrip().split("\n")
            line, column = len(lines), len(lines[-1]) + 1
            found = f"the {start} ends too soon"
        elif failure.token.type == "_LINE_END":
            found = "the line ends too soon"
    else:
        allowed = getattr(failure, "allowed", None) or set()
        found = f"{quoted(text[failure.pos_in_stream or 0])} cannot stand here"
    before = "\n".join(text.split("\n")[line - 1 : line])[: column - 1]
    if sum(map(before.count, "([{")) <= sum(map(before.count, ")]}")):
        allowed = set(allowed) - {"RPAR", "RSQB", "RBRACE"}
    wanted = list(dict.fromkeys(words for name, words in _EXPECTED.items() if name in allowed))
    if wanted:
        found += f"; expected {_one_of(wanted)}"
    return TextError(found, line, column)


def _one_of(options: list[str]) -> str:
    shown = [f"“{option}”" if option in ("and", "or") else option for option in options]
    return ", ".join(shown[:-1]) + " or " + shown[-1] if shown[1:] else shown[0]


def _check_depth(tree: "Tree[Token]") -> None:
    from lark import Token, Tree

    level = [tree]
    for _ in range(DEEPEST):
        level = [child for each in level for child in each.children if isinstance(child, Tree)]
    if level:
        tokens = (child for part in level[0].iter_subtrees() for child in part.children)
        first = next(child for child in tokens if isinstance(child, Token))
        raise error_at(first, f"this is nested more than {DEEPEST} deep")
