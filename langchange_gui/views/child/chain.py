"""A child's chain, as a graph or a heat map, with the sentences behind one of its moves."""

from dataclasses import replace
from functools import partial

import numpy as np

from langchange_gui.catalogue import ViewRecord
from langchange_gui.charts.marks import percent
from langchange_gui.reports import Link, Report, chain
from langchange_gui.state.workspace import Workspace
from langchange_gui.views.child.options import PATH
from langchange_gui.views.child.view import ChildView
from langchange_gui.views.view import Request
from langchange_gui.widgets.basics import Flow, Picker, holding, label, row, small_button
from model.space import Space

_REACH = 24  # pixels


class ChainView(ChildView):
    detail_rows = 3
    draw = staticmethod(chain.graph)
    invitation_to_click = "Click an arrow, or choose:"

    def __init__(self, workspace: Workspace, record: ViewRecord) -> None:
        super().__init__(workspace, record)
        self.selected: chain.Move | None = None
        self.moves = Picker("The move to explain", characters=20)
        self.moves.setPlaceholderText("a move")
        self.moves.picked.connect(self._choose_move)
        self.example = small_button(
            "Such a child", self._open_life, "Show the life of a child who ends where this move leads."
        )
        self.why = small_button("", self._open_flow, "Add up every move to this value, and away from it.")
        self.fates = small_button(
            "List the doomed", self.refresh, "List the grammars that can miss the target for ever."
        )
        self.fates.setCheckable(True)
        self._choice = holding(row(label(self.invitation_to_click), self.moves))
        self.arrange([self.fates])
        self.place_above_details(holding(Flow(self._choice, self.why, self.example)))
        self.plot.clicked.connect(self._click)
        workspace.document.opened.connect(self._deselect)

    def request(self) -> Request:
        study = self.asked()
        return (study, self.selected), partial(self.draw, study, self.selected)

    def additions(self) -> object:
        return self.fates.isChecked()

    def finished(self, report: Report) -> Report:
        assert isinstance(report, chain.ChainReport)
        return replace(report, aside=report.fates) if self.fates.isChecked() and report.fates else report

    def show_report(self, report: Report) -> None:
        assert isinstance(report, chain.ChainReport)
        self.fates.setVisible(report.fates is not None)
        self._choice.setVisible(bool(report.moves))
        space, chosen = report.space, report.chosen
        pairs = zip(report.moves, report.chances, strict=True)
        titles = [f"{space.label(g)} → {space.label(h)}: {percent(chance)}" for (g, h), chance in pairs]
        self.moves.offer(titles, report.moves.index(chosen) if chosen else -1)
        self.moves.setMinimumContentsLength(min(max(map(len, titles), default=0), 26))
        self.example.setVisible(chosen is not None)
        gained = chosen and _gained(space, *chosen)
        self.why.setVisible(gained is not None)
        if gained is not None:
            self.why.setText(f"Why {space.describe(gained)[:20]}?".replace("&", "&&"))

    def _choose_move(self, position: int) -> None:
        if report := self.report_as(chain.ChainReport):
            self.selected = report.moves[position]
            self.fates.setChecked(False)
            self.refresh()

    def _click(self, x: float, y: float) -> None:
        if (report := self.report_as(chain.ChainReport)) and self.plot.chart:
            places = chain.places_of_moves(self.plot.chart)
            if (nearest := self.plot.nearest(places, x, y, _REACH)) is not None:
                self._choose_move(nearest * len(report.moves) // len(places))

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
    if len(changed) != 1:
        return None
    return space.with_value(int(changed[0]), int(space.values[end, changed[0]]))
