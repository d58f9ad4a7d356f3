"""Who speaks what at the start, and for how long the population is followed."""

from langchange_gui.panels.panel import Panel
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.forms import control


class PopulationPanel(Panel):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        generations = control(workspace, "population", "generations", compact=True)
        self.arrange("Population", control(workspace, "population", "start"), generations)
