"""Every view of a study in one new folder, with the study that repeats them."""

import shutil
from dataclasses import replace
from itertools import count
from pathlib import Path

import model
from langchange_gui.export.files import save_report
from langchange_gui.export.style import FIGURES, FigureStyle
from langchange_gui.reports.catalogue import view_report
from model import Study, StudyError, with_setting
from model.work import Work, staged


def _views(study: Study) -> dict[str, tuple[Study, str]]:
    """By file name. Views that a study has not set up are left out."""
    views = {
        tab: (study, tab) for tab in ("trajectory", "portrait", "learner", "equilibria", "basins", "compare")
    }
    optional = {
        "map": study.space.size == 2,
        "spread": study.communities,
        "fixation": study.population.size != "infinite",
    }
    views |= {tab: (study, tab) for tab, applies in optional.items() if applies}
    views |= {
        f"sweep-{k}": (with_setting(study, "view.sweep", name), "sweep")
        for k, name in enumerate(study.sweeps, 1)
    }
    shows = ["data", "fit", "residuals", "comparison"] * (study.history.rows is not None) + ["goal"] * (
        study.view.history == "goal"
    )
    return views | {
        f"history-{show}": (with_setting(study, "view.history", show), "history") for show in shows
    }


def _self_contained(study: Study, folder: Path) -> Study:
    """Large tables are written afresh, and rival theories copied, so that the folder can be moved."""
    rivals = []
    for k, rival in enumerate(map(Path, study.history.rivals), 1):
        rivals.append(folder / f"rival-{k}-{rival.name}")
        model.save(_self_contained(with_setting(model.load(rival), "history.rivals", []), folder), rivals[-1])
    rows = study.history.rows and study.history.rows.unlinked()
    history = study.history.model_copy(update={"rivals": tuple(map(str, rivals)), "rows": rows})
    return study.model_copy(update={"link": None, "history": history})


def export_everything(study: Study, parent: Path, name: str, style: FigureStyle) -> Work[Path]:
    folder = next(
        path for k in count(1) if not (path := parent / (name if k == 1 else f"{name}-{k}")).exists()
    )
    try:
        folder.mkdir()
    except OSError as error:
        raise StudyError(f"cannot be made: {error.strerror}", file=folder) from error
    try:
        model.save(_self_contained(study, folder), folder / "study.toml")
        notes, views = ["Open study.toml in Langchange to repeat all of this."], _views(study)
        for k, (stem, (own, tab)) in enumerate(views.items()):
            try:
                report = yield from staged(view_report(own, tab), k / len(views), (k + 1) / len(views))
            except StudyError as error:
                notes.append(f"{stem}: left out. {error}")
                continue
            report = replace(report, chart=report.chart and replace(report.chart, title=study.title))
            for suffix in (".csv", *(FIGURES if report.chart else ())):
                save_report(report, folder / (stem + suffix), style)
            notes.append(
                " ".join([f"{stem}:", report.summary, *(caution.message for caution in report.cautions)])
            )
        (folder / "README.txt").write_text("\n\n".join(notes) + "\n", "utf-8")
    except BaseException:  # cancelled, or the disk is full: half a folder would pass for a whole one
        shutil.rmtree(folder, ignore_errors=True)
        raise
    return folder
