"""The flow from adults to children, as ribbons between two columns of grammars."""

from typing import Any, NamedTuple

import numpy as np

from langchange_gui.charts.marks import percent
from langchange_gui.charts.sketch import Sketch
from langchange_gui.reports.generation.scene import Child, Lane, Scene
from model.arrays import Floats

_HAIR = 1.0  # pixels: the thinnest ribbon, so that a tiny share can be seen and clicked
_FAINT = 0.002  # a flow between two grammars that is drawn only if it is the largest into its end
_OPACITY = 0.6
_PALEST = 0.3  # of that, for a ribbon that is drawn thicker than it is


class _Frame(NamedTuple):
    left: float  # where the ribbons begin
    right: float
    heights: Floats  # of the lanes' middles
    whole: float  # the thickness of everybody together
    post: float  # the width of a ribbon's solid end


def draw_flow(sketch: Sketch, scene: Scene, left: float, right: float, top: float, bottom: float) -> None:
    """With a line of headings at its top."""
    em, count = sketch.em, len(scene.lanes)
    y, top = top + 0.9 * em, top + 1.6 * em
    pitch = (bottom - top) / (count + 0.9)
    heights = top + pitch * (np.arange(count) + 0.95)
    first, last = _name_lanes(sketch, scene, left, right, heights, pitch)
    frame = _Frame(first, last, heights, min(1.9 * pitch, 0.45 * (bottom - top)), 0.4 * em)

    before, after = f"Generation {scene.number:,}", f"Generation {scene.number + 1:,}"
    sketch.text(left, y, before, colour="muted")
    sketch.text(right, y, after, "right", colour="muted")
    if scene.flow is not None:
        captions = ["each child learns from one teacher", "one teacher each"]
        _by_teacher(sketch, scene, scene.flow, frame)
    elif scene.is_shared:
        captions = ["every child hears the same mixture", "all hear one mixture"]
        _through_a_mixture(sketch, scene, frame)
    else:
        captions = ["each child hears its own community's mixture", "each hears its community"]
        _through_a_mixture(sketch, scene, frame)
    room = right - left - 2 * sketch.length(f"{after}  ")
    caption = sketch.first_fitting(captions, room)
    sketch.text((left + right) / 2, y, caption, "centre", colour="muted")


def _name_lanes(
    sketch: Sketch, scene: Scene, left: float, right: float, heights: Floats, pitch: float
) -> tuple[float, float]:
    """Long names stand only at the left, where they have twice the room. Returns the ribbons' two ends."""
    em, lanes = sketch.em, scene.lanes
    dot, number = 1.2 * em, sketch.length("<0.001% ")
    spare = max(right - left - 2 * (dot + number) - max(8 * em, 0.3 * (right - left)), 4 * em)
    on_both_sides = max(sketch.length(lane.names[-1]) for lane in lanes) <= spare / 2
    room = spare / 2 if on_both_sides else spare
    names = sketch.names([lane.names for lane in lanes], room, is_tall=pitch >= 2.5 * em)
    width = max(map(sketch.length, names)) + 0.3 * em
    first, last = left + dot + width + number, right - dot - number - width * on_both_sides

    for lane, name, y in zip(lanes, names, heights, strict=True):
        is_outside = lane.adults is None
        share = lane.heard if lane.adults is None else lane.adults
        ink = "ink" if share else "muted"
        sketch.box(left, first, y, pitch, opacity=0, tip=_as_source(lane), grammar=lane.grammar)
        sketch.dots(left + 0.4 * em, y, 0.7 * em, colour=lane.colour, hollow=is_outside)
        sketch.text(left + dot, y, name, colour=ink)
        sketch.text(first, y, percent(share), "right", colour=ink)
        if lane.children is not None:
            ink = "ink" if lane.children else "muted"
            sketch.box(last, right, y, pitch, opacity=0, **_as_outcome(scene, lane))
            sketch.text(last, y, percent(lane.children), colour=ink)
            sketch.text(right - dot, y, name if on_both_sides else "", "right", colour=ink)
            sketch.dots(right - 0.4 * em, y, 0.7 * em, colour=lane.colour)
    return first + 0.3 * em, last - 0.3 * em


def _as_source(lane: Lane) -> str:
    heard = f"{percent(lane.heard)} of what children hear"
    if lane.adults is None:
        return f"{lane.label}: {heard}"
    return f"{lane.names[0]}: {percent(lane.adults)} of the adults, and {heard}"


