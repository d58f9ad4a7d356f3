"""The views of what one generation's children acquire."""

from langchange_gui import reports
from langchange_gui.catalogue.record import ViewRecord
from langchange_gui.reports.time_axis import CALENDAR
from model import Study, with_setting
from model.study.view import CURSOR


def _options(*names: str) -> tuple[str, ...]:
    return (CURSOR, *(f"view.generation.{name}" for name in ("community", "history", *names)))


def _curves_and_matrix(study: Study) -> dict[str, Study]:
    shows = {"advantages": "curves", "advantages-matrix": "matrix"}
    return {name: with_setting(study, "view.generation.advantages", show) for name, show in shows.items()}


RECORDS: list[ViewRecord] = [
    ViewRecord(
        name="generation",
        title="One generation",
        workspace="population",
        about="What do a hundred adults say, and what do their children acquire from it?",
        manual="generation.md",
        report=lambda study: reports.generation.generation(study),
        widget="generation.GenerationView",
        options=_options(),
    ),
    ViewRecord(
        name="mislearning",
        title="Who mislearns",
        workspace="population",
        about="Which children end with a grammar other than the one they hear, and through which sentences?",
        manual="generation.md#who-mislearns",
        report=lambda study: reports.mislearning.mislearning(study),
        widget="mislearning.MislearningView",
        options=_options("hears", "into"),
    ),
    ViewRecord(
        name="advantages",
        title="Advantages",
        workspace="child",
        about="How much of one grammar's speech does another fail on, and which fails least over time?",
        manual="generation.md#advantages",
        report=lambda study: reports.advantages.report(study),
        widget="advantages.AdvantagesView",
        options=(*_options("advantages", "holder", "rival"), *CALENDAR),
        exports=_curves_and_matrix,
    ),
]
