"""The shapes of a table of sentences, the roles of its columns, and the choices that correct a reading."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, StrictBool, StrictInt, StrictStr

from model.errors import StudyError, unknown
from model.settings.parameter_entries import ParameterEntries
from model.tables.cells import Row, cleaned, composed, is_comment
from model.tables.declarations import Declarations, is_declaration
from model.tables.reader import Reading

Shape = Literal["masks", "pairs", "grid", "parameters"]
Role = Literal[
    "sentence", "masks", "grammar", "force", "weight", "sentence_weight", "example", "tags", "costs"
]
HEADINGS: dict[Role, tuple[str, ...]] = {
    "sentence": ("sentence", "sentences", "pattern", "sentence pattern", "text", "string", "sent"),
    "masks": ("masks", "mask"),
    "grammar": ("grammar", "grammars", "grammar id", "gramm", "setting", "bits", "language"),
    "force": ("force", "illoc", "illocutionary force"),
    "weight": ("weight", "weights", "frequency", "freq", "count"),
    "sentence_weight": ("sentence weight",),
    "example": ("example", "examples"),
    "tags": ("tags", "tag"),
    "costs": ("costs", "cost"),
}
CONDITIONS = ("when", "condition", "conditions")  # headings that are remarks beside masks or grammars
DECIMAL_MARKS = {"point": ".", "comma": ",", None: None}
REMARKS = (
    *("note", "notes", "comment", "comments", "remark", "remarks", "source", "gloss", "translation"),
    *("id", "no", "no.", "number", "total", "sum"),
)

ColumnChoice = StrictInt | StrictStr  # a heading or a number


def _either(given: object) -> object:
    is_list = isinstance(given, list | tuple) and all(isinstance(each, str) for each in given)
    return " or ".join(given) if is_list else given  # type: ignore[arg-type]


class Choices(Reading):
    """What may stand beside `file`, to correct what was worked out."""

    shape: Shape | None = None
    columns: dict[Role, ColumnChoice] = Field(default_factory=dict)  # 0 for none
    skip: tuple[ColumnChoice, ...] = ()
    hash_rows: Literal["comments", "sentences"] | None = None
    counts: StrictBool = True  # whether a grid's numbers are weights, or only ticks
    decimal: Literal["point", "comma"] | None = None
    totals: StrictBool | None = None  # whether a row or column that might sum the others does
    parameters: ParameterEntries | None = None
    exclude: Annotated[StrictStr | None, BeforeValidator(_either)] = None
    names: dict[str, StrictStr] = Field(default_factory=dict)


@dataclass(frozen=True)
class Layout:
    shape: Shape
    first: int  # the number of the first row of data
    headings: Row  # blank where there is no header
    columns: dict[Role, int]
    declared: Declarations
    colag: Literal["", "patterns", "ids"] = ""
    grammars: tuple[int, ...] = ()  # a grid's columns
    parameters: tuple[int, ...] = ()  # the columns that hold parameters' values
    unused: tuple[str, ...] = ()  # headings
    decimal: str | None = None  # the decimal mark of its weights, if the usual one for the file is in doubt
    caution: str = ""  # about a reading that is not the only possible one


def heading_key(text: str) -> str:
    return " ".join(re.sub(r"[_\-]", " ", composed(cleaned(text)).lstrip("#")).casefold().split())


def column_named(choice: int | str, headings: Sequence[str]) -> int | None:
    """The position of a column given by its heading or its number; None for 0."""
    if isinstance(choice, int):
        if not 0 <= choice <= len(headings):
            raise StudyError(f"there is no column {choice}; the table has {len(headings)}")
        return choice - 1 if choice else None
    keys = list(map(heading_key, headings))
    if heading_key(choice) not in keys:
        raise StudyError(unknown("column", choice, headings))
    return keys.index(heading_key(choice))


def roles_of(headings: Row) -> dict[Role, int]:
    """The column of each role that a heading names."""
    keys = list(map(heading_key, headings))
    found = {role: [keys.index(word) for word in words if word in keys] for role, words in HEADINGS.items()}
    return {role: columns[0] for role, columns in found.items() if columns}


def is_header(row: Row, choices: Choices) -> bool:
    filled = [cell for cell in row if cell]
    if is_comment(row):  # a header may be commented out, but a comment is no header
        roles = len(roles_of(row))
        return roles >= 2 and len(filled) <= roles + 1 and not is_declaration(row)
    if isinstance(named := choices.columns.get("sentence"), str):
        return heading_key(named) in map(heading_key, row)
    return len(filled) >= 2 and "sentence" in roles_of(row)
