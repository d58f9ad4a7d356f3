"""Every view of a study in one new folder, with the study that repeats them."""

import os
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

import model
from langchange_gui.catalogue import VIEWS, view_report
from langchange_gui.export.files import save_report
from langchange_gui.export.style import FIGURES, FigureStyle, MissingGlyphs
from model import Study, StudyError, disk, with_setting
from model.work import Work, staged


def _exports(study: Study) -> dict[str, tuple[Study, str]]:
    """By file name, a study and a view of it. Views that do not apply are left out."""
    found: dict[str, tuple[Study, str]] = {}
    for name, record in VIEWS.items():
        if record.needs(study) is None:
            studies = record.exports(study) if record.exports else {name: study}
            found |= {stem: (own, name) for stem, own in studies.items()}
    return found


def _self_contained(study: Study, folder: Path) -> Study:
    """Large tables are written afresh, and rival theories copied, so that the folder can be moved."""
    rivals = []
    for k, rival in enumerate(map(Path, study.history.rivals), 1):
        rivals.append(folder / f"rival-{k}-{rival.name}")
        model.save(_self_contained(with_setting(model.load(rival), "history.rivals", []), folder), rivals[-1])
    rows = study.history.rows and study.history.rows.unlinked()
    history = study.history.model_copy(update={"rivals": tuple(map(str, rivals)), "rows": rows})
    return study.unlinked().model_copy(update={"history": history})


def export_everything(study: Study, parent: Path, name: str, style: FigureStyle) -> Work[Path]:
    """Make a new folder in `parent`, fill it, and return it."""
    folder = next(
        path for k in count(1) if not os.path.lexists(path := parent / (name if k == 1 else f"{name}-{k}"))
    )
    try:
        folder.mkdir()
    except OSError as error:
        raise StudyError(f"cannot be made: {error.strerror}", file=folder) from error
    written: list[Path] = []
    try:
        yield from _fill(folder, study, style, written)
    except BaseException:  # cancelled, or the disk is full: half a folder would pass for a whole one
        with suppress(OSError):
            for file in written:
                file.unlink(missing_ok=True)
            folder.rmdir()  # unless the user has put something in it meanwhile
        raise
    return folder


def _fill(folder: Path, study: Study, style: FigureStyle, written: list[Path]) -> Work[None]:
    try:
        model.save(_self_contained(study, folder), folder / "study.toml")
    finally:
        written += folder.iterdir()
    notes, views = ["Open study.toml in Langchange to repeat all of this."], _exports(study)
    for k, (stem, (own, view)) in enumerate(views.items()):
        try:
            report = yield from staged(view_report(own, view), k / len(views), (k + 1) / len(views))
        except StudyError as error:
            notes.append(f"{stem}: left out. {error}")
            continue
        report = replace(report, chart=report.chart and replace(report.chart, title=study.title))
        for suffix in (".csv", *(FIGURES if report.chart else ())):
            file = folder / (stem + suffix)
            try:
                save_report(report, file, style)
            except MissingGlyphs as error:
                notes.append(f"{file.name}: left out, because {error.cause}.")
            else:
                written.append(file)
        notes.append(
            " ".join([f"{stem}:", report.summary, *(caution.message for caution in report.cautions)])
        )
    disk.write(folder / "README.txt", ("\n\n".join(notes) + "\n").encode(), sparing=written)
