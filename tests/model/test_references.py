"""Nothing is known by its position, and an edit says what it takes away."""

import numpy as np
import pytest

import model
from model.analyses.sweeps import sweep
from model.history.goals import observed
from model.space import colag
from model.study import edits
from model.study.losses import with_losses
from model.study.phases import overridden
from model.study.saving import dumps
from model.study.sweeps import Varied
from model.work import finish
from tests.studies import french, gibson_wexler, study_of, two_grammars


def verb_second(names=("SVO", "V2"), **more):
    sentences = [
        {"text": "S V O", "masks": ["*"], "weight": 3},
        {"text": "X V S", "masks": ["1"], "weight": 2},
        {"text": "X S V", "masks": ["0"]},
    ]
    space = {"parameters": ["V2"], "names": dict(zip("01", names, strict=True)), "sentences": sentences}
    return study_of({"space": space, "population": {"start": "1"}, **more})


@pytest.mark.parametrize(
    "more",
    [
        {"learner": {"kind": "cue", "cued": "second", "threshold": 0.45}},
        {"learner": {"kind": "cue", "threshold": 0.45}},
        {"events": {"e": {"generation": 1, "path": "learner", "value": {"kind": "cue"}}}},
        {"events": {"e": {"generation": 1, "path": "learner.kind", "value": "cue"}}},
    ],
)
def test_the_cued_grammar_stays_the_same_when_grammars_move(more):
    study = verb_second(**more)
    moved = edits.keep_grammars(study, [1, 0])
    assert model.run(moved).shares[:, ::-1] == pytest.approx(model.run(study).shares)
    assert model.loads(dumps(moved)) == moved


@pytest.mark.parametrize(
    ("kind", "path", "values"),
    [
        ("cue", "learner.examples", [1, 4, 500]),
        ("cue", "events.e.value", ["cue", "batch"]),
        ("batch", "events.e.value", ["cue", "batch"]),
    ],
)
def test_a_sweep_through_an_event_that_brings_the_cue_learner_survives_a_reorder(kind, path, values):
    study = verb_second(events={"e": {"generation": 1, "path": "learner.kind", "value": kind}})
    vary = [Varied(path=path, values=values)]
    before, after = (
        np.array(finish(sweep(each, vary)).runs) for each in (study, edits.keep_grammars(study, [1, 0]))
    )
    assert after[..., ::-1] == pytest.approx(before)


def test_removing_a_parameter_drops_what_belongs_to_the_removed_twin_wherever_it_is():
    weights = {"L1": {"V S": 5}, "L2": {"S V": 7}}
    events = {
        "both": {"generation": 1, "path": "input.weights", "value": weights},
        "own": {"generation": 2, "path": 'input.weights.L1."V S"', "value": 9},
    }
    bounds = {"population.start.L1": [0, 0.5], "population.start.L2": [0.2, 0.3]}
    study = model.with_settings(gibson_wexler("L1"), [("events", events), ("history.bounds", bounds)])
    half, losses = with_losses(study, lambda study: edits.remove_parameter(study, 2, 1))
    assert {name: event.value for name, event in half.events.items()} == {"both": {"11": {"S V": 7}}}
    assert half.history.bounds == {"population.start.11": (0.2, 0.3)}
    assert half.population.start == {"11": 1}
    assert losses[:3] == ["The weights in L1, in the event “both”", "The event “own”", "The bounds of a fit"]
    assert losses[3:] == [f"The name L{k}" for k in (1, 3, 5, 7)]


def test_a_table_that_a_script_gets_is_its_own_to_change():
    study = gibson_wexler("L1")
    start = model.setting(study, "population.start")
    start["111"] = 3
    assert model.run(model.with_setting(study, "population.start", start)).shares[0, 1] == 0.75
    assert list(study.population.start) == ["110"]


def test_grammars_called_first_and_second_are_not_taken_for_positions():
    study = verb_second(("second", "first"), learner={"kind": "cue", "cued": "first"})
    assert study.learner.cued == model.loads(dumps(study)).learner.cued == "0"


