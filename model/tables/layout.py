"""Working out which shape a table of sentences has, and which column is which."""

import difflib
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field, StrictInt, StrictStr

from model.errors import StudyError, first_few, unknown
from model.settings.parameter_entries import ParameterEntries
from model.space import digits
from model.tables.cells import Row, cell_error, cell_place, cleaned, composed, is_comment, is_tick
from model.tables.grammars import named_setting
from model.tables.questions import Answer, Question
from model.tables.reader import Reading, Source

Shape = Literal["masks", "pairs", "grid"]  # those that can also be written
ReadShape = Literal[Shape, "parameters"]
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
_REMARKS = (
    *("note", "notes", "comment", "comments", "remark", "remarks", "source", "gloss", "translation"),
    *("id", "no", "no.", "number", "total", "sum"),
)
# What a cell under a parameter's name puts in a mask.
PARAMETER_VALUES = {"+": "1", "1": "1", "-": "0", "–": "0", "−": "0", "0": "0", "": "*", "*": "*", "±": "*"}
NEEDS: dict[ReadShape, tuple[Role, ...]] = {
    "parameters": ("sentence",),
    "masks": ("sentence", "masks"),
    "pairs": ("sentence", "grammar"),
    "grid": ("sentence",),
}


class Choices(Reading):
    """What may stand beside `file`, to correct what was worked out."""

    shape: ReadShape | None = None
    columns: dict[Role, StrictInt | StrictStr] = Field(
        default_factory=dict
    )  # a heading or number; 0 for none
    hash_rows: Literal["comments", "sentences"] | None = None
    parameters: ParameterEntries | None = None
    names: dict[str, StrictStr] = Field(default_factory=dict)


@dataclass(frozen=True)
class Layout:
    shape: ReadShape
    first: int  # the number of the first row of data
    headings: Row  # blank where there is no header
    columns: dict[Role, int]
    grammars: tuple[int, ...] = ()  # a grid's columns, or those of the parameters
    colag: Literal["", "patterns", "ids"] = ""
    declared: Mapping[str, Row] = field(
        default_factory=dict
    )  # by rows such as "# parameters" above the header
    unused: tuple[str, ...] = ()  # headings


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


def _roles(headings: Row) -> dict[Role, int]:
    keys = list(map(heading_key, headings))
    found = {role: [keys.index(word) for word in words if word in keys] for role, words in HEADINGS.items()}
    return {role: columns[0] for role, columns in found.items() if columns}


def _is_masks(text: str) -> bool:
    return bool(parts := digits.split(text)) and all(map(digits.looks_like_bits, parts))


def _is_colag_sentence(force: str, pattern: str) -> bool:
    return (
        re.fullmatch(r"[^\W\d]\S*", force) is not None
        and re.match(r"[^\W\d]", pattern) is not None
        and not is_tick(force)
    )


def _headless(row: Row) -> tuple[dict[Role, int], Literal["", "patterns", "ids"]] | None:
    """The columns of a table whose first row is data."""
    cells = [cell for cell in row if cell]
    if len(cells) < 2 or is_comment(row):
        return None
    k = row.index(cells[0])
    if len(cells) >= 3 and re.fullmatch(r"[\d.,E+]+", cells[0]) and _is_colag_sentence(*cells[1:3]):
        return {"grammar": k, "force": k + 1, "sentence": k + 2}, "patterns"
    if len(cells) == 3 and all(cell.isdecimal() for cell in cells):
        return {"grammar": k, "sentence": k + 1}, "ids"
    if (
        len(cells) <= 3
        and digits.looks_like_bits(cells[0])
        and "*" not in cells[0]
        and not _is_masks(cells[1])
    ):
        return {"grammar": k, "sentence": k + 1} | ({"weight": k + 2} if len(cells) == 3 else {}), ""  # type: ignore[return-value]
    if _is_masks(row[k + 1]) and ("*" in row[k + 1] or len(row[k + 1]) > 1):
        order: tuple[Role, ...] = (
            "sentence",
            "masks",
            "example",
            "tags",
            "weight",
            "costs",
        )  # as in the editor
        return dict(zip(order, range(k, len(row)), strict=False)), ""
    return None


