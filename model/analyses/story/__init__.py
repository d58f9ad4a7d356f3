"""What happened in a run, and why: findings that hold numbers, for a report to put into words."""

from model.analyses.story.telling import Story, tell

__all__ = ["Story", "tell"]
