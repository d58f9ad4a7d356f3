"""The shape of phrase rules, and the check that their trees are finite and small."""

from collections.abc import Iterator, Mapping, Sequence

from model import limits
from model.space.rules.statements import Choice, PhraseRule, Symbol
from model.space.rules.tokens import Parsed, symbol

Phrases = Mapping[str, Sequence[PhraseRule]]


def read_choice(parsed: Parsed) -> Choice:
    """The right side of a phrase rule, or a part of it in brackets."""
    if parsed.data == "optional":
        return Choice(((), *read_choice(parsed.children[0]).options))
    options = []
    for sequence in parsed.children:
        parts = [_read_part(part) for part in sequence.children]
        options.append(tuple(parts))
    return Choice(tuple(options))


def _read_part(part: Parsed) -> Symbol | Choice:
    return read_choice(part) if hasattr(part, "children") else symbol(part)


def symbols(choice: Choice) -> Iterator[Symbol]:
    """Every symbol in a choice, in the order typed."""
    for option in choice.options:
        for part in option:
            if isinstance(part, Symbol):
                yield part
            else:
                yield from symbols(part)


def check_phrases(phrases: Phrases) -> set[str]:
    """The labels that the first rule leads to.

    Raises TextError if any rule is recursive, or makes a tree that is too deep or too large.
    """
    measure = _Measure(phrases)
    first, *others = (rules[0].label for rules in phrases.values())
    measure.of_symbol(first, (), 0)
    reached = set(measure.known)
    for label in others:
        measure.of_symbol(label, (), 0)
    return reached


class _Measure:
    """The most nodes in a part's trees, and the most levels of labels and brackets."""

    def __init__(self, phrases: Phrases) -> None:
        self._phrases = phrases
        self.known: dict[str, tuple[int, int]] = {}

    def of_symbol(self, label: Symbol, above: tuple[str, ...], depth: int) -> tuple[int, int]:
        if label.name in above:
            cycle = " -> ".join([*above[above.index(label.name) :], label.name])
            raise label.error(
                f"these rules are recursive ({cycle}), so their sentences would never end; "
                f"give the inner {label.name} a label and rules of its own"
            )
        _, levels = self.known.get(label.name, (1, 0))
        if depth + levels > limits.RULE_DEPTH:
            raise label.error(f"rules and brackets are nested more than {limits.RULE_DEPTH} deep here")
        if label.name not in self.known:
            self.known[label.name] = self._of_rules(label.name, above, depth)
        return self.known[label.name]

    def _of_rules(self, label: str, above: tuple[str, ...], depth: int) -> tuple[int, int]:
        most_nodes, most_levels = 0, 0
        for rule in self._phrases.get(label, ()):
            nodes, levels = self._of_choice(rule.daughters, (*above, label), depth)
            if nodes >= limits.TREE_NODES:
                raise rule.label.error(
                    f"a tree of {label} can have {nodes + 1:,} nodes, past the limit of {limits.TREE_NODES}"
                )
            most_nodes, most_levels = max(most_nodes, nodes), max(most_levels, levels)
        return most_nodes + 1, most_levels

    def _of_choice(self, choice: Choice, above: tuple[str, ...], depth: int) -> tuple[int, int]:
        most_nodes, most_levels = 0, 0
        for option in choice.options:
            total = 0
            for part in option:
                if isinstance(part, Symbol):
                    nodes, levels = self.of_symbol(part, above, depth + 1)
                else:
                    nodes, levels = self._of_choice(part, above, depth + 1)
                total += nodes
                most_levels = max(most_levels, levels)
            most_nodes = max(most_nodes, total)
        return most_nodes, most_levels + 1
