"""Tables of sentences and files of rules, into the window and out of it."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow

from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.basics import complain
from langchange_gui.widgets.questions import choose_to_open, choose_to_save, file_stem
from langchange_gui.widgets.table_dialog import TABLES
from langchange_gui.window.door import Door
from langchange_gui.window.files import Files
from langchange_gui.window.import_dialog import ImportDialog, Read
from langchange_gui.window.waiting import wait_for
from langchange_gui.window.workspaces import Workspaces
from model import Study, StudyError, disk
from model.study import edits
from model.study.losses import with_losses
from model.study.saving import Export, exporting
from model.study.space_section import RULES_SUFFIX, rules_text
from model.tables.layout import heading_key
from model.tables.reader import Source
from model.tables.records import TIMES
from model.tables.writing import holds_weights

if TYPE_CHECKING:
    from langchange_gui.window.rules_dialog import RulesDialog

_SOURCES = TABLES.replace("Tables (", f"Tables and rules (*{RULES_SUFFIX} ")
Outcome = tuple[Study, list[str]]  # with what the open study would lose, in words


def _is_rules(origin: Path | str) -> bool:
    return isinstance(origin, Path) and origin.suffix.lower() == RULES_SUFFIX


def _from_table(read: Read, study: Study | None) -> Outcome:
    if study is None:
        return edits.from_table(read.imported, read.link), []
    edited, losses = with_losses(study, partial(edits.from_table, read.imported, read.link))
    return edited, ["The rules"] * bool(study.space.rules) + losses


def _from_rules(text: str, title: str, study: Study | None) -> Outcome:
    from langchange_gui.editor.rules.proposal import propose

    if study is None:
        return propose(edits.blank(), text).study.replaced({"title": title}), []
    proposal = propose(study, text)
    has_unfinished = study.view.unfinished_rules not in (None, text)
    return proposal.study, ["The unfinished rules"] * has_unfinished + proposal.losses


class Tables(QObject):
    def __init__(
        self, window: QMainWindow, workspace: Workspace, files: Files, workspaces: Workspaces, door: Door
    ) -> None:
        super().__init__(window)
        self._window, self._workspace, self._files = window, workspace, files
        self._workspaces, self._door = workspaces, door

    def import_file(self) -> None:
        if path := choose_to_open(self._window, "Import a table of sentences, or rules", _SOURCES):
            self.import_table(path)

    def import_observations(self, path: Path | str | None = None) -> None:
        from langchange_gui.views.history.data import DataView

        self._workspace.document.finish_typing()
        self._workspaces.show_view("data")
        assert isinstance(self._workspaces.view, DataView)
        self._workspaces.view.import_table(path)

    def import_dropped(self, path: Path) -> None:
        """A table with a column of years is historical data."""
        if _is_rules(path):
            self.import_table(path)
            return
        try:
            head = self._wait(f"Reading {path.name}", lambda: Source(path).head)
        except (StudyError, CancelledError):
            head = []
        if self._workspaces.current == "evidence" or any(
            heading_key(cell) in TIMES for row in head[:30] for cell in row
        ):
            self.import_observations(path)
        else:
            self.import_table(path)

    def paste(self) -> None:
        """Pasting where no field or table takes it."""
        if "\n" in (text := QGuiApplication.clipboard().text()).strip():
            (self.import_observations if self._workspaces.current == "evidence" else self.import_table)(text)

    def import_clipboard(self) -> None:
        self.import_table(QGuiApplication.clipboard().text())

    def import_table(self, origin: Path | str) -> None:
        """Preview a file of any kind that describes a space, or some pasted text, and take it in."""
        if (study := self._door.study("Import", to_keep=True)) is None:
            return
        if isinstance(origin, Path) and _is_rules(origin):
            self._import_rules(origin, study)
            return
        dialog = ImportDialog(self._window, self._workspace.runner, origin)
        self._offer(dialog, study, "Import a table", _from_table)

    def _import_rules(self, path: Path, study: Study) -> None:
        from langchange_gui.window.rules_dialog import RulesDialog  # the parser is slow to load

        try:
            text = self._wait(f"Reading {path.name}", lambda: rules_text(path))
        except StudyError as error:
            complain(self._window, "The rules were not imported.", error)
        except CancelledError:
            pass
        else:
            dialog = RulesDialog(self._window, self._workspace.runner, path.name, text)
            self._offer(
                dialog, study, "Import rules", lambda read, old: _from_rules(read.space.rules, path.stem, old)
            )

    def _offer(
        self,
        dialog: "ImportDialog | RulesDialog",
        study: Study,
        step: str,
        take: Callable[[Any, Study | None], Outcome],
    ) -> None:
        # Until the space is in, the user comes back to the preview with every choice as it was.
        while dialog.exec():
            work = partial(take, dialog.job.result, study if dialog.replacing else None)
            if self._take(work, study, step, dialog.replacing):
                break
            dialog.replacing = False
        dialog.deleteLater()

    def _take(self, work: Callable[[], Outcome], study: Study, step: str, replacing: bool) -> bool:
        try:
            new, losses = self._wait("Importing", work)
        except StudyError as error:
            complain(self._window, "Nothing was imported.", error)
            return False
        except CancelledError:
            return False
        if replacing:
            return self._workspace.document.edit(step, lambda _: new, replaced=losses)
        if not self._files.offer_to_save(study):
            return False
        self._files.adopt(new, unsaved=True)
        return True

    def export(self, shape: Export) -> None:
        if (study := self._door.study("Export")) is None:
            return
        stem = file_stem(study.title)
        if shape == "rules":
            path = choose_to_save(
                self._window, "Export the rules", f"Rules (*{RULES_SUFFIX})", Path(stem + RULES_SUFFIX)
            )
        else:
            name = Path(f"{stem}-{shape}.csv")
            path = choose_to_save(self._window, "Export the table of sentences", "CSV table (*.csv)", name)
        if path is None:
            return
        try:
            disk.spare(path, self._door.inputs())
            self._wait(f"Writing {path.name}", partial(exporting, study, path, shape))
        except StudyError as error:
            complain(self._window, "Nothing was exported.", error)
        except CancelledError:
            pass
        else:
            message, weights = f"Wrote {path}", study.input.weights
            if weights and (shape == "rules" or not holds_weights(study.space, shape, weights)):
                message += ", without the grammars' own weights; a row for each grammar and sentence has them"
            self._window.statusBar().showMessage(message, 10_000)

    def _wait(self, text: str, work: Callable[[], Any]) -> Any:
        return wait_for(self._window, self._workspace.runner, text, work)
