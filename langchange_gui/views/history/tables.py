"""The Evidence views' own tables: the observations as typed, and the settings to fit."""

from collections.abc import Sequence

from langchange_gui.widgets import numbers
from langchange_gui.widgets.entry import EntryModel, Faults
from langchange_gui.widgets.sheet import Cells
from model import Study, StudyError, with_setting
from model.history.observations import observations
from model.history.unknowns import Unknown
from model.study.numeric import required_range
from model.study.paths import describe, title_of
from model.tables.layout import heading_key
from model.tables.records import TIMES, USUAL, Records


class RecordsModel(EntryModel):
    grows = True
    step = "Edit the observations"

    def _records(self, study: Study) -> Records:
        return Records.of(USUAL, []) if study.history.rows is None else study.history.rows

    def count(self) -> int:
        return len(self._records(self.study))

    def current_headings(self) -> Sequence[str]:
        return self._records(self.study).headings

    def editable(self, column: int) -> bool:
        return True

    def is_whole_table(self, block: list[list[str]]) -> bool:
        return len(block) > 1 and any(heading_key(cell) in TIMES for row in block[:3] for cell in row)

    def value(self, position: int, column: int) -> str:
        return self._records(self.study).cell(position, column)

    def number(self, position: int) -> int:
        return int(self._records(self.study).numbers[position])

    def applied(self, study: Study, cells: Cells, faults: Faults) -> Study:
        """Whatever is typed is kept; the view says which row cannot be used, and why. An emptied row goes."""
        records = self._records(study)
        rows = records.rows()
        rows += [
            [""] * len(records.headings) for _ in range(len(rows), max(position for position, _ in cells) + 1)
        ]
        for (position, column), text in cells.items():
            rows[position][column] = text.strip()
        return with_setting(
            study, "history.rows", Records.of(records.headings, [row for row in rows if any(row)])
        )


class FreeModel(EntryModel):
    headings = ("Setting to fit", "From", "To")
    step = "Change the bounds of a fit"

    def count(self) -> int:
        return len(self.study.history.free)

    def editable(self, column: int) -> bool:
        return column > 0

    def is_whole_table(self, block: list[list[str]]) -> bool:
        return False

    def _bounds(self, study: Study, path: str) -> list[float]:
        if path in study.history.bounds:
            return list(study.history.bounds[path])
        unknown = Unknown.of(
            study, path, observations(study.history) if path == "history.first_year" else None
        )
        return [unknown.low, unknown.high]

    def value(self, position: int, column: int) -> str:
        study, path = self.study, self.study.history.free[position]
        try:
            return (
                numbers.spell(self._bounds(study, path)[column - 1], required_range(describe(study, path)))
                if column
                else title_of(study, path)
            )
        except StudyError:  # fitting says why
            return ""

    def applied(self, study: Study, cells: Cells, faults: Faults) -> Study:
        for (position, column), text in cells.items():
            path = study.history.free[position]
            try:
                bounds: list[float | str] = list(self._bounds(study, path))
                bounds[column - 1] = numbers.parse(text or "0", required_range(describe(study, path)))
                study = with_setting(study, ("history", "bounds", path), bounds if text.strip() else None)
            except StudyError as error:
                faults[position, column] = error.cause
        return study
