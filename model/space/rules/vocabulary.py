"""What each name in the rules stands for."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal

from model.errors import quoted, unknown
from model.space import conditions
from model.space.conditions import Condition, Name
from model.space.parameters import Parameter
from model.space.rules.statements import DAUGHTER, Path, Pattern, Symbol
from model.space.rules.tokens import Parsed
from model.space.syntax import TextError

Kind = Literal["parameter", "force", "label", "mark"]
Tested = Literal["parameter", "force", "pattern"]


class Vocabulary:
    """Looks up the names in conditions and patterns, and remembers which were used."""

    def __init__(self, parameters: Mapping[Symbol, Parameter]) -> None:
        self.parameters = tuple(parameters.values())
        self.values = [value for parameter in self.parameters for value in parameter.values]
        self.patterns: dict[str, Pattern] = {}
        self.tested: set[int] = set()  # parameters
        self._kinds: dict[str, tuple[Kind, Symbol]] = {}
        self.declare("parameter", parameters)

    def declare(self, kind: Kind, names: Iterable[Symbol]) -> None:
        """Raises TextError at a name that already stands for another kind of thing."""
        for name in names:
            earlier, place = self._kinds.setdefault(name.name, (kind, name))
            if earlier != kind:
                both = f"both a {kind} and a {earlier} (line {place.line})"
                raise name.error(f"{quoted(name.name)} is {both}; rename one of them")

    def named(self, *kinds: Kind) -> list[str]:
        return [name for name, (kind, _) in self._kinds.items() if kind in kinds]

    def pattern(self, typed: Symbol) -> Pattern:
        """The pattern that some text spells. Raises TextError at a part that is no label or mark."""
        paths = []
        column = typed.column
        for text in typed.name.split("/"):
            paths.append(self._path(Symbol(text, typed.line, column)))
            column += len(text) + 1
        self.patterns[typed.name] = tuple(paths)
        return tuple(paths)

    def _path(self, typed: Symbol) -> Path:
        parts = typed.name.split(".")
        column = typed.column
        for position, part in enumerate(parts):
            name = Symbol(part.strip(), typed.line, column + len(part) - len(part.lstrip()))
            if name.name != DAUGHTER:
                self._check_matchable(name)
            elif position == 0 or position < len(parts) - 1:
                raise name.error("* ends a pattern, as in Topic.* for a daughter of Topic")
            column += len(part) + 1
        return tuple(part.strip() for part in parts)

    def _check_matchable(self, name: Symbol) -> None:
        if not name.name:
            raise name.error("a label or a mark is missing here")
        if name.name not in self._kinds:
            raise name.error(unknown("label or mark", name.name, self.named("label", "mark")))
        kind, _ = self._kinds[name.name]
        if kind not in ("label", "mark"):
            raise name.error(f"{name.name} is a {kind}, but a pattern is made of labels and marks")

    def condition(self, parsed: Parsed, barred: Tested | None = None, why: str = "") -> Condition:
        """With its parameters bound. It may not test the `barred` kind of thing, for the reason given."""

        def looked_up(name: Name) -> Condition:
            tested, meaning = self._meaning(name)
            if tested == barred:
                raise name.error(f"{why}, such as {name.name}")
            return meaning

        return conditions.mapped(conditions.from_tree(parsed), looked_up)

    def _meaning(self, name: Name) -> tuple[Tested | None, Condition]:
        kind, _ = self._kinds.get(name.name, (None, None))
        if kind == "parameter" or name.value is not None:
            return self._of_parameters(name)
        owner = next((each for each in self.parameters if name.name in each.values), None)
        if owner and kind:
            value = owner.term(owner.values.index(name.name))
            raise name.error(f"{quoted(name.name)} could be the {kind} or {value}; rename one of them")
        if owner or not (kind or re.search(r"[./]", name.name)):
            return self._of_parameters(name)

        if kind != "force":
            self.pattern(Symbol(name.name, name.line, name.column + len(name.sign)))
        leaf = Name("", name.name, None, name.line, name.column)
        return "force" if kind == "force" else "pattern", conditions.Not(leaf) if name.sign == "-" else leaf

    def _of_parameters(self, name: Name) -> tuple[Tested | None, Condition]:
        try:
            meaning = conditions.meaning(name, self.parameters)
        except TextError as error:
            if name.value is None and error.fault.startswith("there is no"):
                raise name.error(self._why_unknown(name.name)) from None
            raise
        tested = {leaf.parameter for leaf in conditions.leaves(meaning)}
        self.tested |= tested
        return "parameter" if tested else None, meaning

    def _why_unknown(self, name: str) -> str:
        known = [*self._kinds, *self.values]
        words = name.split()
        if len(words) > 1 and all(word in known for word in words):
            return f"write “and” or “or” between {words[0]} and {words[1]}"
        cause = unknown("parameter, force, label or mark", name, known)
        return f"{cause} (name a new parameter on the parameters line)"
