"""Numbers and settings as the window says them."""

import pytest

import model
from langchange_gui.reports.words import assignment_in_words, number_in_words
from model.study.numeric import numeric_settings
from tests.studies import gibson_wexler


@pytest.mark.parametrize(
    ("number", "words"),
    [
        (0.083333, "0.0833"),
        (7.7e-09, "7.7 × 10⁻⁹"),
        (-0.0, "0"),
        (1.0, "1"),
        (0.9999991, "0.9999991"),
        (1.00123, "1.0012"),
        (99.96, "100"),
        (1425.0, "1425"),
        (2345.67, "2345.7"),
        (1234567.8, "1,234,568"),
        (2.5e15, "2.5 × 10¹⁵"),
        (float("inf"), "∞"),
    ],
)
def test_numbers(number, words):
    assert number_in_words(number) == words


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("learner.examples", 1280, "Sentences heard before maturity: 1,280"),
        ("learner.examples", "limit", "Sentences heard before maturity: no limit"),
        ("input.noise", 0.05, "Noise: 5%"),
        ("learner.kind", "reward-penalty", "Learner: Reward-penalty"),
        ("learner.preference", "none", "Prefers: nothing"),
        ("population.start", {"L1": 3, "L2": 1}, "What the population starts as: 75% L1, 25% L2"),
        ("population.start", None, "What the population starts as: all grammars equally"),
        ("population.start.L2", 0.25, "Starting share of L2: 25%"),
        ("input.contact", {"share": 0.1}, "Contact: Heard from outsiders: 10%"),
    ],
)
def test_settings(path, value, words):
    assert assignment_in_words(gibson_wexler(), path, value) == words


@pytest.mark.parametrize("name", ["figure-3", "figure-11", "bifurcation", "yang-figure-1"])
def test_no_number_is_called_by_its_path(name):
    assert [each.path for each in numeric_settings(model.load(name)) if each.title == each.path] == []
