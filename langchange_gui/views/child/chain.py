"""A child's chain, as a graph or a heat map, with the sentences behind one of its moves."""

from functools import partial

import numpy as np

from langchange_gui.catalogue import ViewRecord
from langchange_gui.charts.marks import percent
from langchange_gui.reports import Link, Report, chain
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.child.options import PATH
from langchange_gui.views.child.view import ChildView
from langchange_gui.views.view import Request
from langchange_gui.widgets.basics import Flow, Picker, button, holding, label, row
from model.space import Space

_REACH = 24  # pixels


class ChainView(ChildView):
    draw = staticmethod(chain.graph)
    invitation_to_click = "Click an arrow, or choose:"

    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.selected: chain.Move | None = None
        self.moves = Picker("The move to explain", characters=20)
        self.moves.picked.connect(self._choose_move)
        self.example = button("A child who ends there", self._open_life, "Show the life of such a child.")
        self.why = button("", self._open_flow, "Add up every move to this value, and away from it.")
        choice = holding(row(label(self.invitation_to_click), self.moves))
        self._explaining = holding(Flow(choice, self.why, self.example))
        self.arrange([])
        self.place_above_details(self._explaining)
        self.plot.clicked.connect(self._click)
        workspace.document.opened.connect(self._deselect)

    def request(self) -> Request:
        study = self.asked()
        return (study, self.selected), partial(self.draw, study, self.selected)

    def show_report(self, report: Report) -> None:
        assert isinstance(report, chain.ChainReport)
        self._explaining.setVisible(report.chosen is not None)
        if report.chosen is None:
            return
        space, (origin, end) = report.space, report.chosen
        pairs = zip(report.moves, report.chances, strict=True)
        titles = [f"{space.label(g)} → {space.label(h)}: {percent(chance)}" for (g, h), chance in pairs]
        self.moves.offer(titles, report.moves.index(report.chosen))
        self.moves.setMinimumContentsLength(min(len(self.moves.currentText()), 30))
        gained = _gained(space, origin, end)
        self.why.setVisible(gained is not None)
        if gained is not None:
            self.why.setText(f"Why {space.describe(gained)[:20]}?".replace("&", "&&"))

    def _choose_move(self, position: int) -> None:
        if report := self.report_as(chain.ChainReport):
            self.selected = report.moves[position]
            self.refresh()

    def _click(self, x: float, y: float) -> None:
        if report := self.report_as(chain.ChainReport):
            nearest = self.plot.nearest(report.places.reshape(-1, 2), x, y, _REACH)
            if nearest is not None:
                self._choose_move(nearest // report.places.shape[1])

    def _open_flow(self) -> None:
        report = self.report_as(chain.ChainReport)
        if report and report.chosen:
            self.workspace.open(Link("flow", [((*PATH, "parameter"), _gained(report.space, *report.chosen))]))

    def _open_life(self) -> None:
        report = self.report_as(chain.ChainReport)
        if report and report.chosen:
            self.workspace.open(Link("life", [((*PATH, "ends_in"), report.space.key(report.chosen[1]))]))

    def _deselect(self) -> None:
        self.selected = None


class MatrixView(ChainView):
    draw = staticmethod(chain.matrix)
    invitation_to_click = "Click a cell, or choose:"


def _gained(space: Space, origin: int, end: int) -> str | None:
    """The speakers with the value that a move sets, if it sets just one."""
    changed = np.flatnonzero((space.values[origin] != space.values[end]) & space.grammars.applies[end])
    return (
        space.with_value(int(changed[0]), int(space.values[end, changed[0]])) if len(changed) == 1 else None
    )
