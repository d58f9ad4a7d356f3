"""A bar of outcomes for each kind of child, and the sentences behind the chosen outcome."""

from typing import NamedTuple

import numpy as np

from langchange_gui.charts.marks import Mark, Room, percent
from langchange_gui.charts.sketch import Sketch
from langchange_gui.reports.generation.cast import wordings
from langchange_gui.reports.generation.picture import SENTENCE_ROW
from langchange_gui.reports.mislearning.rows import Choice, Row
from langchange_gui.reports.mislearning.wording import UNITS
from langchange_gui.reports.words import number_in_words
from model.analyses.mislearning import Causes
from model.space import Space

DRAWN = 6  # sentences in each direction
# Lengths are in text sizes.
_MARGIN = 0.5
_HEADING = 1.7
_GAP = 1.3  # between the generation's row and the others
_SIDE_BY_SIDE = 54  # the least width
_TIGHTEST_ROW, _WIDEST_ROW = 1.25, 3.2


class Outcomes(NamedTuple):
    space: Space
    generation: int
    rows: list[Row]
    colours: dict[int, str]  # of the grammars that have a part of their own in the bars, in that order
    chosen: Choice
    causes: Causes
    sentences: tuple[list[int], list[int]]  # the leading ones toward the grammar, and away from it


class _Box(NamedTuple):
    left: float
    right: float
    top: float
    bottom: float


def picture(shown: Outcomes, room: Room) -> list[Mark]:
    sketch = Sketch(room)
    em = sketch.em
    whole = _Box(_MARGIN * em, sketch.width - _MARGIN * em, 0, sketch.height - _MARGIN * em)
    if sketch.width >= _SIDE_BY_SIDE * em:
        split = 0.62 * sketch.width
        bars, sentences = whole._replace(right=split - em), whole._replace(left=split + em)
    else:
        least, most = (_HEADING + _GAP + pitch * len(shown.rows) for pitch in (_TIGHTEST_ROW, _WIDEST_ROW))
        split = min(max(0.5 * whole.bottom, least * em), most * em, whole.bottom)
        bars, sentences = whole._replace(bottom=split), whole._replace(top=split + 0.3 * em)
    _bars(sketch, shown, bars)
    _sentences(sketch, shown, sentences)
    return sketch.marks


def _bars(sketch: Sketch, shown: Outcomes, box: _Box) -> None:
    em, space, width = sketch.em, shown.space, box.right - box.left
    pitch = min((box.bottom - box.top - (_HEADING + _GAP) * em) / len(shown.rows), _WIDEST_ROW * em)
    heading, dot = "Children who hear", 1.2 * em
    teachers = [wordings(space, row.hears)[1:] for row in shown.rows if row.hears is not None]
    names = sketch.names(teachers, 0.42 * width - dot, is_tall=pitch >= 2.5 * em)
    left = box.left + max([sketch.length(heading), *(dot + sketch.length(name) for name in names)]) + 0.5 * em
    names.insert(0, f"generation {shown.generation:,}")
    right = box.right - sketch.length("mislearn  ")
    y = box.top + _HEADING * em / 2
    sketch.text(box.left, y, heading)
    sketch.text(left, y, "acquire")
    sketch.text(box.right, y, "mislearn", "right")
    sketch.text(box.left, box.top + (_HEADING + 0.6 * _GAP) * em + pitch, "or nothing but", colour="muted")

    for k, (row, name) in enumerate(zip(shown.rows, names, strict=True)):
        y = box.top + _HEADING * em + pitch * (k + 0.5) + _GAP * em * (k > 0)
        tip = f"Click to see why these children acquire {space.label(row.usual_error)}."
        if row.hears is not None and row.adequate is not None:
            exactly, roughly = percent(row.shares[row.hears]), percent(row.adequate)
            also = f", or {roughly} counting equivalents and supersets" * (roughly != exactly)
            tip = f"{exactly} acquire {space.label(row.hears)}{also}\n{tip}"
        key = Choice(row.hears, row.usual_error)
        sketch.box(box.left, left, y, pitch, opacity=0, tip=tip, key=key, grammar=row.hears)
        sketch.box(right, box.right, y, pitch, opacity=0, tip=tip, key=key)
        if row.hears is not None:
            sketch.dots(box.left + 0.4 * em, y, 0.7 * em, colour=shown.colours[row.hears])
        sketch.text(box.left + dot * (row.hears is not None), y, name)
        sketch.text(box.right, y, "–" if row.is_mixed else percent(min(row.astray.sum(), 1)), "right")
        _bar(sketch, shown, row, left, right, y, min(0.86 * pitch, 2 * em))


