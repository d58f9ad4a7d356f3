"""`langchange-window`, for shortcuts and file managers, where nobody sees standard error."""

import sys
from collections.abc import Sequence

from langchange_gui.cli import run_window
from langchange_gui.console import exit_status
from langchange_gui.window.application import has_display, show_refusal
from model.errors import StudyError


def main(arguments: Sequence[str] | None = None) -> int:
    """Open the window as `langchange` does, but show bad input's message in a box too."""
    arguments = sys.argv[1:] if arguments is None else arguments
    return exit_status(lambda: _run(arguments))


def _run(arguments: Sequence[str]) -> int:
    try:
        return run_window(arguments)
    except StudyError as error:
        if has_display():
            show_refusal(error)
        raise
