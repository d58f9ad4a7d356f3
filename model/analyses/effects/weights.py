"""From the pass back to the effect of every sentence's weight, a class of sentences at a time.

Raising a sentence's weight makes each grammar that has it say it in place of its other sentences. So the
effect is how much it is said, times how much more it is worth than those others.
"""

import numpy as np

from model.analyses.effects.backward import Backward, Phase
from model.arrays import Floats
from model.input import Sources
from model.study.paths import keys_of


def by_log_weights(back: Backward) -> Floats:
    """(channels, sentences)"""
    study = back.run.study
    effects = np.zeros((2, len(study.space.texts)))
    for first, phase in back.phases.items():
        own = np.stack([_in_phase(back, phase, channel) for channel in range(2)])
        for event in study.events.values():
            keys = keys_of(event.path)
            if event.generation <= first and keys[:2] == ("space", "sentences"):
                own[:, study.space.sentence(keys[2])] = 0  # the event's value has taken its place
        effects += own
    return effects


def _in_phase(back: Backward, phase: Phase, channel: int) -> Floats:
    sources = phase.step.sources
    speakers: Floats = np.zeros(len(sources.speaking))
    by_said: Floats = np.zeros(len(sources.classes.of))
    if back.by_said is not None and phase is back.last and not channel:
        speakers, by_said = sources.speakers(back.shares[-1]).mean(axis=0), back.by_said
    elif not phase.by_heard[channel].any():
        return by_said
    return _effects(sources, phase.mixes[:, :-1], phase.by_heard[channel], speakers, by_said)


def _effects(sources: Sources, voices: Floats, by_heard: Floats, speakers: Floats, by_said: Floats) -> Floats:
    """For lessons with these `voices`, and for an outcome that counts what the last `speakers` say."""
    (speech,), classes, matrix = sources.tables, sources.classes, sources.speech_by_class
    special = np.array(sorted({*speech.own, *(g for g, _, _ in speech.overlaps)}), int)
    parts = speech.parts

    # All other grammars divide a class among its sentences in the same way.
    ordinary, worths = np.vstack([voices, speakers]), np.vstack([by_heard, classes.totals(parts * by_said)])
    ordinary[:, special] = 0
    said = ordinary @ matrix
    means = np.einsum("kg,gk->g", ordinary, matrix @ worths.T)
    by_class = np.einsum("kc,kc->c", said[:-1], by_heard) - means @ matrix
    effects: Floats = parts * (by_class[classes.of] + said[-1, classes.of] * by_said)

    rows, rivals = speech.of(special), {g: other for g, other, _ in speech.overlaps}
    for row, g in enumerate(special.tolist()):
        own = slice(*rows.indptr[row : row + 2])
        sentences, chances = rows.indices[own], rows.data[own]
        worth = (voices[:, g] @ by_heard)[classes.of[sentences]] + speakers[g] * by_said[sentences]
        # Under Overlap, a sentence competes only within its own part of the language.
        shared = np.isin(sentences, speech.languages.of(rivals[g]) if g in rivals else [])
        for part in (shared, ~shared):
            if total := chances[part].sum():
                mean = chances[part] @ worth[part] / total
                effects[sentences[part]] += chances[part] * (worth[part] - mean)
    return effects
