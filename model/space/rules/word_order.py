"""Reading the words off finished trees, with each grammar's flips."""

from collections.abc import Iterable, Mapping

from model import limits
from model.space.rules.derivation import Derivation
from model.space.rules.grammar_sets import GrammarSet, Limit, joined, merge
from model.space.rules.trees import Node

# Strings of words, with the grammars whose flips give each. Every word has a space before it.
Orders = Mapping[str, GrammarSet]


def printed(marks: Iterable[str]) -> str:
    """Marks as a sentence shows them."""
    return "".join(f"[+{mark}]" for mark in marks)


class WordOrder:
    def __init__(self, derivation: Derivation) -> None:
        self._everyone = derivation.everyone
        self._silence: Orders = {"": derivation.everyone}
        self._limit = Limit(limits.SENTENCES, "word orders", len(derivation.values))
        self._held = 0
        self._known: dict[Node, Orders] = {}
        self._flips = {
            rule.label.line: derivation.meeting(rule.flip)
            for rules in derivation.rules.phrases.values()
            for rule in rules
        }

    def flipping(self, line: int) -> GrammarSet:
        """The grammars that reverse the daughters of a node made by the rule on this line."""
        return self._flips.get(line, 0)

    def of(self, tree: Node, grammars: GrammarSet) -> Orders:
        """Each way in which these grammars say a tree. A tree without words is not said at all."""
        return {} if (orders := self._orders(tree, grammars)) is self._silence else orders

    def _orders(self, node: Node, grammars: GrammarSet) -> Orders:
        head = node.head
        if not head.line:
            return {f" {head.label}{printed(head.marks)}": grammars}
        parts = [part for part in map(self._of_part, node.daughters) if part is not self._silence]
        if not parts:
            return self._silence

        flipping = self._flips[head.line] & grammars if len(parts) > 1 else 0
        orders = self._in_turn(parts, grammars ^ flipping)
        if flipping:
            merge(orders, self._in_turn(parts[::-1], flipping))
        if head.marks:  # a phrase's marks follow its last word
            return {words + printed(head.marks): speakers for words, speakers in orders.items()}
        return orders

    def _of_part(self, node: Node) -> Orders:
        orders = self._known.get(node)
        if orders is None:
            orders = self._known[node] = self._orders(node, self._everyone)
            self._held += len(orders)
            self._limit.check(self._held)
        return orders

    def _in_turn(self, parts: list[Orders], grammars: GrammarSet) -> dict[str, GrammarSet]:
        orders = {"": grammars}
        for part in parts:
            orders = joined(orders, part, self._limit)
        return orders