def test_defaults_that_go_by_position_follow_a_reorder():
    moved = edits.reorder_parameters(french(), [4, 0, 1, 2, 3])
    assert (observed(french()).speakers, observed(moved).speakers) == ("****1", "1****")
    assert moved.view.portrait.groups(moved.space) == ("*1***", "**1**")
    assert edits.reorder_parameters(french(), [1, 0, 2, 3, 4]).history.goal == french().history.goal


def test_a_number_is_a_grammar_only_in_colag():
    def space(parameters):
        return {"space": {"parameters": parameters, "sentences": []}, "population": {"start": "11"}}

    with pytest.raises(model.StudyError, match="one digit for each parameter: 13, not 2"):
        study_of(space([f"p{k}" for k in range(13)]))
    assert study_of(space(colag.PARAMETERS)).population.start == {format(11, "013b"): 1}


def test_removing_a_grammar_names_what_goes_with_it():
    study = gibson_wexler("L1", input={"weights": {"L1": {"V S": 2}}, "contact": {"mix": {"L1": 1, "L2": 1}}})
    _, lost = with_losses(study, lambda study: edits.keep_grammars(study, range(1, study.space.size)))
    assert lost == [
        "The weights in L1",
        "Outsiders with L1",
        "What the population starts as: L1, which becomes “all grammars equally”",
    ]
    assert with_losses(study, lambda study: edits.keep_grammars(study, [0, 1]))[1] == []


def test_removing_a_sentence_takes_its_events_and_leaves_no_x_among_x():
    weight = 'space.sentences."X S V".weight'
    study = verb_second(
        events={"rarer": {"generation": 2, "path": weight, "value": 0.5}},
        history={"observe": {"sentences": ["X V S"], "among": ["X V S", "X S V"]}, "free": [weight]},
        sweeps={"weights": {"vary": [{"path": weight, "values": [1, 2]}]}},
    )
    edited, lost = with_losses(study, lambda study: edits.keep_sentences(study, [0, 1]))
    assert edited.history.observe.is_empty
    assert lost == [
        "The event “rarer”",
        "What the data observe",
        "Setting to fit: Weight of “X S V”",
        "The sweep “weights”",
    ]


def test_removing_a_parameter_or_an_event_takes_what_was_about_it():
    study = model.with_setting(french(), "history.observe.speakers", "****1")
    edited, lost = with_losses(study, lambda study: edits.remove_parameter(study, 4, 1))
    assert (edited.history.observe.is_empty, lost) == (
        True,
        ["What the data observe", "The name Modern French"],
    )
    study = verb_second(
        events={"e": {"generation": 2, "path": "input.noise", "value": 0.5}},
        history={"free": ["events.e.value"]},
    )
    edited, lost = with_losses(study, lambda study: edits.rename_entries(study, "events", {"e": None}))
    assert (edited.history.free, lost) == ((), ["Setting to fit: Value of the event “e”"])


def test_sweeping_what_an_event_replaces_is_refused_with_the_path_that_works():
    event = {"generation": 0, "path": "input.contact", "value": {"share": 0.1, "mix": "L2"}}
    study = model.with_setting(gibson_wexler("L1", examples=32), "events.arrive", event)
    with pytest.raises(
        model.StudyError, match=r"the event “arrive” sets it.*vary events\.arrive\.value\.share"
    ):
        finish(sweep(study, [Varied(path="input.contact.share", values=(0, 0.5))]))
    runs = finish(sweep(study, [Varied(path="events.arrive.value.share", values=(0, 0.5))])).runs
    assert np.abs(runs[0] - runs[1]).max() > 0.1


