"""A chart on screen: its axes, marks and legend, its zoom, and the time cursor on it."""

from dataclasses import replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import QFontMetrics, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from langchange_gui.charts import Chart, Image, hover
from langchange_gui.charts.ghosts import ghosts
from langchange_gui.charts.marks import Room
from langchange_gui.charts.names import as_labelled
from langchange_gui.charts.zoom import Span, confined, with_equal_scales
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import column, row, small_button
from langchange_gui.widgets.end_labels import EndLabels
from langchange_gui.widgets.grips import Grips
from langchange_gui.widgets.layers import Moving, Picture
from langchange_gui.widgets.legend import Legend
from langchange_gui.widgets.pointer import Pointer
from langchange_gui.widgets.ruler import Ruler
from model.arrays import Floats


class Plot(QWidget):
    clicked = Signal(float, float)
    cards_wanted = Signal(list, QPoint)  # of the grammars at a place, and where that is on the screen

    def __init__(self) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self._before_drag: Chart | None = None
        self._zoomed = False
        self._margins = (0, 0)  # above, and at the right
        self._rulers = {side: Ruler(side) for side in ("bottom", "left")}
        self.canvas = pg.PlotWidget(axisItems=self._rulers, enableMenu=False)
        self.canvas.setAccessibleName("Plot")
        self.canvas.setMinimumSize(200, 100)
        self.canvas.setAntialiasing(True)
        self.canvas.plotItem.hideButtons()
        self.canvas.plotItem.hide()  # until there is a chart
        for ruler in self._rulers.values():
            ruler.enableAutoSIPrefix(False)
            ruler.setStyle(tickLength=4, hideOverlappingLabels=40)  # pixels that a text may overhang
        self.view = self.canvas.plotItem.vb
        self.view.disableAutoRange()
        self.view.sigRangeChangedManually.connect(self._zoom)
        self.view.sigResized.connect(self._follow_size, Qt.ConnectionType.QueuedConnection)

        self.picture, self.moving, self.grips = Picture(self.view), Moving(self.view), Grips(self.view)
        self.grips.ended.connect(self._show_again)
        self.pointer = Pointer(self.canvas, self.moving, self.grips)
        self.pointer.clicked.connect(self.clicked)
        self.pointer.cards_wanted.connect(self.cards_wanted)
        self.pointer.zoomed.connect(self._zoom)
        self.pointer.zoom_reset.connect(self.reset_zoom)
        self.readout = self.pointer.readout
        self.legend, self.ends = Legend(), EndLabels()
        for part in (self.legend, self.ends):
            part.card_wanted.connect(self._ask_for_card)
        self._whole = small_button("Reset zoom", self.reset_zoom)
        self._whole.setParent(self.canvas)
        self._whole.hide()

        self.setAutoFillBackground(True)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        layout = column(row(self.canvas, self.ends, spacing=0), self.legend, spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.canvas.setBackground(theme.colour("paper"))

    def follow(self, workspace: Workspace) -> None:
        """Show the window's time cursor, and keep a ghost of the curves while a setting is dragged."""
        self._cursor = workspace.cursor
        self._cursor.glided.connect(self._show_cursor)
        self.pointer.scrubbed.connect(self._cursor.stop_at)
        workspace.document.dragging_changed.connect(self._keep_ghost)
        self._show_cursor()

    def _show_cursor(self) -> None:
        self.moving.generation = self._cursor.position
        if self.moving.is_timed:
            self.moving.update()

    def _keep_ghost(self, is_dragging: bool) -> None:
        self._before_drag = self.chart if is_dragging and self.isVisible() else None
        self._paint()

    def show_chart(self, chart: Chart | None, force: bool = False) -> None:
        chart = chart and chart.fitted(self._room())
        before, self.chart = self.chart, chart
        self.canvas.plotItem.setVisible(chart is not None)
        # While a handle is held, the axes stay as they are under the pointer.
        if chart is not None and not self.grips.is_held:
            self._show_axes(chart, force or before is None)
        self.moving.chart = chart
        self.grips.show_chart(chart)
        self._paint()
        self._arrange_labels()
        self.pointer.refresh()

    def _room(self) -> Room:
        frame, text = self.picture.frame, self.fontInfo().pixelSize()
        return Room(frame.width / frame.boldness, frame.height / frame.boldness, text / frame.boldness)

    def _follow_size(self) -> None:
        if self.chart is not None and self.chart.layout:
            self._show_again()
        else:
            self._arrange_labels()

    def _show_again(self) -> None:
        self.show_chart(self.chart)

    def _show_axes(self, chart: Chart, force: bool) -> None:
        old = [ruler.axis for ruler in self._rulers.values()]
        axes = as_labelled(chart)
        was_diagram = not self._rulers["left"].isVisible()
        if not force and (old, was_diagram) == (list(axes), chart.diagram):
            return
        for ruler, axis in zip(self._rulers.values(), axes, strict=True):
            ruler.show_axis(axis, force)
            ruler.setVisible(not chart.diagram)
        self.view.setAspectLocked(chart.diagram)
        if self._zoomed and [axis.label for axis in old] == [chart.x.label, chart.y.label]:
            self._confine(chart)
        else:
            self._fit(chart)

    def _paint(self) -> None:
        chart = self.chart
        marks = [] if chart is None else chart.shown
        if chart is not None and self._before_drag is not None:
            marks += ghosts(self._before_drag, chart)
        self.picture.show_marks(marks)

    def _arrange_labels(self) -> None:
        for ruler in self._rulers.values():
            ruler.make_room(self.width(), self.canvas.height())
        chart = self.chart and self.as_shown(self.chart)
        self.ends.show_chart(chart, self.view.sceneBoundingRect(), self.width())
        if chart is None:
            self.legend.show_marks([])
        else:
            scales = [mark for mark in chart.shown if isinstance(mark, Image) and not mark.colours]
            self.legend.show_marks([*chart.legend, *scales], self.ends.ends, self.height())
        above = max(10, self.grips.room_above() + 2)
        right = max(2 if self.ends.width() else 18, self._rulers["bottom"].overhang())
        if chart is not None and chart.layout:  # which has margins of its own
            above = right = 2
        if (above, right) != self._margins:
            self._margins = above, right
            self.canvas.plotItem.layout.setContentsMargins(2, above, right, 2)
        if self._zoomed:
            self._whole.adjustSize()
            self._whole.move(round(self.view.x()) + 24, above + 2)

    def as_shown(self, chart: Chart) -> Chart:
        """The chart with the user's zoom."""
        if not (self._zoomed or self.grips.is_held):
            return chart
        (left, right), (bottom, top) = self.view.viewRange()
        return replace(
            chart, x=replace(chart.x, low=left, high=right), y=replace(chart.y, low=bottom, high=top)
        )

    def nearest(self, places: Floats, x: float, y: float, reach: float) -> int | None:
        """Which of these places (k, 2) is nearest to a click, if any is within so many pixels."""
        distances = np.nan_to_num(np.hypot(*((places - (x, y)) / self.view.viewPixelSize()).T), nan=np.inf)
        return int(distances.argmin()) if len(places) and distances.min() <= reach else None

    def key_at(self, x: float, y: float) -> object:
        """The key of the band with a tip that a click is on, or None."""
        band = self.chart and hover.band_at(self.chart, x, y, self.view.viewPixelSize())
        return band and band.key

    def set_stale(self, stale: bool) -> None:
        self.view.setOpacity(0.25 if stale else 1)

    def reset_zoom(self) -> None:
        if self.chart is not None:
            self._fit(self.chart)
            self._show_again()

    def _fit(self, chart: Chart) -> None:
        self._set_zoomed(False)
        self.view.setRange(xRange=(chart.x.low, chart.x.high), yRange=(chart.y.low, chart.y.high), padding=0)

    def _set_zoomed(self, zoomed: bool) -> None:
        self._zoomed = self.pointer.pans = zoomed
        self._whole.setVisible(zoomed)

    def _confine(self, chart: Chart) -> None:
        """Bring the view back within the chart's axes."""
        whole: tuple[Span, Span] = (chart.x.low, chart.x.high), (chart.y.low, chart.y.high)
        if chart.diagram:
            frame = self.picture.frame
            whole = with_equal_scales(*whole, frame.width, frame.height)
        x, y = map(confined, self.view.viewRange(), whole)
        if (x, y) == whole:
            self._fit(chart)
        else:
            self._set_zoomed(True)
            self.view.setRange(xRange=x, yRange=y, padding=0)

    def _zoom(self) -> None:
        if self.chart is not None:
            self._confine(self.chart)
            self._show_again()

    def _ask_for_card(self, grammar: int, at: QPoint) -> None:
        self.cards_wanted.emit([grammar], at)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self.layout():
            self.canvas.setBackground(theme.colour("paper"))
            self.canvas.scene().setFont(self.font())
            boldness = self.fontMetrics().height() / QFontMetrics(QApplication.font()).height()
            self.picture.boldness = self.moving.boldness = self.grips.boldness = max(1.0, boldness)
            self.show_chart(self.chart, force=True)
