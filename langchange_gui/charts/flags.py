"""The names of events, in rows above a plot so that they hide neither a curve nor each other."""

from collections.abc import Sequence

MOST_ROWS = 3


def flag_places(
    wanted: Sequence[float], widths: Sequence[float], room: float
) -> list[tuple[float, int] | None]:
    """For labels of these widths, centred on these ascending places, each one's left edge and its row.

    They stay between 0 and `room`. One that finds no row free gets None.
    """
    filled = [-float("inf")] * MOST_ROWS  # how far to the right each row is taken
    places: list[tuple[float, int] | None] = []
    for middle, width in zip(wanted, widths, strict=True):
        left = max(0.0, min(middle - width / 2, room - width))
        row = next((row for row, edge in enumerate(filled) if edge <= left), None)
        places.append(None if row is None else (left, row))
        if row is not None:
            filled[row] = left + width
    return places
