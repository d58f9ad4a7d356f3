"""What can be done with a slider, beyond moving it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from langchange_gui.reports import Link
from langchange_gui.state.presented import can_slide, presented, with_presented
from langchange_gui.state.sweeps import showing_sweep_of
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets.bar_cells import MORE, MORE_HINT
from langchange_gui.widgets.basics import complain, small_button, tip
from model import StudyError
from model.settings.traits import Role
from model.study.paths import Setting, find
from model.study.phases import overridden
from model.study.view.presentation import MOST_SLIDERS

SWEEP_HINT = "Run the study at many values of this setting, and show them together."


def bears_on_a_run(setting: Setting) -> bool:
    """Whether it is a number of the model, rather than an option of a view or a fit."""
    return setting.range is not None and Role.ASIDE not in setting.roles


def sweep(parent: QWidget, workspace: Workspace, keys: tuple[str, ...]) -> None:
    """Show a sweep of this setting: the one that the study has, or else a new one."""
    workspace.document.finish_typing()
    if (setting := find(workspace.study, keys)) is None:
        return
    path = setting.path
    try:
        if workspace.document.edit(f"Sweep “{setting.title}”", lambda study: showing_sweep_of(study, path)):
            workspace.open(Link("sweep"))
    except StudyError as error:
        complain(parent, f"“{setting.title}” cannot be swept.", error.cause)


def menu_button(name: str, offer: Callable[[QPoint], None]) -> QToolButton:
    """The button beside a slider. It calls `offer` with the place for the menu."""
    made = small_button(MORE, lambda: offer(made.mapToGlobal(made.rect().bottomLeft())), MORE_HINT)
    made.setAccessibleName(f"More for {name}")
    made.setAutoRaise(True)
    return made


def offer_menu(
    parent: QWidget,
    workspace: Workspace,
    keys: tuple[str, ...],
    at: QPoint,
    reset: Callable[[], object] | None = None,
) -> None:
    """Open the menu of the setting at these keys."""
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setToolTipsVisible(True)
    setting = find(workspace.study, keys)
    if setting and bears_on_a_run(setting):
        reason = overridden(workspace.study, keys)
        action = _add(menu, "&Sweep this", partial(sweep, parent, workspace, keys), reason or SWEEP_HINT)
        action.setEnabled(reason is None)
        _add_presenting(menu, workspace, setting)
    if reset:
        _add(menu, "&Reset to default", reset)
    if menu.isEmpty():
        menu.deleteLater()
    else:
        menu.popup(at)


def _add(menu: QMenu, text: str, command: Callable[[], object], hint: str = "") -> QAction:
    action = menu.addAction(text)
    action.setToolTip(tip(hint))
    action.triggered.connect(lambda: command())
    return action


def _add_presenting(menu: QMenu, workspace: Workspace, setting: Setting) -> None:
    shown = [each.keys for each in presented(workspace.study)]
    is_shown, is_full = setting.keys in shown, len(shown) >= MOST_SLIDERS

    def turn() -> None:
        workspace.document.edit("", lambda study: with_presented(study, setting.keys, not is_shown))

    hint = f"A presentation (F5) has room for {MOST_SLIDERS} sliders."
    action = _add(menu, "Show in &presentation", turn, hint)
    action.setCheckable(True)
    action.setChecked(is_shown)
    action.setEnabled(is_shown or (not is_full and can_slide(workspace.study, setting.keys)))