def _bar(sketch: Sketch, shown: Outcomes, row: Row, left: float, right: float, y: float, high: float) -> None:
    grammars, space = list(shown.colours), shown.space
    rest = np.delete(row.shares, grammars).sum()
    edges = left + (right - left) * np.cumsum([0, *row.shares[grammars], rest])
    if rest:
        tip = f"{percent(rest)}: other grammars"
        sketch.box(edges[-2], edges[-1], y, high, colour="muted", opacity=0.3, tip=tip)
        _caption(sketch, edges[-2], edges[-1], y, [f"others {percent(rest)}", "others"])
    for g, start, end in zip(grammars, edges, edges[1:], strict=False):
        if end - start > 0.3:
            share, label = percent(row.shares[g]), wordings(space, g)[-1]
            tip = f"{share}: {space.title(g)}\nClick to see through which sentences."
            traits = {"colour": shown.colours[g], "grammar": g, "key": Choice(row.hears, g)}
            sketch.box(start, end, y, high, opacity=0.55, tip=tip, **traits)
            _caption(sketch, start, end, y, [f"{label}  {share}", label, share])
    if row.hears == shown.chosen.hears:
        k = grammars.index(shown.chosen.into)
        sketch.frame(edges[k] - 1, edges[k + 1] + 1, y, high + 1)


def _caption(sketch: Sketch, left: float, right: float, y: float, ways: list[str]) -> None:
    caption = sketch.first_fitting(ways, right - left - 0.3 * sketch.em)
    sketch.text((left + right) / 2, y, caption, "centre")


def _sentences(sketch: Sketch, shown: Outcomes, box: _Box) -> None:
    """Those toward the grammar and those away from it: one list under the other, or side by side if low."""
    em, causes, width = sketch.em, shown.causes, box.right - box.left
    bottom = min(box.bottom - 1.3 * em, box.top + 2 * (_HEADING + (DRAWN + 0.3) * SENTENCE_ROW) * em)
    if bottom - box.top < (_HEADING + SENTENCE_ROW) * em:
        return
    sketch.text(
        box.right, bottom + 0.7 * em, sketch.fitting(UNITS[causes.measure], width), "right", colour="muted"
    )
    if bottom - box.top >= 2 * (_HEADING + 2 * SENTENCE_ROW) * em:
        middle = (box.top + bottom) / 2
        boxes = box._replace(bottom=middle), box._replace(top=middle, bottom=bottom)
    else:
        middle = (box.left + box.right) / 2
        boxes = (
            _Box(box.left, middle - em / 2, box.top, bottom),
            _Box(middle + em / 2, box.right, box.top, bottom),
        )

    largest = max((abs(causes.amounts[s]) for each in shown.sentences for s in each), default=1)
    names = wordings(shown.space, causes.grammar)[2:]
    sides = ("Toward", shown.colours[causes.grammar]), ("Away from", "muted")
    for (word, colour), sentences, own in zip(sides, shown.sentences, boxes, strict=True):
        room, top = own.right - own.left, own.top + _HEADING * em
        headings = [
            *(f"Sentences {word.lower()} {name}" for name in names),
            f"{word} {names[-1]}",
            f"{word} it",
        ]
        sketch.text(own.left, own.top + _HEADING * em / 2, sketch.fitting(headings, room))
        if not sentences:
            sketch.text(own.left, top + 0.7 * em, "none", colour="muted")
        for k, s in enumerate(sentences[: int((own.bottom - top) / (SENTENCE_ROW * em))]):
            y = top + (k + 0.5) * SENTENCE_ROW * em
            amount, text = _amount(causes, s), shown.space.texts[s]
            tip = f"“{text}” is {percent(causes.heard[s])} of what they hear."
            sketch.box(own.left, own.right, y, SENTENCE_ROW * em, opacity=0, tip=tip)
            sketch.text(own.left, y - 0.3 * em, sketch.fitting([text], room - sketch.length(f" {amount}")))
            sketch.text(own.right, y - 0.3 * em, amount, "right")
            end = own.left + room * abs(causes.amounts[s]) / largest
            sketch.box(own.left, own.right, y + 0.55 * em, 0.4 * em, colour="faint")
            sketch.box(own.left, end, y + 0.55 * em, 0.4 * em, colour=colour)


def _amount(causes: Causes, sentence: int) -> str:
    amount = float(causes.amounts[sentence])
    words = ("+" if amount > 0 else "−") + number_in_words(abs(amount))
    return words if causes.errors is None else f"{words} ± {causes.errors[sentence]:.1g}"
