"""Neighbouring theories."""

from contextlib import suppress

import model
from model.analyses.other_theories import by_outcome
from model.history.other_theories import by_fit
from model.study.view import Observable
from model.work import finish
from tests.benchmarks.tools import colag, once, show, timed
from tests.model.test_history import planted
from tests.studies import french, gibson_wexler


def refused(study):
    with suppress(model.StudyError):
        next(by_outcome(study, Observable(speakers="+NS")))


def main():
    study = french("Old French", generations=20, examples=128)
    seconds, found = timed(lambda: finish(by_outcome(study, Observable(speakers="-V2"))))
    assert len(found.theories) == 110 and abs(found.theories[0].verdict.score - 0.959594) < 1e-6
    show("110 French neighbours, 20 generations", seconds, more="target 300 ms")

    seconds, found = timed(lambda: finish(by_outcome(gibson_wexler("L1"), Observable(speakers="+V2"))), 1)
    show(f"{len(found.theories)} neighbours of Gibson & Wexler, 30 generations", seconds)
    show("110 French neighbours by fit, one setting held", timed(lambda: finish(by_fit(planted(0))), 1)[0])
    show("110 French neighbours by fit, one refitted", once(lambda: finish(by_fit(planted(0), True)))[0])
    large = colag()
    show("refusing all of CoLAG's neighbours", once(lambda: refused(large))[0])
