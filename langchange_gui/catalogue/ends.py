"""The views of where populations go."""

from langchange_gui import reports
from langchange_gui.catalogue.record import Need, ViewRecord
from model import Study, StudyError, limits, with_settings
from model.population.cost import operations_per_generation
from model.settings.traits import Role
from model.study.phases import settled_laws

_BASIN_OPERATIONS = 2e12
_FEWEST_CELLS = 8  # that the setting allows


def _why_no_equilibria(study: Study) -> str | None:
    shares = study.community_count * study.space.size
    if shares > limits.EQUILIBRIUM_SHARES:
        counting = ", counting each community's apart" * bool(study.communities)
        return (
            f"Equilibria can be found among at most {limits.EQUILIBRIUM_SHARES} grammars, "
            f"and this study has {shares:,}{counting}."
        )
    try:
        learner = settled_laws(study).learner
    except StudyError:  # the view says what is wrong
        return None
    if learner.is_exact(study.space):
        return None
    return "Equilibria need a learner that is computed exactly, and this one's children are simulated."


def _needs_equilibria(study: Study) -> Need | None:
    why = _why_no_equilibria(study)
    if why is None:
        return None
    return Need(f"{why} A longer run can still show where it heads.", "Where it ends", view="ends")


def _needs_attractors(study: Study) -> Need | None:
    why = study.view.basins.colour == "attractor" and _why_no_equilibria(study)
    if not why:
        return None
    message = f"{why} Each start can still be coloured by the grammar that comes to lead."
    return Need(message, "Colour by leading grammar", [("view.basins.colour", "leader")], edit=_coarse_enough)


def _coarse_enough(study: Study) -> Study:
    """With fewer generations and cells, if that is needed to keep the basins within a minute."""
    view = study.view.basins
    steps = _BASIN_OPERATIONS / max(operations_per_generation(study), 1)
    if view.cells**2 * view.generations <= steps:
        return study
    generations = min(view.generations, max(study.population.generations, 1))
    cells = min(max(int((steps / generations) ** 0.5), _FEWEST_CELLS), view.cells)
    return with_settings(study, [("view.basins.generations", generations), ("view.basins.cells", cells)])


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
        manual="ends.md#phase-portrait",
        report=lambda study: reports.portrait.marked_portrait(study),
        widget="portrait.PortraitView",
        options=("view.portrait",),
    ),
    ViewRecord(
        name="ends",
        title="Where it ends",
        workspace="population",
        about="Will it last? The run is continued to its end, beside the ends that other starts lead to.",
        manual="ends.md#where-it-ends",
        report=lambda study: reports.ends.ends(study),
        widget="ends.EndsView",
    ),
    ViewRecord(
        name="equilibria",
        title="Equilibria",
        workspace="population",
        part_of="ends",
        about="Which populations never change, and do they survive a disturbance?",
        manual="ends.md#equilibria",
        report=lambda study: reports.equilibria.equilibria(study),
        widget="equilibria.EquilibriaView",
        needs=_needs_equilibria,
    ),
    ViewRecord(
        name="basins",
        title="Basins",
        workspace="population",
        part_of="ends",
        about="Which starts lead to which end?",
        manual="ends.md#basins",
        report=lambda study: reports.basins.basins(study),
        widget="basins.BasinsView",
        options=("view.portrait", "view.basins"),
        unread=(Role.START,),
        needs=_needs_attractors,
    ),
    ViewRecord(
        name="map",
        title="Cobweb",
        workspace="population",
        part_of="ends",
        about="How does one generation's share give the next one's?",
        manual="ends.md#cobweb",
        report=lambda study: reports.two_grammars.update_map(study),
        widget="cobweb.CobwebView",
        needs=_needs_two_grammars,
    ),
]
