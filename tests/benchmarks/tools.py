import re
import time
from pathlib import Path

import numpy as np

from tests.studies import study_of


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


def peak_megabytes():
    """Of this process, on Linux. getrusage would count what its parent had reached, too."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) * 1024 / 1e6


def colag(**sections):
    return study_of({"space": {"builtin": "colag"}, **sections})


def write_colag(path, copies=1):
    """CoLAG as a table of pairs. Further copies have sentences of their own."""
    space = colag().space
    bits = np.array([space.bits(g) for g in range(space.size)])
    with open(path, "w") as file:
        for s, text in enumerate(space.texts):
            force, _, pattern = text.partition(" ")
            parsers = bits[space.parsers(s)].tolist()
            for copy in range(copies):
                rest = f"\t{force}\t{pattern}{' X' * copy}\n"
                file.write(rest.join(parsers) + rest)
    return path


def irregular(shuffled, sentences=6000):
    """A large space unlike CoLAG: many-valued, dependent and excluded parameters, and random sentences.

    If its grammars are `shuffled`, they are listed in a random order, so that neighbours lie anywhere.
    """
    random = np.random.default_rng(0)
    counts = [6, 3, 2, 5, 3, 2, 7]
    parameters = [{"name": f"p{p}", "values": [f"v{v}" for v in range(n)]} for p, n in enumerate(counts)]
    parameters[3]["only_if"] = "p2=v1"
    parameters[6]["only_if"] = "p4!=v0 or p5=v1"

    def alternative():
        chosen = random.choice(len(counts), 3, replace=False)
        return " and ".join(f"p{p}=v{random.integers(counts[p])}" for p in chosen)

    table = {
        "parameters": parameters,
        "exclude": "p0=v1 and p6=v2 or p1=v2 and p5=v0 and p3=v4",
        "sentences": [
            {"text": f"s{s}", "when": f"{alternative()} or {alternative()}"} for s in range(sentences)
        ],
    }
    if shuffled:
        space = study_of({"space": table}).space
        table["grammars"] = [space.key(g) for g in random.permutation(space.size).tolist()]
    return study_of({"space": table})
