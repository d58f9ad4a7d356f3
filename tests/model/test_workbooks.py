"""A workbook is read as a spreadsheet shows it."""

import openpyxl
import pytest
from python_calamine import CalamineWorkbook

import model
from model.history.observations import observations
from model.tables.questions import Question
from model.tables.reader import Source
from tests.studies import study_of

COUNTS = [["year", "count", "total"], [1400, 2, 20], [1500, 9, 20]]


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


@pytest.fixture
def file(tmp_path):
    return tmp_path / "t.xlsx"


def observed(book, file, **keys):
    book.save(file)
    return observations(study_of({"history": {"file": str(file), **keys}}).history)


def test_the_first_visible_sheet_is_read(file):
    book = workbook(old=[COUNTS[0], [1300, 1, 2]], blank=[], now=COUNTS)
    book["old"].sheet_state = "hidden"
    book.active = 2
    assert observed(book, file).years.tolist() == [1400, 1500]
    assert observed(book, file, sheet="old").years.tolist() == [1300]


def test_a_sheet_of_notes_asks_for_another(file):
    with pytest.raises(Question, match=r"--set history\.sheet=data"):
        observed(workbook(notes=[["Read me"]], data=COUNTS), file)


def test_merged_cells_fill_their_range_but_a_title_stays_one_cell(file):
    rows = [["main", 1400, 2, 20], [None, 1500, 9, 20], ["sub", 1400, 1, 20], [None, 1500, 6, 20]]
    book = workbook(data=[["Year"], ["context", *COUNTS[0]], *rows])
    for cells in ("A1:D1", "A3:A4", "A5:A6"):
        book["data"].merge_cells(cells)
    contexts = observed(book, file).contexts
    assert (contexts.names, contexts.codes.tolist()) == (["main", "sub"], [0, 0, 1, 1])


def test_an_error_is_no_weight(file):
    workbook(data=[["sentence", "masks", "weight"], ["a", "[1]", 2], ["b", "[0]", "#DIV/0!"]]).save(file)
    with pytest.raises(model.StudyError, match=r"row 3, column 3 \(weight\): #DIV/0!"):
        study_of({"space": {"file": str(file)}})


def test_observations_with_errors_are_left_out_and_counted(file):
    data = observed(workbook(data=[*COUNTS, ["#N/A", 1, 2], [1600, "#REF!", 2]]), file)
    assert (len(data), data.left_out) == (2, {"spreadsheet error": 2})


def test_numbers_have_the_digits_that_a_spreadsheet_keeps(file):
    workbook(data=[[0.07 * 100, 0.1 + 0.7, 1234567.125]]).save(file)
    assert Source(file).head == [["7", "0.8", "1234567.125"]]


@pytest.mark.parametrize(("cell", "column"), [("Z1048576", 26), ("XFD1048576", 16384)])
def test_a_far_cell_is_named_before_the_sheet_is_loaded(cell, column, file, monkeypatch):
    book = workbook(data=COUNTS)
    book["data"][cell] = "x"
    monkeypatch.delattr(CalamineWorkbook, "get_sheet_by_name")
    with pytest.raises(
        model.StudyError, match=f"10 cells filled, but reaches to row 1048576, column {column}"
    ):
        observed(book, file)


def test_far_formatting_and_far_cells_on_other_sheets_do_no_harm(file):
    book = workbook(data=COUNTS, notes=[])
    book["data"]["Z1048576"].number_format = "0.00"
    book["notes"]["XFD1048576"] = "x"
    assert len(observed(book, file)) == 2
