"""The sheets of a workbook, as the text that a spreadsheet shows."""

import datetime
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING
from xml.etree import ElementTree

from model import disk
from model.errors import StudyError, unknown
from model.tables.cells import Row, spelled

if TYPE_CHECKING:
    from python_calamine import CalamineSheet, CalamineWorkbook

_SMALL_AREA = 1_000_000  # cells, filled or not
_MOST_AREA_PER_CELL = 100  # in a larger sheet, for each cell that is filled
_FILLED_CELL = re.compile(rb'\br="([A-Z]+)(\d+)"[^<>]*>\s*<(?:\w+:)?(?:v|is|f)\b')


def sheet_names(path: Path) -> list[str]:
    """The names of a workbook's sheets, with the hidden ones last."""
    with _opened(path) as book:
        return _names(book)


def read_sheet(path: Path, name: str | None) -> tuple[str, list[Row]]:
    """A sheet's name and rows. With no name, it is the first visible sheet that has anything in it."""
    with _opened(path) as book:
        names = _names(book)
        if name and name not in names:
            raise StudyError(unknown("sheet", name, names))
        for each in [name] if name else names:
            if rows := _rows(book, path, each):
                return each, rows
    return name or "", []


@contextmanager
def _opened(path: Path) -> Iterator["CalamineWorkbook"]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        with disk.opened(path) as file:
            yield CalamineWorkbook.from_filelike(file)
    except (CalamineError, zipfile.BadZipFile, ElementTree.ParseError) as error:
        raise StudyError(f"is not a workbook that can be read ({error})") from None


def _names(book: "CalamineWorkbook") -> list[str]:
    from python_calamine import SheetTypeEnum, SheetVisibleEnum

    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    return [sheet.name for sheet in sheets]


def _rows(book: "CalamineWorkbook", path: Path, name: str) -> list[Row]:
    from python_calamine import MergedCellsNotSupported

    # The library allocates the whole rectangle, so where it can be, that is measured first.
    _require_compact(name, *_xlsx_extent(path, name))
    try:
        sheet = book.get_sheet_by_name(name, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except MergedCellsNotSupported:
        sheet, merged = book.get_sheet_by_name(name, load_merged_cells=False), []
    _require_compact(name, *_loaded_extent(sheet))
    values = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    rows = [list(map(_cell_text, row)) for row in values]
    for first, last in merged:
        _spread(rows, first, last)
    return rows


def _xlsx_extent(path: Path, name: str) -> tuple[int, int, int]:
    """The last row and column that hold anything, and how many cells do; zeros for other formats."""
    height = filled = 0
    letters = {b""}
    for cell in _FILLED_CELL.finditer(_xlsx_sheet(path, name)):
        letters.add(cell[1])
        height = max(height, int(cell[2]))
        filled += 1
    width = 0
    for letter in max(letters, key=lambda column: (len(column), column)):
        width = 26 * width + letter - ord("A") + 1
    return height, width, filled


def _xlsx_sheet(path: Path, name: str) -> bytes:
    if not zipfile.is_zipfile(path):
        return b""
    with zipfile.ZipFile(path) as archive:
        parts = archive.namelist()
        if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= set(parts):
            return b""
        sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        own = [sheet for sheet in sheets if sheet.get("name") == name]
        ids = [value for sheet in own for key, value in sheet.items() if key.endswith("}id")]
        for link in ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels")):
            part = "xl/" + link.get("Target", "").removeprefix("/").removeprefix("xl/")
            if link.get("Id") in ids and part in parts:
                return archive.read(part)
    return b""


def _loaded_extent(sheet: "CalamineSheet") -> tuple[int, int, int]:
    if sheet.end is None:
        return 0, 0, 0
    filled = sum(len(row) - row.count("") for row in sheet.iter_rows())
    return sheet.end[0] + 1, sheet.end[1] + 1, filled


def _require_compact(name: str, height: int, width: int, filled: int) -> None:
    if height * width > max(_SMALL_AREA, _MOST_AREA_PER_CELL * filled):
        raise StudyError(
            f"the sheet {name} has only {filled:,} cells filled, but reaches to row {height}, "
            f"column {width}; clear whatever lies far from the table"
        )


def _spread(rows: list[Row], first: tuple[int, int], last: tuple[int, int]) -> None:
    """Give every cell of a merged range its text. A title, alone in its row, stays one cell."""
    top, left = first
    if top >= len(rows) or left >= len(rows[top]):
        return
    text = rows[top][left]
    is_title = sum(map(bool, rows[top])) == 1
    for row in rows[top : last[0] + 1]:
        end = left + 1 if is_title else min(last[1] + 1, len(row))
        row[left:end] = [text] * (end - left)


def _cell_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        # A spreadsheet keeps 15 digits. What lies beyond is noise, as in 7.000000000000001, and a
        # longer setting must not pass for the one that was typed.
        return f"{value:.15E}" if abs(value) >= 1e15 else spelled(float(f"{value:.15g}"))
    if isinstance(value, datetime.date):
        return value.isoformat()[:10]
    return str(getattr(value, "value", value))  # an error cell's value is its code, such as #DIV/0!
