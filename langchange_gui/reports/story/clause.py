"""One sentence of a story, and the small pieces from which such sentences are made."""

from typing import NamedTuple

from langchange_gui.reports.report import Link
from langchange_gui.reports.time_axis import calendar_of, moment
from model import Run
from model.space import Space


class Phrase(NamedTuple):
    """Plain text, which may lead to its evidence."""

    text: str
    link: Link | None = None
    is_headline: bool = False


class Clause(NamedTuple):
    about: str  # a word for its kind, on which scripts can rely
    phrases: tuple[Phrase, ...]
    spare: int = 0  # where room is short, the higher this is the sooner it is left out; 0 never is

    @classmethod
    def of(cls, about: str, *parts: Phrase | str) -> "Clause":
        return cls(about, tuple(Phrase(part) if isinstance(part, str) else part for part in parts if part))

    @property
    def text(self) -> str:
        return "".join(phrase.text for phrase in self.phrases)

    @property
    def views(self) -> list[str]:
        """Those that it links to."""
        return list(dict.fromkeys(phrase.link.view for phrase in self.phrases if phrase.link))


def introduced(space: Space, grammar: int) -> str:
    """A grammar as it is first named: "L2 (VOS +V2)"."""
    label = space.label(grammar)
    more = space.title(grammar).removeprefix(label).removeprefix(" · ")
    return f"{label} ({more.replace(' · ', ', ')})" if more else label


def when(run: Run, generation: int) -> str:
    """A generation, with its year if the Trajectory shows years."""
    return moment(calendar_of(run.study), generation)


def quoted(text: str) -> str:
    return f"“{text}”"
