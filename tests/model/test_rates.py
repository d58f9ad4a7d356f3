"""Named rates in runs, sweeps, events and fits, on Yang's loss of verb-second."""

import numpy as np
import pytest

import model
from model import StudyError
from model.analyses.sweeps import bifurcation, sweep
from model.history.fitting import StudyFit
from model.history.prediction import rows_in_use
from model.study import edits
from model.study.losses import with_losses
from model.study.numeric import live_settings
from model.study.paths import describe
from model.study.phases import overridden
from model.study.saving import dumps
from model.study.sweeps import Varied
from model.work import finish

YANG = """
format = 1
[space]
parameters = ["V2"]
sentences = [
  { text = "S V O", when = "always", weight = 70 },
  { text = "X V S", when = "+V2", weight = "30 * (1 - drop)" },
  { text = "X V", when = "always", weight = 1 },
  { text = "X S V", when = "-V2", weight = 18 },
]
[rates]
drop = 0.2
[input]
weights = { "+V2" = { "X V" = "30 * drop" }, "-V2" = { "X V" = 12 } }
[learner]
kind = "reward-penalty"
[population]
start = { "+V2" = 0.5, "-V2" = 0.5 }
generations = 6
"""
TWO_RATES = YANG.replace("(1 - drop)", "(1 - drop - cleft)").replace("[rates]", "[rates]\ncleft = 0.1")


def closed_form(advantages):
    """Each generation multiplies the odds of V2 by its advantage over the other's."""
    odds = np.cumprod([1, *(advantage / 0.18 for advantage in advantages)])
    return odds / (1 + odds)


def test_a_rate_reaches_every_weight_that_uses_it():
    shares = model.run(model.loads(YANG)).shares[:, 1]
    assert shares == pytest.approx(closed_form([0.24] * 6), abs=1e-14)


def test_a_sweep_of_a_rate_turns_at_the_equal_advantages():
    drops = (0, 0.3, 0.4, 0.5, 1)
    runs = finish(sweep(model.loads(YANG), [Varied(path="rates.drop", values=drops)])).runs
    for drop, run in zip(drops, runs, strict=True):
        assert run[:, 1] == pytest.approx(closed_form([0.3 * (1 - drop)] * 6), abs=1e-14)


def test_an_event_changes_a_rate():
    event = {"generation": 2, "path": "rates.drop", "value": 0.7}
    study = model.with_setting(model.loads(YANG), "events.more", event)
    assert model.run(study).shares[:, 1] == pytest.approx(closed_form([0.24] * 2 + [0.09] * 4), abs=1e-14)
    assert describe(study, "events.more.value").range.high == 1


def test_a_rate_ranges_as_far_as_its_weights_stay_above_zero():
    def ends(text, name="drop"):
        found = describe(model.loads(text), ("rates", name)).range
        return found.low, found.high, found.usual_ends

    assert ends(YANG) == (0, 1, (0, 1))
    assert ends(YANG.replace("1 - drop", "100 - drop")) == (0, 100, (0, 100))
    assert ends(YANG.replace("1 - drop", "1 + drop")) == (0, 1e12, (0, 5))
    assert ends(TWO_RATES) == ends(TWO_RATES, "cleft") == (0, 1, (0, 1))
    assert live_settings(model.loads(YANG))[0].path == "rates.drop"


def test_a_negative_weight_is_refused_but_left_out_of_a_grid_of_rates():
    with pytest.raises(StudyError, match=r'"X V S".weight: .* is below zero when drop = 1.5'):
        finish(sweep(model.loads(YANG), [Varied(path="rates.drop", values=(0.5, 1.5))]))
    vary = [Varied(path=f"rates.{name}", values=(0.3, 0.7)) for name in ("drop", "cleft")]
    swept = finish(sweep(model.loads(TWO_RATES), vary))
    assert ([run is None for run in swept.runs], swept.silent) == ([False, False, False, True], 1)


def fitted(text, shares, free):
    rows = [{"year": 25 * t, "count": round(1e6 * p), "total": 10**6} for t, p in enumerate(shares)]
    history = {"rows": rows, "observe": {"speakers": "+V2"}, "free": free}
    study = model.with_setting(model.loads(text), "history", history)
    fit = StudyFit(study, rows_in_use(study))
    finish(fit.search())
    return finish(fit.estimates(3.84))


@pytest.mark.parametrize("drop", [0.02, 0.55, 0.9])
def test_a_fit_finds_a_rate(drop):
    (found,) = fitted(YANG, closed_form([0.3 * (1 - drop)] * 6), ["rates.drop"])
    assert found.low < drop < found.high < found.low + 0.01


def test_a_fit_of_two_rates_keeps_their_weights_above_zero():
    drop, cleft = fitted(TWO_RATES, closed_form([0.03] * 6), ["rates.drop", "rates.cleft"])
    own = 30 * (1 - drop.value - cleft.value)
    assert own / (70 + own + 30 * drop.value) == pytest.approx(0.03, rel=1e-3)


def test_a_misspelt_rate_is_refused_and_an_unused_one_says_so():
    study = model.loads(YANG)
    with pytest.raises(StudyError, match='no rate "dorp"; did you mean "drop"'):
        model.with_setting(study, "rates.dorp", 0.5)
    with pytest.raises(StudyError, match='no rate "drop"'):
        model.with_setting(study, "rates", {})
    with pytest.raises(StudyError, match='no rate "dorp"'):
        model.with_setting(study, 'space.sentences."X V".weight', "dorp")
    assert overridden(study, "rates.drop") is None
    assert overridden(edits.add_rate(study, "spare"), "rates.spare") == "No weight uses this rate."


def test_renaming_or_removing_a_rate_changes_no_result():
    changes = [
        (
            "events.more",
            {"generation": 2, "path": 'space.sentences."X S V".weight', "value": "20-drop-cleft"},
        ),
        ("sweeps.s.vary", [{"path": "rates.drop", "values": [0, 0.5]}]),
    ]
    study = model.with_settings(model.loads(TWO_RATES), changes)
    renamed = edits.rename_rates(study, {"drop": "pro-drop", "cleft": "drop"})
    assert renamed.sweeps["s"].vary[0].path == "rates.pro-drop"
    removed, lost = with_losses(study, lambda study: edits.rename_rates(study, {"drop": None}))
    assert (dict(removed.rates), lost) == ({"cleft": 0.1}, ["The sweep “s”"])
    for edited in (renamed, removed, edits.add_rate(study, "drop-cleft")):
        assert model.run(edited).shares.tolist() == model.run(study).shares.tolist()
        assert model.loads(dumps(edited)) == edited


def test_a_bifurcation_diagram_refuses_a_rate_that_an_event_has_replaced():
    event = {"generation": 2, "path": "rates.drop", "value": 0.7}
    study = model.with_setting(model.loads(YANG), "events.more", event)
    with pytest.raises(StudyError, match=r"no effect on the equilibria; vary events\.more\.value"):
        finish(bifurcation(study, Varied(path="rates.drop", values=(0.2, 0.6))))
    found = finish(bifurcation(study, Varied(path="events.more.value", values=(0.2, 0.6))))
    stable = [each.shares[1] for one in found.searches for each in one.found if each.stability == "stable"]
    assert stable == pytest.approx([1, 0], abs=1e-9)
