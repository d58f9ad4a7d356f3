"""Finding sentences."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit

from model.space import Space


class Search(QLineEdit):
    def __init__(self) -> None:
        super().__init__(placeholderText="Find by pattern, example or tag", clearButtonEnabled=True)
        self.setAccessibleName("Find sentences")
        self._asked: object = None
        self._found: list[int] = []

    def rows(self, space: Space) -> Sequence[int]:
        """The matching sentences.

        A row that is edited stays on show until the search or the row count changes.
        """
        wanted = self.text().strip()
        if not wanted:
            self._asked = None
            return range(len(space.sentences))
        if self._asked != (asked := (wanted, len(space.sentences))):
            self._asked = asked
            fold = str.casefold if wanted.islower() else str  # "X V s" is not "X V S"
            self._found = [
                s
                for s, (text, _, example, tags, *_) in enumerate(space.sentences)
                if wanted in fold(text)
                or (example and wanted in fold(example))
                or (tags and wanted in fold(", ".join(tags)))
            ]
        return self._found

    def forget(self) -> None:
        self.clear()
