"""What a study's sections are made of: checked fields that say everything about themselves."""

from model.settings.mixes import Mix, mix_of, shares_of
from model.settings.ranges import AMOUNT, SHARE, WEIGHT, Amount, Range, Weight
from model.settings.section import Caution, Section

__all__ = [
    "AMOUNT",
    "SHARE",
    "WEIGHT",
    "Amount",
    "Caution",
    "Mix",
    "Range",
    "Section",
    "Weight",
    "mix_of",
    "shares_of",
]
