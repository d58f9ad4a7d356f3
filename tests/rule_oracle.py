"""Random rules, and a plain interpreter for them that takes one grammar and one tree at a time.

It shares nothing with the model, not even the parser: rules are drawn as structures, and then written out.
A condition is ("not", part), ("and", left, right), ("or", left, right), ("value", name, value),
("force", name) or ("pattern", paths). A tree is (label, marks, flipped or None for a word, daughters).
"""

import itertools
import random
from typing import NamedTuple

PHRASES = ["Top", "A", "B'", "C-bar"]
WORDS = ["x", "y", "z", "Not", "w-1"]
MARKS = ["F", "G"]
PARAMETERS = {"p": None, "pro-drop": None, "null subject": None, "order": ["SOV", "SVO", "VSO"]}


class Phrase(NamedTuple):
    label: str
    options: list  # of runs; a part of a run is a symbol, or ("(" or "{", options)
    when: tuple | None
    flip: tuple | None


class Step(NamedTuple):
    action: str
    may: bool
    pattern: list
    operand: object  # a move's site, or a mark
    when: tuple | None


class Theory(NamedTuple):
    parameters: dict  # name -> values, or None for a switch
    only_if: dict
    exclude: tuple | None
    forces: list
    phrases: list
    steps: list
    notes: list  # (tag or number, condition)


# Drawing


def random_theory(seed):
    rng = random.Random(seed)
    parameters = {name: PARAMETERS[name] for name in rng.sample(list(PARAMETERS), rng.randint(1, 3))}
    forces = rng.choice([[], ["DEC", "Q"]])

    def value_leaves(names):
        return [("value", name, v) for name in names for v in parameters[name] or (False, True)]

    def condition(leaves, chance=0.7, depth=2):
        if rng.random() > chance or not leaves:
            return None
        kind = rng.choice(["leaf", "leaf", "not", "and", "or"]) if depth else "leaf"
        if kind == "leaf":
            return rng.choice(leaves)
        return (kind, *(condition(leaves, 1, depth - 1) for _ in range(1 if kind == "not" else 2)))

    def options(symbols, depth):
        return [
            [part(symbols, depth) for _ in range(rng.randint(1, 2))] for _ in range(rng.choice([1, 1, 2]))
        ]

    def part(symbols, depth):
        if depth and rng.random() < 0.3:
            return rng.choice("(({"), options(symbols, depth - 1)
        return rng.choice(symbols)

    names = list(parameters)
    only_if = {name: condition(value_leaves(names[:k]), 0.25) for k, name in enumerate(names)}
    force_leaves = [("force", force) for force in forces]
    early = value_leaves(names) + force_leaves
    phrases = [Phrase("Top", [["Site", "A", part(PHRASES[2:] + WORDS, 1)]], None, condition(early, 0.4))]
    for k, label in enumerate(PHRASES[1:], 2):
        for _ in range(rng.choice([1, 1, 2])):
            runs = options(PHRASES[k:] + WORDS + ["Site"], 1 if k > 2 else 2)
            phrases.append(Phrase(label, runs, condition(early, 0.25), condition(early)))
    phrases.append(Phrase("Site", [[]], None, condition(early, 0.3)))

    marks = rng.sample(MARKS, rng.randint(0, 2))
    labels = sorted(
        {rule.label for rule in phrases} | {s for rule in phrases for s in _symbols(rule.options)}
    )

    def pattern():
        paths = []
        for _ in range(rng.choice([1, 1, 2, 3])):
            outer = [rng.choice([*PHRASES, "Site", *marks]) for _ in range(rng.choice([0, 0, 1, 1, 2]))]
            paths.append([*outer, "*" if outer and rng.random() < 0.3 else rng.choice(labels + marks)])
        return paths

    def tree_leaves():
        return [("pattern", pattern()) for _ in range(3)] + force_leaves

    steps = []
    for action in rng.sample(["move", "move", "move", "delete", "reject", *marks], len(marks) + 3):
        when = condition(early + tree_leaves(), 1 if action == "reject" else 0.7)
        may = action != "reject" and rng.random() < 0.5
        site = [rng.choice([["Site"], ["Site"], ["A"], ["A", "Site"]])]
        steps.append(Step("mark" if action in marks else action, may, pattern(), site, when))
        if action in marks:
            steps[-1] = steps[-1]._replace(operand=action)
    for mark in marks:  # every mark that a pattern may name must be made somewhere
        if all(step.operand != mark for step in steps):
            steps.append(Step("mark", True, pattern(), mark, None))
    notes = [(note, condition(tree_leaves())) for note in rng.sample(["a tag", "other", 0.5, 3.0], 2)]
    exclude = condition(value_leaves(names), 0.3)
    return Theory(parameters, only_if, exclude, forces, phrases, steps, notes)


def _symbols(options):
    for run in options:
        for part in run:
            yield from [part] if isinstance(part, str) else _symbols(part[1])


# Writing


def written(theory):
    lines = []
    for name, values in theory.parameters.items():
        listing = f" = {', '.join(values)}" if values else ""
        lines.append(f"parameter {name}{listing}{_clause('only if', theory.only_if[name])}")
    if theory.exclude:
        lines.append(f"exclude {_condition(theory.exclude)}  # a comment")
    if theory.forces:
        lines.append("forces " + " ".join(theory.forces))
    for label, options, when, flip in theory.phrases:
        lines.append(f"{label} -> {_options(options)}{_clause('if', when)}{_clause('flip if', flip)}")
    for action, may, pattern, operand, when in theory.steps:
        words = ["may"] * may + [action] + [_pattern(pattern)] * (action != "reject")
        if action in ("move", "mark"):
            words += ["to", _pattern(operand)] if action == "move" else ["as", operand]
        lines.append(" ".join(words) + _clause("if", when))
    for note, when in theory.notes:
        lines.append(f"{'tag' if isinstance(note, str) else 'weight'} {note}{_clause('if', when)}")
    return "\n".join(lines)


