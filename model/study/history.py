"""The `[history]` section: observations, what they are observations of, and what to fit to them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, InstanceOf, StrictStr

from model import disk
from model.errors import StudyError, at
from model.settings import SHARE, Range, Section
from model.settings.traits import Assumed, Called, Entries, ScenarioName, SettingPath, labels
from model.study import links
from model.study.columns import Columns, Text
from model.study.society import GENERATIONS
from model.study.view import Observable, last_value
from model.tables.reader import Reading, Source
from model.tables.records import Records, read_records
from model.work import Work

Number = Annotated[float, Range(-1e300, 1e300)]


def _usual_subject(study: Any) -> Observable:
    """What the data observe, or else the last parameter."""
    observed: Observable = study.history.observe
    return Observable(speakers=last_value(study)) if observed.is_empty else observed


class Goal(Section):
    """Such as "under 5% V2 by generation 12"."""

    observe: Annotated[Observable, Assumed(_usual_subject), Called("What the goal is about")] = Observable()
    side: Annotated[Literal["under", "over"], labels("to be under", "to be over")] = Field("under", title="")
    share: Annotated[float, SHARE] = Field(0.05, title="")
    generation: Annotated[int, GENERATIONS] = Field(12, title="in generation")
    setting: Annotated[SettingPath, Called("The setting that the goal searches")] = "input.contact.share"

    def is_met_by(self, share: float) -> bool:
        return share < self.share if self.side == "under" else share > self.share


class History(Section):
    # By default, the columns are worked out from the headings.
    columns: Columns = Field(Columns(), title="Which column is which…")
    filters: Mapping[str, tuple[Text, ...]] = Field(default_factory=dict)  # for a column, the values to keep
    colour: StrictStr | None = None  # a column; by default, the context
    observe: Annotated[Observable, Called("What the data observe")] = Field(
        Observable(), title="Link to the theory"
    )
    # For those contexts that observe something of their own.
    contexts: Annotated[Mapping[str, Observable], Entries("What is observed in the context “{0}”")] = Field(
        default_factory=dict
    )
    first_year: Annotated[float, Range(-20_000, 20_000, usual=(500, 2000))] | None = Field(
        None, title="First year", description="The year of generation 0; by default, the data's first."
    )
    years_per_generation: Annotated[float, Range(0.01, 1000, scale="log", usual=(5, 100))] = Field(
        25.0, title="Years a generation"
    )
    free: Annotated[tuple[SettingPath, ...], Called("Setting to fit")] = ()
    bounds: Annotated[Mapping[SettingPath, tuple[Number, Number]], Entries("The bounds of a fit")] = Field(
        default_factory=dict
    )
    dispersion: Annotated[float | Literal["estimate"], Range(1, 1e9, word="estimate")] = "estimate"
    rivals: tuple[StrictStr, ...] = ()  # other studies' files
    rival_scenarios: Annotated[tuple[ScenarioName, ...], Called("Scenario fitted as a rival")] = ()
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
    """The rows of a table file, which remember where and how they were read."""
    with at(file=path):
        records = yield from read_records(Source(path, reading))
    records.origin = (disk.located(path), links.checksum(path), reading)
    return records


def read_history(section: Any, folder: Path) -> Work[Any]:
    """The section as `History` takes it: with its file read, and its rivals' paths made absolute."""
    if not isinstance(section, dict):
        return section
    own = {key: value for key, value in section.items() if key not in _Linked.model_fields}
    if isinstance(rivals := own.get("rivals"), list | tuple) and all(
        isinstance(name, str) for name in rivals
    ):
        own["rivals"] = [str(disk.located(folder / name)) for name in rivals]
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
