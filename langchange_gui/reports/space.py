"""Tables about the grammar space itself."""

import numpy as np

from langchange_gui.charts.marks import percent
from langchange_gui.reports.report import Report, Table
from langchange_gui.reports.words import counted
from model import Study
from model.analyses import contrast as analysis
from model.space import Space, digits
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
    return Report(Table(["grammar", "setting", "sentences"], space.labels, bits, space.languages.sizes))


def contrast(study: Study) -> Report:
    space = study.space
    pair = [space.grammar(bits) for bits in study.view.compare.pair(space)]
    found, (one, other) = analysis.contrast(in_force(study, 0), *pair), (space.label(g) for g in pair)
    groups = (*found.only, found.shared)
    rows = np.concatenate(groups)
    who = np.repeat(np.array([f"only {one}", f"only {other}", "both"], dtype=object), list(map(len, groups)))
    columns = ["sentence", "has it", f"share of {one}'s speech", f"share of {other}'s speech"]
    table = Table(columns, [space.texts[s] for s in rows.tolist()], who, found.speech[:, rows].T)
    summary = (
        f"{one} and {other} share {counted(len(found.shared), 'sentence')}; {len(found.only[0]):,} are only "
        f"{one}'s and {len(found.only[1]):,} only {other}'s. Advantage, the share of a grammar's "
        f"speech that the "
        f"other cannot parse: {one} {percent(found.advantages[0])}, {other} {percent(found.advantages[1])}."
    )
    return Report(table, summary=summary)


def triggers(study: Study) -> Report:
    space, found = study.space, analysis.triggers(study.space)
    chosen = study.view.compare.value
    if chosen:
        found = {(p, value): own for (p, value), own in found.items() if chosen[p] == str(value)}
    counts = list(map(len, found.values()))
    table = Table(
        ["parameter", "value", "sentence"],
        np.repeat(np.array([space.parameter_names[p] for p, _ in found], dtype=object), counts),
        np.repeat(np.array([value for _, value in found], dtype=int), counts),
        [space.texts[s] for own in found.values() for s in own.tolist()],
    )
    summary = "An unambiguous trigger of a value is a sentence that only grammars with that value have."
    if lacking := [
        f"{space.parameter_names[p]} = {value}" for (p, value), own in found.items() if not len(own)
    ]:
        summary += f" There is none for {', '.join(lacking)}."
    return Report(table, summary=summary)
