"""Trees before their flips, each stored once, and the patterns that match in them.

Equal trees are one object, so they merge in a dictionary, and what is found of a part is found once.
Each node records, as bits, which *endings* of the patterns match at or inside it. The endings of `A.B.*`
are itself, `B.*` and `*`.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from model import limits
from model.errors import StudyError
from model.space.rules.statements import DAUGHTER, Path, Pattern

Address = tuple[int, ...]  # which daughter to take at each level, from the top
_ANY_NODE = 1  # the bit of the ending `*`


@dataclass(frozen=True, eq=False, slots=True)
class Head:
    """A node apart from its daughters."""

    label: str
    marks: tuple[str, ...]
    line: int  # of the phrase rule that made it; 0 for a word

    def is_called(self, name: str) -> bool:
        return name == self.label or name in self.marks


@dataclass(eq=False, slots=True)
class Node:
    head: Head
    daughters: tuple["Node", ...]
    endings: int


class Forest:
    """Makes every node of one derivation."""

    def __init__(self, patterns: Iterable[Pattern]) -> None:
        endings = {path[first:] for pattern in patterns for path in pattern for first in range(len(path))}
        shortest_first = sorted(endings - {(DAUGHTER,)}, key=len)
        self._named: dict[Path, int] = {ending: 2 << k for k, ending in enumerate(shortest_first)}
        self._bits = self._named | {(DAUGHTER,): _ANY_NODE}
        self._heads: dict[tuple[str, tuple[str, ...], int], Head] = {}
        self._nodes: dict[tuple[Head, tuple[Node, ...]], Node] = {}
        self._endings: dict[tuple[Head, int], int] = {}

    def bits(self, pattern: Pattern) -> int:
        """A pattern matches at or inside a node if the node's `endings` have any of these bits."""
        return sum({self._bits[path] for path in pattern})

    def head(self, label: str, line: int = 0, marks: tuple[str, ...] = ()) -> Head:
        return self._heads.setdefault((label, marks, line), Head(label, marks, line))

    def node(self, head: Head, daughters: tuple[Node, ...] = ()) -> Node:
        node = self._nodes.get((head, daughters))
        if node is None:
            if len(self._nodes) >= limits.PHRASES:
                raise StudyError(f"the trees have more than {limits.PHRASES:,} different parts, the limit")
            below = 0
            for daughter in daughters:
                below |= daughter.endings
            endings = self._endings.get((head, below)) or self._endings_at(head, below)
            node = self._nodes[head, daughters] = Node(head, daughters, endings)
        return node

    def marked(self, node: Node, mark: str) -> Node:
        head = node.head
        if mark in head.marks:
            return node
        return self.node(self.head(head.label, head.line, (*head.marks, mark)), node.daughters)

    def _endings_at(self, head: Head, below: int) -> int:
        found = below
        for ending, bit in self._named.items():
            if head.is_called(ending[0]) and (len(ending) == 1 or found & self._bits[ending[1:]]):
                found |= bit
        self._endings[head, below] = found | _ANY_NODE
        return found | _ANY_NODE

    def descend(self, head: Head, sought: int) -> tuple[bool, int]:
        """Whether a node completes one of the endings sought, and those to seek among its daughters."""
        is_match = bool(sought & _ANY_NODE)
        sought &= ~_ANY_NODE
        for ending, bit in reversed(self._named.items()):
            if sought & bit and head.is_called(ending[0]):
                if len(ending) == 1:
                    is_match = True
                else:
                    sought |= self._bits[ending[1:]]
        return is_match, sought


class Rewritten(NamedTuple):
    tree: Node | None  # None if the whole tree has gone
    match: Node
    address: Address


class Rewriter:
    """Replaces one match of a pattern at a time, by a function of it or by nothing."""

    def __init__(self, forest: Forest, pattern: Pattern, change: Callable[[Node], Node | None]) -> None:
        self._forest, self._change = forest, change
        self._sought = forest.bits(pattern)
        self._descents: dict[tuple[Head, int], tuple[bool, int]] = {}
        self._known: dict[tuple[Node, int], list[Rewritten]] = {}

    def of(self, tree: Node) -> list[Rewritten]:
        """A result for each match, from the top down and from the first daughter to the last."""
        return self._inside(tree, self._sought) if tree.endings & self._sought else []

    def _inside(self, node: Node, sought: int) -> list[Rewritten]:
        head, daughters = node.head, node.daughters
        if (head, sought) not in self._descents:
            self._descents[head, sought] = self._forest.descend(head, sought)
        is_match, below = self._descents[head, sought]

        results = [Rewritten(self._change(node), node, ())] if is_match else []
        for position, daughter in enumerate(daughters):
            if not daughter.endings & below:
                continue
            inner = self._known.get((daughter, below))
            if inner is None:
                inner = self._known[daughter, below] = self._inside(daughter, below)
            before, after = daughters[:position], daughters[position + 1 :]
            for changed, match, address in inner:
                others = before + after if changed is None else (*before, changed, *after)
                results.append(Rewritten(self._forest.node(head, others), match, (position, *address)))
        return results
