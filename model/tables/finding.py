"""Finding where a table of sentences begins, and which column is which."""

import difflib
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from model.errors import StudyError
from model.space import digits
from model.tables import counts
from model.tables.cells import Row, cell_error, cell_place, cleaned, is_comment, is_tick
from model.tables.declarations import Declarations
from model.tables.layout import (
    DECIMAL_MARKS,
    REMARKS,
    Choices,
    Layout,
    Role,
    column_named,
    heading_key,
    is_header,
    roles_of,
)
from model.tables.questions import decimal_question
from model.tables.reader import Source
from model.tables.shapes import shaped


def find_layout(source: Source, choices: Choices, spoken: Collection[str] = ()) -> Layout:
    """How a table is laid out, judging by its first rows. Raises a `Question` where that is not sure.

    `spoken` are names that are known from elsewhere to be grammars'.
    """
    head = source.head
    if not any(map(any, head)):
        raise StudyError("is empty")
    header = _header_row(head, choices)
    layout = _under_header(head, header, choices) if header else _without_header(source, choices)
    columns = dict(layout.columns)
    for role, choice in choices.columns.items():
        columns.pop(role, None)
        if (column := column_named(choice, layout.headings)) is not None:
            columns[role] = column
    skipped = {column_named(choice, layout.headings) for choice in choices.skip}
    columns = {role: column for role, column in columns.items() if column not in skipped}
    spare = [k for k in range(len(layout.headings)) if k not in {*columns.values(), *skipped}]
    body = [row for row in head[layout.first - 1 :] if not is_comment(row)]
    layout = shaped(replace(layout, columns=columns), spare, body, choices, spoken)
    decimal = DECIMAL_MARKS[choices.decimal] or _decimal_mark(source, layout, choices)
    return replace(layout, unused=_unused(layout, spare, choices), decimal=decimal)


def _decimal_mark(source: Source, layout: Layout, choices: Choices) -> str | None:
    """That of a column of weights which shows that it groups its thousands, as in 5,120 beside 104."""
    column = layout.columns.get("weight")
    if column is None or source.is_workbook or source.decimal_mark:
        return None
    rows = enumerate(source.head[layout.first - 1 :], layout.first)
    weights = {row[column]: n for n, row in rows if column < len(row) and counts.is_count(row[column])}
    text, mark = counts.doubtful(weights), counts.decimal_mark(weights)
    if text is None or mark is None or mark in text:
        return None
    if "," in text:
        return mark
    # A saved study states its parameters, and goes on reading 3.000 as 3.
    is_saved = (choices.parameters or layout.declared.is_exact) and not layout.parameters
    if not is_saved and source.separator != ",":
        raise decimal_question(cell_place(weights[text], column, layout.headings), text)
    return None


def _header_row(head: Sequence[Row], choices: Choices) -> int:
    """Its number, or 0 if there is none."""
    if choices.header_row is not None:
        if choices.header_row > len(head):
            raise StudyError(f"has no row {choices.header_row}")
        return choices.header_row
    for number, row in enumerate(head, 1):
        if is_header(row, choices):
            return number
    # A grid's corner may be blank, or have another word in it.
    rows = [(n, row) for n, row in enumerate(head, 1) if sum(map(bool, row)) >= 2 and not is_comment(row)]
    if rows and _is_grid(rows[0][1], [row for _, row in rows[1:]]):
        return rows[0][0]
    return 0


def _under_header(head: Sequence[Row], header: int, choices: Choices) -> Layout:
    headings = list(map(cleaned, head[header - 1]))
    declared = Declarations.above(head, header + 1)
    # In an exported table, a parameter may have any name, even that of a role.
    own = declared.cells("parameters") if declared.cells("shape") == ["parameters"] else []
    plain = list(headings)
    if plain[1 : 1 + len(own)] == own:
        plain[1 : 1 + len(own)] = [""] * len(own)
    columns = roles_of(plain)
    columns.setdefault("sentence", 0)
    _refuse_twins(plain, columns, header, choices)
    body = [row for row in head[header:] if len(row) == len(headings) and not is_comment(row)]
    for spare in set(range(len(headings))) - set(columns.values()):  # CoLAG's force, by any other name
        if "grammar" in columns and body and all(row[spare] in ("DEC", "Q", "IMP") for row in body):
            columns.setdefault("force", spare)
    return Layout("grid", header + 1, headings, columns, declared)


def _without_header(source: Source, choices: Choices) -> Layout:
    head = source.head
    guesses = ((n, _headless(row)) for n, row in enumerate(head, 1))
    first, (columns, colag) = next(((n, guess) for n, guess in guesses if guess), (0, ({}, "")))
    _refuse_skipped(head[: max(first - 1, 0)], head[first - 1 :])
    if not first and not choices.columns:
        raise source.not_found(
            "no header row was found; name one column sentence, and the others when, masks or grammar, "
            "or give each grammar or each parameter a column"
        )
    first = first or 1
    headings = [""] * max(map(len, head[first - 1 :]))
    return Layout("grid", first, headings, columns, Declarations.above(head, first), colag)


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


def _is_grid(header: Row, rows: Sequence[Row]) -> bool:
    labels = [cell for cell in header[1:] if cell]
    if len(labels) < 2 or len(set(labels)) < len(labels) or all(map(is_tick, labels)):
        return False
    others = [cell for row in rows for cell in row[1:] if not is_tick(cleaned(cell))]
    if not others:
        return True
    # A table with no header may be all numbers too, but a grid's rows begin with sentences.
    has_sentences = not any(counts.is_count(row[0]) for row in rows)
    return all(map(counts.is_count, others)) and has_sentences and not _headless(header)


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


def _unused(layout: Layout, spare: Sequence[int], choices: Choices) -> tuple[str, ...]:
    """The headings of columns that are passed over, other than remarks. A near miss is more likely a slip."""
    headings = layout.headings
    used = {*layout.columns.values(), *layout.grammars, *layout.parameters}
    unused = [k for k in spare if headings[k] and k not in used and heading_key(headings[k]) not in REMARKS]
    for column in unused:
        for role in ("weight", "costs", "tags", "example"):
            is_near = difflib.get_close_matches(heading_key(headings[column]), [role], cutoff=0.8)
            if is_near and role not in choices.columns:
                cause = f"is this the {role}? Call it that, or give it a name less like it"
                raise cell_error(cause, layout.first - 1, column, headings)
    return () if choices.columns else tuple(headings[column] for column in unused)
