"""Who speaks what at the start, for how long they are followed, and what kind of population they are."""

from langchange_gui.panels.events import Events
from langchange_gui.panels.panel import Panel
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import Fold, Picker, label, row
from langchange_gui.widgets.forms import control
from model.study import edits

_LAYOUTS = {
    "One": (1, "line"),
    "Two in contact": (2, "line"),
    "A line of eight": (8, "line"),
    "A ring of eight": (8, "ring"),
}


class PopulationPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._more = {
            name: control(workspace, "population", name)
            for name in ("size", "replicates", "children", "learns_from")
        }
        self._exceptions = label(wrap=True, muted=True)
        self._seed = control(workspace, "seed", compact=True)
        self.communities, self.events = Picker("Communities", list(_LAYOUTS)), Events(workspace)
        self.communities.picked.connect(self._lay_out)
        places = row(label("Communities"), self.communities)
        places.setStretch(1, 1)
        self._fold = Fold(
            "Size, communities and events", *self._more.values(), self._seed, places, self.events
        )
        generations = control(workspace, "population", "generations", compact=True)
        self.arrange(
            "Population", control(workspace, "population", "start"), self._exceptions, generations, self._fold
        )

    def _lay_out(self, position: int) -> None:
        count, shape = list(_LAYOUTS.values())[position]
        self.workspace.document.edit(
            "Lay out the communities", lambda study: edits.lay_out(study, count, shape == "ring")
        )
        if count > 1:
            self.workspace.show_tab.emit("spread")

    def refresh(self) -> None:
        super().refresh()
        study = self.workspace.study
        finite, simulated = study.population.size != "infinite", not study.learner.is_exact(study.space)
        self._more["replicates"].setVisible(finite)
        self._more["children"].setVisible(simulated and not finite)
        self._seed.setVisible(finite or simulated)
        self.communities.setPlaceholderText(f"{len(study.communities)}, see the Places tab")
        self.communities.setCurrentIndex(-1 if study.communities else 0)
        own = [name for name, community in study.communities.items() if community.start]
        self._exceptions.setText(f"Except in {', '.join(own[:3])}{'…' * (len(own) > 3)}: see the Places tab.")
        self._exceptions.setVisible(bool(own))
        self.events.refresh()
        self._fold.set_in_use(
            bool(finite or study.communities or study.events or study.population.learns_from == "teacher")
        )
