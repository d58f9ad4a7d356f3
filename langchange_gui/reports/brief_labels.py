"""Grammars' labels for a chart that must show many at once."""

from collections.abc import Sequence

from langchange_gui.charts.marks import Axis, category_axis
from model.arrays import Ints
from model.space import Space

_LINE = 24  # letters
_ON_AN_AXIS = 16  # where names may have to stand on end
_CLIPPED = 3  # letters kept of a long name, unless more are needed to tell it from another


def brief_labels(space: Space, grammars: Sequence[int] | Ints, room: int = _LINE) -> list[str]:
    """If any is too long for the room, switches' names are clipped in them all: +agreement is +agr."""
    labels = [space.label(g) for g in grammars]
    if max(map(len, labels), default=0) <= room:
        return labels
    clipped = _clipped_terms(space)
    for k, g in enumerate(grammars):
        for term, short in clipped.items() if not space.name(g) else ():
            labels[k] = labels[k].replace(term, short)
    return labels


def grammar_axis(title: str, space: Space, grammars: Sequence[int] | Ints) -> Axis:
    """An axis with a place for each of these grammars."""
    labels = brief_labels(space, grammars, _ON_AN_AXIS)
    return category_axis(title, labels, [int(g) for g in grammars])


def _clipped_terms(space: Space) -> dict[str, str]:
    """The longest first, since one name may begin with another."""
    names, clipped = space.parameter_names, {}
    for parameter in sorted(space.parameters, key=lambda each: -len(each.name)):
        name, length = parameter.name, _CLIPPED
        while length < len(name) and sum(other.startswith(name[:length]) for other in names) > 1:
            length += 1
        if parameter.is_switch and length + 1 < len(name):
            for value in (0, 1):
                clipped[parameter.short(value)] = parameter.short(value)[: 1 + length].rstrip()
    return clipped
