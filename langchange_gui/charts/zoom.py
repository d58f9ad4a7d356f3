"""How far a plot can be zoomed and panned."""

Span = tuple[float, float]
_DEEPEST = 1e-6  # of an axis


def confined(span: Span, whole: Span) -> Span:
    """The nearest span to this one that lies within the whole, and is not vanishingly short."""
    full = whole[1] - whole[0]
    length = max(span[1] - span[0], _DEEPEST * full)
    if length >= full * (1 - 1e-9):
        return whole
    low = min(max(span[0], whole[0]), whole[1] - length)
    return low, low + length


def with_equal_scales(x: Span, y: Span, width: float, height: float) -> tuple[Span, Span]:
    """The spans that an area of this size shows, when it must hold these at one scale."""
    unit = max((x[1] - x[0]) / width, (y[1] - y[0]) / height)
    across, up = sum(x) / 2, sum(y) / 2
    half_width, half_height = unit * width / 2, unit * height / 2
    return (across - half_width, across + half_width), (up - half_height, up + half_height)
