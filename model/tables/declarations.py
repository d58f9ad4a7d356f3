"""Comment rows above a table's header, such as `# parameters`, which say what its shape cannot."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from model.errors import StudyError, unknown
from model.space import Parameter, Space
from model.tables.cells import Row, cell_error, cleaned, guarded, is_comment, number, spelled

_OF_A_PARAMETER = ("values", "only if", "gloss", "value glosses")
_OF_THE_SPACE = ("parameters", "exclude", "shape", "names", "glosses", "rate")


def _key(cell: str) -> str:
    return " ".join(cleaned(cell).lstrip("#").replace("_", " ").replace("-", " ").casefold().split())


def is_declaration(comment: Row) -> bool:
    """Whether a comment can only be a declaration. `# grammars` might also begin a header."""
    return _key(comment[0]) in (*_OF_A_PARAMETER, *_OF_THE_SPACE)


@dataclass(frozen=True)
class Declarations:
    rows: tuple[tuple[int, str, Row], ...] = ()  # each one's number, key and other cells

    @classmethod
    def above(cls, head: Sequence[Row], first: int) -> "Declarations":
        """Those that come before the row with the number `first`."""
        comments = [(n, row) for n, row in enumerate(head[: first - 1], 1) if row and is_comment(row)]
        return cls(tuple((n, _key(row[0]), list(map(cleaned, row[1:]))) for n, row in comments))

    @property
    def is_exact(self) -> bool:
        """Whether the table states its parameters, as one that was exported or saved does."""
        return any(key == "parameters" for _, key, _ in self.rows)

    def cells(self, key: str) -> Row:
        """The filled cells of all the rows with this key."""
        return [cell for _, own, cells in self.rows if own == key for cell in cells if cell]

    def _about(self, keys: Sequence[str]) -> Iterator[tuple[int, str, str, Row]]:
        """The rows that name something and then say something of it."""
        for row, key, cells in self.rows:
            if key in keys and any(cells[1:]):
                yield row, key, cells[0], cells[1:]

    def values(self) -> dict[str, tuple[str, ...]]:
        """By the name of their parameter."""
        return {name: tuple(filter(None, cells)) for _, _, name, cells in self._about(["values"])}

    def described(self, parameters: Sequence[Parameter]) -> tuple[Parameter, ...]:
        """The parameters, with the `only_if` and the glosses that are declared for them."""
        found = list(parameters)
        names = [each.name for each in found]
        for row, key, name, cells in self._about(_OF_A_PARAMETER):
            if name not in names:
                raise cell_error(unknown("parameter", name, names), row, 1)
            p = names.index(name)
            if key == "only if":
                found[p] = replace(found[p], only_if=cells[0])
            elif key == "gloss":
                found[p] = replace(found[p], gloss=cells[0])
            elif key == "value glosses":
                padded = cells + [""] * found[p].count
                found[p] = replace(found[p], glosses=tuple(padded[: found[p].count]))
        return tuple(found)

    def rates(self) -> dict[str, float]:
        """The value of each rate that has a row."""
        found = {}
        for row, _, name, cells in self._about(["rate"]):
            try:
                found[name] = number(cells[0], "," if "," in cells[0] else ".")
            except StudyError as error:
                raise cell_error(error.cause, row, 2) from None
        return found


def theory_rows(space: Space, rates: Mapping[str, float]) -> Iterator[Row]:
    """The declarations of a space's parameters and exclusion, and of some rates."""

    def row(key: str, *cells: str) -> Row:
        return [f"# {key}", *map(guarded, cells)]

    yield row("parameters", *space.parameter_names)
    for each in space.parameters:
        if each.values:
            yield row("values", each.name, *each.values)
        if each.only_if:
            yield row("only if", each.name, each.only_if)
        if each.gloss:
            yield row("gloss", each.name, each.gloss)
        if each.glosses:
            yield row("value glosses", each.name, *each.glosses)
    if space.exclude:
        yield row("exclude", space.exclude)
    for name, value in rates.items():
        yield row("rate", name, spelled(value))
