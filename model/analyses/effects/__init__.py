"""What matters most: the effect of every weight and setting on one share in a run's last generation."""

from model.analyses.effects.levers import Lever
from model.analyses.effects.ranking import Effects, sentence_effects, setting_effects
from model.analyses.effects.tipping import Tipping, tipping_point

__all__ = ["Effects", "Lever", "Tipping", "sentence_effects", "setting_effects", "tipping_point"]
