"""The order of a study's events and communities bears on its run, so no cache may ignore it."""

import numpy as np

import model
from model.analyses.ends import ending
from model.study.files import example
from model.work import finish

EVENTS = {
    "loud": {"generation": 1, "path": "input.noise", "value": 0.5},
    "quiet": {"generation": 1, "path": "input.noise", "value": 0.01},
}


def with_events(*names):
    return model.with_setting(example("bifurcation"), "events", {name: EVENTS[name] for name in names})


def test_the_later_of_two_events_wins_whatever_was_run_before():
    alone = {name: model.run(with_events(name)).shares for name in EVENTS}
    assert not np.allclose(alone["loud"], alone["quiet"])
    for first, second in (("loud", "quiet"), ("quiet", "loud")):
        study = with_events(first, second)
        np.testing.assert_allclose(model.run(study).shares, alone[second])
        np.testing.assert_allclose(finish(ending(study)).last, alone[second][-1])


def test_studies_are_equal_only_with_their_communities_in_one_order():
    def with_communities(*names):
        return model.with_setting(example("bifurcation"), "communities", {name: {} for name in names})

    assert with_communities("North", "South") != with_communities("South", "North")
    assert len({with_communities("North", "South"), with_communities("North", "South")}) == 1
