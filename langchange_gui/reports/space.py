"""Tables about the grammar space itself."""

from collections.abc import Sequence

import numpy as np

from langchange_gui.charts.marks import percent
from langchange_gui.reports.report import Block, Report, Table
from langchange_gui.reports.words import counted, value_label
from model import Study
from model.analyses import contrast as analysis
from model.errors import first_few
from model.space import Space, conditions, digits
from model.study.phases import in_force


def sentences(study: Study) -> Report:
    return Report(sentence_table(study.space, len(study.space.sentences)))


def sentence_table(space: Space, count: int) -> Table:
    rows = [
        (text, digits.join(space.masks_of(s)), example, ", ".join(tags), weight)
        for s, (text, _, example, tags, weight, *_) in enumerate(space.sentences[:count])
    ]
    return Table.of_rows(["sentence", "masks", "example", "tags", "weight"], rows)


def grammars(study: Study) -> Report:
    space = study.space
    bits = [f"[{space.bits(g)}]" for g in range(space.size)]
    return Report(Table(["grammar", "setting", "sentences"], space.headings, bits, space.languages.sizes))


def contrast(study: Study) -> Report:
    """The sentences of two grammars: those of each alone, and then those of both."""
    space = study.space
    pair = [space.grammar(key) for key in study.view.compare.pair(space)]
    found = analysis.contrast(in_force(study, 0), *pair)
    groups = (*found.only, found.shared)
    rows = np.concatenate(groups)
    texts = [space.texts[s] for s in rows.tolist()]

    def table(one: str, other: str, columns: list[str]) -> Table:
        who = np.array([f"only {one}", f"only {other}", "both"], dtype=object).repeat(list(map(len, groups)))
        return Table(["sentence", "has it", *columns], texts, who, found.speech[:, rows].T, shares=columns)

    headings, (one, other) = list(map(space.heading, pair)), map(space.label, pair)
    full = table(headings[0], headings[1], [f"share of {each}'s speech" for each in headings])
    readable = table(one, other, [f"in {one}", f"in {other}"])
    if len(found.shared) == len(rows):
        return Report(full, summary=f"{one} and {other} have just the same sentences.", readable=readable)
    summary = (
        f"{one} and {other} share {counted(len(found.shared), 'sentence')}. "
        f"{one} has {len(found.only[0]):,} of its own, and {other} {len(found.only[1]):,}. "
        "A grammar's advantage is the share of its speech that the other cannot parse: "
        f"{percent(found.advantages[0])} for {one}, and {percent(found.advantages[1])} for {other}."
    )
    return Report(full, summary=summary, readable=readable)


def triggers(study: Study) -> Report:
    """The unambiguous triggers of each value, or of those that the view asks about."""
    space, found = study.space, analysis.triggers(study.space)
    if chosen := study.view.compare.value:
        named = {leaf.parameter for leaf in conditions.leaves(space.condition(chosen))}
        theirs = space.values[space.matching(chosen)]
        found = {(p, value): own for (p, value), own in found.items() if p in named and value in theirs[:, p]}
    counts = list(map(len, found.values()))
    texts = [space.texts[s] for own in found.values() for s in own.tolist()]

    def column(cells: Sequence[object]) -> Block:
        return np.array(cells, dtype=object).repeat(counts)

    columns, parameters = ["parameter", "value", "sentence"], space.parameters
    names = column([parameters[p].name for p, _ in found])
    values = column([value if parameters[p].is_switch else parameters[p].values[value] for p, value in found])
    words = column([parameters[p].short(value) for p, value in found])
    summary = "An unambiguous trigger of a value is a sentence that only grammars with that value have."
    if lacking := [value_label(space, *value) for value, own in found.items() if not len(own)]:
        summary += f" There is none for {first_few(lacking[:30], len(lacking))}."
    table, readable = (Table(columns, names, own, texts) for own in (values, words))
    return Report(table, summary=summary, readable=readable)
