"""The parser's tree for each line of rules, and the names in it."""

import difflib
import re
from typing import TYPE_CHECKING, Any

from model.errors import quoted
from model.space import syntax
from model.space.conditions import text_of
from model.space.rules.statements import Symbol
from model.space.syntax import TextError

if TYPE_CHECKING:
    from lark import Token

# The parser's tree for one line, or a part of it. Its shape is in syntax.lark.
Parsed = Any
KEYWORDS = (
    *("parameters", "parameter", "gloss", "exclude", "forces"),
    *("may", "move", "delete", "mark", "reject", "tag", "weight"),
)


def parsed_lines(text: str) -> list[Parsed]:
    """Those that are not blank. Raises TextError at the first that is not in the notation."""
    text = text.replace("\r\n", "\n") + "\n"
    try:
        return list(syntax.parse(text, "rules").children)
    except TextError as error:
        raise _with_advice(error, text.split("\n")[error.line - 1]) from None


def _with_advice(error: TextError, line: str) -> TextError:
    """The error in the terms of the likeliest slip, where the parser's own would not point to it."""
    before = line[: error.column - 1]
    first = re.match(r"\s*([^\s|#]+)", before)
    if first is None:
        return error
    if first[1] == "gloss":
        fault = 'each parameter or value is followed by its gloss in quotes, as in: gloss V2 "verb second"'
        return TextError(fault, error.line, error.column)
    if first[1] in KEYWORDS:
        return error
    if not re.search("->|→", before):
        fault = f"a phrase rule needs -> after its label, and {quoted(first[1])} begins no other kind of line"
        if nearest := difflib.get_close_matches(first[1].lower(), KEYWORDS, n=1):
            fault += f"; did you mean {quoted(nearest[0])}?"
        return TextError(fault, error.line, first.start(1) + 1)
    if before.rstrip().endswith("|") and line[error.column - 1 :].strip():
        return TextError(f"{error.fault} (separate alternatives with /)", error.line, error.column)
    return error


def symbol(token: "Token") -> Symbol:
    return Symbol(text_of(token), token.line or 1, token.column or 1)


def listed(listing: Parsed) -> list[Symbol]:
    """The names in a list. Spaces separate them, unless commas or slashes do."""
    items = [[symbol(token) for token in item.children] for item in listing.children]
    if len(items) == 1:
        return items[0]
    return [words[0]._replace(name=" ".join(word.name for word in words)) for words in items]
