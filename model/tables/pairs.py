"""Tables with a row for each grammar and sentence of it."""

from collections.abc import Mapping, Sequence

import numpy as np

from model import limits
from model.arrays import Bools, Ints
from model.errors import StudyError
from model.space import Sentence, masks
from model.space.formulas import Weight
from model.tables import cells
from model.tables.cells import cleaned
from model.tables.columns import Table, sentences_of
from model.tables.found import Found
from model.tables.grammars import Spelling

_MANY_WEIGHTS = 5000


def read_pairs(table: Table, spelling: Spelling) -> Found:
    """Pairs whose grammars stand in one column."""
    filled = table.where("grammar", str.strip) | table.where("sentence", str.strip)
    limits.require(int(filled.sum()), limits.PAIRS, "rows")

    alike = cells.Spellings()
    spelled = {value: alike(cleaned(value).strip("\x1a")) for value in table.used("grammar")}

    def blame(cause: str, text: str) -> StudyError:
        return table.error(cause, table.where("grammar", lambda value: spelled.get(value) == text), "grammar")

    if not any(spelled.values()):
        raise StudyError("has no grammars")
    settings = spelling.settings(list(dict.fromkeys(filter(None, spelled.values()))), blame)
    values, codes = table.columns["grammar"]
    by_code = {k: settings[spelled[value]] for k, value in enumerate(values) if spelled.get(value)}
    listed, grammar = numbered(by_code, codes)

    sentence, sentences = sentences_of(table)
    orphans = table.kept & (grammar < 0) & (sentence >= 0)
    if orphans.any():  # such a row declares a sentence that no grammar has, unless some grammar does
        is_had = np.isin(sentence[orphans], sentence[table.kept & (grammar >= 0)])
        if is_had.any() or not table.layout.declared.is_exact:
            raise table.error("the grammar is blank", orphans, "grammar")
    return paired(table, listed, grammar, sentence, sentences)


def numbered(settings: Mapping[int, int], codes: Ints) -> tuple[list[int], Ints]:
    """The settings that codes stand for, ascending, and each row's position among them or -1."""
    listed = sorted(set(settings.values()))
    limits.require(len(listed), limits.GRAMMARS, "grammars")
    position = np.full(int(codes.max(initial=0)) + 1, -1, dtype=np.int32)
    position[list(settings)] = np.searchsorted(listed, list(settings.values()))
    return listed, position[codes]


def paired(
    table: Table, listed: list[int], grammar: Ints, sentence: Ints, sentences: list[Sentence]
) -> Found:
    """The languages, given each row's grammar and sentence as positions, or -1."""
    limits.require(len(sentences), limits.SENTENCES, "sentences")
    rows, size = table.kept & (grammar >= 0) & (sentence >= 0), len(listed)
    keys = sentence[rows].astype(np.int64) * size  # one number for each pair
    keys += grammar[rows]
    weights = _weights(table, rows, keys, listed, sentences) if "weight" in table.columns else {}
    keys.sort()
    is_new = np.append(True, keys[1:] != keys[:-1])[: len(keys)]
    keys = keys[is_new]  # repeats are other parses, not frequencies
    bounds = np.searchsorted(keys, np.arange(len(sentences) + 1) * size).tolist()
    keys -= np.repeat(np.arange(len(sentences)) * size, np.diff(bounds))
    settings = np.array(listed, dtype=np.int64)[keys]
    for s, (text, _, example, tags, weight, *_) in enumerate(sentences):
        sentences[s] = Sentence(text, masks.pack(settings[bounds[s] : bounds[s + 1]]), example, tags, weight)
    return Found(sentences, tuple(listed), weights)


def _weights(
    table: Table, rows: Bools, keys: Ints, listed: Sequence[int], sentences: list[Sentence]
) -> dict[int, dict[str, Weight]]:
    distinct, numbers = table.weights("weight")
    numbers = numbers[rows]
    order = np.argsort(keys, kind="stable")
    clash = (keys[order][1:] == keys[order][:-1]) & (numbers[order][1:] != numbers[order][:-1])
    if clash.any():
        earlier, later = np.flatnonzero(rows)[order[int(clash.argmax()) :][:2]].tolist()
        cause = f"this pair has another weight in row {table.layout.first + earlier}"
        raise table.error(cause, later, "weight")
    sentence, grammar = np.divmod(keys, len(listed))
    uneven = numbers != 0
    # Where a sentence weighs the same in every grammar, it is cheaper to say so once.
    if uneven.sum() > _MANY_WEIGHTS:
        usual = np.zeros(len(sentences), dtype=int)
        usual[sentence] = numbers
        if (usual[sentence] == numbers).all():
            for s, number in enumerate(usual.tolist()):
                sentences[s] = sentences[s]._replace(weight=_product(sentences[s].weight, distinct[number]))
            return {}
    limits.require(int(uneven.sum()), limits.WEIGHTS, "weights of a sentence in one grammar")
    weights: dict[int, dict[str, Weight]] = {}
    for g, s, number in zip(*(part[uneven].tolist() for part in (grammar, sentence, numbers)), strict=True):
        weights.setdefault(listed[g], {})[sentences[s].text] = distinct[number]
    return weights


def _product(first: Weight, second: Weight) -> Weight:
    if not isinstance(first, str) and not isinstance(second, str):
        return first * second
    factors = [weight for weight in (first, second) if weight != 1]
    return factors[0] if len(factors) == 1 else f"({first}) * ({second})"
