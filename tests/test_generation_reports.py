"""The pictures, tables and words of One generation, Who mislearns and Advantages."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import model
from langchange_gui.charts import Band, Points, Text
from langchange_gui.charts.marks import Room, percent
from langchange_gui.charts.sketch import Sketch
from langchange_gui.reports import advantages, generation, mislearning
from langchange_gui.reports.generation.scene import Child, head_counts
from langchange_gui.reports.listening import history_of
from model.input import Silence
from model.study.view import CURSOR
from model.work import finish
from tests.studies import documents, french, gibson_wexler, study_of, two_grammars

REPORTS = generation.generation, mislearning.mislearning, advantages.report
ROOMS = Room(940, 520, 13), Room(460, 400, 13), Room(460, 270, 13), Room(391, 270, 11.7)


def made(report, study, t=0, **options):
    changes = [(f"view.generation.{key}", value) for key, value in options.items()]
    return finish(report(model.with_settings(study, [(CURSOR, t), *changes])))


def columns(report):
    return dict(zip(report.table.columns, zip(*report.table.rows(), strict=True), strict=True))


def marks(chart, kind):
    return [mark for mark in chart.marks if isinstance(mark, kind)]


@given(st.lists(st.floats(0, 1), min_size=1, max_size=9).filter(lambda shares: sum(shares) > 1e-9))
def test_a_hundred_people_are_shared_out_by_largest_remainder(shares):
    quotas = 100 * np.array(shares) / sum(shares)
    extra = head_counts(np.array(shares)) - quotas
    assert round((extra + quotas).sum()) == 100
    assert np.ptp(extra) <= 1 + 1e-9  # no one could be moved so as to lessen the errors


def test_the_crowds_are_the_runs_shares_and_a_tiny_share_is_named_and_can_be_clicked():
    study = gibson_wexler("L1", examples=64)
    report, shares = made(generation.generation, study, 5), model.run(study).shares
    crowds = [mark for mark in marks(report.chart, Points) if mark.tips]
    for who, own in (("adults", shares[5]), ("children", shares[6])):
        counts = {mark.grammar: len(mark.x) for mark in crowds if mark.tips[0].endswith(who)}
        assert counts == {g: count for g, count in enumerate(head_counts(own)) if count}
        assert 6 not in counts
        assert percent(own[6]) in [mark.text for mark in marks(report.chart, Text)]
    assert {mark.key for mark in marks(report.chart, Band)} == {None, *map(Child, range(8))}
    table = columns(report)
    np.testing.assert_allclose(table["adults"][:8], shares[5])
    np.testing.assert_allclose([sum(table[f"to L{h + 1}"][:8]) for h in range(8)], shares[6])
    assert f"L1 loses most (from {percent(shares[5, 0])} to {percent(shares[6, 0])})" in report.summary
    early = made(generation.generation, study, 2).summary
    assert f"hear L1 most, but {percent(1 - shares[3, 0])} end with another grammar" in early
    assert f"{percent(shares[3, 1])} with L2" in early


def test_sentences_say_whose_they_are_and_which_are_unambiguous():
    study = model.with_setting(two_grammars(0.8, 0.6, p=0.25), "input.noise", 0.3)
    said = {each.text: each for each in made(generation.generation, study).scene.sentences}
    np.testing.assert_allclose(said["both"].parts, [0.7 * 0.25 * 0.8, 0.7 * 0.75 * 0.6, 0.1])
    np.testing.assert_allclose(said["first"].parts, [0.7 * 0.25 * 0.2, 0, 0.1])
    assert [said[text].only for text in ("first", "both", "second")] == [
        study.space.label(0),
        "",
        study.space.label(1),
    ]


def test_only_pupils_of_one_teacher_have_ribbons_from_grammar_to_grammar():
    study = gibson_wexler("L5", examples="limit")
    assert made(generation.generation, study).children().keys() == {Child(1), Child(4)}
    taught = made(generation.generation, model.with_setting(study, "population.learns_from", "teacher"))
    assert {mark.key for mark in marks(taught.chart, Band)} == {
        None,
        Child(1),
        Child(4),
        Child(1, 4),
        Child(4, 4),
    }


def test_no_row_moves_from_one_generation_to_the_next():
    def places(t):
        chart = made(generation.generation, study, t).chart
        return [(mark.x, mark.y) for mark in marks(chart, Text)]

    study = french("Old French", examples=64, generations=20, input={"noise": 0.01})
    assert places(0) == places(1) == places(20)


def test_the_words_say_whose_generation_it_is():
    society = [
        ("communities", {"North": {}, "South": {}}),
        ("population.size", 9),
        ("population.replicates", 3),
    ]
    study = model.with_settings(gibson_wexler("L1", generations=2), society)
    for report in REPORTS:
        assert "generation 1 (the mean of 2 communities and 3 histories)" in made(report, study, 1).summary
        assert (
            "generation 1 in South of history 2"
            in made(report, study, 1, community="South", history=2).summary
        )
    one = made(generation.generation, study, 1, community="South", history=2)
    np.testing.assert_allclose(columns(one)["children"][:8], model.run(study).detail[2, 1, 1])
    assert dict(one.life(Child(0)).changes)["view.learner.history"] == 2
    assert history_of(model.with_settings(study, one.life(Child(0)).changes)) == 1


def test_a_stranded_child_is_explained():
    report = made(mislearning.mislearning, gibson_wexler("L1", examples="limit"), hears="L5")
    assert report.summary.startswith("Of children who hear only L5, 36.7% end with L2.")
    assert report.summary.endswith(
        "fails on 50% of what they hear, but no sentence triggers a way out: they are stranded."
    )


def test_the_tables_of_the_command():
    study = gibson_wexler("L5", examples="limit")
    rows = [row for row in made(mislearning.lessons, study).table.rows() if row[0] == "L5"]
    assert rows == [["L5", "L5", pytest.approx(19 / 30)], ["L5", "L2", pytest.approx(11 / 30)]]
    assert sum(columns(made(mislearning.sentences, study))["net moves"]) == pytest.approx(11 / 30 - 1 / 8)
    assert columns(made(generation.flows, study))["to L2"][4] == pytest.approx(11 / 30)


def test_the_advantage_is_said_whichever_way_round_the_pair_is():
    study = two_grammars(0.8, 0.9, kind="reward-penalty")
    first, second = map(study.space.label, range(2))
    for holder in "01":
        assert made(advantages.report, study, holder=holder).summary.startswith(
            f"{first} has the advantage: {second} cannot parse 20% of what it says, such as “first”, "
            "against 10% the other way, such as “second”."
        )
    rows = [row[1:] for row in made(advantages.report, study, advantages="matrix").table.rows()]
    np.testing.assert_allclose(rows, [[0, 0.2], [0.1, 0]])
    assert "are level" in made(advantages.report, two_grammars(0.7, 0.7)).summary


def assert_tidy(chart, room):
    """No text lies outside the room, or on another."""
    sketch, boxes = Sketch(room), []
    for mark in marks(chart.fitted(room), Text):
        length = sketch.length(mark.text)
        left = mark.x - mark.anchor[0] * length
        assert left >= -1 and left + length <= room.width + 1, mark.text
        assert room.text / 2 <= mark.y <= room.height - room.text / 2, mark.text
        for other, start, end in boxes:
            is_level = abs(other.y - mark.y) < room.text
            assert not (is_level and start < left + length - 1 and left < end - 1), (mark.text, other.text)
        boxes.append((mark, left, left + length))


@pytest.mark.parametrize("room", ROOMS)
@pytest.mark.parametrize("name", ["figure-3", "figure-11", "bifurcation", "wave"])
def test_no_text_is_clipped_or_overprinted(name, room):
    study = model.with_settings(model.load(name), [("population.generations", 3), ("input.noise", 0.01)])
    for report in REPORTS:
        assert_tidy(made(report, study, 2, advantages="matrix").chart, room)


def test_long_names_that_would_look_alike_keep_what_differs():
    names = [[f"a long beginning {word} and a long ending"] for word in ("one", "two")]
    assert Sketch(ROOMS[0]).names(names, 100) == ["a … one …", "a … two …"]


@settings(max_examples=60)
@given(
    documents(), st.sampled_from(["community", "teacher"]), st.sampled_from([None, "selectional", "batch"])
)
def test_any_small_study_has_all_three(document, learns_from, kind):
    document["population"]["learns_from"] = learns_from
    if kind:
        document["learner"] = {"kind": kind} | ({"examples": 3} if kind == "batch" else {})
        document["population"]["children"] = 20
    study = study_of(document)
    for t in (0, 1):
        for report in REPORTS:
            try:
                found = made(report, study, t, advantages="matrix")
            except Silence:
                assert t == 1
                assert not model.run(study).shares[1] @ study.sources().speaking
                continue
            assert "nan" not in found.summary
            assert_tidy(found.chart, ROOMS[1])


def test_a_silent_grammar_is_heard_by_nobody():
    study = french("Old French", generations=1)
    silent = int(study.sources().speaking.argmin())
    report = made(mislearning.mislearning, study, hears=study.space.key(silent))
    assert report.summary.startswith(f"{study.space.label(silent)} is silent")
    assert report.chosen.hears is None


def test_one_history_of_a_village_shows_its_very_people():
    study = model.with_settings(gibson_wexler("L5", generations=2), [("population.size", 30)])
    chart = made(generation.generation, study, 1, history=3).chart
    crowd = [mark for mark in marks(chart, Points) if mark.tips and mark.tips[0].endswith("children")]
    assert [len(mark.x) for mark in crowd] == [round(30 * x) for x in model.run(study).detail[2, 2, 0] if x]
    assert "30 children" in [mark.text for mark in marks(chart, Text)]


@pytest.mark.parametrize(
    ("path", "value", "is_offered"), [("learner.examples", 3, False), ("input.noise", 1, True)]
)
def test_a_life_is_offered_only_if_it_is_of_the_child_on_show(path, value, is_offered):
    events = {"change": {"generation": 1, "path": path, "value": value}}
    study = model.with_setting(gibson_wexler("L1", generations=2), "events", events)
    assert (made(mislearning.mislearning, study, 1, hears="L5").life is not None) == is_offered
