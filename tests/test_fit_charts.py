import numpy as np

import model
from langchange_gui.charts import Points
from langchange_gui.reports.fits import fitted
from model.history.columns import chosen
from model.study.files import examples
from model.study.saving import dumps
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


def test_a_context_keeps_its_colour_when_another_is_filtered_out():
    study = next(each for each in map(model.load, examples()) if each.history.free)
    heading = chosen(study.history.rows, study.history.columns).context

    def colours(study):
        return {m.label: m.colour for m in finish(fitted(study, "fit")).chart.marks if isinstance(m, Points)}

    study = model.with_settings(study, [("history.free", []), ("history.filters", {})])
    before = colours(study)
    kept = list(before)[1:]
    after = colours(model.with_settings(study, [("history.filters", {heading: kept})]))
    assert after == {name: before[name] for name in kept}
