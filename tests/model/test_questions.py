"""A table of observations is read rightly, or asks; and each answer that it offers works."""

import shlex

import pytest

import model
from langchange_gui.cli import main
from model.history.observations import observations
from model.tables.questions import Question
from tests.studies import study_of

YEARS, COUNTS = [1250, 1350, 1450], [2, 9, 18]  # of 20
RIGHT = (YEARS, pytest.approx([0.1, 0.45, 0.9]), [20, 20, 20])
RATES = (*RIGHT[:2], None)


def table(header, *patterns):
    """The three observations, each written in these patterns."""
    lines = [header] if header else []
    for row, (year, new) in enumerate(zip(YEARS, COUNTS, strict=True), 1):
        old = 20 - new
        values = {"year": year, "new": new, "old": old, "row": row, "century": year // 100 + 1}
        values |= {"born": year + 30, "new_rate": new * 0.625, "old_rate": old * 0.625}
        values |= {"new_percent": 5 * new, "old_percent": 5 * old}
        lines += [pattern.format(**values) for pattern in patterns]
    return "\n".join(lines) + "\n"


def tokens(header, new, old):
    rows = [
        (new if k < count else old).format(year=year, k=k)
        for year, count in zip(YEARS, COUNTS, strict=True)
        for k in range(20)
    ]
    return "\n".join([header, *rows]) + "\n"


def read(tmp_path, text, settings=None):
    (tmp_path / "c.csv").write_text(text, "utf-8")
    history = {"file": str(tmp_path / "c.csv")}
    for path, value in (settings or {}).items():
        *tables, key = path.split(".")
        level = history
        for name in tables:
            level = level.setdefault(name, {})
        level[key] = value
    return observations(study_of({"history": history}).history)


def numbers(data):
    return data.years.tolist(), data.shares.tolist(), None if data.totals is None else data.totals.tolist()


@pytest.mark.parametrize(
    "text",
    [
        table("year,variant,n", "{year},1,{new}", "{year},0,{old}"),
        table("year,variant,count", "{year},old,{old}", "{year},new,{new}", "{year},Total,20"),
        table("period,count,total", "{century}th c.,{new},20"),
        table("century,count,total", "{century},{new},20"),
        table("decade,count,total", "{year},{new},20"),
        table('"year"\t"count"\t"total"', '"{row}"\t{year}\t{new}\t20'),
        table(",year,do,other", "{row},{year},{new},{old}"),
        table("year,count,total", "{year},{new}.000000000000001,20"),
        table("year,count,total", "{year},{new},20", "z,1,1", "undated,1,1"),
        tokens("year\tleft\tresponse", '{year}\t"come here\t1', '{year}\twent home"\t0'),
        tokens("year\tleft\tright\tresponse", '{year}\t"come\there"\t1', "{year}\twent\thome\t0"),
    ],
)
def test_sure_readings(text, tmp_path):
    assert numbers(read(tmp_path, text)) == RIGHT


# A table; what its questions say, each being given its first answer; and the result.
ASKING = [
    (table("period,count,total", "{century},{new},20"), ["centuries or years"], RIGHT),
    (table("year,count,total", "{year},{new},20", "0,1,1"), ["mark for no date"], RIGHT),
    (table("year,count,total", "{year},{new},20", "9999,1,1"), ["mark for no date"], RIGHT),
    (table("year,count,total", "{year},{new},20", "x,1,1"), ['"x" is not a year'], RIGHT),
    (table("year,age,count,total", "{born},30,{new},20"), ["year of birth"], RIGHT),
    (table("year,do,other,third", "{year},{new},0,{old}"), ["count"], RIGHT),
    (table("year,incoming,outgoing,null", "{year},{new},0,{old}"), ["null may count further"], RIGHT),
    (table("year,a,b", "{year},{new_rate:.3f},{old_rate:.3f}"), ["what is counted", "or a rate"], RATES),
    (table("year,count,other", "{year},{new_rate},{old_rate}"), ["rate"], RATES),
    (table("year,variant,freq", "{year},1,{new}", "{year},0,{old}"), ["freq may say how many"], RIGHT),
    (table("year,variant,count,total", "{year},a,{new},20", "{year},b,{old},20"), ["pooled"], RIGHT),
    (table("year,form,count,total", "{year},a,{new},20", "{year},b,{old},20"), ["add up to 100%"], RIGHT),
    (table("year,form,percent", "{year},a,{new_percent}", "{year},b,{old_percent}"), ["add up"], RATES),
    (table("year,variant,n", "{year},new,{new}", ",old,{old}"), ["n may say", "repeat the cell"], RIGHT),
    (table("", "a\t{year}\t{new}\t7", "b\t{year}\t{old}\t8"), ["column 1, column 2, column 3"], RIGHT),
    (tokens("", "t\tid{k}\tA\t{year}", "t\tid{k}\tB\t{year}"), ["values of column 3 (A, B)"], RIGHT),
    (tokens("", "1:{year}:t@T,1.{k}", "0:{year}:t@T,1.{k}"), ["do colons separate", "say which"], RIGHT),
    (table("year  count  total", "{year}   {new}  20"), ["do spaces separate"], RIGHT),
    ("low,high\n-5,5\n" + table("step,count,total", "{year},{new},20"), ["row 3", "dates"], RIGHT),
    (tokens("year,variant", "{year},invers\u00e9", "{year},direct"), ["which values"], RIGHT),
]


@pytest.mark.parametrize(("text", "questions", "result"), ASKING)
def test_doubtful_readings_ask_and_their_answers_work(text, questions, result, tmp_path):
    settings = {}
    for words in questions:
        with pytest.raises(Question) as asked:
            read(tmp_path, text, settings)
        assert words in asked.value.cause
        settings |= asked.value.answers[0].settings
    assert numbers(read(tmp_path, text, settings)) == result


@pytest.mark.parametrize(
    "text",
    [
        table("period,count,total", "{century},{new},20"),
        table("year,count,total", "{year},{new},20", "0,1,1"),
        table("", "a b\t{year}\t{new}\t7", "c\t{year}\t{old}\t8"),
        table("year,variant,freq", "{year},1,{new}", "{year},0,{old}"),
    ],
)
def test_a_command_prints_the_options_that_answer_it(text, tmp_path, capsys):
    file = tmp_path / "c.csv"
    file.write_text(table("year,count,total", "{year},{new},20"))
    assert main(["fit", str(file)]) == 0
    right = capsys.readouterr().out
    file.write_text(text)
    assert main(["fit", str(file)]) == 2
    first_answer = capsys.readouterr().err.splitlines()[1].partition(": ")[2]
    assert main(["fit", str(file), *shlex.split(first_answer)]) == 0
    assert capsys.readouterr().out == right


def test_the_other_answers_stand_too(tmp_path):
    years = {"columns.dates": "years"}
    assert read(tmp_path, "year,count,total\n13,1,4\n14,1,4\n", years).years.tolist() == [13, 14]
    assert read(tmp_path, "year,count,total\n0,1,4\n1400,1,4\n", years).years.tolist() == [0, 1400]
    counts = {"columns.amounts": "counts"}
    assert read(tmp_path, "year,count,other\n1400,1.250,3.750\n", counts).totals.tolist() == [5000]
    unweighted = {"columns.token": "variant", "columns.counted": "a", "columns.weight": ""}
    assert read(tmp_path, "year,variant,n\n1400,a,7\n1400,b,9\n", unweighted).totals.tolist() == [2]


def test_named_periods_ask_for_their_years(tmp_path):
    text = table("period,count,total", "M{row},{new},20")
    with pytest.raises(Question, match=r"--set history\.columns\.periods\.M1=YEAR"):
        read(tmp_path, text)
    periods = {"columns.periods": {"M1": 1250, "M2": "1300-1400", "M3": 1450}}
    assert numbers(read(tmp_path, text, periods)) == RIGHT


def test_undated_rows_are_counted(tmp_path):
    text = table("year,count,total", "{year},{new},20", "0,1,1")
    assert read(tmp_path, text, {"columns.undated": 0}).left_out == {"undated": 3}


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("time,count,total\n0,1,4\n10,2,4\n20,3,4\n", [0, 10, 20]),
        ("time,count,total\n1,1,4\n2,2,4\n3,3,4\n", [1, 2, 3]),
        ("year,count,total\n-200,1,4\n0,2,4\n200,3,4\n", [-200, 0, 200]),
        ("start,end,count,total\n-400,-500,1,4\n-400,-300,2,4\n0,-100,3,4\n", [-450, -350, -50]),
    ],
)
def test_small_and_negative_years_that_leave_no_doubt(text, years, tmp_path):
    assert read(tmp_path, text).years.tolist() == years


