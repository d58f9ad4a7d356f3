"""Notes keep their stars, and tables round on the screen alone."""

import pytest
from PySide6.QtWidgets import QApplication

from langchange_gui.reports import Table
from langchange_gui.widgets.prose import Prose
from langchange_gui.widgets.sheet import Sheet, TableModel
from langchange_gui.widgets.stars import with_stars_kept


@pytest.mark.parametrize(
    ("typed", "width", "shown"),
    [
        ("*1**1", 5, "*1**1"),
        ("*1**1", 3, "*1**1"),
        ("masks [*1**1] or 1***0, and **1**.", 5, "masks [*1**1] or 1***0, and **1**."),
        ("**1 or 1**", 3, "**1 or 1**"),
        ("*1* and *0*", 3, "*1* and *0*"),
        ("2*drop*(1-x)*3 and 2 * y", 3, "2*drop*(1-x)*3 and 2 * y"),
        ("`*1**1` and \\*1\\*", 5, "*1**1 and *1*"),
        ("```\n*1**1\n```", 5, "*1**1"),
        ("a\n\n    *1**1\n", 5, "a\n*1**1"),
        ("**Figure 3** in *1997*, *10 children*", 3, "Figure 3 in 1997, 10 children"),
        ("* one *do*\n* *1**1", 5, "one do\n*1**1"),
    ],
)
def test_notes_keep_the_stars_of_masks_and_formulas(qtbot, typed, width, shown):
    page = Prose()
    page.show_markdown(with_stars_kept(typed, width))
    assert page.toPlainText().strip() == shown


def test_the_notes_panel_does_so(app):
    app.set("notes", "The mask *1**1")
    assert app.window.notes.page.toPlainText() == "The mask *1**1"


def test_a_table_is_rounded_by_its_columns_meaning_and_copied_whole(qtbot):
    columns = ["word", "learner.examples", "L1", "radius"]
    rows = [["limit", "limit", 1 / 12, 7.7e-09], ["a", 64, 7.7e-11, 1 / 12]]
    cells = TableModel()
    sheet = Sheet("Numbers", cells)
    cells.show_table(Table.of_rows(columns, rows, shares=["L1"]))
    assert [[cells.shown(row, column) for column in range(4)] for row in range(2)] == [
        ["limit", "∞", "8.3%", "7.7 × 10⁻⁹"],
        ["a", "64", "<0.001%", "0.0833"],
    ]
    sheet.selectAll()
    sheet.copy()
    assert QApplication.clipboard().text().splitlines()[0] == f"limit\tlimit\t{1 / 12}\t7.7e-09"
