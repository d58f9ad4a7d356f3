"""What an import shows of a space before it is taken in. This runs in a job."""

from typing import NamedTuple

from langchange_gui.reports import Table
from langchange_gui.reports.words import counted
from model.space import Space, digits, wording
from model.space.formulas import Weight
from model.space.relations import islands
from model.tables import cells, inference
from model.tables.spaces import Weights

_SENTENCES = 40
_GRAMMARS = 8  # up to which each gets a column


class Preview(NamedTuple):
    summary: str
    table: Table
    is_connected: bool  # by changes of one value


def preview_of(space: Space, weights: Weights) -> Preview:
    """A space's size, and its first sentences with who has them. `weights` are the grammars' own."""
    summary = f"{counted(space.size, 'grammar')} and {counted(len(space.sentences), 'sentence')}. "
    summary += f"{'Parameters' if space.width > 1 else 'Parameter'}: {inference.summary(space.parameters)}."
    if space.size <= _GRAMMARS:
        sizes = zip(space.labels, space.languages.sizes, strict=True)
        summary += f" Sentences of {'; '.join(f'{label}: {size:,}' for label, size in sizes)}."
    else:
        _ = space.labels, space.languages  # prepared here, so that the window does not wait for them
    return Preview(summary, _table(space, weights), islands(space.grammars) == 1)


def _table(space: Space, weights: Weights) -> Table:
    shown = space.sentences[:_SENTENCES]
    positions = range(len(shown))
    columns = [("sentence", [sentence.text for sentence in shown])]
    if not wording.has_terms(space.grammars):
        columns.append(("masks", [digits.join(space.masks_of(s)) for s in positions]))
    elif not space.has_only_names:
        columns.append(("when", [space.condition_of(s) for s in positions]))
    if any(sentence.weight != 1 for sentence in shown):
        columns.append(("weight", [_spelled(sentence.weight) for sentence in shown]))

    if space.size <= _GRAMMARS or weights or space.has_only_names:
        parsers = [space.parsers(s) for s in positions]
        for g in range(min(space.size, _GRAMMARS)):
            own = weights.get(space.key(g), {})
            marks = [_spelled(own.get(sentence.text, 1.0)) if weights else "✓" for sentence in shown]
            columns.append((space.label(g), [marks[s] if parsers[s][g] else "" for s in positions]))

    optional = {
        "example": [sentence.example for sentence in shown],
        "tags": [cells.spelled_tags(sentence.tags) for sentence in shown],
        "costs": [cells.spelled_costs(sentence.costs) for sentence in shown],
    }
    columns += [(heading, own) for heading, own in optional.items() if any(own)]
    rows = list(zip(*(own for _, own in columns), strict=True))
    return Table.of_rows([heading for heading, _ in columns], rows)


def _spelled(weight: Weight) -> str:
    return weight if isinstance(weight, str) else cells.spelled(weight)
