"""Tables with a row for each grammar and sentence of it, which may run to millions of rows."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from model import limits
from model.arrays import Bools, Floats, Ints
from model.errors import StudyError
from model.settings import AMOUNT
from model.space import Sentence, masks
from model.tables import cells
from model.tables.cells import cell_error, cell_place, cleaned
from model.tables.grammars import Spelling, named_setting
from model.tables.layout import Choices, Layout, Role
from model.tables.questions import hash_question
from model.tables.reader import Column, Source
from model.work import Progress, Work, staged

Weights = dict[str, dict[str, float]]


class Pairs(NamedTuple):
    sentences: list[Sentence]
    listed: tuple[int, ...] | None
    weights: Weights


class _Table:
    """The columns that matter, less the rows that are comments."""

    def __init__(self, layout: Layout, columns: dict[Role, Column]) -> None:
        self.layout, self.columns = layout, columns
        self.kept = np.ones(len(columns["grammar"].codes), dtype=bool)

    def where(self, role: Role, test: Callable[[str], object]) -> Bools:
        return self.columns[role].where(test) & self.kept

    def error(self, cause: str, rows: Bools | int, role: Role) -> StudyError:
        row = rows if isinstance(rows, int) else int(rows.argmax())
        return cell_error(cause, self.layout.first + row, self.layout.columns[role], self.layout.headings)

    def used(self, role: Role) -> list[str]:
        values, codes = self.columns[role]
        return [
            values[k] for k in np.flatnonzero(np.bincount(codes[self.kept], minlength=len(values))).tolist()
        ]

    def numbers(self, role: Role, source: Source) -> Floats:
        read = {}
        for value in self.used(role):
            try:
                read[value] = AMOUNT.check(source.number(cleaned(value))) if cleaned(value) else 1.0
            except StudyError as error:
                raise self.error(error.cause, self.where(role, value.__eq__), role) from None
        return np.array([read.get(value, 1.0) for value in self.columns[role].values])[
            self.columns[role].codes
        ]


def read_pairs(source: Source, layout: Layout, spelling: Spelling, choices: Choices) -> Work[Pairs]:
    reading = source.columns(layout.first, len(layout.headings), list(layout.columns.values()), limits.PAIRS)
    table = _Table(layout, dict(zip(layout.columns, (yield from staged(reading, 0, 0.9)), strict=True)))
    _drop_comments(table, choices)

    _refuse_errors(table)
    filled = table.where("grammar", str.strip) | table.where("sentence", str.strip)
    limits.require(int(filled.sum()), limits.PAIRS, "rows")

    alike = cells.Spellings()
    spelled = {value: alike(cleaned(value).strip("\x1a")) for value in table.used("grammar")}

    def blame(cause: str, text: str) -> StudyError:
        return table.error(cause, table.where("grammar", lambda value: spelled.get(value) == text), "grammar")

    if not any(spelled.values()):
        raise StudyError("has no grammars")
    settings = spelling.settings(list(dict.fromkeys(filter(None, spelled.values()))), blame)
    listed = sorted(set(settings.values()))
    limits.require(len(listed), limits.GRAMMARS, "grammars")
    position = {setting: g for g, setting in enumerate(listed)}
    values, codes = table.columns["grammar"]
    grammar = np.array([position[settings[spelled[v]]] if spelled.get(v) else -1 for v in values], np.int32)[
        codes
    ]

    sentence, sentences = _sentences(table, source)
    limits.require(len(sentences), limits.SENTENCES, "sentences")
    orphans = table.kept & (grammar < 0) & (sentence >= 0)
    if orphans.any():  # such a row declares a sentence that no grammar has, unless some grammar does
        orphans &= np.isin(sentence, sentence[table.kept & (grammar >= 0)])
        if orphans.any() or not layout.declared.get("parameters"):
            raise table.error("the grammar is blank", table.kept & (grammar < 0) & (sentence >= 0), "grammar")
    yield Progress(0.95)

    paired = table.kept & (grammar >= 0) & (sentence >= 0)
    keys = sentence[paired].astype(np.int64) << 16
    keys |= grammar[paired]
    weights: Weights = {}
    if "weight" in layout.columns:
        bits = masks.decode(listed, spelling.counts)
        weights = _weights(table, source, paired, keys, bits, sentences)
    keys.sort()
    keys = keys[
        np.append(True, keys[1:] != keys[:-1])[: len(keys)]
    ]  # repeats are other parses, not frequencies
    bounds = np.searchsorted(keys, np.arange(len(sentences) + 1) << 16).tolist()
    keys &= 0xFFFF
    packed = np.array(listed, dtype=np.int64)[keys]
    for s, (text, _, example, tags, weight, *_) in enumerate(sentences):
        sentences[s] = Sentence(text, packed[bounds[s] : bounds[s + 1]].tobytes(), example, tags, weight)
    return Pairs(sentences, tuple(listed), weights)


def _drop_comments(table: _Table, choices: Choices) -> None:
    layout = table.layout
    leftmost = min(layout.columns, key=layout.columns.__getitem__)
    if choices.hash_rows != "sentences":
        hashed = table.where(leftmost, cells.begins_comment)
        if leftmost == "sentence" and choices.hash_rows is None:
            doubtful = hashed & table.where("grammar", lambda value: named_setting(cleaned(value))[1])
            if doubtful.any():
                row = layout.first + int(doubtful.argmax())
                raise hash_question(cell_place(row, layout.columns["sentence"], layout.headings))
        table.kept &= ~hashed
    table.kept &= ~table.where(leftmost, cells.is_total)
    if heading := layout.headings[layout.columns["grammar"]]:  # the header again
        table.kept &= ~table.where("grammar", lambda value: cleaned(value) == heading)


def _refuse_errors(table: _Table) -> None:
    for role, column in table.columns.items():
        for value in filter(cells.is_error, column.values):
            if (rows := table.where(role, value.__eq__)).any():
                raise table.error(cells.failed_formula(value), rows, role)


def _sentences(table: _Table, source: Source) -> tuple[Ints, list[Sentence]]:
    """Each row's sentence, or -1, and the sentences in order of first appearance."""
    patterns, codes = table.columns["sentence"]
    forces = table.columns.get("force") or Column([""], np.zeros(1, np.int32))
    combined = codes.astype(np.int64) * len(forces.values) + forces.codes
    limits.require(len(patterns) * len(forces.values), limits.PAIRS, "combinations of force and pattern")
    rows = np.flatnonzero(table.kept)[::-1]
    first = np.full(len(patterns) * len(forces.values), -1)
    first[combined[rows]] = rows  # the last write wins, and that is the earliest row
    own_weights = table.numbers("sentence_weight", source) if "sentence_weight" in table.columns else None

    def cell(role: Role, row: int) -> str:
        column = table.columns.get(role)
        return cleaned(column.values[column.codes[row]]) if column else ""

    numbers: dict[str, int] = {}
    alike, alike_tags = cells.Spellings(), cells.Spellings()
    sentences, number_of = [], np.full(len(first), -1, np.int32)
    present = np.flatnonzero(first >= 0)
    for key in present[np.argsort(first[present])].tolist():
        text, force = (
            cleaned(patterns[key // len(forces.values)]),
            cleaned(forces.values[key % len(forces.values)]),
        )
        row = int(first[key])
        if not text:
            if (
                table.layout.colag
                and table.columns["grammar"].values[table.columns["grammar"].codes[row]].strip()
            ):
                raise table.error("the sentence is blank", row, "sentence")
            continue
        if table.layout.colag == "ids":
            text = f"sentence {text}"
        elif force:
            text = " ".join([force, *text.split()])
        text = alike(text)
        if text not in numbers:
            numbers[text] = len(numbers)
            if "tags" in table.columns:
                tags = cells.tags(f"{force},{cell('tags', row)}", alike_tags)
            else:
                tags = (force,) if force else ()
            weight = 1.0 if own_weights is None else float(own_weights[row])
            sentences.append(Sentence(text, b"", cell("example", row), tags, weight))
        number_of[key] = numbers[text]
    return number_of[combined], sentences


def _weights(
    table: _Table, source: Source, paired: Bools, keys: Ints, bits: list[str], sentences: list[Sentence]
) -> Weights:
    amounts = table.numbers("weight", source)[paired]
    order = np.argsort(keys, kind="stable")
    clash = (keys[order][1:] == keys[order][:-1]) & (amounts[order][1:] != amounts[order][:-1])
    if clash.any():
        earlier, later = np.flatnonzero(paired)[order[int(clash.argmax()) :][:2]].tolist()
        raise table.error(
            f"this pair has another weight in row {table.layout.first + earlier}", later, "weight"
        )
    uneven = amounts != 1
    if uneven.sum() > 5000:  # where a sentence weighs the same in every grammar, it is cheaper to say so once
        usual = np.ones(len(sentences))
        usual[keys >> 16] = amounts
        if (usual[keys >> 16] == amounts).all():
            sentences[:] = [
                s._replace(weight=float(s.weight) * w) for s, w in zip(sentences, usual.tolist(), strict=True)
            ]
            return {}
    limits.require(int(uneven.sum()), limits.WEIGHTS, "weights of a sentence in one grammar")
    weights: Weights = {}
    for key, amount in zip(keys[uneven].tolist(), amounts[uneven].tolist(), strict=True):
        weights.setdefault(bits[key & 0xFFFF], {})[sentences[key >> 16].text] = amount
    return weights
