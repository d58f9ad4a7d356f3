"""How one grammar derives one sentence, stage by stage."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from model.arrays import Ints
from model.space.rules.derivation import Derivation, Outcome
from model.space.rules.reading import read
from model.space.rules.statements import Step
from model.space.rules.trees import Address, Node
from model.space.rules.word_order import WordOrder, printed
from model.work import checkpoint

MOST_DERIVATIONS = 20  # derivations of one sentence that are given


@dataclass(frozen=True)
class Tree:
    """A tree to show. What has moved or been deleted stays in its place, as a node that is `gone`."""

    label: str
    line: int  # of the phrase rule that made it; 0 for a word
    daughters: tuple["Tree", ...] = ()
    marks: tuple[str, ...] = ()
    gone: bool = False
    changed: bool = False  # by this stage

    @property
    def title(self) -> str:
        return self.label + printed(self.marks)

    @property
    def words(self) -> str:
        if self.gone:
            return ""
        if not self.line:
            return self.title
        words = " ".join(filter(None, (daughter.words for daughter in self.daughters)))
        return words and words + printed(self.marks)

    def nodes(self) -> Iterator["Tree"]:
        yield self
        for daughter in self.daughters:
            yield from daughter.nodes()


class Stage(NamedTuple):
    action: str  # in words: "move O to Front"
    lines: tuple[int, ...]  # of the rules that did it
    tree: Tree  # afterwards


class _History(NamedTuple):
    first: Node
    changes: tuple[tuple[Step, Outcome], ...]


def explain(text: str, sentence: str, values: Ints) -> list[list[Stage]]:
    """The ways in which a grammar, given by its row of `Space.values`, derives a sentence.

    Each is its stages, from the phrase rules to the flips. The shortest come first, and there are at most
    MOST_DERIVATIONS. There are none if the grammar lacks the sentence.
    """
    rules = read(text)
    force, _, words = sentence.partition(" ") if rules.forces[0] else ("", "", sentence)
    if force not in rules.forces:
        return []
    derivation = Derivation(rules, force, values[None, :])
    word_order = WordOrder(derivation)
    found: list[_History] = []
    for tree, histories in _histories(derivation).items():
        checkpoint()
        if f" {words}" in word_order.of(tree, derivation.everyone):
            found += histories
    return [list(_stages(history, word_order)) for history in _shortest(found)]


def _histories(derivation: Derivation) -> dict[Node, list[_History]]:
    """Each finished tree of the derivation's one grammar, with the ways in which it came about."""
    trees = {tree: [_History(tree, ())] for tree in derivation.first_trees()}
    for step in derivation.rules.steps:
        test, action = derivation.test(step.when), derivation.action(step)
        after: dict[Node, list[_History]] = {}
        for tree, histories in trees.items():
            checkpoint()
            outcomes = action(tree) if test(tree) else []
            if step.optional or not outcomes or any(outcome.tree is tree for outcome in outcomes):
                after.setdefault(tree, []).extend(histories)
            for outcome in outcomes:
                if outcome.tree is not None and outcome.tree is not tree:
                    longer = [_History(first, (*changes, (step, outcome))) for first, changes in histories]
                    after.setdefault(outcome.tree, []).extend(longer)
        trees = {tree: _shortest(histories) for tree, histories in after.items()}
    return trees


def _shortest(histories: list[_History]) -> list[_History]:
    return sorted(histories, key=lambda history: len(history.changes))[:MOST_DERIVATIONS]


def _stages(history: _History, word_order: WordOrder) -> Iterator[Stage]:
    tree = _shown(history.first)
    yield Stage("phrase rules", _lines(tree.nodes()), tree)
    for step, outcome in history.changes:
        action, tree = _applied(step, outcome, _settled(tree))
        yield Stage(action, (step.keyword.line,), tree)
    tree = _flipped(tree, word_order)
    if flipped := [node for node in tree.nodes() if node.changed]:
        labels = dict.fromkeys(node.label for node in flipped)
        yield Stage(f"flip {', '.join(labels)}", _lines(flipped), tree)


def _lines(nodes: Iterable[Tree]) -> tuple[int, ...]:
    return tuple(sorted({node.line for node in nodes if node.line}))


def _shown(node: Node) -> Tree:
    return Tree(node.head.label, node.head.line, tuple(map(_shown, node.daughters)), node.head.marks)


def _settled(tree: Tree) -> Tree:
    return replace(tree, daughters=tuple(map(_settled, tree.daughters)), changed=False)


def _flipped(tree: Tree, word_order: WordOrder) -> Tree:
    daughters = tuple(_flipped(daughter, word_order) for daughter in tree.daughters)
    if not word_order.flipping(tree.line):
        return replace(tree, daughters=daughters, changed=False)
    return replace(tree, daughters=daughters[::-1], changed=len(daughters) > 1)


def _applied(step: Step, outcome: Outcome, tree: Tree) -> tuple[str, Tree]:
    """What a step did, in words, and the tree that it left."""
    match = _at(tree, outcome.match)
    if step.action == "mark":
        marked = replace(match, marks=(*match.marks, step.mark), changed=True)
        return f"mark {match.label} as {step.mark}", _with(tree, outcome.match, marked)
    rest = _with(tree, outcome.match, replace(match, daughters=(), gone=True, changed=True))
    if step.action == "delete":
        return f"delete {match.label}", rest
    site = _at(rest, outcome.site)
    filled = replace(site, daughters=(*site.daughters, replace(match, changed=True)))
    return f"move {match.label} to {site.label}", _with(rest, outcome.site, filled)


def _place(tree: Tree, position: int) -> int:
    """Where a daughter is shown. An address does not count the daughters that are gone."""
    return [k for k, daughter in enumerate(tree.daughters) if not daughter.gone][position]


def _at(tree: Tree, address: Address) -> Tree:
    for position in address:
        tree = tree.daughters[_place(tree, position)]
    return tree


def _with(tree: Tree, address: Address, part: Tree) -> Tree:
    if not address:
        return part
    place = _place(tree, address[0])
    daughters = list(tree.daughters)
    daughters[place] = _with(daughters[place], address[1:], part)
    return replace(tree, daughters=tuple(daughters))
