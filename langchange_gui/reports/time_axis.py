"""A run's time, in generations or, once a study has a calendar, in years."""

from contextlib import suppress
from dataclasses import replace

from langchange_gui.charts import Axis, Timeline
from langchange_gui.charts.marks import generation_axis, padded_axis
from model import Study, StudyError
from model.history.observations import observations
from model.history.prediction import first_year

# The settings that make a study's calendar, for a view's record.
CALENDAR = tuple(
    f"history.{name}" for name in ("first_year", "years_per_generation", "rows", "columns", "filters")
)


def calendar_of(study: Study) -> Timeline | None:
    """The years of a study's generations, if it has a first year, or data whose first year stands for one."""
    history = study.history
    if history.first_year is not None:
        return Timeline(history.first_year, history.years_per_generation)
    if history.rows is not None:
        with suppress(StudyError):  # which the views of the data explain
            data = observations(history)
            if len(data.years):
                return Timeline(first_year(study, data), history.years_per_generation)
    return None


def time_axis(study: Study, last: int) -> Axis:
    """From generation 0 to the last. Its `time` says where each generation lies."""
    return axis_of(calendar_of(study), last)


def axis_of(calendar: Timeline | None, last: int) -> Axis:
    """The time axis in years or, with no calendar, in generations."""
    if calendar is None:
        return generation_axis(last)
    years = padded_axis("Year", calendar.origin, calendar.place(last))
    return replace(years, form="whole" if calendar.step >= 1 else "plain", time=calendar)


def moment(calendar: Timeline | None, generation: int) -> str:
    """In words: "generation 5", or with a calendar "1425 (generation 5)"."""
    words = f"generation {generation:,}"
    return words if calendar is None else f"{round(calendar.place(generation), 2):.10g} ({words})"
