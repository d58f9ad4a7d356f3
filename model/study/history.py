"""The `[history]` section: observations, what they are observations of, and what to fit to them."""

import csv
import io
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, InstanceOf, StrictStr

from model.errors import StudyError, at
from model.settings import EACH, SHARE, Range, Refers, Renaming, Section
from model.study import links
from model.study.references import SettingPath, renamed_path
from model.study.society import GENERATIONS
from model.study.view import Observable
from model.tables.cells import guarded
from model.tables.reader import Reading, Source
from model.tables.records import Records, read_records
from model.work import Work

EMBEDDED_ROWS = 3000
Number = Annotated[float, Range(-1e300, 1e300)]
Text = Annotated[
    StrictStr, BeforeValidator(lambda value: str(value) if type(value) in (int, float) else value)
]


class Columns(Section):
    """Which heading holds what. A count may be a sum or difference, as in "SV + VS"."""

    year: StrictStr | None = Field(None, title="Year, period or start")
    end: StrictStr | None = Field(None, title="End of the period")
    count: StrictStr | None = Field(None, title="Count")
    total: StrictStr | None = Field(None, title="Total")
    other: StrictStr | None = Field(None, title="Count of the other variants")
    percent: StrictStr | None = Field(None, title="Percentage")
    proportion: StrictStr | None = Field(None, title="Proportion (0 to 1)")
    token: StrictStr | None = Field(None, title="Variant, one row a token")
    counted: tuple[Text, ...] = ()  # the token column's values that count
    unit: StrictStr | None = Field(None, title="Text that tokens come from")
    context: StrictStr | None = Field(None, title="Context")


def _rename_paths(paths: tuple[str, ...], renaming: Renaming) -> tuple[str, ...]:
    return tuple(_rename_bounds(dict.fromkeys(paths), renaming))


def _rename_bounds(bounds: dict[str, Any], renaming: Renaming) -> dict[str, Any]:
    return {
        path: same[0]
        for path, same in renaming.keys(bounds, lambda path: renamed_path(path, renaming)).items()
    }


class Goal(Section):
    """Such as "under 5% V2 by generation 12"."""

    observe: Observable = Observable()
    side: Literal["under", "over"] = Field(
        "under", title="", json_schema_extra={"labels": ["is under", "is over"]}
    )
    share: Annotated[float, SHARE] = Field(0.05, title="")
    generation: Annotated[int, GENERATIONS] = Field(12, title="by generation")
    setting: SettingPath = "input.contact.share"


class History(Section):
    columns: Columns = Field(
        Columns(), title="Which column is which…"
    )  # by default, worked out from the headings
    filters: dict[str, tuple[Text, ...]] = Field(default_factory=dict)  # for a column, the values to keep
    colour: StrictStr | None = None  # a column; by default, the context
    observe: Observable = Field(Observable(), title="Observe…")
    contexts: Annotated[dict[str, Observable], EACH] = Field(
        default_factory=dict
    )  # those that observe their own
    first_year: Annotated[float, Range(-20_000, 20_000, usual=(500, 2000))] | None = Field(
        None, title="First year", description="The year of generation 0; by default, the data's first."
    )
    years_per_generation: Annotated[float, Range(0.01, 1000, scale="log", usual=(5, 100))] = Field(
        25.0, title="Years a generation"
    )
    free: Annotated[tuple[StrictStr, ...], Refers(_rename_paths)] = ()
    bounds: Annotated[dict[str, tuple[Number, Number]], Refers(_rename_bounds)] = Field(default_factory=dict)
    dispersion: Annotated[float | Literal["estimate"], Range(1, 1e9, word="estimate")] = "estimate"
    rivals: tuple[StrictStr, ...] = ()  # other studies' files
    goal: Goal = Goal()
    rows: Annotated[
        InstanceOf[Records] | None,
        BeforeValidator(
            lambda rows: rows if rows is None or isinstance(rows, Records) else Records.inline(rows)
        ),
    ] = None


class _Linked(Reading):
    file: StrictStr
    checksum: StrictStr | None = None


def read_observations(path: Path, reading: Reading) -> Work[Records]:
    with at(file=path):
        records = yield from read_records(Source(path, reading))
    records.origin = (path.resolve(), links.checksum(path), reading)
    return records


def read_history(section: Any, folder: Path) -> Work[Any]:
    """The section as `History` takes it: with its file read, and its rivals' paths made absolute."""
    if not isinstance(section, dict):
        return section
    own = {key: value for key, value in section.items() if key not in _Linked.model_fields}
    if isinstance(rivals := own.get("rivals"), list | tuple) and all(
        isinstance(name, str) for name in rivals
    ):
        own["rivals"] = [str((folder / name).resolve()) for name in rivals]
    if len(own) < len(section):
        linked = _Linked.checked({key: section[key] for key in section if key not in own})
        if "rows" in own:
            raise StudyError("cannot stand beside file", ("rows",))
        if not (path := folder / linked.file.replace("\\", "/")).exists():
            raise links.MissingTable(f"the table {path} is not there", ("file",))
        reading = Reading.checked(linked.model_dump(include=set(Reading.model_fields)))
        own["rows"] = records = yield from read_observations(path, reading)
        records.changed = records.origin is not None and linked.checksum not in (None, records.origin[1])
    return own


def written_history(section: dict[str, Any], study_file: Path | None) -> dict[str, Any]:
    """The inverse: a small table is embedded, and a large one linked."""
    records: Records | None = section.pop("rows", None)
    if study_file:
        section["rivals"] = [links.relative(Path(name), study_file) for name in section["rivals"]]
    section = {key: value for key, value in section.items() if value not in ({}, (), [])}
    if records is None:
        return section
    if len(records) <= EMBEDDED_ROWS or study_file is None:
        return section | {"rows": records.tables()}
    if records.origin and links.can_link(*records.origin[:2], study_file):
        path, checksum, reading = records.origin
        return section | {
            "file": links.relative(path, study_file),
            "checksum": checksum,
            **reading.model_dump(exclude_none=True),
        }
    text = io.StringIO()
    csv.writer(text).writerows(map(guarded, row) for row in [list(records.headings), *records.rows()])
    return section | links.written_beside(text.getvalue().encode("utf-8-sig"), study_file) | {"header_row": 1}
