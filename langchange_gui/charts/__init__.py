"""Charts as plain data. pyqtgraph paints them on screen, and matplotlib into files."""

from langchange_gui.charts.marks import (
    Arrows,
    Axis,
    Band,
    Chart,
    Flag,
    Handle,
    Image,
    Line,
    Mark,
    Points,
    Text,
    Timeline,
    Tracer,
)

__all__ = [
    "Arrows",
    "Axis",
    "Band",
    "Chart",
    "Flag",
    "Handle",
    "Image",
    "Line",
    "Mark",
    "Points",
    "Text",
    "Timeline",
    "Tracer",
]
