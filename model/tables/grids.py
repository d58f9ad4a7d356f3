"""Tables with a row for each sentence and a column for each grammar, which holds ticks or counts."""

from array import array
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from operator import itemgetter

import numpy as np
from scipy.sparse import csr_array

from model import limits
from model.arrays import Bools, Floats
from model.errors import StudyError, quoted
from model.space import Sentence, masks
from model.space.formulas import Weight
from model.tables import cells, counts
from model.tables.cells import Row, cell_place, cleaned
from model.tables.found import Found
from model.tables.grammars import Spelling
from model.tables.layout import DECIMAL_MARKS, Choices, Layout
from model.tables.questions import Answer, Question, decimal_question
from model.tables.reader import Source
from model.tables.rows import Line, Rows
from model.work import Progress, Work

_ABSENT = ("−", "—", "--", ".")  # besides what `cells.tick` knows
_NO_CHANCE = 10  # a sum this large does not match by accident


class _Cells(dict[str, int]):
    """Numbers the distinct cells as they are met. One that says nothing is there gets 0."""

    def __init__(self) -> None:
        super().__init__()
        self.texts = [""]

    def __missing__(self, cell: str) -> int:
        text = cleaned(cell)
        if text in _ABSENT or (cells.is_tick(text) and not cells.tick(text)):
            self[cell] = 0
        else:
            self[cell] = len(self.texts)
            self.texts.append(text)
        return self[cell]


def read_grid(source: Source, layout: Layout, spelling: Spelling, choices: Choices) -> Work[Found]:
    """A count is the sentence's weight in that grammar, and 0 means that the grammar lacks it."""
    return (yield from _Grid(source, layout, spelling, choices).read())