def is_header(row: Row, choices: Choices) -> bool:
    filled = [cell for cell in row if cell]
    if is_comment(row):  # a header may be commented out, but a comment is no header
        return len(_roles(row)) >= 2 and len(filled) <= len(_roles(row)) + 1
    if isinstance(named := choices.columns.get("sentence"), str):
        return heading_key(named) in map(heading_key, row)
    return len(filled) >= 2 and "sentence" in _roles(row)


def find_layout(source: Source, choices: Choices) -> Layout:
    head = source.head
    if not any(map(any, head)):
        raise StudyError("is empty")
    header = choices.header_row
    if header is None:
        header = next((n for n, row in enumerate(head, 1) if is_header(row, choices)), None)
    if header is None:  # a grid whose corner is blank, or has another word in it
        rows = [(n, row) for n, row in enumerate(head, 1) if sum(map(bool, row)) >= 2 and not is_comment(row)]
        if rows and _is_grid(rows[0][1], [row for _, row in rows[1:]]):
            header = rows[0][0]
    if header and header > len(head):
        raise StudyError(f"has no row {header}")

    colag: Literal["", "patterns", "ids"] = ""
    if header:
        first, headings = header + 1, list(map(cleaned, head[header - 1]))
        columns = _roles(headings)
        columns.setdefault("sentence", 0)
        _refuse_twins(headings, columns, header, choices)
        body = [row for row in head[header:] if len(row) == len(headings) and not is_comment(row)]
        for spare in set(range(len(headings))) - set(columns.values()):  # CoLAG's force, by any other name
            if "grammar" in columns and body and all(row[spare] in ("DEC", "Q", "IMP") for row in body):
                columns.setdefault("force", spare)
    else:
        guesses = ((n, _headless(row)) for n, row in enumerate(head, 1))
        first, (columns, colag) = next(((n, guess) for n, guess in guesses if guess), (0, ({}, "")))
        _refuse_skipped(head[: max(first - 1, 0)], head[first - 1 :])
        if not first and not choices.columns:
            raise source.not_found(
                "no header row was found; name the columns sentence and masks, or grammar and sentence, "
                "or sentence and then one for each grammar"
            )
        first = first or 1
        headings = [""] * max(map(len, head[first - 1 :]))
    for role, choice in choices.columns.items():
        columns.pop(role, None)
        if (column := column_named(choice, headings)) is not None:
            columns[role] = column

    shape = choices.shape or ("masks" if "masks" in columns else "pairs" if "grammar" in columns else "grid")
    for role in NEEDS[shape]:
        if role not in columns:
            raise cell_error(f"no column holds the {role}", header or first)
    above = [row for row in head[: first - 1] if row and is_comment(row)]
    declared: dict[str, Row] = {}
    for row in above:
        declared.setdefault(heading_key(row[0]), []).extend(cleaned(cell) for cell in row[1:] if cell)
    grammars: tuple[int, ...] = ()
    if shape == "parameters":
        grammars = tuple(k for k in _other_columns(headings, columns) if headings[k])
        if not grammars:
            raise cell_error("no column is headed by the name of a parameter", header or first)
    elif shape == "grid":
        grammars = _grammar_columns(headings, columns, head[first - 1 :], header or 0)
    unused = _unused(headings, [*columns.values(), *grammars], header or 0, choices)
    layout = Layout(shape, first, headings, columns, grammars, colag, declared, unused)
    if shape == "grid" and choices.shape is None:
        _ask_if_parameters(layout, head[first - 1 :], choices)
    return layout


