"""The Learner views and their commands, on theories with many values, and on CoLAG."""

import math
import re

import numpy as np
import pytest

import model
from langchange_gui.catalogue import views_of
from langchange_gui.charts import Text
from langchange_gui.charts.hover import grammars_at
from langchange_gui.cli import main
from langchange_gui.reports.brief_labels import brief_labels
from langchange_gui.scripting import report
from model.analyses.learnability import learnability
from model.analyses.success import goal_of
from model.study.files import loads
from model.work import finish
from tests.commands import table
from tests.studies import builtin, french, gibson_wexler, study_of, two_grammars
from tests.theories import WORD_ORDER

# The target `same` has an equivalent and a superset. A child of any other grammar leaves it at once.
NESTED = """
format = 1
[space]
parameters = [{ name = "grammar", values = ["same", "twin", "more", "other"] }]
sentences = [
  { text = "a", when = "grammar!=other" },
  { text = "b", when = "grammar=more or grammar=other" },
]
[population]
start = "same"
"""


def shown(study, show, **options):
    changes = [(("view", "learner", key), value) for key, value in options.items()]
    return report(model.with_settings(study, changes), show)


def word_order(**learner):
    population = {"start": "order=SOV and +V2 and +expletives"}
    return study_of({"space": WORD_ORDER, "learner": learner, "population": population})


def column(result, name):
    return [row[list(result.table.columns).index(name)] for row in result.table.rows()]


def test_english_in_colag_with_each_way_of_counting_success():
    study = builtin("colag")
    space, english = study.space, study.space.grammar("English")
    ids = {
        success: sorted(int(space.bits(g), 2) for g in np.flatnonzero(goal_of(space, english, success)))
        for success in ("equivalents", "supersets")
    }
    assert ids == {"equivalents": [99, 611], "supersets": [35, 99, 163, 227, 547, 611, 803, 867]}
    first = study.learner.first_guess(space)
    alone, equivalents, supersets = (
        np.concatenate(finish(learnability(study, success, [english])).overall(first))
        for success in ("target", "equivalents", "supersets")
    )
    assert [alone[0], equivalents[0], supersets[0]] == pytest.approx([0.051786, 0.101009, 0.406458], abs=5e-7)
    assert (round(alone[1], 2), round(supersets[1], 1)) == (176.97, 181.6)


def test_a_space_with_too_many_targets_reports_on_one_and_says_so(tmp_path, capsys):
    model.save(builtin("colag", "English"), tmp_path / "colag.toml")
    assert main(["learnability", str(tmp_path / "colag.toml")]) == 0
    printed = capsys.readouterr()
    assert len(printed.out.splitlines()) == 1 + 3072
    assert printed.out.splitlines()[1].startswith("English,[0000000000000],")
    assert "for English alone; --target chooses another" in printed.err


def test_the_command_counts_what_its_table_says_whatever_the_view_does(tmp_path, capsys):
    file = tmp_path / "nested.toml"
    file.write_text(NESTED + '[view.learner]\nsuccess = "supersets"')

    def chances(*more):
        rows = table(capsys, "learnability", str(file), "--target", "same", *more)
        return [float(row["probability"]) for row in rows]

    assert chances() == pytest.approx([1, 0, 0, 1 / 3])
    assert chances("--table", "equivalents") == pytest.approx([1, 1, 0, 2 / 3])
    assert chances("--table", "supersets") == pytest.approx([1, 1, 1, 1])
    rows = table(capsys, "learnability", str(file), "--target", "same", "--table", "overall")
    assert [row["success"] for row in rows] == ["target", "equivalents", "supersets"]
    assert [float(row["probability"]) for row in rows] == pytest.approx([1 / 3, 2 / 3, 1])
    assert [float(row["mean_examples"]) for row in rows] == pytest.approx([1 / 4] * 3)


@pytest.mark.parametrize(
    ("saved", "exact", "simulated"),
    [
        ("equivalents = false", 1 / 3, 2 / 3),
        ("equivalents = true", 2 / 3, 2 / 3),
        ('success = "target"', 1 / 3, 1 / 3),
        ('equivalents = true\nsuccess = "supersets"', 1, 1),
    ],
)
def test_what_each_view_counts(saved, exact, simulated):
    study = loads(f'{NESTED}[view.learner]\nchildren = 20000\nrivals = ["TLA"]\ncutoff = 10\n{saved}')
    assert np.mean(column(shown(study, "learnability"), "probability")[:4]) == pytest.approx(exact)
    compared = shown(study, "rivals")
    assert column(compared, "percent_converged") == pytest.approx([100 * simulated], abs=1.5)
    assert column(compared, "mean_examples") == pytest.approx([1 / 4], abs=0.02)
    assert column(compared, "error grammar") == pytest.approx([2 / 3], abs=0.015)