class _Grid:
    def __init__(self, source: Source, layout: Layout, spelling: Spelling, choices: Choices) -> None:
        self._source, self._layout, self._spelling, self._choices = source, layout, spelling, choices
        self._rows = Rows(source, layout, choices, spelling.notes)
        self._lines: list[Line] = []  # whose rows keep only the cells that have roles
        self._columns = list(layout.grammars)
        self._cells = _Cells()
        self._grid = csr_array((0, 0))  # (lines, columns): the number of each cell's text

    def read(self) -> Work[Found]:
        yield from self._take()
        has_counts = _have_counts(self._cells.texts)
        amounts = self._counted() if has_counts else self._ticked()
        listed = self._settings()
        settings, bounds = np.array(listed, dtype=np.int64), amounts.indptr.tolist()
        sentences = self._sentences()
        for s, sentence in enumerate(sentences):
            own = settings[amounts.indices[bounds[s] : bounds[s + 1]]]
            sentences[s] = sentence._replace(masks=masks.pack(own))
        if not has_counts or not self._choices.counts:
            return Found(sentences, listed, {})
        self._spelling.notes.append(
            "The numbers are each grammar's own weights; 0 means that it lacks the sentence."
        )
        return Found(sentences, listed, _weights(amounts, listed, sentences))

    def _take(self) -> Work[None]:
        columns, positions = self._columns, list(range(len(self._columns)))
        in_grid = itemgetter(*columns, columns[0])  # with one more, so that it always gives a tuple
        roles = self._layout.columns.values()
        numbers, indices, bounds = array("i"), array("i"), [0]
        for line in self._rows.lines(self._is_data):
            row = in_grid(line.row)
            filled = list(compress(positions, row))
            own = [self._cells[row[k]] for k in filled]
            numbers.extend(filter(None, own))
            indices.extend(compress(filled, own))
            bounds.append(len(numbers))
            self._lines.append(line._replace(row={k: line.row[k] for k in roles}))  # type: ignore[arg-type]
            limits.require(len(numbers), limits.PAIRS, "or more pairs of a grammar and its sentence")
            limits.require(len(self._lines), limits.SENTENCES, "or more sentences")
            yield Progress(line.fraction)
        self._grid = csr_array(
            (np.array(numbers), np.array(indices), bounds), (len(self._lines), len(columns))
        )

    def _filled(self, row: Row) -> list[str]:
        return [cleaned(row[k]) for k in self._layout.grammars if k < len(row) and row[k].strip()]

    def _is_data(self, row: Row) -> bool:
        filled = self._filled(row)
        if all(map(cells.is_tick, filled)):
            return bool(filled)
        return all(map(counts.is_count, filled)) and _have_counts(self._cells.texts)

    def _place(self, text: str) -> tuple[int, int]:
        """The row and column of the first cell with this text."""
        same = [k for k, own in enumerate(self._cells.texts) if own == text]
        first = int(np.isin(self._grid.data, same).argmax())
        line = int(np.searchsorted(self._grid.indptr, first, side="right")) - 1
        return self._lines[line].number, self._columns[self._grid.indices[first]]

    def _texts(self) -> list[str]:
        """Those that the rows and columns still hold."""
        return [self._cells.texts[k] for k in np.flatnonzero(np.bincount(self._grid.data)).tolist()]

    def _refuse(self, text: str, cause: str) -> StudyError:
        return self._rows.error(
            cells.failed_formula(text) if cells.is_error(text) else cause, *self._place(text)
        )

    def _ticked(self) -> csr_array:
        for text in self._texts():
            if not cells.is_tick(text):
                cause = f"{quoted(text)} is not a tick or a count; use x or a number, or leave the cell empty"
                raise self._refuse(text, cause)
        return self._grid

    def _settings(self) -> tuple[int, ...]:
        headings, header = self._layout.headings, self._layout.first - 1
        columns = {headings[column]: column for column in self._columns}
        found = self._spelling.settings(
            list(columns), lambda cause, text: self._rows.error(cause, header, columns[text])
        )
        listed: dict[int, int] = {}
        for column in self._columns:
            if (twin := listed.setdefault(found[headings[column]], column)) != column:
                raise self._rows.error(f"this is the same grammar as column {twin + 1}", header, column)
        return tuple(listed)

    def _sentences(self) -> list[Sentence]:
        return [self._rows.sentence(number, row, text) for number, row, text, _ in self._lines]

    # Counts

    def _counted(self) -> csr_array:
        """(sentences, grammars), without totals or the percentages that repeat a column."""
        if self._layout.declared.is_exact:  # as it was exported, so no sum is more than chance
            return self._amounts()
        headings = self._layout.headings
        self._drop_lines([counts.is_total(line.text) for line in self._lines])
        self._drop_columns([counts.is_total(headings[k]) or self._repeats(k) for k in self._columns])
        amounts = self._amounts()
        self._drop_lines(self._sums(amounts, [line.text for line in self._lines], is_row=True))
        amounts = self._amounts()
        self._drop_columns(
            self._sums(csr_array(amounts.T), [headings[k] for k in self._columns], is_row=False)
        )
        amounts = self._amounts()
        self._drop_summed_weights(amounts)
        self._check_percentages(amounts)
        return amounts

    def _repeats(self, column: int) -> bool:
        """Whether it gives another column's counts as percentages."""
        heading = self._layout.headings[column]
        name = counts.without_percent(heading)
        others = [self._layout.headings[k] for k in self._layout.grammars]
        plain = [other for other in others if counts.without_percent(other) == other]
        return name != heading and any(other.startswith(name) for other in plain)

    def _drop_lines(self, dropped: Sequence[bool]) -> None:
        for line in compress(self._lines, dropped):
            self._rows.leave_out(line.number)
        kept = [s for s, is_dropped in enumerate(dropped) if not is_dropped]
        self._lines, self._grid = [self._lines[s] for s in kept], csr_array(self._grid[kept])

    def _drop_columns(self, dropped: Sequence[bool]) -> None:
        if names := [self._layout.headings[column] for column in compress(self._columns, dropped)]:
            self._spelling.notes.append(f"Left out as totals or percentages: {', '.join(names)}.")
        kept = [k for k, is_dropped in enumerate(dropped) if not is_dropped]
        if not kept:
            raise StudyError("has totals, but no column for any grammar")
        self._columns, self._grid = [self._columns[k] for k in kept], csr_array(self._grid[:, kept])
        self._grid.sort_indices()

    def _amounts(self) -> csr_array:
        texts = self._texts()
        for text in texts:
            if not counts.is_count(text):
                raise self._refuse(text, f"{quoted(text)} stands among counts; write a number, or 0 for none")
        decimal, values = self._decimal_mark(texts), {}
        for text in texts:
            try:
                values[text] = counts.amount(text, decimal)
            except StudyError as error:
                raise self._refuse(text, error.cause) from None
        amounts = self._grid.astype(float)
        amounts.data = np.array([values.get(text, 0.0) for text in self._cells.texts])[self._grid.data]
        amounts.eliminate_zeros()
        return amounts

    def _decimal_mark(self, texts: Sequence[str]) -> str | None:
        if self._choices.decimal or self._source.is_workbook:
            return DECIMAL_MARKS[self._choices.decimal] or "."
        mark, text = counts.decimal_mark(texts), counts.doubtful(texts)
        if text is None:
            return mark
        if self._source.separator == ",":  # which goes with a decimal point
            mark = None if mark == "," and "." in text else mark or "."
        if mark:
            return mark
        raise decimal_question(cell_place(*self._place(text), self._layout.headings), text)

    def _sums(self, amounts: csr_array, labels: Sequence[str], is_row: bool) -> list[bool]:
        """Which of the first and last rows of `amounts` holds totals. Asks where that is not sure."""
        found = [False] * len(labels)
        for k in (len(labels) - 1, 0) if len(labels) > 1 and self._choices.totals is not False else ():
            own = amounts[[k]].toarray()[0]
            adds_up = _are_close(own, amounts.sum(axis=0) - own).all()
            is_called = counts.may_be_total(labels[k]) or not labels[k]
            is_unlikely = (
                adds_up and len(labels) > 2 and own.sum() >= _NO_CHANCE and np.count_nonzero(own) > 1
            )
            if (adds_up and is_called) or (self._choices.totals and (is_called or is_unlikely)):
                found[k] = True
                break
            if (is_called and labels[k]) or is_unlikely:
                raise self._totals_question(k, labels[k], is_row)
        return found

    def _totals_question(self, position: int, label: str, is_row: bool) -> Question:
        if is_row:
            place, other = cell_place(self._lines[position].number), "a sentence"
        else:
            place, other = cell_place(self._layout.first - 1, self._columns[position]), "a grammar"
        return Question(
            f"{place}: does {quoted(label)} hold totals, or is it {other}?",
            Answer("It holds totals", {"totals": True}),
            Answer(f"It is {other}", {"totals": False}),
        )

    def _drop_summed_weights(self, amounts: csr_array) -> None:
        """A column such as `count` that sums each row would weigh every sentence twice over."""
        given = [self._rows.cell(line.row, "weight") for line in self._lines]
        if self._choices.totals is False or not all(map(counts.is_count, given)):
            return
        decimal = self._decimal_mark(self._texts())
        try:
            weights = np.array([counts.amount(cell, decimal or ".") for cell in given])
        except StudyError:
            return
        if len(given) and _are_close(weights, amounts.sum(axis=1)).all():
            columns = dict(self._layout.columns)
            heading = self._layout.headings[columns.pop("weight")]
            self._spelling.notes.append(f"Left out as totals: {heading}.")
            layout = replace(self._layout, columns=columns)
            self._rows = Rows(self._source, layout, self._choices, self._spelling.notes)

    def _check_percentages(self, amounts: csr_array) -> None:
        """Weights compare the sentences of one grammar, so each column must be all of one kind."""
        if not amounts.nnz:
            return
        texts, grid = self._cells.texts, self._grid
        is_percentage = np.array(list(map(counts.is_percentage, texts)))[grid.data]
        has_percentages = np.bincount(grid.indices[is_percentage], minlength=len(self._columns)) > 0
        is_nothing = np.array([not text.strip("0.,% ") for text in texts])[grid.data]
        for k in np.flatnonzero(has_percentages[grid.indices] & ~is_percentage & ~is_nothing)[:1].tolist():
            line = self._lines[int(np.searchsorted(grid.indptr, k, side="right")) - 1]
            cause = f"{quoted(texts[grid.data[k]])} stands among percentages; make the column all of one kind"
            raise self._rows.error(cause, line.number, self._columns[grid.indices[k]])
        whole = np.array(100.0 if amounts.max() > 1 else 1.0)  # a workbook holds 45% as 0.45
        is_across = _are_close(amounts.sum(axis=1), whole).all()
        is_down = _are_close(amounts.sum(axis=0), whole).all()
        if is_across and not is_down and min(amounts.shape) > 1 and self._choices.shape is None:
            raise Question(
                "each row adds up to 100%, so these may be the languages' shares of each sentence; "
                "weights must be the sentences' counts or shares within each language",
                Answer("They are weights all the same", {"shape": "grid"}),
                Answer("Use them only as ticks", {"shape": "grid", "counts": False}),
            )


def _have_counts(texts: Sequence[str]) -> bool:
    return any(counts.is_count(text) and not cells.is_tick(text) for text in texts)


def _are_close(first: Floats, second: Floats) -> Bools:
    """Counts add up exactly, and shares as nearly as their rounding allows."""
    are_counts = not (first % 1).any() and not (second % 1).any()
    return np.isclose(first, second, rtol=0 if are_counts else 0.01, atol=0)


def _weights(
    amounts: csr_array, listed: Sequence[int], sentences: Sequence[Sentence]
) -> dict[int, dict[str, Weight]]:
    pairs = csr_array(amounts.T).tocoo()
    uneven = pairs.data != 1
    limits.require(int(uneven.sum()), limits.WEIGHTS, "weights of a sentence in one grammar")
    weights: dict[int, dict[str, Weight]] = {}
    for g, s, amount in zip(
        *(part[uneven].tolist() for part in (pairs.row, pairs.col, pairs.data)), strict=True
    ):
        weights.setdefault(listed[g], {})[sentences[s].text] = amount
    return weights
