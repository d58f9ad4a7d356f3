import numpy as np
import pytest

import model
from model.history.comparison import compare
from model.history.goals import work_backward
from model.history.observations import observations
from model.history.prediction import rows_in_use
from model.tables.dates import span
from model.work import finish
from tests.studies import french, study_of, two_grammars


def from_text(tmp_path, text, **history):
    (tmp_path / "c.csv").write_text(text, "utf-8")
    return study_of({"history": {"file": str(tmp_path / "c.csv"), **history}})


@pytest.mark.parametrize(
    ("text", "history"),
    [
        ("year,count,total\n1450,300,1200\n1500,3,4\n", {}),
        ("1450,300,1200\n1500,3,4\n", {}),
        (
            "Counts, 2nd draft\n\n Period ; COUNT ; Total\n1425–75;300;1.200\n;;\n1500;3;4\nTotal;303;1204\n",
            {},
        ),
        ("begin,end,do,other\n1425,1475,300,900\n1500,1500,3,1\n", {}),
        (
            "# a note\nstart\tend\toutgoing\tincoming\ttotal\n# "
            "more\tNA\n1425-01-01\t1474-12-31\tNA\t300\t1,200\n1490-01-01\t1509-12-31\t1\t3\t4\n",
            {},
        ),
        (
            "year,S-V,VS,null\n1450,900,301,1\n1500,1,3,0\n",
            {"columns": {"count": "VS - null", "total": "S-V+VS-null"}},
        ),
        (
            "date,variant\n" + "1450,do\n" * 300 + "1450,DO\n" * 900 + "1500,do\n" * 3 + "1500,simple\n",
            {"columns": {"token": "variant", "counted": ["do"]}},
        ),
        ("year,percent,n\n1450,25%,1200\n1500,75,4\n", {}),
    ],
)
def test_observations_as_people_write_them(text, history, tmp_path):
    data = observations(from_text(tmp_path, text, **history).history)
    assert (data.years.tolist(), data.shares.tolist(), data.totals.tolist()) == (
        [1450, 1500],
        [0.25, 0.75],
        [1200, 4],
    )


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("c. 1400", (1400, 1400)),
        ("1420s", (1420, 1430)),
        ("1390 to 1425", (1390, 1425)),
        ("31/12/1424", (1425 - 1 / 366, 1425)),
        ("31 Dec 1424", (1425 - 1 / 366, 1425)),
        ("May 0050", (50 + 120 / 365, 50 + 121 / 365)),
        ("0004-12-31", (5 - 1 / 366, 5)),
        ("August 1401", (1401 + 212 / 365, 1401 + 213 / 365)),
        ("1401-01-01 00:00:00+0000", (1401, 1401 + 1 / 365)),
        ("13th c.", (1200, 1300)),
        ("2nd century BC", (-200, -100)),
        ("300 BCE", (-300, -300)),
        ("300-250 B.C.", (-300, -250)),
        ("AD 79", (79, 79)),
        ("a1400", (1400, 1400)),
        ("?c1500", (1500, 1500)),
    ],
)
def test_years(text, years):
    assert span(text) == pytest.approx(years)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("year,count,total\n\n1400,5,4\n", r"c\.csv: row 3: the count, 5, is above its total, 4"),
        ("year,count,total\n1400,2.5,4\n", r"row 2, column 2 \(count\): .*not a count"),
        ("year,count,total\n1400,1,4\nsoon,1,4\n", r"row 3, column 1 \(year\)"),
        ("year,count,total\n01/02/1400,1,4\n", "day or the month first"),
        ("year,count,total\n1475-1425,1,4\n", "ends before it begins"),
        ("year,count,total\n2001-03,1,4\n", "a month or a period"),
        ("year,count,total\n1400 1450,1,4\n", "is not a year"),
        ("year,count,total\n1400,1,4\nyear,total,count\n1500,4,4\n", 'row 3, column 1 .*"year" is not'),
        ("variant,1400,1450,1500\nnew,2,5,9\nold,18,15,11\n", "row 1: the dates run across"),
        ("year,variant,n\n1400,new,2\n1400,old,\n", "row 3: n is missing"),
        ("year,percent\n1400,0.1\n1500,0.9\n", "no value of percent is above 1"),
        ("year,SV,VS,null\n1400,3,4,5\n", "history.columns: say which"),
    ],
)
def test_refusals(text, message, tmp_path):
    with pytest.raises(model.StudyError, match=message):
        observations(from_text(tmp_path, text).history)


