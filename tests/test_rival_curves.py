import numpy as np

import model
from langchange_gui.reports.fits import fitted
from model.study.files import dumps, examples
from model.work import finish


def test_a_rival_that_is_the_same_study_draws_the_same_curve(tmp_path):
    study = next(each for each in map(model.load, examples()) if each.history.free)
    study = model.with_settings(study, [("history.free", [])])
    (tmp_path / "twin.toml").write_text(dumps(study), "utf-8")
    study = model.with_settings(study, [("history.rivals", [str(tmp_path / "twin.toml")])])
    marks = finish(fitted(study, "fit")).chart.marks
    own, twin = (
        np.concatenate([mark.y for mark in marks if mark.label.startswith(name)])
        for name in ("study", "twin")
    )
    assert len(own) > 1
    assert own.tolist() == twin.tolist()
