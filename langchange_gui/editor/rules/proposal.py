"""What some rules would make of a study. This runs in a job."""

from typing import NamedTuple

from langchange_gui.reports.words import counted
from model import Study
from model.space import Space, rules
from model.study import edits
from model.study.losses import with_losses


class Proposal(NamedTuple):
    rules: rules.Rules
    study: Study
    losses: list[str]  # what the user would have to give up, in words
    new: int  # sentences
    gone: int


def propose(study: Study, text: str) -> Proposal:
    """Raises StudyError if the rules are faulty."""
    checked = rules.read(text)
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