def test_rows_left_out_are_counted(tmp_path):
    text = "year,count,total,genre\n1400,0,0,p\n1400,NA,4,p\n1400,1,4,v\n1400,1,4,p\n1500,1,4,p\n"
    (tmp_path / "c.csv").write_text(text)
    history = {"file": str(tmp_path / "c.csv"), "filters": {"genre": ["p"]}, "observe": {"speakers": "1"}}
    data = rows_in_use(model.with_setting(two_grammars(0.5, 0.5), "history", history))
    assert (len(data), data.left_out) == (
        1,
        {"filtered out": 1, "incomplete": 1, "0 of 0": 1, "outside the run": 1},
    )


@pytest.mark.parametrize("embedded", [10, 1])
def test_observations_are_saved_with_the_study(embedded, tmp_path, monkeypatch):
    monkeypatch.setattr("model.study.links.EMBEDDED_ROWS", embedded)
    study = from_text(tmp_path, "year,count,total,text\n1400,1,4,007\n1500,2,4,'=A1\n", colour="text")
    for gone in (False, True):
        if gone:
            (tmp_path / "c.csv").unlink()
        model.save(study, tmp_path / "s.toml")
        assert model.load(tmp_path / "s.toml") == study


def estimates(found, name):
    return {(each.context, each.setting): each for each in found.model(name).estimates}


def test_ellegards_slopes():
    found = finish(
        compare(
            model.with_settings(model.load("english-do"), [("history.dispersion", 1), ("history.free", [])])
        )
    )
    slopes = [each for each in found.model("logistic").estimates if each.setting == "slope"]
    assert [100 * each.value for each in slopes] == pytest.approx([3.706, 3.355, 3.410], abs=5e-4)
    assert [100 * (each.high - each.low) / 3.92 for each in slopes] == pytest.approx(
        [0.212, 0.311, 0.472], abs=0.004
    )
    assert found.constant_rate.p > 0.5


def test_dispersion_and_aic_are_those_of_a_quasi_binomial_glm():
    from scipy.stats import binom

    counts, totals = np.array([5, 40, 30, 90, 70]), 100
    study = study_of(
        {"history": {"rows": [[1400 + 10 * k, int(count), totals] for k, count in enumerate(counts)]}}
    )
    design, weights = np.column_stack([np.ones(5), np.arange(5.0)]), np.zeros(2)
    for _ in range(20):
        p = 1 / (1 + np.exp(-design @ weights))
        weights += np.linalg.solve(
            design.T * (totals * p * (1 - p)) @ design, design.T @ (counts - totals * p)
        )
    dispersion = ((counts - totals * p) ** 2 / (totals * p * (1 - p))).sum() / 3
    found = finish(compare(study))
    assert estimates(found, "logistic")["", "slope"].value == pytest.approx(weights[1] / 10, rel=1e-6)
    assert found.dispersion == pytest.approx(dispersion, rel=1e-6)
    assert found.model("logistic").aic == pytest.approx(
        -2 * binom.logpmf(counts, totals, p).sum() / dispersion + 4, rel=1e-6
    )


def planted(seed, spread=1, total=400, **history):
    """Counts from the French space with 12% contact and 40 examples, as a study that starts from other
    values.
    """
    truth = french("11011", generations=8, examples=40, input={"contact": {"share": 0.12, "mix": "10100"}})
    random, times = np.random.default_rng(seed), np.arange(0.25, 8, 0.25)
    shares = np.interp(times, np.arange(9), model.run(truth).shares[:, 1::2].sum(axis=1))
    if spread > 1:
        size = (total - spread) / (spread - 1)
        shares = random.beta(shares * size, (1 - shares) * size)
    rows = [
        [1200 + 25 * t, int(count), total]
        for t, count in zip(times, random.binomial(total, shares), strict=True)
    ]
    history = {
        "rows": rows,
        "observe": {"speakers": "****1"},
        "first_year": 1200,
        "free": ["input.contact.share"],
    } | history
    return model.with_settings(truth, [("input.contact.share", 0.6), ("history", history)])