def test_both_spellings_of_an_accent_are_one_label(tmp_path):
    one, two = "invers\u00e9", "inverse\u0301"
    text = f"year,{two},context\n1200,{one},{two}\n1200,{two},{one}\n1200,{two},{two}\n1200,direct,{one}\n"
    for typed in (one, two):
        settings = {"columns.token": typed, "columns.counted": typed, "filters.context": [typed]}
        assert numbers(read(tmp_path, text, settings)) == ([1200], [0.75], [4])


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (table("year;count;total", "{year};{new};20", "1600;300;1.200"), {"count": "count"}),
        (table("year,age,count,total", "{year},30,{new},20"), {"count": "count", "total": "total"}),
        (table("year,a,b,c", "{year},{new},{old},7"), {"count": "a", "other": "b"}),
        (tokens("year,v,freq", "{year},a,5{k}", "{year},b,9"), {"token": "v", "counted": ["a"]}),
        (tokens("", "{year},x,a", "{year},x,b"), {"token": "total", "counted": ["a"]}),
    ],
)
def test_columns_that_a_saved_study_wrote_out_keep_their_meaning(text, columns, tmp_path):
    data = read(tmp_path, text, {"columns": {"year": "year", **columns}})
    early = data.only(data.years < 1600)
    assert numbers(early) == RIGHT


