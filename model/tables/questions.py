"""What is raised when a table has more than one reading, with the settings that choose among them."""

import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from model.errors import StudyError, literal, quoted


class Answer(NamedTuple):
    label: str  # for a button; blank where the settings are only a pattern to fill in
    settings: Mapping[str, object]  # by path within the table's section, such as "columns.dates"


class Question(StudyError):
    """Input that can be used once the user has chosen. The message ends with each answer as `--set`."""

    def __init__(self, cause: str, *answers: Answer) -> None:
        super().__init__(cause)
        self.answers = answers
        self.section = "history"

    def __str__(self) -> str:
        lines = [super().__str__()]
        for label, settings in self.answers:
            options = " ".join(self._option(path, value) for path, value in settings.items())
            lines.append(f"  {label or 'Say'}: {options}")
        return "\n".join(lines)

    def _option(self, path: str, value: object) -> str:
        text = value if isinstance(value, str) and value else literal(value)
        return "--set " + shlex.quote(f"{self.section}.{path}={text}")


@contextmanager
def answered_in(section: str) -> Iterator[None]:
    """Say which section of a study takes the answers to the questions raised inside."""
    try:
        yield
    except Question as question:
        question.section = section
        raise


def decimal_question(place: str, text: str) -> Question:
    """Asks what the one mark in a number such as 1,125 is."""
    same, other = ("comma", "point") if "," in text else ("point", "comma")
    return Question(
        f"{place}: does {quoted(text)} run into thousands, or have three decimals?",
        Answer("Thousands", {"decimal": other}),
        Answer("Decimals", {"decimal": same}),
    )


def hash_question(place: str) -> Question:
    """Asks whether the row at a place is a comment or a sentence."""
    return Question(
        f"{place}: this row begins with #, like a comment, but reads as a sentence",
        Answer("Such rows are comments", {"hash_rows": "comments"}),
        Answer("They are sentences", {"hash_rows": "sentences"}),
    )
