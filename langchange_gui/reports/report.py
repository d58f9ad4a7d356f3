"""What every report consists of."""

from bisect import bisect_right
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from langchange_gui.charts import Chart
from model.settings import Caution

Cell = str | int | float | None
Block = Sequence[Any] | NDArray[Any]


class Table:
    """Columns, given as blocks side by side: a sequence is one column, and a 2-D array several.

    None and NaN are blank, and so is whatever lies below a short block.
    `shares` are the headings of the columns that a screen shows as percentages.
    """

    def __init__(self, columns: Sequence[str], *blocks: Block, shares: Collection[str] = ()) -> None:
        self.columns, self.shares = columns, frozenset(shares)
        self._blocks = [
            block if isinstance(block, np.ndarray) else np.array(block, dtype=object) for block in blocks
        ]
        self._blocks = [block[:, None] if block.ndim == 1 else block for block in self._blocks]
        self._firsts = [0, *accumulate(block.shape[1] for block in self._blocks)]

    @classmethod
    def of_rows(
        cls, columns: Sequence[str], rows: Sequence[Sequence[Any]], shares: Collection[str] = ()
    ) -> "Table":
        return cls(columns, np.array(rows, dtype=object).reshape(len(rows), len(columns)), shares=shares)

    @classmethod
    def of_columns(cls, columns: Mapping[str, Block], shares: Collection[str] = ()) -> "Table":
        """From single columns, by their headings."""
        return cls(list(columns), *columns.values(), shares=shares)

    def __len__(self) -> int:
        return max(map(len, self._blocks), default=0)

    def cell(self, row: int, column: int) -> Cell:
        k = bisect_right(self._firsts, column) - 1
        return (
            _plain(self._blocks[k].item(row, column - self._firsts[k]))
            if row < len(self._blocks[k])
            else None
        )

    def texts(self) -> Iterator[str]:
        """The headings, and every cell that is not a number."""
        yield from self.columns
        for block in self._blocks:
            if block.dtype.kind in "OU":
                yield from (cell for cell in block.flat if isinstance(cell, str))

    def rows(self) -> Iterator[list[Cell]]:
        for row in range(len(self)):
            cells: list[Cell] = []
            for block in self._blocks:
                if row >= len(block):
                    cells += [None] * block.shape[1]
                elif block.dtype == object or np.isnan(block[row]).any():
                    cells += map(_plain, block[row].tolist())
                else:
                    cells += block[row].tolist()
            yield cells


def _plain(value: Any) -> Cell:
    cell: Cell = value.item() if isinstance(value, np.generic) else value
    return None if cell != cell else cell


class Link(NamedTuple):
    """A view to open, and settings to give it first, by their paths."""

    view: str
    changes: Sequence[tuple[str | tuple[str, ...], object]] = ()


@dataclass(frozen=True, eq=False)
class Report:
    table: Table
    chart: Chart | None = None
    summary: str = ""  # a sentence or two on what this shows
    cautions: Sequence[Caution] = ()
    announced: bool = False  # whether a command should print the summary too, on standard error
    aside: Table | None = None  # shown under the chart
    readable: Table | None = None  # shown in place of a table that has no chart, in the theory's terms
    inputs: tuple[Path, ...] = ()  # the files that its study reads, which saving it must not replace