def _as_outcome(scene: Scene, lane: Lane) -> dict[str, Any]:
    """The traits of a mark for the children who acquire a lane's grammar."""
    whose = "the children" if scene.holds_one_grammar else "the children's weight"
    tip = f"{lane.names[0]}: {percent(lane.children or 0)} of {whose}"
    if lane.grammar is None or not lane.children:
        return {"tip": tip, "grammar": lane.grammar}
    return {
        "tip": f"{tip}\nClick to follow such a child.",
        "grammar": lane.grammar,
        "key": Child(lane.grammar),
    }


def _stacked(middle: float, thicknesses: Floats) -> Floats:
    """The middles of ribbons that lie side by side."""
    return np.asarray(middle + thicknesses.cumsum() - thicknesses / 2 - thicknesses.sum() / 2)


def _through_a_mixture(sketch: Sketch, scene: Scene, frame: _Frame) -> None:
    """All speech meets in the middle, since no ribbon leads from one adult to one child."""
    x, y = (frame.left + frame.right) / 2, float(frame.heights.mean())
    pool = sketch.length(" input ") / 2
    heard = frame.whole * np.array([lane.heard for lane in scene.lanes])
    for lane, own, part, at in zip(scene.lanes, frame.heights, heard, _stacked(y, heard), strict=True):
        traits: dict[str, Any] = {"colour": lane.colour, "tip": _as_source(lane), "grammar": lane.grammar}
        start = max(part if lane.adults is None else frame.whole * lane.adults, _HAIR)
        if lane.adults or part:
            sketch.box(frame.left, frame.left + frame.post, own, start, **traits)
        if part:
            ends = (frame.left + frame.post, own, start), (x - pool, at, max(part, _HAIR))
            sketch.ribbon(*ends, opacity=_OPACITY, **traits)

    learned = frame.whole * np.array([lane.children for lane in scene.people])
    for lane, own, part, at in zip(scene.people, frame.heights, learned, _stacked(y, learned), strict=False):
        if part:
            traits, thickness = {"colour": lane.colour, **_as_outcome(scene, lane)}, max(part, _HAIR)
            ends = (x + pool, at, thickness), (frame.right - frame.post, own, thickness)
            sketch.ribbon(*ends, opacity=_OPACITY, **traits)
            sketch.box(frame.right - frame.post, frame.right, own, thickness, **traits)
    tip = "Children learn from the mixture, and cannot tell who said what."
    sketch.box(x - pool, x + pool, y, max(frame.whole + frame.post, 1.5 * sketch.em), colour="faint", tip=tip)
    sketch.text(x, y, "input", "centre")


def _by_teacher(sketch: Sketch, scene: Scene, flow: Floats, frame: _Frame) -> None:
    lanes, parts = scene.people, frame.whole * flow
    heights = frame.heights[: len(lanes)]
    starts = np.array([_stacked(y, row) for y, row in zip(heights, parts, strict=True)])
    ends = np.array([_stacked(y, column) for y, column in zip(heights, parts.T, strict=True)]).T
    drawn = np.argwhere((flow > 0) & ((flow >= _FAINT) | (flow == flow.max(axis=0)))).tolist()
    for g, h in sorted(drawn, key=lambda pair: -flow[tuple(pair)]):  # the thin ones on top
        teacher, pupil, thickness = lanes[g], lanes[h], max(parts[g, h], _HAIR)
        tip = f"From {teacher.label} to {pupil.label}: {percent(flow[g, h])} of all children"
        tip += f", and {percent(flow[g, h] / flow[g].sum())} of its own pupils"
        key = None if pupil.grammar is None else Child(pupil.grammar, teacher.grammar)
        sketch.ribbon(
            (frame.left + frame.post, starts[g, h], thickness),
            (frame.right - frame.post, ends[g, h], thickness),
            colour=teacher.colour,
            opacity=_OPACITY * max(parts[g, h] / thickness, _PALEST),
            tip=f"{tip}\nClick to follow such a child." if key else tip,
            key=key,
        )
    for lane, y, taught, learned in zip(lanes, heights, parts.sum(axis=1), parts.sum(axis=0), strict=True):
        if taught:
            sketch.box(frame.left, frame.left + frame.post, y, max(taught, _HAIR), colour=lane.colour)
        if learned:
            sketch.box(frame.right - frame.post, frame.right, y, max(learned, _HAIR), colour=lane.colour)
    note = sketch.fitting(["of what every child hears", "of the input"], frame.right - frame.left)
    for y in frame.heights[len(lanes) :]:
        sketch.text(frame.left, y, note, colour="muted")
