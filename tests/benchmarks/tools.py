import time

import numpy as np

from model.space import colag


def timed(work, repeats=3):
    """The best of a few timings after a warm-up, and the result."""
    result, times = work(), []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return min(times), result


def once(work):
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


def show(name, seconds, baseline=None, more=""):
    ratio = "" if baseline is None else f"  baseline {1000 * baseline:9.1f} ms  {baseline / seconds:6.1f}x"
    print(f"{name:<62}{1000 * seconds:9.1f} ms{ratio}  {more}".rstrip(), flush=True)


def write_colag_sized(path, sentences=48_077, seed=0):
    """A table of CoLAG's size and density: its grammars, about 50 to a sentence, with some rows repeated."""
    random = np.random.default_rng(seed)
    grammars = np.array([g for g in range(2**13) if colag.is_grammar(g)])
    spelled = {g: format(g, "013b") for g in grammars.tolist()}
    with open(path, "w") as file:
        for s in range(sentences):
            fixed = int((1 << random.choice(13, random.integers(5, 10), replace=False)).sum())
            parsers = grammars[grammars & fixed == random.choice(grammars) & fixed]
            parsers = parsers[random.random(len(parsers)) < 0.88].tolist() or [611]
            rest = f"\t{('DEC', 'Q', 'IMP')[s % 3]}\tS Aux Verb O{s // 3} P Adv\n"
            file.writelines(spelled[g] + rest for g in parsers + parsers[: len(parsers) * 3 // 10])
    return path


def linked(table, **sections):
    from tests.studies import study_of

    return study_of({"space": {"file": str(table)}, **sections})
