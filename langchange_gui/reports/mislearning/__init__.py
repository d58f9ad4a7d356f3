"""Who mislearns into what, and through which sentences."""

from langchange_gui.reports.mislearning.report import (
    MislearningReport,
    lessons,
    mislearning,
    mislearning_in,
    sentences,
)

__all__ = ["MislearningReport", "lessons", "mislearning", "mislearning_in", "sentences"]