def test_planted_settings_are_recovered():
    study = planted(
        0, total=10**6, free=["input.contact.share", "learner.examples", "history.years_per_generation"]
    )
    found = finish(compare(model.with_setting(study, "learner.examples", 300)))
    assert [each.value for each in found.model("study").estimates] == pytest.approx([0.12, 40, 25], rel=0.01)
    assert found.ranked[0].study.learner.examples == 40


@pytest.mark.parametrize("spread", [1, 12])
def test_intervals_cover_the_truth_about_95_times_in_100(spread):
    fits = (finish(compare(planted(seed, spread))).model("study").estimates[0] for seed in range(80))
    assert 71 <= sum(each.low <= 0.12 <= each.high for each in fits) <= 79


def test_a_fit_says_when_it_means_little():
    study = planted(
        0, free=["input.contact.share", "learner.eagerness"], bounds={"input.contact.share": [0.3, 0.9]}
    )
    assert [each.remark for each in finish(compare(study)).model("study").estimates] == [
        "lies on its lower bound",
        "is not determined by the data",
    ]
    assert not finish(compare(planted(0, observe={"speakers": "****0"}))).model("study").follows_trend


def test_percentages_get_no_likelihood_figures(tmp_path):
    found = finish(compare(from_text(tmp_path, "year,percent\n1400,10\n1450,50\n1500,90\n")))
    slope = estimates(found, "logistic")["", "slope"]
    assert (slope.value, slope.low, found.model("logistic").aic) == (
        pytest.approx(np.log(9) / 50),
        None,
        None,
    )


def test_a_rival_is_refitted_to_the_same_rows(tmp_path):
    rival = french("11011", kind="reward-penalty", input={"contact": {"mix": "10100"}})
    model.save(model.with_setting(rival, "history.free", ["learner.rate"]), tmp_path / "rival.toml")
    found = finish(compare(planted(0, total=10**5, rivals=[str(tmp_path / "rival.toml")])))
    assert found.ranked[0].name == "study"
    assert found.model("rival.toml").estimates[0].setting == "learner.rate"


def test_working_backward_finds_the_exact_threshold():
    goal = {"observe": {"speakers": "1"}, "share": 0.05, "generation": 3, "setting": "population.start.0"}
    study = model.with_setting(two_grammars(0.5, 0.75, examples="limit"), "history.goal", goal)
    assert finish(work_backward(study)).stretches == (
        pytest.approx((19 / 27, 1), abs=1e-7),
    )  # the odds double each time
    assert finish(work_backward(model.with_setting(study, "history.goal.share", 0))).stretches == ()


def test_case_matters_in_patterns_but_not_in_words(tmp_path):
    text = "year,count,total,context\n1400,1,4,X V s\n1400,1,4,X V S\n1400,1,4,Prose\n1400,1,4,prose\n"
    data = observations(from_text(tmp_path, text).history)
    assert (data.contexts.names, len(data.notes)) == (["X V s", "X V S", "Prose"], 1)


def test_free_shares_of_one_mix_stay_shares():
    free = ["population.start.11011", "population.start.11111"]
    found = finish(compare(model.with_setting(planted(0, free=free), "input.contact.share", 0.12))).model(
        "study"
    )
    assert [each.value for each in found.estimates] == pytest.approx(
        [model.setting(found.study, path) for path in free], abs=1e-4
    )
    both = {
        "rows": [[1400, 1, 4]],
        "observe": {"speakers": "0"},
        "free": ["population.start.0", "population.start.1"],
    }
    with pytest.raises(model.StudyError, match="leave one of them out"):
        finish(compare(model.with_setting(two_grammars(0.5, 0.5), "history", both)))
