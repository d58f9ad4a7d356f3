"""A space as a table of any shape, which reads back as the same space."""

import csv
import io
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache

import numpy as np

from model.errors import StudyError
from model.space import Sentence, Space, conditions, covers, formulas, lookup, masks, sentences, wording
from model.space.formulas import Weight
from model.tables import cells, values
from model.tables.cells import Row, guarded, guarded_sentence
from model.tables.declarations import theory_rows
from model.tables.inference import folded
from model.tables.layout import CONDITIONS, REMARKS, Shape, heading_key, roles_of
from model.work import Progress, Work, checkpoint

OwnWeights = Mapping[str, Mapping[str, Weight]]  # by grammar's key, and then by sentence
_PER_CELL = 900  # grammars in one cell, within a spreadsheet's limit on its length
_AT_ONCE = 200  # sentences between reports of progress


def table_text(
    space: Space, shape: Shape, weights: OwnWeights | None = None, rates: Mapping[str, float] | None = None
) -> Work[list[str]]:
    """CSV, in pieces, with the grammars' own `weights` if the shape `holds_weights`.

    Those of the `rates` that the table's formulas use are declared above it.
    """
    if shape in ("pairs", "grid") and any(sentence.costs for sentence in space.sentences):
        raise StudyError(
            "derivation costs belong to masks, and this shape would lose them; export with masks"
        )
    weights = weights if weights and holds_weights(space, shape, weights) else {}
    writer = _WRITERS[shape](space, weights)
    pieces = [_lines([*_declarations(space, shape, _used(space, weights, rates or {})), writer.header()])]
    count = len(space.sentences)
    for first in range(0, count, _AT_ONCE):
        checkpoint()
        pieces.append("".join(map(writer.lines, range(first, min(first + _AT_ONCE, count)))))
        yield Progress(first / count)
    return [*pieces, writer.ending()]


def holds_weights(space: Space, shape: Shape, weights: OwnWeights) -> bool:
    """Whether a shape has a place for these weights. A grid of bits has only ticks, and 0 is no count."""
    if shape != "grid" or space.grammars.are_switches:
        return shape == "pairs"
    return all(
        not isinstance(weight, str) and weight > 0 for own in weights.values() for weight in own.values()
    )


def _lines(rows: Sequence[Row]) -> str:
    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows(rows)
    return stream.getvalue()


def _used(space: Space, weights: OwnWeights, rates: Mapping[str, float]) -> dict[str, float]:
    own = {weight for each in weights.values() for weight in each.values() if isinstance(weight, str)}
    names = {name for formula in (*space.formulas, *own) for name in formulas.names(formula, rates)}
    return {name: value for name, value in rates.items() if name in names}


def _labelled(space: Space, texts: Mapping[int, str]) -> Row:
    """Names or glosses, each before its grammar."""
    references = wording.as_saved(space)
    return [guarded(f"{text} [{references[g]}]") for g, text in sorted(space.by_position(texts).items())]


def _labels(space: Space) -> Row:
    """Each grammar's name and then its values; or, where they have nothing but names, those."""
    if space.has_only_names and not space.names and all(_is_plain(text, space) for text in space.headings):
        return list(map(guarded, space.headings))
    references = wording.as_saved(space)
    return [guarded(f"{space.name(g)} [{references[g]}]".strip()) for g in range(space.size)]


def _is_plain(name: str, space: Space) -> bool:
    """Whether it could be taken for nothing but a grammar, as a heading or in a cell."""
    is_reserved = roles_of([name]) or heading_key(name) in (*REMARKS, *CONDITIONS) or cells.is_total(name)
    is_wordlike = lookup.could_be_a_name(name) and name[0].isalpha() and "[" not in name
    return is_wordlike and not is_reserved and folded(name) != folded(space.parameters[0].name)


def _declarations(space: Space, shape: Shape, rates: Mapping[str, float]) -> Iterator[Row]:
    """What the table itself cannot say, as comments above it."""
    yield from theory_rows(space, rates)
    lists_grammars = shape in ("pairs", "grid")
    if shape == "parameters":
        yield ["# shape", shape]
    if space.names and not lists_grammars:
        yield ["# names", *_labelled(space, space.names)]
    if space.glosses:
        yield ["# glosses", *_labelled(space, space.glosses)]
    listed = space.listed or ()
    if listed and (not lists_grammars or (shape == "pairs" and list(listed) != sorted(listed))):
        bits = [f"[{text}]" for text in masks.decode(listed, space.grammars.counts)]
        yield ["# grammars", *(" ".join(bits[k : k + _PER_CELL]) for k in range(0, len(bits), _PER_CELL))]


def _weight(weight: Weight) -> str:
    return guarded(weight) if isinstance(weight, str) else cells.spelled(weight)


def _condensed(space: Space, sentence: Sentence) -> Sentence:
    """With masks, and with as few as will do if it only lists its grammars."""
    grammars = space.grammars
    if sentence.when or sentence.costs or not masks.are_settings(masks.unpack(sentence.masks)).all():
        return sentences.as_masks(grammars, sentence)
    return sentence._replace(masks=masks.pack(covers.cover(grammars, sentences.parsers(grammars, sentence))))


