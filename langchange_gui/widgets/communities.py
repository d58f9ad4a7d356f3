"""The table of communities: each one's name, start, and how much it hears of the others."""

from collections.abc import Hashable, Sequence
from contextlib import suppress

from langchange_gui.widgets.entry import EntryModel, Faults
from langchange_gui.widgets.sheet import Cells
from model import Study, StudyError, with_setting
from model.study import edits
from model.study.sweeps import split_values
from model.tables import cells as cell

NAME, START, HEARS = range(3)


class CommunityModel(EntryModel):
    grows = True
    step = "Edit the communities"
    unique_column = NAME

    def count(self) -> int:
        return len(self.study.communities)

    def current_headings(self) -> Sequence[str]:
        return ["Name", "Starts as", *self.study.communities]

    def column_keys(self) -> Sequence[Hashable]:
        return [NAME, START, *self.study.communities]

    def editable(self, column: int) -> bool:
        return True

    def are_alike(self, column: int, other: int) -> bool:
        return column == other or min(column, other) >= HEARS

    def is_whole_table(self, block: list[list[str]]) -> bool:
        return False

    def value(self, position: int, column: int) -> str:
        names = list(self.study.communities)
        name, space = names[position], self.study.space
        community = self.study.communities[name]
        if column == START:
            parts = [
                (space.label(space.grammar(key)), amount) for key, amount in (community.start or {}).items()
            ]
            return (
                parts[0][0]
                if len(parts) == 1
                else ", ".join(f"{label}: {cell.spelled(amount)}" for label, amount in parts)
            )
        if column == NAME:
            return name
        amount = column >= HEARS and (community.hears or {name: 1.0}).get(names[column - HEARS])
        return cell.spelled(amount) if amount else ""

    def applied(self, study: Study, cells: Cells, faults: Faults) -> Study:
        old = list(study.communities)
        names = {old[k]: text for (k, column), text in cells.items() if column == NAME and k < len(old)}
        with suppress(StudyError):  # all at once, so that two can be exchanged; or else one by one
            study = edits.rename_communities(study, names)
        for (position, column), text in sorted(cells.items()):
            try:
                while text.strip() and position >= len(study.communities):
                    study = with_setting(
                        study,
                        ("communities", edits.unused("place", len(study.communities), study.communities)),
                        {},
                    )
                if position < len(study.communities):
                    study = _entered(study, list(study.communities)[position], column, text.strip())
            except StudyError as error:
                faults[position, column] = error.cause
        return study

    def remove(self, rows: Sequence[int]) -> None:
        self.document.finish_typing()
        gone = {name: None for k, name in enumerate(self.study.communities) if k in rows}
        if gone:
            self.restructure("Remove communities", lambda study: edits.rename_communities(study, gone))
        else:
            self.reported.emit("First select a community")


def _entered(study: Study, name: str, column: int, text: str) -> Study:
    if column == NAME:
        return edits.rename_communities(study, {name: text})
    if column == START:
        if not text or text in study.space.labels or ":" not in text:
            return with_setting(study, ("communities", name, "start"), text or None)
        parts = [part.rpartition(":") for part in split_values(text)]
        return with_setting(
            study,
            ("communities", name, "start"),
            {who.strip(): cell.number(amount.rstrip("%")) for who, _, amount in parts},
        )
    hears = dict(study.communities[name].hears or {name: 1.0}) | {
        list(study.communities)[column - HEARS]: cell.number(text or "0")
    }
    if not any(hears.values()):
        raise StudyError("a community must hear somebody")
    return with_setting(
        study, ("communities", name, "hears"), {other: amount for other, amount in hears.items() if amount}
    )
