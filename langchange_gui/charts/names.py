"""Names that are too long for an axis."""

from collections import Counter
from collections.abc import Callable, Sequence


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
