"""Tables in which a sentence has many rows. They may run to millions, so they are read by columns."""

from collections.abc import Callable

import numpy as np

from model import limits
from model.arrays import Bools, Ints
from model.errors import StudyError
from model.space import Sentence
from model.space.formulas import Weight
from model.tables import cells
from model.tables.cells import cell_error, cell_place, cleaned
from model.tables.found import weight_in
from model.tables.grammars import named_setting
from model.tables.layout import Choices, Layout, Role
from model.tables.questions import hash_question
from model.tables.reader import Column, Source
from model.tables.values import MINUS, PLUS
from model.work import Work

Key = Role | int  # a column, by its role or, if it is a parameter's, by its position


class Table:
    """The columns that matter. Rows that are `kept` are those of data."""

    def __init__(self, source: Source, layout: Layout, columns: dict[Key, Column]) -> None:
        self.source, self.layout, self.columns = source, layout, columns
        self.kept = np.ones(len(columns["sentence"].codes), dtype=bool)

    def where(self, key: Key, test: Callable[[str], object]) -> Bools:
        return self.columns[key].where(test) & self.kept

    def position(self, key: Key) -> int:
        return key if isinstance(key, int) else self.layout.columns[key]

    def error(self, cause: str, rows: Bools | int, key: Key) -> StudyError:
        """The error at a row, or at the first of some."""
        row = rows if isinstance(rows, int) else int(rows.argmax())
        return cell_error(cause, self.layout.first + row, self.position(key), self.layout.headings)

    def used(self, key: Key) -> list[str]:
        """A column's distinct cells, in order of first appearance."""
        values, codes = self.columns[key]
        uses = np.bincount(codes[self.kept], minlength=len(values))
        return [values[k] for k in np.flatnonzero(uses).tolist()]

    def weights(self, role: Role) -> tuple[list[Weight], Ints]:
        """The distinct weights, beginning with 1, and each row's position among them."""
        if role not in self.columns:
            return [1.0], np.zeros(len(self.kept), dtype=np.int32)
        numbers: dict[Weight, int] = {1.0: 0}
        number_of = {}
        for value in filter(cleaned, self.used(role)):
            try:
                weight = weight_in(cleaned(value), self.source, self.layout)
            except StudyError as error:
                raise self.error(error.cause, self.where(role, value.__eq__), role) from None
            number_of[value] = numbers.setdefault(weight, len(numbers))
        values, codes = self.columns[role]
        return list(numbers), np.array([number_of.get(value, 0) for value in values], dtype=np.int32)[codes]


def read_columns(source: Source, layout: Layout, choices: Choices) -> Work[Table]:
    """The table, less its comments and totals."""
    keys: list[Key] = [*layout.columns, *layout.parameters]
    wanted = [*layout.columns.values(), *layout.parameters]
    columns = yield from source.columns(layout.first, len(layout.headings), wanted, limits.PAIRS)
    table = Table(source, layout, dict(zip(keys, columns, strict=True)))
    _drop_comments(table, choices)
    _refuse_errors(table)
    return table


def _drop_comments(table: Table, choices: Choices) -> None:
    layout = table.layout
    leftmost = min(table.columns, key=table.position)
    owner: Key = "grammar" if "grammar" in layout.columns else layout.parameters[0]
    if choices.hash_rows != "sentences":
        hashed = table.where(leftmost, cells.begins_comment)
        if (
            leftmost == "sentence"
            and choices.hash_rows is None
            and (doubtful := hashed & _owned(table)).any()
        ):
            row = layout.first + int(doubtful.argmax())
            raise hash_question(cell_place(row, layout.columns["sentence"], layout.headings))
        table.kept &= ~hashed
    table.kept &= ~table.where(leftmost, cells.is_total)
    if heading := layout.headings[table.position(owner)]:  # the header again
        again = table.where(owner, lambda value: cleaned(value) == heading)
        if owner != "grammar":
            above = layout.headings[layout.columns["sentence"]]
            again &= table.where("sentence", lambda value: cleaned(value) == above)
        table.kept &= ~again


def _owned(table: Table) -> Bools:
    """The rows that seem to say who has their sentence."""
    if not table.layout.parameters:
        return table.where("grammar", lambda value: named_setting(cleaned(value))[1])
    found = np.zeros(len(table.kept), dtype=bool)
    for column in table.layout.parameters:
        elsewhere = table.kept & ~table.where("sentence", cells.begins_comment)
        usual = {table.columns[column].values[k] for k in np.unique(table.columns[column].codes[elsewhere])}
        found |= table.where(column, ((usual | PLUS | MINUS) - {""}).__contains__)
    return found


def _refuse_errors(table: Table) -> None:
    for key, column in table.columns.items():
        for value in filter(cells.is_error, column.values):
            if (rows := table.where(key, value.__eq__)).any():
                raise table.error(cells.failed_formula(value), rows, key)


def sentences_of(table: Table) -> tuple[Ints, list[Sentence]]:
    """Each row's sentence, or -1, and the sentences in order of first appearance."""
    patterns, codes = table.columns["sentence"]
    forces = table.columns.get("force") or Column([""], np.zeros(1, np.int32))
    combined = codes.astype(np.int64) * len(forces.values) + forces.codes
    limits.require(len(patterns) * len(forces.values), limits.PAIRS, "combinations of force and pattern")
    rows = np.flatnonzero(table.kept)[::-1]
    first = np.full(len(patterns) * len(forces.values), -1)
    first[combined[rows]] = rows  # the last write wins, and that is the earliest row
    weights, weight_of = table.weights("sentence_weight")

    def cell(role: Role, row: int) -> str:
        column = table.columns.get(role)
        return cleaned(column.values[column.codes[row]]) if column else ""

    numbers: dict[str, int] = {}
    alike, alike_tags = cells.Spellings(), cells.Spellings()
    sentences, number_of = [], np.full(len(first), -1, np.int32)
    present = np.flatnonzero(first >= 0)
    present = present[np.argsort(first[present])]
    texts, force_texts = list(map(cleaned, patterns)), list(map(cleaned, forces.values))
    for key, row in zip(present.tolist(), first[present].tolist(), strict=True):
        text, force = texts[key // len(force_texts)], force_texts[key % len(force_texts)]
        if not text:
            if table.layout.colag and cell("grammar", row):
                raise table.error("the sentence is blank", row, "sentence")
            continue
        if table.layout.colag == "ids":
            text = f"sentence {text}"
        elif force:
            text = " ".join([force, *text.split()])
        text = alike(text)
        if text not in numbers:
            numbers[text] = len(numbers)
            if "tags" in table.columns:
                tags = cells.tags(f"{force},{cell('tags', row)}", alike_tags)
            else:
                tags = (force,) if force else ()
            weight = weights[weight_of[row]] if weights[1:] else 1.0
            sentences.append(Sentence(text, b"", cell("example", row), tags, weight))
        number_of[key] = numbers[text]
    return number_of[combined], sentences