LATER = {"generation": 3, "path": "learner.examples", "value": 50}
AT_ONCE = {"generation": 0, "path": "learner.kind", "value": "reward-penalty"}
RATE = {"generation": 2, "path": "learner.rate", "value": 0.1}
CONTACT = {
    "input.contact.share": 0.2,
    "events.e": {"generation": 0, "path": "input.contact.mix.1", "value": 0.3},
}
OVERLAP = {"input.overlap": {"grammars": ["0", "1"]}}


@pytest.mark.parametrize(
    ("changes", "path", "value", "reason"),
    [
        ({"learner.kind": "reward-penalty"}, "learner.rate", 0.3, "no limit"),
        ({"learner.kind": "selectional"}, "learner.reward", 0.3, "no limit"),
        ({"learner.kind": "reward-penalty", "events.e": LATER}, "learner.rate", 0.3, None),
        ({"events.e": AT_ONCE}, "learner.examples", 3, "the event “e”"),
        ({"events.e": AT_ONCE | {"value": "batch"}}, "learner.examples", 3, None),
        ({"events.e": AT_ONCE | {"value": "batch"}}, "learner.greedy", False, "the event “e”"),
        ({"events.e": LATER}, "events.e.value", 3, None),
        ({"events.e": LATER, "events.f": LATER}, "events.e.value", 3, "the event “f”"),
        ({"events.e": LATER, "events.f": LATER}, "events.f.value", 3, None),
        ({"events.e": AT_ONCE, "events.f": RATE}, "events.f.value", 0.3, "no limit"),
        (CONTACT, "input.contact.mix.0", 0.1, "the event “e”"),
        ({}, "input.contact.mix.0", 0.1, "Nothing is heard"),
        (
            {"events.e": LATER | {"path": "input.contact.share", "value": 0.2}},
            "input.contact.mix.0",
            0.1,
            None,
        ),
        ({}, "learner.eagerness", 0.9, "prefers nothing"),
        ({}, "seed", 5, "chance"),
        ({"events.e": LATER | {"path": "population.size"}}, "seed", 5, None),
        ({"events.e": LATER | {"generation": 0}}, "learner.examples", 3, "the event “e”"),
        ({"events.e": LATER}, "learner.examples", 3, None),
        (OVERLAP, "input.weights.0.both", 9, "Overlap"),
        (OVERLAP, "space.sentences.first.weight", 9, "Overlap"),
        (OVERLAP | {"input.weights.0.both": 0}, "input.weights.0.both", 9, None),
        ({}, "space.sentences.first.weight", 9, None),
        ({"communities": {"a": {"start": "0"}}}, "population.start", "1", "community"),
        ({"communities": {"a": {"start": "0"}, "b": {}}}, "population.start", "1", None),
    ],
)
def test_a_setting_is_said_to_be_overridden_just_when_it_changes_nothing(changes, path, value, reason):
    study = model.with_settings(two_grammars(0.5, 0.7, 0.3, generations=5, examples=8), changes.items())
    difference = np.abs(
        model.run(model.with_setting(study, path, value)).shares - model.run(study).shares
    ).max()
    said = overridden(study, path)
    assert (difference < 1e-14) == (said is not None) == (reason is not None)
    assert reason is None or reason in said


def test_a_weight_under_overlap_still_counts_beside_others_in_its_part():
    study = gibson_wexler(input={"overlap": {"grammars": ["L1", "L2"]}})
    assert overridden(study, 'input.weights.L1."V S"') is None


def test_a_typed_reference_matches_however_its_accents_are_encoded():
    study = verb_second(("Franc\u0327ais", "V2"))
    study = edits.change_sentences(
        study, {0: study.space.sentences[0]._replace(text="e\u0301", tags=("e\u0300",))}
    )
    changes = [
        ("population.start", "Français"),
        ("input.weights", {"V2": {"é": 2}}),
        ("input.tags", {"è": 3}),
    ]
    typed = model.with_settings(study, changes)
    assert (typed.population.start, typed.input.weights) == ({"0": 1}, {"1": {"e\u0301": 2}})
    assert typed.input.tags == {"e\u0300": 3}
