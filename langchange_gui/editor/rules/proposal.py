"""What some rules would make of a study. This runs in a job."""

from typing import NamedTuple

from langchange_gui.reports.words import counted
from model import Study, with_setting
from model.space import Space, rules
from model.study import edits
from model.study.losses import with_losses


class Proposal(NamedTuple):
    rules: rules.Rules
    study: Study
    losses: list[str]  # what the user would have to give up, in words
    new: int  # sentences
    gone: int


def text_of(study: Study) -> str:
    """Its rules as they were last typed, finished or not."""
    unfinished = study.view.unfinished_rules
    return study.space.rules if unfinished is None else unfinished


def with_unfinished(study: Study, text: str | None) -> Study:
    """The study keeping some text beside the rules that it uses, or none."""
    unfinished = None if text == study.space.rules else text
    if unfinished == study.view.unfinished_rules:
        return study
    return with_setting(study, "view.unfinished_rules", unfinished)


def propose(study: Study, text: str) -> Proposal:
    """Raises StudyError if the rules are faulty."""
    checked = rules.read(text)
    study = with_unfinished(study, None)
    edited, losses = study, list[str]()
    if text != study.space.rules:
        generated = rules.generate(text)
        edited, lost_settings = with_losses(study, lambda before: edits.with_rules(before, generated))
        losses = [*_lost_with_space(study.space), *lost_settings]
    before, after = study.space, edited.space
    kept = len(before.sentence_at.keys() & after.sentence_at.keys())
    _ = after.labels, after.languages  # prepared here, so that the window does not wait for them
    return Proposal(checked, edited, losses, len(after.sentences) - kept, len(before.sentences) - kept)


def _lost_with_space(before: Space) -> list[str]:
    """What would have no place, beside the study's settings."""
    is_table = before.sentences and not before.rules
    return [f"The table of {counted(len(before.sentences), 'sentence')}"] if is_table else []