@pytest.mark.parametrize(
    ("rows", "columns", "words"),
    [
        (
            [{"year": 1400, "v": "a", "n": 2}, {"year": 1400, "v": "b", "n": 18}],
            {"token": "v", "counted": ["a"]},
            "does n say how many",
        ),
        ([{"year": 1400, "a": "1.250", "b": "11.500"}], {"count": "a", "other": "b"}, "or a rate"),
        (
            [[1400, 1, 4, "main"], [1500, 2, 4, ""], [1400, 1, 4, "sub"], [1500, 3, 4, ""]],
            {"count": "count", "total": "total"},
            "repeat the cell above",
        ),
    ],
)
def test_a_saved_misreading_opens_and_then_asks(rows, columns, words):
    study = study_of({"history": {"rows": rows, "columns": {"year": "year", **columns}}})
    with pytest.raises(Question, match=words):
        observations(study.history)


def test_answers_are_saved(tmp_path):
    columns = {"token": "v", "counted": "a", "weight": "", "fill_down": False, "periods": {"M1": 1200}}
    study = study_of({"history": {"rows": [{"year": "M1", "v": "a", "n": 3}], "columns": columns}})
    model.save(study, tmp_path / "s.toml")
    assert numbers(observations(model.load(tmp_path / "s.toml").history)) == ([1200], [1], [1])


def test_the_limit_counts_rows_of_data(tmp_path, monkeypatch):
    monkeypatch.setattr("model.limits.OBSERVATIONS", 30_000)
    text = "A title\nyear,count,total\n" + "1400,1,4\n" * 30_000
    assert len(read(tmp_path, text + "\n# the end\n")) == 30_000
    with pytest.raises(model.StudyError, match="30,001 rows are past the limit of 30,000"):
        read(tmp_path, text + "1400,1,4\n")
    with pytest.raises(model.StudyError, match="more than 30,000 rows"):
        read(tmp_path, text + "1400,1,4\n" * 30_000)