def _clause(keyword, condition):
    return f" | {keyword} {_condition(condition)}" if condition else ""


def _condition(condition):
    match condition:
        case ("not", part):
            return f"not {_condition(part)}"
        case ("and" | "or" as word, left, right):
            return f"({_condition(left)} {word} {_condition(right)})"
        case ("value", name, bool(on)):
            return "-+"[on] + name
        case ("value", name, value):
            return f"{name}={value}"
        case ("force", name):
            return name
    return _pattern(condition[1])


def _pattern(paths):
    return "/".join(".".join(path) for path in paths)


def _options(options):
    def part(part):
        if isinstance(part, str):
            return part
        return part[0] + _options(part[1]) + {"(": ")", "{": "}"}[part[0]]

    return " / ".join(" ".join(map(part, run)) for run in options)


# Interpreting


class TooLarge(Exception):
    """To be interpreted in a quick test."""


def grammars(theory):
    """Each as a dictionary of its values, in the order of the space."""
    choices = [values or (False, True) for values in theory.parameters.values()]
    for row in itertools.product(*choices):
        grammar = dict(zip(theory.parameters, row, strict=True))
        is_settled = all(
            value == own[0] or _holds(theory.only_if[name], grammar, None, None)
            for (name, value), own in zip(grammar.items(), choices, strict=True)
        )
        if is_settled and not (theory.exclude and _holds(theory.exclude, grammar, None, None)):
            yield grammar


def language(theory, grammar):
    """Each of a grammar's sentences, with the notes that its trees meet."""
    found = {}
    for force in theory.forces or [None]:
        trees = _trees("Top", theory, grammar, force)
        for step in theory.steps:
            if len(trees) > 400:
                raise TooLarge
            trees = {after for tree in trees for after in _stepped(step, tree, grammar, force)}
        for tree in trees:
            if words := _words(tree):
                met = {note for note, when in theory.notes if _holds(when, grammar, force, tree)}
                found.setdefault(" ".join([force] * bool(force) + words), set()).update(met)
    return found


def _holds(condition, grammar, force, tree):
    match condition:
        case None:
            return True
        case ("not", part):
            return not _holds(part, grammar, force, tree)
        case ("and", *parts):
            return all(_holds(part, grammar, force, tree) for part in parts)
        case ("or", *parts):
            return any(_holds(part, grammar, force, tree) for part in parts)
        case ("value", name, value):
            return grammar[name] == value
        case ("force", name):
            return name == force
    return bool(_matches(tree, condition[1]))


def _trees(symbol, theory, grammar, force):
    rules = [rule for rule in theory.phrases if rule.label == symbol]
    if not rules:
        return {(symbol, (), None, ())}
    found = set()
    for rule in rules:
        if _holds(rule.when, grammar, force, None):
            flipped = rule.flip is not None and _holds(rule.flip, grammar, force, None)
            for run in _runs(rule.options):
                parts = [_trees(part, theory, grammar, force) for part in run]
                for daughters in itertools.product(*parts):
                    found.add((symbol, (), flipped, daughters))
                    if len(found) > 400:
                        raise TooLarge
    return found


def _runs(options):
    for run in options:
        parts = [[(p,)] if isinstance(p, str) else [()] * (p[0] == "(") + list(_runs(p[1])) for p in run]
        for choice in itertools.product(*parts):
            yield sum(choice, ())


def _node(tree, address):
    return _node(tree[3][address[0]], address[1:]) if address else tree


def _addresses(tree, address=()):
    yield address
    for k, daughter in enumerate(tree[3]):
        yield from _addresses(daughter, (*address, k))


def _matches(tree, paths):
    every = list(_addresses(tree))
    found = set()
    for path in paths:
        reached = [()]
        for name in path:
            if name == "*":
                reached = [a for a in every if a and a[:-1] in reached]
            else:
                inside = [a for a in every if any(a[: len(outer)] == outer for outer in reached)]
                reached = [a for a in inside if name in (_node(tree, a)[0], *_node(tree, a)[1])]
        found.update(reached)
    return found


def _replaced(tree, address, part):
    if not address:
        return part
    daughters = list(tree[3])
    daughters[address[0]] = _replaced(daughters[address[0]], address[1:], part)
    return (*tree[:3], tuple(daughter for daughter in daughters if daughter))


def _stepped(step, tree, grammar, force):
    if not _holds(step.when, grammar, force, tree):
        return [tree]
    if step.action == "reject":
        return []
    results = []
    for address in _matches(tree, step.pattern):
        node, rest = _node(tree, address), _replaced(tree, address, None)
        if step.action == "mark":
            marks = node[1] if step.operand in node[1] else (*node[1], step.operand)
            results.append(_replaced(tree, address, (node[0], marks, *node[2:])))
        elif step.action == "delete":
            results.append(rest)
        elif rest:
            for place in _matches(rest, step.operand):
                site = _node(rest, place)
                results.append(_replaced(rest, place, (*site[:3], (*site[3], node))))
    if step.may or not results:
        results.append(tree)
    return [result for result in results if result]


def _words(tree):
    label, marks, flipped, daughters = tree
    words = [label] if flipped is None else []
    for daughter in daughters[::-1] if flipped else daughters:
        words += _words(daughter)
    if words:
        words[-1] += "".join(f"[+{mark}]" for mark in marks)
    return words