def _ask_if_parameters(layout: Layout, rows: Sequence[Row], choices: Choices) -> None:
    """Plus and minus under bare names may be ticks for grammars, or the values of parameters."""
    names = [layout.headings[k] for k in layout.grammars]
    if any(named_setting(name)[1] or name in choices.names.values() for name in names):
        return
    body = [row for row in rows if not is_comment(row)]
    signs = {cleaned(row[k]) for row in body for k in layout.grammars if k < len(row)}
    if signs <= PARAMETER_VALUES.keys() and signs - {"", "0", "1"}:
        raise Question(
            f"{cell_place(layout.first - 1)}: are the columns {first_few(names[:4], len(names))} "
            "parameters, whose values each sentence needs, or grammars that have it?",
            Answer("They are parameters", {"shape": "parameters"}),
            Answer("They are grammars", {"shape": "grid"}),
        )


def _other_columns(headings: Row, columns: Mapping[Role, int]) -> list[int]:
    """Those that have no role and are not remarks."""
    return [
        column
        for column, heading in enumerate(headings)
        if column not in columns.values() and heading_key(heading) not in _REMARKS
    ]


def _is_grid(header: Row, rows: Sequence[Row]) -> bool:
    labels = [cell for cell in header[1:] if cell]
    ticks = all(is_tick(cell) for row in rows for cell in row[1:])
    return len(labels) >= 2 and len(set(labels)) == len(labels) and ticks and not all(map(is_tick, labels))


def _refuse_twins(headings: Row, columns: Mapping[Role, int], header: int, choices: Choices) -> None:
    keys = list(map(heading_key, headings))
    for role, column in columns.items():
        if keys[column] and keys.count(keys[column]) > 1 and role not in choices.columns:
            raise cell_error("two columns have this heading; rename one", header, column, headings)


def _refuse_skipped(above: Sequence[Row], body: Sequence[Row]) -> None:
    """Above a table with no header may stand titles and one row of headings, but nothing like data."""
    below = {(column, cell) for row in body for column, cell in enumerate(row) if cell}
    for number, row in enumerate(above, 1):
        if len(row) != len(body[0]) or is_comment(row):
            continue
        has_setting = all(row) and any(re.match(r"\[?[\d*]", cell) for cell in row)
        recurs = not below.isdisjoint(enumerate(row)) and row not in body  # a header may come again
        if has_setting or recurs:
            raise cell_error("this is neither a header nor a row like those below it", number)


def _grammar_columns(
    headings: Row, columns: Mapping[Role, int], rows: Sequence[Row], header: int
) -> tuple[int, ...]:
    """Every other column, but for remarks. Beside grammars that have settings, any column of words is one."""
    has_settings = [re.search(r"^'?[01]+$|\[[01]+\]$", heading) is not None for heading in headings]
    found = []
    for column in _other_columns(headings, columns):
        heading = headings[column]
        cells = [row[column] for row in rows if column < len(row) and row[column] and not is_comment(row)]
        if heading and (has_settings[column] or not any(has_settings) or any(map(is_tick, cells))):
            found.append(column)
        elif not heading and cells and all(map(is_tick, cells)):
            raise cell_error("this column has ticks but no grammar above them", header, column)
    if not any(is_tick(row[k]) for row in rows for k in found if k < len(row)) and (rows or not found):
        raise cell_error("there is no masks column, no grammar column, and no column of ticks", header)
    return tuple(found)


def _unused(headings: Row, used: Collection[int], header: int, choices: Choices) -> tuple[str, ...]:
    """The headings of columns that are passed over, other than remarks. A near miss is more likely a slip."""
    spare = {
        k: heading
        for k, heading in enumerate(headings)
        if heading and k not in used and heading_key(heading) not in _REMARKS
    }
    for column, heading in spare.items():
        for role in ("weight", "costs", "tags", "example"):
            if role not in choices.columns and difflib.get_close_matches(
                heading_key(heading), [role], cutoff=0.8
            ):
                cause = f"is this the {role}? Call it that, or give it a name less like it"
                raise cell_error(cause, header, column, headings)
    return () if choices.columns else tuple(spare.values())
