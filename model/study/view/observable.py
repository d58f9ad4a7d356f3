"""What a view can follow: some speakers, or some sentences."""

from typing import Annotated, Any, Self

from pydantic import StrictStr, model_validator

from model.errors import StudyError, quoted
from model.settings import Section
from model.settings.traits import (
    Called,
    Refers,
    SentenceText,
    SpeakersName,
)
from model.space import Space

# One that is no longer there stands for them all.
AnyCommunity = Annotated[StrictStr, Refers("community", checked=False)]


def last_value(study: Any) -> str:
    """The speakers whose last parameter has its second value, such as +V2."""
    space: Space = study.space
    return space.with_value(space.width - 1, 1) if space.size > 1 else space.key(0)


class Observable(Section):
    """A share of the speakers, or the frequency of some sentences."""

    speakers: SpeakersName | None = None
    sentences: Annotated[tuple[SentenceText, ...], Called("Counted as observed")] = ()
    # By default, among all that is said.
    among: Annotated[tuple[SentenceText, ...], Called("Counted in the observed total")] = ()

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if self.speakers and (self.sentences or self.among):
            raise StudyError("can be speakers or sentences, but not both")
        if self.among and (stray := [text for text in self.sentences if text not in self.among]):
            raise StudyError(
                f"must include every sentence that is counted, and lacks {quoted(stray[0])}", ("among",)
            )
        return self

    @property
    def is_empty(self) -> bool:
        return not (self.speakers or self.sentences)

    def still_means(self, before: Self) -> bool:
        """Sentences among themselves alone would always be 100%."""
        lost_its_rivals = len(self.among) == len(self.sentences) and len(before.among) > len(before.sentences)
        return before.is_empty or not (self.is_empty or lost_its_rivals)
