"""A chart on screen: axes, marks, legend, values under the pointer, zoom and clicks."""

import html
from dataclasses import replace
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPalette
from PySide6.QtWidgets import QFrame, QLabel, QWidget

from langchange_gui.charts import Chart, Image, hover
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import asks_for_card, column, row, small_button
from langchange_gui.widgets.end_labels import EndLabels
from langchange_gui.widgets.legend import Legend
from langchange_gui.widgets.painter import Painter
from langchange_gui.widgets.ruler import Ruler
from model.arrays import Floats


class Plot(QWidget):
    clicked = Signal(float, float)
    cards_wanted = Signal(list, QPoint)  # of the grammars at a place, and where that is on the screen

    def __init__(self) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self._zoomed = False
        self._pointer: QPointF | None = None  # in the scene
        self._rulers = {side: Ruler(side) for side in ("bottom", "left")}
        self.canvas = pg.PlotWidget(axisItems=self._rulers, enableMenu=False)
        self.canvas.setAccessibleName("Plot")
        self.canvas.setMinimumSize(200, 150)
        self.canvas.setAntialiasing(True)
        self.canvas.plotItem.hideButtons()
        self._margin = 0  # at the right
        for ruler in self._rulers.values():
            ruler.enableAutoSIPrefix(False)
            ruler.setStyle(tickLength=4, hideOverlappingLabels=False)
        self.view = self.canvas.plotItem.vb
        self.view.disableAutoRange()
        self.view.sigRangeChangedManually.connect(self._zoom)
        self._painter = Painter(self.view)
        self._cross = [pg.InfiniteLine(angle=angle) for angle in (90, 0)]
        for line in self._cross:
            self.view.addItem(line, ignoreBounds=True)
            line.hide()
        self.legend, self.ends = Legend(), EndLabels()
        for part in (self.legend, self.ends):
            part.card_wanted.connect(self._ask_for_card)
        self.view.sigResized.connect(self._arrange_labels, Qt.ConnectionType.QueuedConnection)
        self.readout = QLabel(self.canvas)
        self.readout.setFrameShape(QFrame.Shape.StyledPanel)
        self.readout.setMargin(5)
        self.readout.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.readout.hide()
        self._whole = small_button("Reset zoom", self.reset_zoom)
        self._whole.setParent(self.canvas)
        self._whole.move(80, 4)
        self._whole.hide()
        for filled in (self, self.readout):
            filled.setAutoFillBackground(True)
            filled.setBackgroundRole(QPalette.ColorRole.Base)
        layout = column(row(self.canvas, self.ends, spacing=0), self.legend, spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.canvas.scene().sigMouseMoved.connect(self._point)
        self.canvas.scene().sigMouseClicked.connect(self._click)
        self.canvas.installEventFilter(self)
        self.canvas.setBackground(theme.colour("paper"))

    def show_chart(self, chart: Chart | None, force: bool = False) -> None:
        before, self.chart = self.chart, chart
        self.canvas.plotItem.setVisible(chart is not None)
        if chart is None:
            self.legend.show_marks([])
            self._arrange_labels()
            self._point(None)
            return
        if (
            force
            or before is None
            or (before.x, before.y, before.diagram) != (chart.x, chart.y, chart.diagram)
        ):
            for ruler, axis in zip(self._rulers.values(), (chart.x, chart.y), strict=True):
                ruler.show_axis(axis, force or before is None)
                ruler.setVisible(not chart.diagram)
            self.view.setAspectLocked(chart.diagram)
            if (
                not self._zoomed
                or before is None
                or (before.x.label, before.y.label) != (chart.x.label, chart.y.label)
            ):
                self._fit(chart)
        self._painter.paint(chart.shown, self.view.viewRange()[0])
        scales = [mark for mark in chart.shown if isinstance(mark, Image) and not mark.colours]
        self.legend.show_marks([*chart.legend, *scales])
        self._arrange_labels()
        self._point(self._pointer)

    def _arrange_labels(self) -> None:
        for ruler in self._rulers.values():
            ruler.make_room(self.width(), self.canvas.height())
        chart = self.chart and self.as_shown(self.chart)
        self.ends.show_chart(chart, self.view.sceneBoundingRect(), self.width())
        margin = 2 if self.ends.width() else 18  # which otherwise holds the last tick's text
        if margin != self._margin:
            self._margin = margin
            self.canvas.plotItem.layout.setContentsMargins(2, 12, margin, 4)

    def as_shown(self, chart: Chart) -> Chart:
        """The chart with the user's zoom."""
        if not self._zoomed:
            return chart
        (left, right), (bottom, top) = self.view.viewRange()
        return replace(
            chart, x=replace(chart.x, low=left, high=right), y=replace(chart.y, low=bottom, high=top)
        )

    def nearest(self, places: Floats, x: float, y: float, reach: float) -> int | None:
        """Which of these places (k, 2) is nearest to a click, if any is within so many pixels."""
        distances = np.nan_to_num(np.hypot(*((places - (x, y)) / self.view.viewPixelSize()).T), nan=np.inf)
        return int(distances.argmin()) if len(places) and distances.min() <= reach else None

    def set_stale(self, stale: bool) -> None:
        self.view.setOpacity(0.25 if stale else 1)

    def reset_zoom(self) -> None:
        if self.chart is not None:
            self._fit(self.chart)
            self.show_chart(self.chart)

    def _fit(self, chart: Chart) -> None:
        self._zoomed = False
        self._whole.hide()
        self.view.setRange(xRange=(chart.x.low, chart.x.high), yRange=(chart.y.low, chart.y.high), padding=0)

    def _zoom(self) -> None:
        self._zoomed = True
        self._whole.show()
        self.show_chart(self.chart)

    def _point(self, pointer: QPointF | None, by_key: bool = False) -> None:
        self._pointer, reading = pointer, None
        inside = pointer is not None and self.view.sceneBoundingRect().contains(pointer)
        if self.chart is not None and inside:
            at = self.view.mapSceneToView(pointer)
            reading = hover.read(self.chart, at.x(), at.y(), self.view.viewPixelSize())
            self._cross[0].setPos(at.x() if reading is None or reading.x is None else reading.x)
            self._cross[1].setPos(at.y())
        for line, shown in zip(
            self._cross, (by_key or (reading and reading.x is not None), by_key), strict=True
        ):
            line.setVisible(bool(shown and inside))
            if shown:
                line.setPen(theme.colour("muted", 0.6))
        self.readout.setVisible(reading is not None)
        if reading is not None and pointer is not None:
            self._show_reading(reading, self.canvas.mapFromScene(pointer))

    def _show_reading(self, reading: hover.Reading, at: QPoint) -> None:
        rows = "".join(
            f"<tr><td style='color:{theme.palette().colour(colour or 'paper')}'>●&nbsp;</td>"
            f"<td>{html.escape(label)}&nbsp;&nbsp;</td><td align=right>{html.escape(value)}</td></tr>"
            for colour, label, value in reading.rows
        )
        self.readout.setText(f"<b>{html.escape(reading.heading)}</b>" + (rows and f"<table>{rows}</table>"))
        self.readout.setWordWrap(False)
        self.readout.adjustSize()
        if self.readout.width() > (width := self.canvas.width()):
            self.readout.setWordWrap(True)
            self.readout.resize(width, self.readout.heightForWidth(width))
        size, room = self.readout.size(), self.canvas.size()
        x = at.x() + 16 if at.x() + 16 + size.width() < room.width() else max(0, at.x() - 16 - size.width())
        self.readout.move(x, max(0, min(at.y() + 12, room.height() - size.height())))

    def _click(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton and not event.double():
            self._choose(event.scenePos())
        elif event.button() == Qt.MouseButton.RightButton:
            self._ask_for_cards(event.scenePos())

    def _ask_for_card(self, grammar: int, at: QPoint) -> None:
        self.cards_wanted.emit([grammar], at)

    def _ask_for_cards(self, pointer: QPointF) -> None:
        if self.chart is None:
            return
        at = self.view.mapSceneToView(pointer)
        if grammars := hover.grammars_at(self.chart, at.x(), at.y(), self.view.viewPixelSize()):
            self.cards_wanted.emit(grammars, self.canvas.mapToGlobal(self.canvas.mapFromScene(pointer)))

    def _choose(self, pointer: QPointF) -> None:
        if self.chart is not None and self.view.sceneBoundingRect().contains(pointer):
            at = self.view.mapSceneToView(pointer)
            self.clicked.emit(at.x(), at.y())

    def _press(self, event: QKeyEvent) -> bool:
        """The arrow keys move a pointer of the keyboard's own, and Enter clicks with it."""
        key, area = Qt.Key, self.view.sceneBoundingRect()
        moves: dict[int, tuple[int, int]] = {
            key.Key_Left: (-1, 0), key.Key_Right: (1, 0), key.Key_Up: (0, -1), key.Key_Down: (0, 1),
        }  # fmt: skip
        pointer = (
            self._pointer if self._pointer is not None and area.contains(self._pointer) else area.center()
        )
        if event.key() in moves:
            step = 2 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 12
            moved = pointer + QPointF(*moves[event.key()]) * step
            self._point(moved if area.contains(moved) else pointer, by_key=True)
        elif asks_for_card(event) or event.key() == key.Key_Menu:
            self._ask_for_cards(pointer)
        elif event.key() in (key.Key_Return, key.Key_Enter, key.Key_Space):
            self._choose(pointer)
        elif event.key() in (key.Key_Plus, key.Key_Equal, key.Key_Minus):
            factor = 1.25 if event.key() == key.Key_Minus else 0.8
            self.view.scaleBy((factor, factor), self.view.mapSceneToView(pointer))
            self._zoom()
        elif event.key() == key.Key_0:
            self.reset_zoom()
        else:
            return False
        return True

    def eventFilter(self, watched: Any, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Leave, QEvent.Type.FocusOut):
            self._point(None)
        return isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and self._press(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.layout():
            self.canvas.setBackground(theme.colour("paper"))
            self.show_chart(self.chart, force=True)
