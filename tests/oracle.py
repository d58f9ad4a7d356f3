"""The model written out plainly, in exact fractions. It shares no code with `model`.

A study is the dictionary that its file holds, and a grammar is a digit for each parameter.
"""

import itertools
import math
import re
from fractions import Fraction


def parameters_of(document):
    return [{"name": each} if isinstance(each, str) else each for each in document["space"]["parameters"]]


def count_of(parameter):
    return len(parameter.get("values", "-+"))


def matches(mask, bits):
    return all(m in ("*", b) for m, b in zip(mask, bits, strict=True))


def meets(document, condition, grammar):
    """Names must be single words. Python binds `not`, `and` and `or` as conditions do."""
    truths = {}
    for parameter, digit in zip(parameters_of(document), grammar, strict=True):
        name = parameter["name"]
        if "values" not in parameter:
            truths |= {name: digit == "1", f"+{name}": digit == "1", f"-{name}": digit == "0"}
        for position, value in enumerate(parameter.get("values", [])):
            has = int(digit) == position
            truths |= {value: has, f"{name}={value}": has, f"{name}!={value}": not has}

    def evaluated(found):
        word = found[0]
        if word in ("and", "or", "not"):
            return word
        return str(truths[word] if word in truths else matches(word, grammar))

    return eval(re.sub(r"[^\s()]+", evaluated, condition))


def applies(document, grammar, p):
    condition = parameters_of(document)[p].get("only_if")
    return not condition or meets(document, condition, grammar)


def with_value(grammar, p, value):
    return f"{grammar[:p]}{value}{grammar[p + 1 :]}"


def settled(document, grammar):
    """With each parameter that does not apply at its first value."""
    for p in range(len(grammar)):
        if not applies(document, grammar, p):
            grammar = with_value(grammar, p, 0)
    return grammar


def combinations_of(document):
    digits = ["0123456789"[: count_of(parameter)] for parameter in parameters_of(document)]
    return ["".join(each) for each in itertools.product(*digits)]


def grammars_of(document):
    space = document["space"]
    every = [g for g in combinations_of(document) if settled(document, g) == g]
    exclude = space.get("exclude")
    return [g for g in space.get("grammars", every) if not (exclude and meets(document, exclude, g))]


def has(document, sentence, grammar):
    if "when" in sentence:
        return meets(document, sentence["when"], grammar)
    return any(matches(mask, grammar) for mask in sentence["masks"])


def languages_of(document):
    sentences = document["space"]["sentences"]
    return {g: {s["text"] for s in sentences if has(document, s, g)} for g in grammars_of(document)}


def single_changes(document, grammar):
    """The chance of each candidate of a single-value learner, whether or not it is in the space."""
    chances = {}
    for p, parameter in enumerate(parameters_of(document)):
        others = [value for value in range(count_of(parameter)) if value != int(grammar[p])]
        for value in others if applies(document, grammar, p) else []:
            candidate = settled(document, with_value(grammar, p, value))
            chances[candidate] = chances.get(candidate, 0) + Fraction(1, len(grammar) * len(others))
    return chances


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
        row, near = [], single_changes(document, g)
        for h in grammars:
            if learner.get("single_value", True):
                c = near.get(h, Fraction(0))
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


def reward_penalty_chain(document, chances):
    """One sentence's mean effect on the weights."""
    languages, rate = languages_of(document), Fraction(document["learner"].get("rate", 0.01))
    rows = []
    for g, language in languages.items():
        failing = sum(chance for text, chance in chances.items() if text not in language)
        leaving = rate * failing * (len(languages) > 1)
        rows.append([1 - leaving if h == g else leaving / (len(languages) - 1) for h in languages])
    return rows


def learnability(document, target, success):
    """From each grammar: the chance of ever succeeding, and the mean wait of those who do, or None."""
    languages = languages_of(document)
    own = languages[target]
    goal = {
        "target": [g == target for g in languages],
        "equivalents": [language == own for language in languages.values()],
        "supersets": [language >= own for language in languages.values()],
    }[success]
    said = {s["text"]: 0 for s in document["space"]["sentences"]} | speech(document, languages, target)
    matrix, states = chain(document, said), range(len(languages))
    hopeful = {g for g in states if goal[g]}
    for _ in states:
        hopeful |= {g for g in states if any(matrix[g][h] for h in hopeful)}
    moving = [g in hopeful and not goal[g] for g in states]
    system = [[(g == h) - moving[g] * matrix[g][h] for g in states] for h in states]
    chances = solve(system, [Fraction(won) for won in goal])
    waits = solve(system, [moving[g] * chances[g] for g in states])
    return chances, [wait / chance if chance else None for wait, chance in zip(waits, chances, strict=True)]


def drawn_grammars(document, weights):
    """A per-parameter child draws every value, resets those that do not apply, and tries again if it must."""
    chances = dict.fromkeys(grammars_of(document), 0)
    for drawn in combinations_of(document):
        if (grammar := settled(document, drawn)) in chances:
            chances[grammar] += math.prod(own[int(digit)] for own, digit in zip(weights, drawn, strict=True))
    total = sum(chances.values())
    return {grammar: chance / total for grammar, chance in chances.items()}


def moved_weights(document, weights, grammar, parsed, rate):
    """A per-parameter child's weights once it has tried a grammar."""
    moved = []
    for p, own in enumerate(weights):
        is_drawn = [value == int(grammar[p]) for value in range(len(own))]
        toward = is_drawn if parsed else [Fraction(not drawn, len(own) - 1) for drawn in is_drawn]
        if not applies(document, grammar, p) or (not parsed and document["learner"].get("reward_only")):
            toward = own
        moved.append(tuple(weight + rate * (end - weight) for weight, end in zip(own, toward, strict=True)))
    return tuple(moved)


def equal_weights(document):
    return tuple((Fraction(1, count_of(each)),) * count_of(each) for each in parameters_of(document))


def per_parameter_adults(document, chances):
    """The mean adult, over every history of a few sentences."""
    learner, languages = document["learner"], languages_of(document)
    parsing = {g: sum(chances[text] for text in language) for g, language in languages.items()}
    children = {equal_weights(document): 1}
    for _ in range(learner["examples"]):
        older = {}
        for weights, share in children.items():
            for g, drawn in drawn_grammars(document, weights).items():
                for parsed, chance in ((True, parsing[g]), (False, 1 - parsing[g])):
                    moved = moved_weights(document, weights, g, parsed, Fraction(learner["rate"]))
                    older[moved] = older.get(moved, 0) + share * drawn * chance
        children = older
    adults = [(share, drawn_grammars(document, weights)) for weights, share in children.items()]
    return [float(sum(share * adult[g] for share, adult in adults)) for g in languages]


def step(document, shares=None):
    learner = document.get("learner", {})
    shares = shares or shares_of(document, document.get("population", {}).get("start"))
    chain_of = reward_penalty_chain if learner.get("kind") == "reward-penalty" else chain
    matrix = chain_of(document, heard(document, shares))
    first = shares_of(document, learner.get("start"))
    state = [first.get(g, Fraction(0)) for g in grammars_of(document)]
    if learner["examples"] == "limit":
        return [float(share) for share in limit(matrix, state)]
    for _ in range(learner["examples"]):
        state = [
            sum(share * row[h] for share, row in zip(state, matrix, strict=True)) for h in range(len(state))
        ]
    return [float(share) for share in state]
