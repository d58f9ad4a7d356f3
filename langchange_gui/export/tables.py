"""A report's numbers, at full precision."""

import csv
import io
from typing import TextIO

from langchange_gui.reports import Table
from model import disk
from model.tables.cells import guarded
from model.work import checkpoint


def write_table(table: Table, stream: TextIO, separator: str = ",") -> None:
    writer = csv.writer(stream, delimiter=separator, lineterminator="\n")
    writer.writerow(map(guarded, table.columns))
    for row in table.rows():
        checkpoint()
        writer.writerow([guarded(cell) if type(cell) is str else cell for cell in row])


def table_text(table: Table) -> str:
    """As a spreadsheet expects it on the clipboard."""
    stream = io.StringIO()
    write_table(table, stream, "\t")
    return stream.getvalue()


def table_bytes(table: Table) -> bytes:
    """As a CSV file."""
    stream = io.StringIO()
    write_table(table, stream)
    return disk.csv_bytes(stream.getvalue())
