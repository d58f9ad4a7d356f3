"""Asking the user for a file, or for a decision."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from langchange_gui.widgets.basics import message_box

Button = QMessageBox.StandardButton
STUDIES = "Langchange studies (*.toml)"
_MOST_NAMED = 6


def choose_to_open(parent: QWidget, title: str, kinds: str) -> Path | None:
    name, _ = QFileDialog.getOpenFileName(
        parent, title, str(QSettings().value("folder", "")), f"{kinds};;All files (*)"
    )
    if name:
        QSettings().setValue("folder", str(Path(name).parent))
    return Path(name) if name else None


def choose_to_save(parent: QWidget, title: str, kinds: str, suggestion: Path) -> Path | None:
    """The answer ends as the suggestion does, and the user has agreed to replace whatever is there."""
    folder = Path(str(QSettings().value("folder", "")))
    name, _ = QFileDialog.getSaveFileName(parent, title, str(folder / suggestion), kinds)
    if not name:
        return None
    path = Path(name)
    QSettings().setValue("folder", str(path.parent))
    if path.suffix.lower() != suggestion.suffix:
        path = path.with_name(path.name + suggestion.suffix)
        question = f"{path.name} already exists. Replace it?"
        if path.exists() and ask(parent, question, Button.Yes | Button.No, default=Button.No) != Button.Yes:
            return None
    return path


def choose_folder(parent: QWidget, title: str) -> Path | None:
    name = QFileDialog.getExistingDirectory(parent, title, str(QSettings().value("folder", "")))
    return Path(name) if name else None


def ask(
    parent: QWidget, question: str, answers: Button, more: str = "", default: Button | None = None
) -> int:
    box = message_box(parent, QMessageBox.Icon.Question, question, more)
    box.setStandardButtons(answers)
    if default is not None:
        box.setDefaultButton(default)
    box.deleteLater()
    return box.exec()


def first_lines(things: Sequence[object]) -> str:
    """A line for each of the first few, and how many more there are."""
    lines = [str(thing) for thing in things[:_MOST_NAMED]]
    if len(things) > _MOST_NAMED:
        lines.append(f"…and {len(things) - _MOST_NAMED:,} more")
    return "\n".join(lines)


def go_on_without(parent: QWidget, verb: str, refusals: Sequence[object]) -> bool:
    """Name the text that is not in the study. False if the user would rather mend it."""
    question = "Some of what you typed was refused, and is not in the study."
    box = message_box(parent, QMessageBox.Icon.Warning, question, first_lines(refusals))
    box.setStandardButtons(Button.Ignore | Button.Cancel)
    box.button(Button.Ignore).setText(f"{verb} without it")
    box.button(Button.Cancel).setText("Go and mend it")
    box.button(Button.Cancel).setIcon(QIcon())
    box.setDefaultButton(Button.Cancel)
    box.deleteLater()
    return box.exec() == Button.Ignore


def accept_losses(parent: QWidget, step: str, losses: Sequence[str]) -> bool:
    """Name the settings that an edit would take with it. False if the user would rather keep them."""
    question = f"{step}? These settings would be lost."
    box = message_box(parent, QMessageBox.Icon.Warning, question, first_lines(losses))
    box.setStandardButtons(Button.Discard | Button.Cancel)
    box.button(Button.Discard).setText(step)
    box.setDefaultButton(Button.Cancel)
    box.deleteLater()
    return box.exec() == Button.Discard


def file_stem(text: str) -> str:
    return "-".join("".join(sign if sign.isalnum() else " " for sign in text.lower()).split())[:60] or "study"