class _Writer:
    """The header of one shape, and the lines of each sentence."""

    weight_heading = "weight"

    def __init__(self, space: Space, weights: OwnWeights) -> None:
        self.space, self.weights = space, weights
        self.own = [weights.get(key, {}) for key in space.keys] if weights else []
        self.has_costs = any(sentence.costs for sentence in space.sentences)
        optional: dict[str, Callable[[Sentence], str]] = {
            "example": lambda sentence: guarded(sentence.example),
            "tags": lambda sentence: guarded(cells.spelled_tags(sentence.tags)),
            self.weight_heading: lambda sentence: _weight(sentence.weight),
        }
        self.optional = {
            heading: cell
            for heading, cell in optional.items()
            if set(map(cell, space.sentences)) - {cell(Sentence(""))}
        }

    def extras(self, sentence: Sentence) -> Row:
        """Its cells in those of the optional columns that are in use."""
        return [cell(sentence) for cell in self.optional.values()]

    def parsers(self, s: int) -> list[int]:
        languages = self.space.languages
        first, last = languages.by_class.indptr[languages.classes[s] :][:2]
        return list(languages.by_class.indices[first:last].tolist())

    def header(self) -> Row:
        raise NotImplementedError

    def lines(self, s: int) -> str:
        raise NotImplementedError

    def ending(self) -> str:
        return ""


class _Masks(_Writer):
    def __init__(self, space: Space, weights: OwnWeights) -> None:
        super().__init__(space, weights)
        self._mask = cache(lambda code: f"[{masks.decode(code, space.grammars.counts)[0]}]")
        self._cell = cache(self._joined)

    def _joined(self, packed: bytes) -> str:
        if self.space.rules:  # these list every grammar, and would overflow a spreadsheet's cell
            packed = _condensed(self.space, Sentence("", packed)).masks
        return " or ".join(map(self._mask, masks.unpack(packed).tolist()))

    def header(self) -> Row:
        who = "when" if any(sentence.when for sentence in self.space.sentences) else "masks"
        return ["sentence", who, *self.optional, *["costs"] * self.has_costs]

    def lines(self, s: int) -> str:
        sentence = self.space.sentences[s]
        who = guarded(sentence.when) or self._cell(sentence.masks)
        costs = [cells.spelled_costs(sentence.costs)] * self.has_costs
        return _lines([[guarded_sentence(sentence.text), who, *self.extras(sentence), *costs]])


class _Parameters(_Writer):
    def __init__(self, space: Space, weights: OwnWeights) -> None:
        super().__init__(space, weights)
        self._alternatives = cache(self._spelled)
        self._cell = cache(
            lambda p, own, is_negated: guarded(values.spelled(own, space.parameters[p], is_negated))
        )

    def _spelled(self, who: Sentence) -> list[tuple[Row, float]]:
        """The cells and the cost of each alternative."""
        grammars = self.space.grammars
        masked = _condensed(self.space, who)
        options = covers.options_of(
            masks.unpack(masked.masks).tolist(), grammars.counts, merge=not masked.costs
        )
        negated = conditions.negated(conditions.read(who.when, self.space.parameters)) if who.when else set()
        rows = [[self._cell(p, own, p in negated) for p, own in enumerate(each)] for each in options]
        rows = rows or [[values.NEITHER, *[""] * (self.space.width - 1)]]
        return list(zip(rows, masked.costs or [0.0] * len(rows), strict=True))

    def header(self) -> Row:
        return [
            "sentence",
            *map(guarded, self.space.parameter_names),
            *self.optional,
            *["costs"] * self.has_costs,
        ]

    def lines(self, s: int) -> str:
        sentence = self.space.sentences[s]
        who = Sentence("", sentence.masks, costs=sentence.costs, when=sentence.when)
        text, extras = guarded_sentence(sentence.text), self.extras(sentence)
        return _lines(
            [
                [text, *own, *extras, *[cells.spelled(cost)] * self.has_costs]
                for own, cost in self._alternatives(who)
            ]
        )


class _Pairs(_Writer):
    weight_heading = "sentence weight"

    def __init__(self, space: Space, weights: OwnWeights) -> None:
        super().__init__(space, weights)
        self._labels = [_lines([[label]]).removesuffix("\n") for label in _labels(space)]

    def header(self) -> Row:
        return ["grammar", "sentence", *["weight"] * bool(self.weights), *self.optional]

    def lines(self, s: int) -> str:
        sentence, parsers = self.space.sentences[s], self.parsers(s)

        @cache
        def rest(weight: Weight | None) -> str:
            """A line, less its grammar."""
            own = ["" if weight is None else _weight(weight)] * bool(self.weights)
            return _lines([["", guarded_sentence(sentence.text), *own, *self.extras(sentence)]])

        if parsers and self.weights:
            return "".join([self._labels[g] + rest(self.own[g].get(sentence.text, 1.0)) for g in parsers])
        return rest(None).join(map(self._labels.__getitem__, parsers)) + rest(None)

    def ending(self) -> str:
        """The silent grammars."""
        blanks = "," * (len(self.header()) - 1) + "\n"
        return "".join(
            self._labels[g] + blanks for g in np.flatnonzero(self.space.languages.sizes == 0).tolist()
        )


class _Grid(_Writer):
    def header(self) -> Row:
        return ["sentence", *_labels(self.space), *self.optional]

    def lines(self, s: int) -> str:
        sentence, ticks = self.space.sentences[s], [""] * self.space.size
        for g in self.parsers(s):
            ticks[g] = _weight(self.own[g].get(sentence.text, 1.0)) if self.weights else "x"
        return _lines([[guarded_sentence(sentence.text), *ticks, *self.extras(sentence)]])


_WRITERS: dict[Shape, type[_Writer]] = {
    "masks": _Masks,
    "parameters": _Parameters,
    "pairs": _Pairs,
    "grid": _Grid,
}
