"""Reports on many-valued, dependent and names-only spaces, and what they call grammars."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

import model
from langchange_gui.catalogue.commands import COMMANDS, command_report
from langchange_gui.charts import Axis, Band, Chart, Image, Line, Points, hover
from langchange_gui.charts.ends import labelled_ends, spread
from langchange_gui.charts.marks import category_axis
from langchange_gui.charts.names import abridged, distinct
from langchange_gui.charts.palette import HUES, OTHERS, grammar_colours
from langchange_gui.export.everything import export_everything
from langchange_gui.export.scripts import script
from langchange_gui.export.style import PRESETS
from langchange_gui.reports.finding import found_grammars
from langchange_gui.scripting import FigureStyle, report, save
from model.settings import Caution
from model.study.space_section import builtin
from model.work import finish
from tests.studies import french, study_of
from tests.theories import WORD_ORDER


def stages(count):
    names = [f"Stage {k}" for k in range(1, count + 1)]
    sentences = [{"text": f"s{k}", "when": " or ".join(names[k : k + 2])} for k in range(count)]
    return {"grammars": names, "sentences": sentences}


def study(space, *changes):
    own = study_of({"space": space, "learner": {"examples": 6}})
    small = [("population.generations", 4), ("view.basins.cells", 8), ("view.basins.generations", 10)]
    return model.with_settings(own, [*small, *changes])


def table(own, command, name):
    found = finish(command_report(own, command, name)).table
    return [dict(zip(found.columns, row, strict=True)) for row in found.rows()]


SPACES = {
    "word order": (WORD_ORDER, "order!=SOV or +V2"),
    "three stages": (stages(3), "Stage 1 or Stage 3"),
    "twelve stages": (stages(12), "not Stage 2"),
    "one grammar": (WORD_ORDER | {"grammars": ["order=SVO and -V2"]}, "SVO"),
}
TABLES = [
    (command, name)
    for command in ("run", "space", "equilibria", "sweep")
    for name in COMMANDS[command].tables
]


@pytest.mark.parametrize("kind", SPACES)
def test_every_report_works_with_a_condition_for_speakers(kind):
    space, speakers = SPACES[kind]
    vary = [{"path": "learner.examples", "values": [2, 4]}, {"path": "input.noise", "values": [0, 0.1]}]
    rows = [{"year": 25 * t, "count": 3 + 2 * t, "total": 20} for t in range(4)]
    own = study(
        space,
        ("sweeps.s", {"vary": vary, "observe": speakers}),
        ("view.spread", speakers),
        ("view.compare.value", speakers),
        ("history", {"rows": rows, "observe": {"speakers": speakers}}),
    )
    finite = model.with_settings(own, [("population.size", 4), ("population.replicates", 5)])
    for command, name in [*TABLES, ("fit", "data")]:
        if (command, name) != ("equilibria", "map"):  # which is of two grammars
            found = finish(command_report(finite if name in ("fixation", "bands") else own, command, name))
            assert {len(row) for row in found.table.rows()} <= {len(found.table.columns)}
    followed = model.run(own).shares @ own.space.matching(speakers)
    assert finish(command_report(own, "run", "communities")).chart.marks[0].values[0] == pytest.approx(
        followed
    )


def test_each_value_of_a_many_valued_parameter_has_a_curve():
    start = {"order=SOV and -V2": 1, "order=SVO and +V2 and +expletives": 2, "VSO": 5}
    own = study(WORD_ORDER, ("population.start", start), ("view.trajectory.by", "parameter"))
    assert table(own, "run", "parameters")[0] == {
        "generation": 0,
        "order = SOV": 1 / 8,
        "order = SVO": 2 / 8,
        "order = VSO": 5 / 8,
        "V2 = 1": 2 / 8,
        "expletives = 1": 2 / 8,
    }
    curves = report(own).chart.legend
    assert [mark.end_label for mark in curves] == ["SOV", "SVO", "VSO", "+V2", "+expletives"]
    assert not {mark.colour for mark in curves} & set(HUES)
    hiding = model.with_setting(own, "view.trajectory.hidden", [curves[1].key])
    assert [mark.hidden for mark in report(hiding).chart.legend] == [False, True, False, False, False]


def test_tables_keep_bits_where_the_screen_has_words():
    own = model.with_settings(
        french("Old French", examples=64),
        [("view.portrait", {"x": "***1*", "y": "11111", "starts": 1}), ("view.compare.second", "11111")],
    )
    assert "[11111]" in table(own, "run", "grammars")[0]
    assert "Old French +clitics" in [mark.label for mark in report(own).chart.legend]
    portrait = report(own, "portrait")
    assert portrait.table.columns[2:4] == ["share with null subject = 1", "share with [11111]"]
    assert portrait.chart.x.label == "Share with +null subject"
    contrast = report(own, "compare")
    assert contrast.table.columns[3] == "share of [11111]'s speech"
    assert contrast.readable.columns[3] == "in Old French +clitics"


def test_an_abridged_label_cannot_pass_for_a_condition():
    names = ["null subjects", "null topics", "wh-movement"]
    space = study({"parameters": [WORD_ORDER["parameters"][0], *names], "sentences": []}).space
    assert space.label(0) == "SOV only"
    assert space.matching(space.speakers("SOV")).sum() == 8


def test_triggers_of_the_values_that_a_condition_allows():
    rows = table(study(WORD_ORDER, ("view.compare.value", "order!=SOV")), "space", "triggers")
    assert {(row["value"], row["sentence"]) for row in rows} == {("SVO", "X S V O"), ("VSO", "V S O")}


def test_scripts_and_export_everything_take_a_theory_in_words(tmp_path, monkeypatch):
    own = study(WORD_ORDER, ("view.portrait.x", "order!=SOV"))
    monkeypatch.chdir(tmp_path)
    exec(script(own, "trajectory", FigureStyle(dpi=50)), {})
    assert "[order=SOV and -V2]" in (tmp_path / "trajectory.csv").read_text("utf-8-sig")
    folder = finish(export_everything(own, tmp_path, "all", FigureStyle(dpi=50)))
    assert "left out" not in (folder / "README.txt").read_text("utf-8")
    assert model.load(folder / "study.toml") == own
    assert "SOV −V2" in (folder / "trajectory.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("V2", "L2 L4 L6 L8"),
        ("-V2 and not Spec", "L5 L7"),
        ("1*0", "L1 L3"),
        ("english", "L5"),
        ("svo -v2", "L5"),
        ("+V2 and", ""),
    ],
)
def test_grammars_are_found_by_words_and_conditions(typed, expected):
    space = builtin("gibson-wexler")
    assert [space.label(g) for g in np.flatnonzero(found_grammars(space, typed))] == expected.split()


def test_no_two_grammars_on_a_plot_share_a_colour():
    space, chance = builtin("clark-roberts"), np.random.default_rng(0)
    old = space.grammar("Old French")
    for _ in range(50):
        shown = chance.permutation(32)[:7].tolist()
        colours = grammar_colours(space, shown)
        assert len(set(colours.values())) == len(colours)
        assert set(colours.values()) <= set(HUES) - set(OTHERS)
        assert colours[old] == grammar_colours(space, [old])[old]


def test_the_built_in_glosses_say_what_the_tables_do():
    space = builtin("gibson-wexler")
    for g in range(space.size):
        order, v2 = space.gloss(g).split()[:2]
        assert v2 == space.parameters[2].short(space.values[g, 2])
        without = space.grammars.positions(space.values[g : g + 1] * [1, 1, 0])[0]
        assert space.parsers(space.sentence(" ".join(order)))[without]
    for sentence in space.sentences:
        words = sentence.example.split()
        assert words.index("Ann") == sentence.text.split().index("S")
        assert len(words) == len(sentence.text.split())


def test_labels_move_only_as_far_as_they_must():
    assert spread([0.2, 0.5, 0.5, 0.9], [0.1] * 4) == pytest.approx([0.2, 0.45, 0.55, 0.9])
    assert spread([0, 0, 1], [0.1, 0.2, 0.1]) == pytest.approx([0.05, 0.2, 0.95])
    chance = np.random.default_rng(1)
    for count in range(1, 11):
        places = np.array(spread(sorted(chance.random(count) ** 4), [0.1] * count))
        assert (np.diff([-0.05, *places, 1.05]) > 0.1 - 1e-12).all()


def test_only_curves_in_sight_are_labelled():
    x = np.arange(3.0)
    lines = {"up": [0, 0.4, 0.8], "broken": [0.3, 0.2, np.nan]} | {name: [0, 0, 0] for name in "abc"}
    marks = [Line(x, np.array(y), end_label=name) for name, y in lines.items()]
    ends = labelled_ends(Chart(Axis(high=2), Axis(), marks), 0.05)
    assert [(end.mark.end_label, end.height) for end in ends] == [("broken", 0.2), ("up", 0.8)]
    assert len(labelled_ends(Chart(Axis(high=2), Axis(), marks[:3]), 0.05)) == 3  # among few, a flat one too
    zoomed = labelled_ends(Chart(Axis(high=1.5), Axis(low=0.5), marks), 0.05)
    assert [(end.mark.end_label, end.height) for end in zoomed] == [("up", pytest.approx(0.2))]


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("example", ["figure-3", "figure-11"])
def test_a_figures_end_labels_are_inside_it_and_apart(example, preset, tmp_path, monkeypatch):
    boxes, write = [], Figure.savefig

    def measure(figure, *arguments, **options):
        write(figure, *arguments, **options)
        for text in figure.axes[0].texts:
            boxes.append(Text.get_window_extent(text))  # without its leader line
        assert all(box.x1 <= figure.bbox.x1 for box in boxes)

    monkeypatch.setattr(Figure, "savefig", measure)
    width, height, size = PRESETS[preset]
    save(
        report(model.load(example)),
        tmp_path / "f.png",
        FigureStyle(width=width, height=height, font_size=size),
    )
    assert len(boxes) >= 2
    assert not any(one.overlaps(other) for one, other in itertools.combinations(boxes, 2))


def test_a_warning_stands_clear_of_the_legend(tmp_path, monkeypatch):
    figures = []
    monkeypatch.setattr(Figure, "savefig", lambda figure, *_, **__: figures.append(figure))
    found = report(model.load("figure-3"))
    # Curves that are named at their ends need no legend.
    chart = replace(found.chart, marks=[replace(mark, end_label="") for mark in found.chart.marks])
    save(replace(found, chart=chart, cautions=[Caution("Take care. " * 20)]), tmp_path / "f.png")
    figures[0].draw_without_rendering()
    legend = figures[0].legends[0].get_window_extent()
    assert figures[0].texts[-1].get_window_extent().y1 < legend.y0
    assert legend.y1 < figures[0].axes[0].xaxis.label.get_window_extent().y0


def test_shortened_names_never_look_alike():
    names = [
        "Old French −agreement +clitics −V2",
        "Old French −government +clitics −V2",
        "L5 · SVO · like English",
    ]
    ticks = distinct(list(enumerate(names)), lambda name: abridged(name, 14))
    assert [text for _, text in ticks] == ["1. Old …cs −V2", "2. Old …cs −V2", "L5 · SVO"]


def test_places_on_a_chart_name_their_grammars():
    x, pixel = np.array([0.0, 1]), (0.001, 0.001)
    marks = [
        Line(x, x, grammar=1),
        Points(np.array([0.2, 0.8]), np.array([0.9, 0.9]), grammars=[2, 3]),
        Band(x, x * 0, x * 0 + 0.1, grammar=4),
    ]
    chart = Chart(Axis(), Axis(), marks)
    places = [(0.5, 0.505), (0.2, 0.9), (0.7, 0.05), (0.5, 0.3)]
    assert [hover.grammars_at(chart, *place, pixel) for place in places] == [[1], [2], [4], []]
    axis = category_axis("", ["a", "b"], [5, 6])
    cells = Chart(axis, axis, [Image(np.ones((2, 2)), (-0.5, 1.5, -0.5, 1.5))])
    assert [hover.grammars_at(cells, 0, y, pixel) for y in (0, 1)] == [[5], [6, 5]]
