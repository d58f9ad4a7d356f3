"""The views of where populations go."""

from typing import TYPE_CHECKING

from langchange_gui import reports
from langchange_gui.catalogue.record import Need, ViewRecord
from model import Study

if TYPE_CHECKING:
    import langchange_gui.reports.basins
    import langchange_gui.reports.equilibria
    import langchange_gui.reports.two_grammars  # noqa: F401


def _needs_two_grammars(study: Study) -> Need | None:
    if study.space.size == 2:
        return None
    return Need("This needs just two grammars, so that one share describes the whole population.")


RECORDS: list[ViewRecord] = [
    ViewRecord(
        name="portrait",
        title="Phase portrait",
        workspace="population",
        about="Where do other starting populations go?",
        manual="ends.md",
        report=lambda study: reports.equilibria.marked_portrait(study),
        widget="portrait.PortraitTab",
        options=("view.portrait",),
    ),
    ViewRecord(
        name="equilibria",
        title="Equilibria",
        workspace="population",
        about="Which populations never change, and do they survive a disturbance?",
        manual="ends.md#equilibria",
        report=lambda study: reports.equilibria.equilibria(study),
        widget="equilibria.EquilibriaTab",
    ),
    ViewRecord(
        name="basins",
        title="Basins",
        workspace="population",
        about="Which starts lead to which end?",
        manual="ends.md#basins",
        report=lambda study: reports.basins.basins(study),
        widget="basins.BasinsTab",
        options=("view.portrait", "view.basins"),
    ),
    ViewRecord(
        name="map",
        title="Cobweb",
        workspace="population",
        about="How does one generation's share give the next one's?",
        manual="ends.md",
        report=lambda study: reports.two_grammars.update_map(study),
        widget="update_map.UpdateMapTab",
        needs=_needs_two_grammars,
    ),
]
