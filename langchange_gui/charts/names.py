"""Names that are too long for an axis."""

import textwrap
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from langchange_gui.charts.marks import Axis, Chart

_NAMED_COLUMNS = 12


def distinct(ticks: Sequence[tuple[float, str]], shorten: Callable[[str], str]) -> list[tuple[float, str]]:
    """Categories' ticks with shortened names. Any that would then look alike begin with their number."""
    short = {name: shorten(name) for _, name in ticks}
    uses = Counter(short.values())
    return [
        (place, short[name] if uses[short[name]] == 1 else shorten(f"{round(place) + 1}. {name}"))
        for place, name in ticks
    ]


def abridged(name: str, most: int) -> str:
    """In at most so many characters: its label alone, and then without its middle."""
    while " · " in name and len(name) > most:
        name = name.rpartition(" · ")[0]
    return name if len(name) <= most else f"{name[: most // 2]}…{name[-((most - 1) // 2) :]}"


def halved(name: str) -> str:
    """Broken at the space nearest to its middle."""
    spaces = [k for k, letter in enumerate(name) if letter == " "]
    if not spaces:
        return name
    k = min(spaces, key=lambda k: abs(2 * k + 1 - len(name)))
    return f"{name[:k]}\n{name[k + 1 :]}"


def on_two_lines(name: str, most: int) -> str:
    """In at most two lines of so many characters, of which the second may be abridged."""
    if " · " in name or len(name) <= most:
        return abridged(name, most)
    first, *rest = textwrap.wrap(name, most, break_on_hyphens=False) or [""]
    return f"{first}\n{abridged(' '.join(rest), most)}".rstrip()


def as_labelled(chart: Chart) -> tuple[Axis, Axis]:
    """Its axes. In a large table whose rows are among its columns, the columns go by number.

    Their names, standing on end, would take the height that the rows need.
    """
    x, y = chart.x, chart.y
    if len(y.names) <= _NAMED_COLUMNS or not set(y.names) <= set(x.names):
        return x, y
    numbers = {name: k for k, name in enumerate(x.names, 1)}
    columns = tuple(str(k + 1) for k in range(len(x.names)))
    return replace(x, names=columns), replace(y, names=tuple(f"{numbers[name]}. {name}" for name in y.names))
