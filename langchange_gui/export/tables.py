"""A report's numbers, at full precision."""

import csv
import io
from collections.abc import Iterator

from langchange_gui.reports import Table
from model import disk
from model.tables.cells import guarded
from model.work import checkpoint

_PIECE = 2**16  # characters


def table_pieces(table: Table, separator: str = ",") -> Iterator[str]:
    """Its text, some rows at a time: as a whole it can be several times the size of its numbers."""
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter=separator, lineterminator="\n")
    writer.writerow(map(guarded, table.columns))
    for row in table.rows():
        checkpoint()
        writer.writerow([guarded(cell) if type(cell) is str else cell for cell in row])
        if stream.tell() > _PIECE:
            yield stream.getvalue()
            stream.seek(0)
            stream.truncate()
    yield stream.getvalue()


def table_text(table: Table) -> str:
    """As a spreadsheet expects it on the clipboard."""
    return "".join(table_pieces(table, "\t"))


def table_bytes(table: Table) -> Iterator[bytes]:
    """As a CSV file."""
    yield disk.csv_mark(table.texts())
    for piece in table_pieces(table):
        yield piece.encode()
