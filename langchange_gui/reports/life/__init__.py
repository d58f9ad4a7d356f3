"""One child of any learner, sentence by sentence."""

from langchange_gui.reports.life.report import LifeReport, life

__all__ = ["LifeReport", "life"]
