"""The picture of a generation: people and sentences above, and the flow between them below."""

from collections.abc import Sequence

import numpy as np

from langchange_gui.charts.marks import Mark, Room, percent
from langchange_gui.charts.sketch import Sketch
from langchange_gui.reports.generation.ribbons import draw_flow
from langchange_gui.reports.generation.scene import PEOPLE, Lane, Scene, head_counts
from langchange_gui.reports.generation.speech import Said
from langchange_gui.reports.words import counted

# Lengths are in text sizes.
_MARGIN = 0.5
_HEADING = 1.8
_TIGHTEST_LANE, _WIDEST_LANE = 1.25, 3.6
_LEAST_CROWD, _SMALL_CROWD = 4, 6.5
SENTENCE_ROW = 2.0
_USUAL_SENTENCES = 6
_ACROSS = 10  # people in a row of the crowd


def picture(scene: Scene, room: Room) -> list[Mark]:
    """Nothing's place depends on the generation's numbers, so that Play moves no row."""
    sketch = Sketch(room)
    em, lanes = sketch.em, len(scene.lanes)
    left, right, top = _MARGIN * em, sketch.width - _MARGIN * em, _HEADING * em
    free = sketch.height - top - (_HEADING + _MARGIN) * em
    flow = min(max(0.42 * free, (lanes + 0.9) * _TIGHTEST_LANE * em), (lanes + 1) * _WIDEST_LANE * em)
    longest = max(sketch.length(each.text) for each in scene.sentences)
    beside_sentences = max((right - left - longest - 8 * em) / 2, _SMALL_CROWD * em)
    side = min(free - flow, 0.23 * sketch.width, 20 * em, beside_sentences)
    height = min(free - flow, max(side, _USUAL_SENTENCES * SENTENCE_ROW * em))
    if side < _LEAST_CROWD * em:
        draw_flow(sketch, scene, left, right, 0, sketch.height - _MARGIN * em)
        return sketch.marks

    gap = max(1.6 * em, (right - left - 2 * side - 30 * em) / 2)
    first, last = left + side + gap, right - side - gap
    adults, children = "Adults", "Children"
    if scene.heads:
        adults, children = counted(scene.heads, "adult"), counted(scene.heads, "child", "children")
    sketch.text(left, top / 2, adults)
    sketch.text(right, top / 2, children, "right")

    _crowd(sketch, scene, "adults", left, top, side)
    _crowd(sketch, scene, "children", right - side, top, side)
    for x in (first - gap / 2, last + gap / 2):
        sketch.text(x, top + side / 2, "→", "centre", colour="muted")
    _sentences(sketch, scene, first, last, top, height)
    draw_flow(sketch, scene, left, right, top + height + 0.3 * em, sketch.height - _MARGIN * em)
    return sketch.marks


def _crowd(sketch: Sketch, scene: Scene, who: str, left: float, top: float, side: float) -> None:
    lanes, pitch = scene.people, side / _ACROSS
    shares = np.array([lane.adults if who == "adults" else lane.children for lane in lanes])
    counts = head_counts(shares, scene.heads or PEOPLE)
    for lane, share, count, end in zip(lanes, shares, counts, counts.cumsum(), strict=True):
        if count:
            row, column = np.divmod(np.arange(end - count, end), _ACROSS)
            tips = [f"{lane.names[0]}: {percent(share)} of the {who}"] * count
            x, y = left + (column + 0.5) * pitch, top + (row + 0.5) * pitch
            sketch.dots(x, y, 0.8 * pitch, colour=lane.colour, grammar=lane.grammar, tips=tips)


def _sentences(sketch: Sketch, scene: Scene, left: float, right: float, top: float, height: float) -> None:
    """Each has a bar for how often it is heard, in the colours of those who say it."""
    em = sketch.em
    shown = scene.sentences[: max(1, int(height / (SENTENCE_ROW * em) + 0.01))]
    room = right - left - sketch.length("<0.001% ")
    has_notes = all(sketch.length(f"{each.text}   only {each.only}") <= room for each in shown if each.only)
    headings = ["Some of what the children hear", "What children hear", "Heard"]
    if not has_notes:
        headings = [f"{heading} (★ unambiguous)" for heading in headings] + ["★ unambiguous"]
    sketch.text((left + right) / 2, top / 2, sketch.fitting(headings, right - left), "centre")

    pitch = min(height / len(shown), 2 * SENTENCE_ROW * em)
    scale = (right - left) / max(each.peak for each in shown)
    speakers = [lane for lane in scene.lanes if lane.grammar is not None]
    colours = [*(lane.colour for lane in speakers), "muted"]
    for row, each in enumerate(sorted(shown, key=lambda each: each.place)):
        y, share = top + (row + 0.5) * pitch, percent(each.parts.sum())
        mark = "★ " if each.only and not has_notes else ""
        sketch.text(left, y - 0.3 * em, sketch.fitting([mark + each.text], room))
        if each.only and has_notes:
            sketch.text(left + room, y - 0.3 * em, f"only {each.only}", "right", colour="muted")
        sketch.text(right, y - 0.3 * em, share, "right")

        tip = _tip(each, speakers)
        sketch.box(left, right, y, pitch, opacity=0, tip=tip)
        sketch.box(left, right, y + 0.55 * em, 0.4 * em, colour="faint")
        edges = left + scale * np.append(0, each.parts.cumsum())
        for k in np.flatnonzero(np.diff(edges) > 0.3):
            sketch.box(edges[k], edges[k + 1], y + 0.55 * em, 0.4 * em, colour=colours[k])


def _tip(sentence: Said, speakers: Sequence[Lane]) -> str:
    names = [*(lane.label for lane in speakers), "elsewhere"]
    largest = [k for k in np.argsort(-sentence.parts, kind="stable")[:3] if sentence.parts[k] > 0]
    parts = ", ".join(f"{percent(sentence.parts[k])} from {names[k]}" for k in largest)
    tip = f"“{sentence.text}” is {percent(sentence.parts.sum())} of what is heard" + (parts and f": {parts}")
    return f"{tip}\nIt is unambiguous for {sentence.only}." if sentence.only else tip
