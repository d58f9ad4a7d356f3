"""Who mislearns into what, and through which sentences. docs/generation.md has the definitions."""

from model.analyses.mislearning.flows import Generation
from model.analyses.mislearning.generations import Generations, generation_of, generations_of
from model.analyses.mislearning.lessons import Lesson, lesson
from model.analyses.mislearning.sentences import Causes, causes, causes_of_lesson

__all__ = [
    "Causes",
    "Generation",
    "Generations",
    "Lesson",
    "causes",
    "causes_of_lesson",
    "generation_of",
    "generations_of",
    "lesson",
]
