"""Telling a table's shape by what its columns hold, or asking."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal, get_args

from model.errors import first_few
from model.tables import cells, counts
from model.tables.cells import Row, cell_error, cell_place, cleaned, is_tick
from model.tables.grammars import named_setting
from model.tables.inference import folded
from model.tables.layout import CONDITIONS, REMARKS, Choices, Layout, Role, Shape, heading_key
from model.tables.questions import Answer, Question
from model.tables.values import EITHER, MINUS, PLUS, parameter_name, sign_of

_Kind = Literal["blank", "signs", "answers", "ticks", "counts", "words"]
_AS_PARAMETERS = Answer("They are parameters", {"shape": "parameters"})


def shaped(
    layout: Layout, spare: Sequence[int], body: Sequence[Row], choices: Choices, spoken: Collection[str]
) -> Layout:
    """The layout with its shape, and with a use for those of the `spare` columns that have one.

    `spoken` are names that are known from elsewhere to be grammars'.
    """
    return _Look(layout, spare, body, choices).shaped(spoken)


class _Look:
    """The first rows of a table, and its columns that have no role."""

    def __init__(self, layout: Layout, spare: Sequence[int], body: Sequence[Row], choices: Choices) -> None:
        self._layout, self._spare, self._body, self._choices = layout, spare, body, choices
        self._headings, self._header = layout.headings, max(layout.first - 1, 1)
        self._others = [k for k in spare if heading_key(self._headings[k]) not in REMARKS]
        self._named = [k for k in self._others if self._headings[k]]
        given = [each.name for each in choices.parameters or ()]
        self._declared = given or layout.declared.cells("parameters")

    def shaped(self, spoken: Collection[str]) -> Layout:
        layout, columns = self._layout, self._layout.columns
        stated = [shape for shape in get_args(Shape) if layout.declared.cells("shape") == [shape]]
        shape = self._choices.shape or next(iter(stated), None)
        if shape is None and ("masks" in columns or "grammar" in columns):
            shape = "masks" if "masks" in columns else "pairs"
        self._require("sentence")
        if shape in (None, "masks") and "masks" not in columns and (when := self._conditions()) is not None:
            return replace(layout, shape="masks", columns={**columns, "masks": when})
        if shape == "masks":
            self._require("masks")
            return replace(layout, shape=shape)
        if shape == "pairs":
            return replace(layout, shape=shape, parameters=self._beside_pairs())
        caution = ""
        if shape is None:
            shape, caution = self._grid_or_parameters(spoken)
        if shape == "grid":
            return replace(layout, shape=shape, grammars=self._grammar_columns())
        columns = {role: column for role, column in columns.items() if role not in ("grammar", "masks")}
        parameters = self._parameter_columns()
        return replace(layout, shape=shape, columns=columns, parameters=parameters, caution=caution)

    def _require(self, role: Role) -> None:
        if role not in self._layout.columns:
            raise cell_error(f"no column holds the {role}", self._header)

    @cached_property
    def _rows(self) -> list[Row]:
        """Those of data."""
        sentence = self._layout.columns["sentence"]
        rows = [row + [""] * (len(self._headings) - len(row)) for row in self._body if any(row)]
        return [row for row in rows if row != self._headings and not cells.is_total(row[sentence])]

    def _cells(self, column: int) -> list[str]:
        """The filled ones."""
        return [cleaned(row[column]) for row in self._rows if row[column]]

    def _kind(self, column: int) -> _Kind:
        filled = self._cells(column)
        distinct = set(filled)
        if not distinct:
            return "blank"
        name = parameter_name(self._headings[column])
        if all(sign_of(cell, name) for cell in distinct):
            return "answers" if any(cell.isalnum() for cell in distinct) else "signs"
        words = {cell for cell in distinct if _is_word(cell)}
        if 2 * sum(cell in words for cell in filled) > sum(cell not in MINUS for cell in filled):
            return "words"
        if any(counts.is_count(cell) and not is_tick(cell) for cell in distinct):
            return "counts"
        has_slip = distinct & PLUS and not any(is_tick(cell) and not sign_of(cell, name) for cell in distinct)
        return "signs" if has_slip else "ticks"

    def _conditions(self) -> int | None:
        """The column headed `when`, unless it stands in a grid."""
        for column in self._named:
            if heading_key(self._headings[column]) in CONDITIONS and "masks" not in self._choices.columns:
                filled = self._cells(column)
                has_ticks = all(map(is_tick, filled)) and bool(filled or self._named[1:])
                has_ticks &= not self._layout.declared.is_exact
                is_grid = has_ticks or self._names_grammars()
                return None if is_grid and self._choices.shape is None else column
        return None

    @cached_property
    def _known_grammars(self) -> set[str]:
        declared = (named_setting(cell)[0] for cell in self._layout.declared.cells("names"))
        return {*map(cells.composed, self._choices.names.values()), *map(cells.composed, declared)}

    def _is_grammar(self, text: str) -> bool:
        return bool(named_setting(text)[1]) or cells.composed(text) in self._known_grammars

    def _names_grammars(self) -> bool:
        """Whether some heading can only be a grammar."""
        headings = [self._headings[column] for column in self._named]
        return any(self._is_grammar(text) or re.search(r"(^|[\s\[])[-−–]\w|\w=\w", text) for text in headings)

    def _declared_columns(self) -> list[int]:
        """Those that are headed by the name of a declared parameter."""
        names = set(map(folded, self._declared))
        return [k for k in self._spare if folded(parameter_name(self._headings[k])) in names]

    def _grid_or_parameters(self, spoken: Collection[str]) -> tuple[Shape, str]:
        """The shape, and a caution if the table might also have been meant as a grid."""
        if self._names_grammars():
            return "grid", ""
        if self._declared_columns():
            return "parameters", ""
        kinds = {column: self._kind(column) for column in self._named}
        if "words" in kinds.values():
            self._ask_about_words(kinds)
            return "parameters", ""
        signs = {cell for column in self._named for cell in self._cells(column)}
        if self._declared or {"ticks", "counts"} & set(kinds.values()) or all(map(str.isalnum, signs)):
            return "grid", ""

        texts = [row[self._layout.columns["sentence"]] for row in self._rows]
        if len(set(texts)) < len(texts) or not all(is_tick(sign) or sign in MINUS for sign in signs):
            return "parameters", ""
        if any(map(str.isalpha, signs)) or any(self._headings[k] in spoken for k in self._named):
            return "grid", ""
        rows = [{cleaned(row[column]) for column in self._named} for row in self._rows]
        # In a grid, minus and blank would mean the same, and no grammar would have such a sentence.
        if any("" in row for row in rows) and any(row & MINUS and not row & PLUS for row in rows):
            return "parameters", (
                f"The columns {self._listed(self._named)} were read as parameters. "
                "If they are grammars, choose the shape grid."
            )
        raise Question(
            f"{cell_place(self._header)}: are the columns {self._listed(self._named)} "
            "parameters, whose values each sentence needs, or grammars that have it?",
            _AS_PARAMETERS,
            Answer("They are grammars", {"shape": "grid"}),
        )

    def _listed(self, columns: Sequence[int]) -> str:
        return first_few([self._headings[column] for column in columns[:4]], len(columns))

    def _ask_about_words(self, kinds: dict[int, _Kind]) -> None:
        """Words are a parameter's values, unless they stand beside ticks or counts, or read like remarks."""
        words = [column for column, kind in kinds.items() if kind == "words"]
        if set(kinds.values()) <= {"words", "signs", "blank"}:
            words = [column for column in words if _are_remarks(self._cells(column))]
        if not words:
            return
        skipped = [*self._choices.skip, *(self._headings[column] for column in words)]
        one = len(words) == 1
        raise Question(
            f"{cell_place(self._header, words[0], self._headings)}: are the words under "
            f"{self._listed(words)} remarks, or is every column a parameter, with its values below it?",
            Answer("Leave that column out" if one else "Leave those columns out", {"skip": skipped}),
            _AS_PARAMETERS._replace(label="The columns are parameters"),
        )

    def _parameter_columns(self) -> tuple[int, ...]:
        """Every other column. A remark's heading, such as number, may also be a parameter's name."""
        found = {*self._named, *self._declared_columns()}
        found |= {k for k in self._spare if self._headings[k] and self._kind(k) == "signs"}
        if not found:
            raise cell_error("no column is headed by the name of a parameter", self._header)
        return tuple(sorted(found))

    def _beside_pairs(self) -> tuple[int, ...]:
        """The columns of parameters that say which grammar each row is of, if that is left to them."""
        declared, grammar = self._declared_columns(), self._layout.columns.get("grammar")
        is_whole = bool(declared) and len(declared) == len(self._declared)
        if grammar is None:
            if not self._named and not is_whole:
                self._require("grammar")
            return tuple(declared) if is_whole else self._parameter_columns()
        if is_whole and not all(map(self._is_grammar, self._cells(grammar))):
            return tuple(declared)
        return ()

    def _grammar_columns(self) -> tuple[int, ...]:
        """Every other column, but for remarks. Beside grammars with settings, any column of words is one."""
        headings = self._headings
        has_settings = [re.search(r"^'?[01]+$|\[[01]+\]$", heading) is not None for heading in headings]
        has_names_only = not any(has_settings)
        found = []
        for column in self._others:
            if headings[column]:
                if has_names_only or has_settings[column] or any(map(is_tick, self._cells(column))):
                    found.append(column)
            elif (own := self._cells(column)) and all(map(is_tick, own)):
                raise cell_error("this column has ticks but no grammar above them", self._header, column)
        under = (row[column] for row in self._rows for column in found)
        if not found or (self._rows and not any(is_tick(cell) or counts.is_count(cell) for cell in under)):
            cause = "there is no column of masks or conditions, no grammar column, and no column of ticks"
            raise cell_error(cause, self._header)
        return tuple(found)


def _is_word(cell: str) -> bool:
    is_plain = is_tick(cell) or cell in EITHER or cells.is_error(cell) or counts.is_count(cell)
    return not is_plain and any(map(str.isalpha, cell))


def _are_remarks(texts: Sequence[str]) -> bool:
    """A parameter's values are short, and come again."""
    is_long = any(len(part.split()) > 3 for text in texts for part in re.split("/| or ", text))
    return is_long or (len(texts) > 6 and len(set(texts)) == len(texts))
