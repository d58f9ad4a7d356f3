"""Random studies with many-valued, dependent and excluded parameters, as the dictionaries of their files."""

import random

from tests import oracle

WORD_ORDER = {
    "parameters": [
        {"name": "order", "values": ["SOV", "SVO", "VSO"]},
        "V2",
        {"name": "expletives", "only_if": "+V2"},
    ],
    "exclude": "order=VSO and +V2",
    "sentences": [
        {"text": "S O V", "when": "order=SOV and -V2"},
        {"text": "S V O", "when": "order=SVO or +V2"},
        {"text": "V S O", "when": "order=VSO"},
        {"text": "X V S O", "when": "+V2 or order=VSO", "weight": 0.5},
        {"text": "X S V O", "when": "order=SVO and -V2"},
        {"text": "S Aux O V", "when": "order=SOV and +V2"},
        {"text": "there V S", "when": "+expletives"},
    ],
}


def random_term(chance, parameter):
    name = parameter["name"]
    if "values" not in parameter:
        return chance.choice(["+", "-", "-", ""]) + name
    return chance.choice([f"{name}=", f"{name}=", f"{name}!=", ""]) + chance.choice(parameter["values"])


def random_condition(chance, parameters, depth=2):
    """Brackets are often left out, so that the order of binding is put to the test."""
    if depth == 0 or chance.random() < 0.3:
        text = random_term(chance, chance.choice(parameters))
    else:
        parts = [random_condition(chance, parameters, depth - 1) for _ in range(2)]
        text = chance.choice([" and ", " or "]).join(parts)
        text = f"({text})" if chance.random() < 0.5 else text
    return f"not {text}" if chance.random() < 0.15 else text


def random_parameters(chance):
    parameters = []
    for k in range(chance.choice([1, 2, 2, 3, 3, 3, 4])):
        parameter = {"name": f"p{k}"}
        if count := chance.choice([0, 0, 2, 3, 3, 4]):
            parameter["values"] = [f"{letter}{k}" for letter in "abcd"[:count]]
        if parameters and chance.random() < 0.5:
            parameter["only_if"] = random_condition(chance, parameters, 1)
        parameters.append(parameter)
    return parameters


def random_sentence(chance, parameters, text):
    sentence = {"text": text, "weight": chance.choice([0.5, 1, 1, 2, 3])}
    if chance.random() < 0.8:
        return sentence | {"when": random_condition(chance, parameters)}
    signs = ["0123"[: oracle.count_of(parameter)] + "**" for parameter in parameters]
    return sentence | {"masks": ["".join(map(chance.choice, signs)) for _ in range(2)]}


def random_theory(seed, most=12, sentences=6, **learner):
    """A study of from two to `most` grammars, of which some speak at the start."""
    chance = random.Random(seed)
    while True:
        parameters = random_parameters(chance)
        space = {
            "parameters": parameters,
            "sentences": [random_sentence(chance, parameters, f"s{k}") for k in range(sentences)],
        }
        if chance.random() < 0.5:
            space["exclude"] = " and ".join(random_condition(chance, parameters, 1) for _ in range(2))
        document = {"space": space, "learner": learner}
        languages = oracle.languages_of(document)
        speaking = [g for g, language in languages.items() if language]
        if speaking and 2 <= len(languages) <= most:
            break
    start = {g: chance.randint(1, 4) for g in chance.sample(speaking, min(len(speaking), 3))}
    population = {"start": start, "generations": 1}
    return document | {"population": population, "input": {"noise": chance.choice([0, 0, 0.125])}}
