"""Every sentence's effect on CoLAG, beside one run. The time for the effects includes their own run."""

import model
from model.analyses.effects import sentence_effects, setting_effects
from model.analyses.effects.survey import survey
from model.study.view import Observable
from model.work import finish
from tests.benchmarks.tools import colag, once, show, timed


def main():
    subject = Observable(speakers="+NS")
    for examples, repeats in ((128, 15), (1000, 15), (100_000, 1), ("limit", 1)):
        study = colag(learner={"examples": examples}, population={"start": "English"})
        run, _ = timed(lambda: model.run(study), repeats)
        seconds, found = timed(lambda: finish(sentence_effects(study, subject)), repeats)
        name = f"CoLAG, N = {examples}: {len(found.values):,} sentences' effects"
        show(name, seconds, more=f"{seconds / run:.1f} runs of {1000 * run:.0f} ms")
    study = colag(learner={"examples": 1000}, population={"start": "English"})
    seconds, found = timed(lambda: finish(setting_effects(study, subject)), 1)
    show(f"CoLAG, N = 1000: {len(found.values)} settings' effects", seconds)
    seconds, whole = once(lambda: finish(survey(study, subject)))
    show(f"CoLAG, N = 1000: all effects, and {len(whole.tippings)} tipping points", seconds)
