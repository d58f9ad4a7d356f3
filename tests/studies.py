"""Studies for tests, as the dictionaries that a study file holds."""

import itertools

import numpy as np
import tomli_w
from hypothesis import strategies as st

from model.study.files import loads


def study_of(document):
    return loads(tomli_w.dumps({"format": 1, **document}))


def builtin(name, start=None, generations=30, input=None, **learner):
    population = {"generations": generations} | ({"start": start} if start else {})
    return study_of(
        {"space": {"builtin": name}, "learner": learner, "population": population, "input": input or {}}
    )


def gibson_wexler(start=None, **rest):
    return builtin("gibson-wexler", start, **rest)


def french(start=None, **rest):
    return builtin("clark-roberts", start, **rest)


def two_grammars(a, b, p=0.5, generations=1, **learner):
    """Grammar 0 says the common sentence with chance a, and grammar 1 with chance b."""
    sentences = [
        {"text": text, "masks": [mask]} for text, mask in (("first", "0"), ("both", "*"), ("second", "1"))
    ]
    return study_of(
        {
            "space": {"parameters": ["p"], "sentences": sentences},
            "learner": learner,
            "input": {"weights": {"0": {"both": a, "first": 1 - a}, "1": {"both": b, "second": 1 - b}}},
            "population": {"start": {"0": p, "1": 1 - p}, "generations": generations},
        }
    )


def rare_triggers(**learner):
    sentences = [
        {"text": "V neg", "masks": ["1"]},
        {"text": "neg V", "masks": ["0"], "weight": 2},
        {"text": "S V O", "masks": ["*"], "weight": 98},
    ]
    space = {"parameters": ["V-to-T"], "sentences": sentences}
    return study_of({"space": space, "learner": learner, "population": {"start": "1"}})


def triggers_for_each(width, **learner):
    sentences = [
        {"text": f"{p}={bit}", "masks": ["*" * p + bit + "*" * (width - p - 1)]}
        for p in range(width)
        for bit in "01"
    ]
    space = {"parameters": [f"p{k}" for k in range(width)], "sentences": sentences}
    population = {"start": "1" * width, "generations": 30}
    return study_of(
        {"space": space, "learner": {"kind": "per-parameter", **learner}, "population": population}
    )


def random_document(width, sentences, seed, grammars=None, free=0.5):
    """A larger space, of random masks."""
    random = np.random.default_rng(seed)

    def mask():
        return "".join(random.choice(list("01*"), width, p=[(1 - free) / 2, (1 - free) / 2, free]))

    space = {
        "parameters": [f"p{k}" for k in range(width)],
        "sentences": [{"text": f"s{k}", "masks": [mask(), mask()]} for k in range(sentences)],
    }
    if grammars:
        space["grammars"] = [
            format(g, f"0{width}b") for g in random.choice(2**width, grammars, replace=False)
        ]
    return {"space": space}


@st.composite
def documents(draw):
    """Small studies with every feature of the space and the input. The first sentence keeps them audible."""
    width = draw(st.integers(1, 3))
    every = ["".join(bits) for bits in itertools.product("01", repeat=width)]
    grammars = draw(st.just(every) | st.lists(st.sampled_from(every), min_size=1, unique=True))
    mask = st.text("01*", min_size=width, max_size=width)
    amount = st.integers(0, 4)
    sentences = [{"text": "s0", "masks": [grammars[0]], "tags": ["u"]}] + [
        {
            "text": f"s{k + 1}",
            "masks": draw(st.lists(mask, max_size=2)),
            "weight": draw(amount),
            "tags": draw(st.sampled_from([[], ["t"], ["t", "u"]])) if k else ["t"],
        }
        for k in range(draw(st.integers(1, 5)))
    ]

    def mix():
        return draw(st.dictionaries(st.sampled_from(grammars), amount)) | {
            grammars[0]: draw(st.integers(1, 3))
        }

    share = st.sampled_from([0, 0, 0.125, 0.5, 1])
    texts = st.sampled_from([sentence["text"] for sentence in sentences[1:]])
    given = {
        "weights": draw(st.dictionaries(st.sampled_from(grammars), st.dictionaries(texts, amount))),
        "tags": {"t": draw(amount), "u": draw(st.integers(1, 3))},
        "contact": {"share": draw(share), "mix": mix()},
        "noise": draw(share),
    }
    if len(grammars) > 1 and draw(st.booleans()):
        given["overlap"] = {"grammars": grammars[-2:], "share": draw(share)}
    examples = st.integers(0, 6) | st.just("limit")
    learner = {"greedy": draw(st.booleans()), "single_value": draw(st.booleans()), "examples": draw(examples)}
    return {
        "space": {
            "parameters": [f"p{k}" for k in range(width)],
            "grammars": grammars,
            "sentences": sentences,
        },
        "learner": learner | ({"start": mix()} if draw(st.booleans()) else {}),
        "input": given,
        "population": {"start": mix(), "generations": 1},
    }
