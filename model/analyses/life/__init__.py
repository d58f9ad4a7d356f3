"""One child's life, sentence by sentence: any child's, or that of a child who ends in a chosen grammar."""

from model.analyses.life.endings import Ending, child_who_ends_in
from model.analyses.life.living import Life, Moment, any_child

__all__ = ["Ending", "Life", "Moment", "any_child", "child_who_ends_in"]