def test_tables_of_switches_keep_their_headings():
    study = french("Old French")
    assert shown(study, "curves").table.columns[:2] == ["examples", "[00000]"]
    assert shown(study, "flow").table.columns[2] == "moves to V2 = 1"
    assert column(shown(study, "graph"), "from")[0] == "[00000]"
    assert column(shown(study, "learnability"), "start")[0] == "[00000]"
    assert shown(study, "rivals", children=2).table.columns[4:6] == ["p99_examples", "error agreement"]


@pytest.mark.parametrize("show", [record.name for record in views_of("child") if record.name != "advantages"])
@pytest.mark.parametrize("hears", ["target", "population"])
def test_every_view_speaks_in_the_theorys_terms(show, hears):
    result = shown(word_order(), show, hears=hears, children=5)
    texts = [result.summary, *result.chart.x.names, *result.chart.y.names]
    texts += [mark.text if isinstance(mark, Text) else mark.label for mark in result.chart.marks]
    assert len(result.table)
    assert not re.search(r"[\[=*]| 0[01]{2}\b", " ".join(texts))


def test_a_life_names_the_change_tried():
    study = word_order(greedy=False, examples=300)
    study = model.with_setting(study, "input.noise", 0.5)
    tried = set(column(shown(study, "life", hears="population"), "tries"))
    assert "order: SOV to SVO" in tried
    assert "−V2" in tried
    assert "a change that gives no other grammar" in tried
    named = shown(gibson_wexler("L1", greedy=False), "life", hears="population", generation=1)
    assert "−V2 (giving L1)" in column(named, "tries")


def test_why_a_parameter_takes_one_of_many_values():
    study = word_order(examples=20)
    result = shown(study, "flow", parameter="order=SOV")
    adults = model.run(study).shares[1, study.space.matching("order=SOV")].sum()
    assert result.table.columns[2] == "moves to order = SOV"
    assert sum(column(result, "net")) == pytest.approx(adults - 3 / 7)
    assert column(result, "sentence")[0] == "S Aux O V"


def test_nodes_and_cells_open_their_grammars_cards():
    study = word_order()
    graph = shown(study, "graph").chart
    for mark in graph.marks:
        if mark.grammar is not None:
            assert grammars_at(graph, mark.x[0], mark.y[0], (0.01, 0.01)) == [mark.grammar]
    assert sorted(mark.grammar for mark in graph.marks if mark.grammar is not None) == list(range(7))
    for show in ("matrix", "learnability"):
        assert grammars_at(shown(study, show).chart, 3, 6, (0.01, 0.01)) == [
            0,
            3,
        ]  # the top row's fourth cell


def test_long_labels_are_clipped_but_stay_distinct():
    space = french().space
    labels = brief_labels(space, range(space.size))
    assert labels[space.grammar("11111")] == "Old French +cli"
    assert len(set(labels)) == 32 and max(map(len, labels)) <= 24
    assert brief_labels(space, [space.grammar("11111")]) == ["Old French +clitics"]


def test_a_cue_learner_that_converges_need_not_stay():
    """A quarter of the sentences are cues, and half are needed."""
    study = two_grammars(0.75, 0.5, p=1, kind="cue", threshold=0.5, examples=20)
    study = model.with_setting(study, "view.learner", {"children": 20000, "rivals": ["cue"], "cutoff": 200})
    staying = sum(math.comb(20, k) * 0.25**k * 0.75 ** (20 - k) for k in range(10, 21))
    compared = shown(study, "rivals")
    assert column(compared, "percent_converged") == pytest.approx([100 / 3], abs=1.5)  # gambler's ruin
    assert column(compared, "adult_share") == pytest.approx([staying], abs=0.003)
    for report in (compared, shown(study, "children")):
        assert (
            report.aside.cell(0, report.aside.columns.index("as adults"))
            == column(compared, "adult_share")[0]
        )
