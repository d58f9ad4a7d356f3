"""The trees of one force. Each is derived once, with the set of grammars that allow it."""

from collections.abc import Callable
from typing import NamedTuple

from model import limits
from model.arrays import Ints
from model.space import conditions
from model.space.bitsets import set_of
from model.space.conditions import ALWAYS, NEVER, Condition, Is, Name
from model.space.rules.declarations import blaming
from model.space.rules.grammar_sets import GrammarSet, Limit, joined, merge
from model.space.rules.statements import Choice, Rules, Step, Symbol
from model.space.rules.trees import Address, Forest, Node, Rewriter
from model.work import checkpoint

Trees = dict[Node, GrammarSet]
Runs = dict[tuple[Node, ...], GrammarSet]  # of sisters


class Outcome(NamedTuple):
    """What a step makes of one match."""

    tree: Node | None  # None if it is rejected, or deleted whole
    match: Address = ()
    site: Address = ()  # once the match has left its place


class Derivation:
    """Applies rules for one force, and for the grammars whose `values` (grammars, parameters) are given."""

    def __init__(self, rules: Rules, force: str, values: Ints) -> None:
        self.rules, self.force, self.values = rules, force, values
        self.everyone: GrammarSet = (1 << len(values)) - 1
        self.limit = Limit(limits.TREES, "trees", len(values))
        self._forest = Forest(rules.patterns.values())
        self._built: dict[str, Runs] = {}

    def finished_trees(self) -> Trees:
        """The trees that are left after every step."""
        trees = self.first_trees()
        for step in self.rules.steps:
            with blaming(step.keyword):
                trees = self._after(step, trees)
        return trees

    def first_trees(self) -> Trees:
        """The trees that the phrase rules make."""
        return {tree: grammars for (tree,), grammars in self._of_symbol(self.rules.start).items()}

    def meeting(self, condition: Condition, endings: int = 0) -> GrammarSet:
        """The grammars for which a condition holds, of a tree with these endings."""

        def decided(leaf: Name | Is) -> Condition:
            if isinstance(leaf, Is):
                return leaf
            return ALWAYS if leaf.name == self.force or endings & self._bits(leaf) else NEVER

        rest = conditions.mapped(condition, decided)
        if rest in (ALWAYS, NEVER):
            return self.everyone if rest == ALWAYS else 0
        return set_of(conditions.holds(rest, self.values))

    def test(self, condition: Condition) -> Callable[[Node], GrammarSet]:
        """A quick function from a tree to the grammars for which the condition holds of it."""
        relevant = 0
        for leaf in conditions.leaves(condition):
            if isinstance(leaf, Name):
                relevant |= self._bits(leaf)
        known: dict[int, GrammarSet] = {}

        def meeting(tree: Node) -> GrammarSet:
            endings = tree.endings & relevant
            if endings not in known:
                known[endings] = self.meeting(condition, endings)
            return known[endings]

        return meeting

    def action(self, step: Step) -> Callable[[Node], list[Outcome]]:
        """A function from a tree to what the step makes of each match in it."""
        if step.action == "reject":
            rejected = [Outcome(None)]
            return lambda tree: rejected
        if step.action == "move":
            return _Move(self._forest, step).outcomes
        if step.action == "mark":
            rewriter = Rewriter(self._forest, step.pattern, lambda node: self._forest.marked(node, step.mark))
        else:
            rewriter = Rewriter(self._forest, step.pattern, lambda node: None)
        return lambda tree: [Outcome(changed, address) for changed, _, address in rewriter.of(tree)]

    def _bits(self, leaf: Name) -> int:
        return self._forest.bits(self.rules.patterns.get(leaf.name, ()))

    def _after(self, step: Step, trees: Trees) -> Trees:
        test, action = self.test(step.when), self.action(step)
        after: Trees = {}
        for tree, grammars in trees.items():
            affected = grammars & test(tree)
            if affected and (outcomes := action(tree)):
                checkpoint()
                self.limit.check(len(after))
                for changed, _, _ in outcomes:
                    if changed is not None:
                        after[changed] = after[changed] | affected if changed in after else affected
                if not step.optional:
                    grammars ^= affected
            if grammars:
                after[tree] = after[tree] | grammars if tree in after else grammars
        self.limit.check(len(after))
        checkpoint()
        return after

    def _of_symbol(self, symbol: Symbol) -> Runs:
        if symbol.name not in self.rules.phrases:
            return {(self._forest.node(self._forest.head(symbol.name)),): self.everyone}
        if symbol.name not in self._built:
            self._built[symbol.name] = self._of_phrase(symbol.name)
        return self._built[symbol.name]

    def _of_phrase(self, label: str) -> Runs:
        trees: Runs = {}
        for rule in self.rules.phrases[label]:
            head = self._forest.head(label, rule.label.line)
            with blaming(rule.label):
                for daughters, grammars in self._of_choice(rule.daughters, self.meeting(rule.when)).items():
                    checkpoint()
                    trees[(self._forest.node(head, daughters),)] = grammars
                self.limit.check(len(trees))
        return trees

    def _of_choice(self, choice: Choice, allowed: GrammarSet) -> Runs:
        found: Runs = {}
        if not allowed:
            return found
        for option in choice.options:
            runs: Runs = {(): allowed}
            for part in option:
                more = self._of_symbol(part) if isinstance(part, Symbol) else self._of_choice(part, allowed)
                runs = joined(runs, more, self.limit)
            merge(found, runs)
            self.limit.check(len(found))
        return found


class _Move:
    """Takes a match out, and makes it the last daughter of each landing site that is left."""

    def __init__(self, forest: Forest, step: Step) -> None:
        self._forest, self._site = forest, step.site
        self._removal = Rewriter(forest, step.pattern, lambda node: None)
        self._landings: dict[Node, Rewriter] = {}

    def outcomes(self, tree: Node) -> list[Outcome]:
        found = []
        for rest, moved, address in self._removal.of(tree):
            if rest is not None:
                for landed, _, site in self._landing(moved).of(rest):
                    found.append(Outcome(landed, address, site))
        return found

    def _landing(self, moved: Node) -> Rewriter:
        if moved not in self._landings:
            forest = self._forest
            self._landings[moved] = Rewriter(
                forest, self._site, lambda site: forest.node(site.head, (*site.daughters, moved))
            )
        return self._landings[moved]
