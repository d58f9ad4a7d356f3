"""Finding sentences and grammars."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtWidgets import QLineEdit

from model import StudyError
from model.space import Space


class Search(QLineEdit):
    """Finds sentences."""

    name = "Find sentences"
    prompt = "Find by pattern, example or tag"

    def __init__(self) -> None:
        super().__init__(placeholderText=self.prompt, clearButtonEnabled=True)
        self.setAccessibleName(self.name)
        self._asked: object = None
        self._found: list[int] = []

    def rows(self, space: Space) -> Sequence[int]:
        """The positions of those that match.

        A row that is edited stays on show until the search or the row count changes.
        """
        wanted = self.text().strip()
        if not wanted:
            self._asked = None
            return range(self._count(space))
        if self._asked != (asked := (wanted, self._count(space))):
            self._asked = asked
            self._found = self._matching(space, wanted)
        return self._found

    def forget(self) -> None:
        self.clear()

    def _count(self, space: Space) -> int:
        return len(space.sentences)

    def _matching(self, space: Space, wanted: str) -> list[int]:
        fold = str.casefold if wanted.islower() else str  # "X V s" is not "X V S"
        return [
            s
            for s, (text, _, example, tags, *_) in enumerate(space.sentences)
            if wanted in fold(text)
            or (example and wanted in fold(example))
            or (tags and wanted in fold(", ".join(tags)))
        ]


class GrammarSearch(Search):
    name = "Find grammars"
    prompt = "Find by name, gloss or condition"

    def _count(self, space: Space) -> int:
        return space.size

    def _matching(self, space: Space, wanted: str) -> list[int]:
        try:
            return list(np.flatnonzero(space.matching(space.speakers(wanted))).tolist())
        except StudyError:
            texts = (f"{space.label(g)}\n{space.gloss(g)}".casefold() for g in range(space.size))
            return [g for g, text in enumerate(texts) if wanted.casefold() in text]
