"""The model written out plainly, in exact fractions. It shares no code with `model`."""

import itertools
import math
from fractions import Fraction


def grammars_of(document):
    space = document["space"]
    every = ["".join(bits) for bits in itertools.product("01", repeat=len(space["parameters"]))]
    return space.get("grammars", every)


def matches(mask, bits):
    return all(m in ("*", b) for m, b in zip(mask, bits, strict=True))


def languages_of(document):
    sentences = document["space"]["sentences"]
    return {
        g: {s["text"] for s in sentences if any(matches(m, g) for m in s["masks"])}
        for g in grammars_of(document)
    }


def scaled(amounts, total=1):
    whole = sum(map(Fraction, amounts.values()))
    return {key: Fraction(amount) / whole * total for key, amount in amounts.items() if amount}


def shares_of(document, mix):
    return scaled(mix or dict.fromkeys(grammars_of(document), 1))


def speech(document, languages, grammar):
    given = document.get("input", {})
    weights = {
        s["text"]: Fraction(s.get("weight", 1))
        * math.prod(Fraction(given.get("tags", {}).get(tag, 1)) for tag in s.get("tags", []))
        * Fraction(given.get("weights", {}).get(grammar, {}).get(s["text"], 1))
        for s in document["space"]["sentences"]
        if s["text"] in languages[grammar]
    }
    weights = {text: weight for text, weight in weights.items() if weight}
    pair = given.get("overlap", {}).get("grammars", [])
    if grammar in pair:
        p = Fraction(given["overlap"]["share"])
        common = {s: w for s, w in weights.items() if all(s in languages[g] for g in pair)}
        own = {s: w for s, w in weights.items() if s not in common}
        if common and own:
            return scaled(common, p) | scaled(own, 1 - p)
    return scaled(weights)


def heard(document, shares):
    languages, given = languages_of(document), document.get("input", {})
    texts = [s["text"] for s in document["space"]["sentences"]]

    def spoken(mix):
        said = dict.fromkeys(texts, Fraction(0))
        for grammar, share in mix.items():
            for text, chance in speech(document, languages, grammar).items():
                said[text] += share * chance
        return dict.fromkeys(texts, 0) | scaled(said)

    q, e = Fraction(given.get("contact", {}).get("share", 0)), Fraction(given.get("noise", 0))
    inside, outside = spoken(shares), spoken(shares_of(document, given.get("contact", {}).get("mix")))
    return {s: (1 - e) * ((1 - q) * inside[s] + q * outside[s]) + e / len(texts) for s in texts}


def prefers(document, languages, text, g, h):
    preference = document.get("learner", {}).get("preference")
    if preference != "elegance":
        return preference == "subset" and languages[h] < languages[g]
    (sentence,) = (s for s in document["space"]["sentences"] if s["text"] == text)
    derivations = list(zip(sentence["masks"], sentence["costs"], strict=True))
    old, new = (min(cost for mask, cost in derivations if matches(mask, bits)) for bits in (g, h))
    return new < old


def chain(document, chances):
    languages, learner = languages_of(document), document.get("learner", {})
    grammars = list(languages)
    rows = []
    for g in grammars:
        row = []
        for h in grammars:
            flips = sum(a != b for a, b in zip(g, h, strict=True))
            if learner.get("single_value", True):
                c = Fraction(flips == 1, len(g))
            else:
                c = Fraction(g != h, max(len(grammars) - 1, 1))
            usable = languages[h] if learner.get("greedy", True) else set(chances)
            liked = [s for s in languages[g] & languages[h] if prefers(document, languages, s, g, h)]
            eager = Fraction(learner.get("eagerness", 0)) * sum(chances[s] for s in liked)
            row.append(c and c * (sum(chances[s] for s in usable - languages[g]) + eager))
        row[grammars.index(g)] = 1 - sum(row)
        rows.append(row)
    return rows


def solve(matrix, right):
    """x with x @ matrix = right"""
    size = len(right)
    rows = [[Fraction(matrix[j][i]) for j in range(size)] + [right[i]] for i in range(size)]
    for k in range(size):
        pivot = next(i for i in range(k, size) if rows[i][k])
        rows[k], rows[pivot] = rows[pivot], rows[k]
        rows[k] = [entry / rows[k][k] for entry in rows[k]]
        for i in range(size):
            if i != k:
                rows[i] = [a - rows[i][k] * b for a, b in zip(rows[i], rows[k], strict=True)]
    return [row[-1] for row in rows]


def limit(matrix, start):
    """Abel's limit, which equals the long-run average: stop at each step with a vanishing chance."""
    stop, size = Fraction(1, 10**400), len(start)
    system = [[(i == j) - (1 - stop) * matrix[i][j] for j in range(size)] for i in range(size)]
    return solve(system, [stop * share for share in start])


def step(document, shares=None):
    learner = document.get("learner", {})
    shares = shares or shares_of(document, document.get("population", {}).get("start"))
    matrix = chain(document, heard(document, shares))
    first = shares_of(document, learner.get("start"))
    state = [first.get(g, Fraction(0)) for g in grammars_of(document)]
    if learner["examples"] == "limit":
        return [float(share) for share in limit(matrix, state)]
    for _ in range(learner["examples"]):
        state = [
            sum(share * row[h] for share, row in zip(state, matrix, strict=True)) for h in range(len(state))
        ]
    return [float(share) for share in state]
