"""A space as a table of any of the three shapes, which reads back as the same space."""

import csv
from collections.abc import Iterator, Mapping
from typing import TextIO

import numpy as np

from model.errors import StudyError
from model.space import Space, masks
from model.tables import cells
from model.tables.layout import Shape
from model.tables.reader import Row
from model.work import checkpoint

_PER_CELL = 900  # grammars in one cell, within a spreadsheet's limit on its length


def write_space(
    space: Space, shape: Shape, stream: TextIO, weights: Mapping[str, Mapping[str, float | str]] | None = None
) -> None:
    """Only pairs have a place for each grammar's own `weights`."""
    if shape != "masks" and any(sentence.costs for sentence in space.sentences):
        raise StudyError(
            "derivation costs belong to masks, and this shape would lose them; export with masks"
        )
    writer = csv.writer(stream, lineterminator="\n")
    writer.writerows(_declarations(space, shape))
    rows = (
        _pairs(space, weights or {})
        if shape == "pairs"
        else _masks(space)
        if shape == "masks"
        else _grid(space)
    )
    for row in rows:
        checkpoint()
        writer.writerow(row)


def _label(space: Space, grammar: int) -> str:
    return cells.guarded(
        f"{space.names.get(int(space.settings[grammar]), '')} [{space.bits(grammar)}]".strip()
    )


def _declarations(space: Space, shape: Shape) -> Iterator[Row]:
    """What the table itself cannot say, as comments above it."""
    yield ["# parameters", *map(cells.guarded, space.parameter_names)]
    if shape == "masks" and space.names:
        yield ["# names", *(_label(space, g) for g in range(space.size) if space.settings[g] in space.names)]
    listed = space.listed or ()
    if listed and (shape == "masks" or (shape == "pairs" and list(listed) != sorted(listed))):
        bits = [f"[{space.bits(g)}]" for g in range(space.size)]
        yield ["# grammars", *(" ".join(bits[k : k + _PER_CELL]) for k in range(0, len(bits), _PER_CELL))]


def _extras(space: Space, weight: str) -> tuple[Row, list[Row]]:
    """The headings of the optional columns that are in use, and each sentence's cells in them."""
    columns = {
        "example": [cells.guarded(sentence.example) for sentence in space.sentences],
        "tags": [cells.guarded(", ".join(sentence.tags)) for sentence in space.sentences],
        weight: [_weight(sentence.weight) for sentence in space.sentences],
    }
    used = {
        heading: column
        for heading, column in columns.items()
        if set(column) - {"1" if heading == weight else ""}
    }
    return list(used), [[column[s] for column in used.values()] for s in range(len(space.sentences))]


def _masks(space: Space) -> Iterator[Row]:
    headings, extras = _extras(space, "weight")
    if any(sentence.costs for sentence in space.sentences):
        headings.append("costs")
        for sentence, extra in zip(space.sentences, extras, strict=True):
            extra.append(cells.spelled_costs(sentence.costs))
    yield ["sentence", "masks", *headings]
    codes = np.unique(masks.unpack(b"".join(sentence.masks for sentence in space.sentences))).tolist()
    spelled = {code: f"[{masks.decode(code, space.grammars.counts)[0]}]" for code in codes}
    for sentence, extra in zip(space.sentences, extras, strict=True):
        joined = " or ".join(map(spelled.__getitem__, masks.unpack(sentence.masks).tolist()))
        yield [cells.guarded(sentence.text), joined, *extra]


def _parsers(space: Space) -> Iterator[list[int]]:
    matrix = space.languages.by_sentence
    for s in range(len(space.sentences)):
        yield matrix.indices[matrix.indptr[s] : matrix.indptr[s + 1]].tolist()


def _pairs(space: Space, weights: Mapping[str, Mapping[str, float | str]]) -> Iterator[Row]:
    headings, extras = _extras(space, "sentence weight")
    headings = ["weight", *headings] if weights else headings
    yield ["grammar", "sentence", *headings]
    labels = [_label(space, g) for g in range(space.size)]
    own = [weights.get(space.bits(g), {}) for g in range(space.size)]
    for text, extra, parsers in zip(space.texts, extras, _parsers(space), strict=True):
        guarded = cells.guarded(text)
        for g in parsers:
            yield (
                [labels[g], guarded, _weight(own[g].get(text, 1.0)), *extra]
                if weights
                else [labels[g], guarded, *extra]
            )
        if not parsers:
            yield ["", guarded, *[""] * bool(weights), *extra]
    for g in np.flatnonzero(space.languages.sizes == 0).tolist():
        yield [labels[g], "", *[""] * len(headings)]


def _grid(space: Space) -> Iterator[Row]:
    headings, extras = _extras(space, "weight")
    yield ["sentence", *(_label(space, g) for g in range(space.size)), *headings]
    for text, extra, parsers in zip(space.texts, extras, _parsers(space), strict=True):
        ticks = [""] * space.size
        for g in parsers:
            ticks[g] = "x"
        yield [cells.guarded(text), *ticks, *extra]


def _weight(weight: float | str) -> str:
    return cells.guarded(weight) if isinstance(weight, str) else cells.spelled(weight)
