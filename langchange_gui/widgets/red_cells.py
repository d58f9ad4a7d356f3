"""Cells whose text the study refused, and how they stay with their own rows and columns."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

Cell = tuple[int, int]  # a position in the study, and a column


class RedCell(NamedTuple):
    text: str
    cause: str
    held: str  # what the study has there


class Keys(NamedTuple):
    """What each row and column of a table stands for."""

    rows: Sequence[Hashable]
    columns: Sequence[Hashable]


def destinations(old: Keys, new: Keys, cells: Sequence[Cell]) -> dict[Cell, Cell]:
    """Where these cells are now. Those whose row or column has gone are left out."""
    rows, columns = _moves(old.rows, new.rows), _moves(old.columns, new.columns)
    found = {}
    for position, column in cells:
        below_last = position - len(old.rows)
        row = len(new.rows) + below_last if below_last >= 0 else rows.get(position)
        if row is not None and column in columns:
            found[position, column] = (row, columns[column])
    return found


def _moves(old: Sequence[Hashable], new: Sequence[Hashable]) -> dict[int, int]:
    places, known = {key: position for position, key in enumerate(new)}, set(old)
    moves = {}
    for position, key in enumerate(old):
        still_there = position < len(new) and new[position] == key
        if key in places and not still_there:
            moves[position] = places[key]
        elif still_there or (position < len(new) and new[position] not in known):  # or renamed
            moves[position] = position
    return moves
