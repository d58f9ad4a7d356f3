"""Drift or selection: its table, its words and its view."""

import pytest

import model
from langchange_gui import reports
from model import StudyError
from model.work import finish


def rows_of(context, counts, total=50):
    return [
        {"year": 1500 + 10 * k, "context": context, "count": n, "total": total} for k, n in enumerate(counts)
    ]


def report_of(rows, **options):
    changes = [("history.rows", rows), *((f"view.drift.{key}", value) for key, value in options.items())]
    return finish(reports.drift.drift(model.with_settings(model.load("figure-3"), changes)))


RISE = rows_of("rise", [10, 18, 24, 35, 41])


def test_each_context_has_both_tests_whatever_the_others_are():
    alone = report_of(RISE).table
    assert list(alone.columns) == ["context", "test", "statistic", "p", "selection", "size"]
    hidden, increment = alone.rows()
    assert hidden[:2] == ["rise", "hidden"] and hidden[4] == pytest.approx(0.074, abs=0.005)
    assert increment == pytest.approx(["rise", "increment", 7.015797, 0.005948, None, None], abs=1e-6)
    assert list(report_of(rows_of("other", [5, 9, 4]) + RISE).table.rows())[2:] == [hidden, increment]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (rows_of("a", [3, 9]) * 2, "at least 3 different dates"),
        (rows_of("a", [0] * 5), "is 0% at every date"),
        (rows_of("a", [50] * 5), "is 100% at every date"),
        ([{"year": 1500 + k, "percent": 7.5 * k} for k in range(5)], "no counts"),
    ],
)
def test_what_cannot_be_tested_gets_a_reason_and_no_number(rows, words):
    report = report_of(rows)
    assert words in report.summary
    assert [row[2:] for row in report.table.rows()] == [[None] * 4] * 2


def test_the_verdict_follows_the_p_value():
    steady = rows_of("steady", [5, 8, 11, 15, 20, 25, 30, 35, 39, 42, 45])
    rows = rows_of("none", [0] * 4) + steady + rows_of("wander", [20, 28, 33, 25, 19, 24])
    report = report_of(rows)
    assert [row[1] for row in report.aside.rows()] == ["untested: always 0%", "rejected", "not ruled out"]
    assert report.summary.startswith("“steady”: Drift alone is unlikely to give this rise")
    assert "Of 2 contexts, 1 has" in report.summary and "“none” (always 0%)" in report.summary
    assert "does not show that it was drift" in report_of(rows, context="Wander").summary


def test_too_much_work_is_refused():
    with pytest.raises(StudyError, match="fewer simulations"):
        report_of(rows_of("a", [20, 21, 25] * 70), simulations=100_000)


def test_the_view_draws_the_chosen_context_and_ignores_the_theory(app):
    app.open(model.load("english-do"), "drift")
    shown = app.view.job.result
    app.set("input.overlap.a", 0.8)
    assert app.view.job.result is shown
    app.view.context.picked.emit(2)
    report = app.settle()
    assert report.summary.startswith("“negative questions”")
    assert report.chart.marks[-1].y[0] == pytest.approx(2 / 17)
    assert list(report.table.rows()) == list(shown.table.rows())


def test_a_rare_variant_fills_the_plot():
    rare, common = (
        report_of(rows_of("a", counts, 1000)).chart.y for counts in ([9, 14, 11], [991, 986, 989])
    )
    assert rare.low < 0 and 0.014 < rare.high < 0.1
    assert 0.9 < common.low < 0.986 and common.high > 1
