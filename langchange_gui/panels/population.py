"""Who speaks what at the start, for how long they are followed, and what kind of population they are."""

from langchange_gui.panels.events import Events
from langchange_gui.panels.panel import Panel
from langchange_gui.reports import Link
from langchange_gui.reports.summaries import population_summary
from langchange_gui.reports.words import counted
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import Fold, Picker, label, row, small_button
from langchange_gui.widgets.forms import control, controls_of, in_use
from model.errors import first_few
from model.study import edits, restoring
from model.study.paths import title_of

# How many communities, and whether they form a ring.
_LAYOUTS = {
    "One": (1, False),
    "Two in contact": (2, False),
    "A line of eight": (8, False),
    "A ring of eight": (8, True),
}


class PopulationPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "Population", population_summary, restoring.POPULATION)
        usual, self._advanced = controls_of(workspace, "population")
        self._exceptions = label(wrap=True, muted=True)
        self._seed = control(workspace, "seed", compact=True)
        self.communities, self.events = Picker("Communities", list(_LAYOUTS)), Events(workspace)
        self.communities.picked.connect(self._lay_out)
        hint = "Their names, their own starts, and who hears whom."
        self._edit_places = small_button("Edit", lambda: workspace.open(Link("spread")), hint)
        places = row(label("Communities"), self.communities, self._edit_places)
        places.setStretch(1, 1)
        self._fold = Fold("Size, communities and events", *self._advanced, self._seed, places, self.events)
        self.arrange(usual[0], self._exceptions, *usual[1:], self._fold)

    def _lay_out(self, position: int) -> None:
        study, (count, is_ring) = self.workspace.study, list(_LAYOUTS.values())[position]
        presets = [edits.lay_out(study, *layout).communities for layout in _LAYOUTS.values()]
        typed = {} if study.communities in presets else study.communities
        accepted = self.workspace.document.edit(
            "Replace the communities",
            lambda study: edits.lay_out(study, count, is_ring),
            replaced=[title_of(study, ("communities", name)) for name in typed],
        )
        self.refresh()
        if accepted and count > 1:
            self.workspace.open(Link("spread"))

    def refresh(self) -> None:
        super().refresh()
        study = self.workspace.study
        self.communities.setPlaceholderText(counted(len(study.communities), "community", "communities"))
        self.communities.setCurrentIndex(-1 if study.communities else 0)
        own = [name for name, community in study.communities.items() if community.start]
        self._exceptions.setText(f"With a start of their own: {first_few(own[:3], len(own))}.")
        self._edit_places.setVisible(bool(study.communities))
        self._exceptions.setVisible(0 < len(own) < len(study.communities))
        self.events.refresh()
        self._fold.set_in_use(bool(study.communities or study.events) or in_use(self._advanced))
