"""The list of scenarios: for each, its name, how it differs, and what can be done with it."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPixmap, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QFrame, QInputDialog, QMenu, QScrollArea, QSizePolicy

from langchange_gui.reports.scenarios import Account, colour_of_scenario, title_of_scenario
from langchange_gui.state.workspace import Workspace
from langchange_gui.widgets import theme
from langchange_gui.widgets.basics import column, holding, label, row, sentence, small_button, tip
from langchange_gui.widgets.settings import MenuButton, add_command
from model import StudyError
from model.study.scenarios.keeping import kept_as

_INDENT = 20
_SWATCH = QSize(14, 4)


class ScenarioRow(QFrame):
    refused = Signal(object)  # a StudyError

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._scenarios, self.name = workspace, workspace.scenarios, ""
        self._colour = ""
        self.shown = QCheckBox()
        self.shown.setIconSize(_SWATCH)
        self.shown.setToolTip(tip("Draw it here and on the trajectory."))
        self.shown.clicked.connect(lambda shown: self._scenarios.show(self.name, shown))
        self.title = label(wrap=True, bold=True)
        self.restore = small_button(
            "Restore",
            lambda: self._attempt(self._scenarios.restore),
            "Make these the study's settings. The present ones are kept as a scenario.",
        )
        self.more = MenuButton("More", self._offer)
        self.comparison, self.differences = label(wrap=True), label(wrap=True, muted=True)
        for each in (self.title, self.comparison, self.differences):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            each.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        heading = row(self.shown, self.title, self.restore, self.more)
        heading.setStretchFactor(self.title, 1)
        words = column(self.comparison, self.differences, spacing=1)
        words.setContentsMargins(_INDENT, 0, 0, 0)
        self.setLayout(column(heading, words, margin=3, spacing=0))

    def stand_for(self, name: str, is_present: bool) -> None:
        """Show all that the study itself says of this scenario."""
        study = self._workspace.study
        if name != self.name:
            self.show_account(Account("", ""))
        self.name = name
        self.title.setText(
            title_of_scenario(study, name) + " (a rival in the fit)" * (name in study.history.rival_scenarios)
        )
        self.shown.setChecked(name not in study.view.scenarios.hidden)
        self.shown.setAccessibleName(f"Show {name}")
        self.restore.setAccessibleName(f"Restore {name}")
        self.restore.setEnabled(not is_present)
        self.more.setAccessibleName(f"More for {name}")
        if (colour := colour_of_scenario(study, name)) != self._colour:
            self._colour, swatch = colour, QPixmap(_SWATCH)
            swatch.fill(theme.colour(colour))
            self.shown.setIcon(QIcon(swatch))

    def show_account(self, account: Account) -> None:
        self.comparison.setText(account.comparison or "Its run is being computed…")
        self.differences.setText(account.differences)
        self.differences.setVisible(bool(account.differences))

    def _offer(self, menu: QMenu) -> None:
        study, scenarios = self._workspace.study, self._scenarios
        is_rival = self.name in study.history.rival_scenarios
        add_command(menu, "Rename…", self._rename)
        add_command(menu, "Update to the present settings", partial(self._attempt, scenarios.update))
        menu.actions()[-1].setEnabled(self.restore.isEnabled())
        has_data = study.history.rows is not None
        add_command(
            menu,
            "Use as a rival theory" + " (needs data, under Evidence)" * (not has_data),
            partial(scenarios.set_rival, self.name, not is_rival),
        )
        rival = menu.actions()[-1]
        rival.setCheckable(True)
        rival.setChecked(is_rival)
        rival.setEnabled(has_data or is_rival)
        menu.addSeparator()
        add_command(menu, "Delete", partial(self._attempt, scenarios.delete))

    def _rename(self) -> None:
        new, accepted = QInputDialog.getText(self, "Langchange", "Name of the scenario:", text=self.name)
        if accepted:
            self._attempt(lambda name: self._scenarios.rename(name, new))

    def _attempt(self, step: Callable[[str], None]) -> None:
        try:
            step(self.name)
        except StudyError as error:
            self.refused.emit(error)


class ScenarioList(QScrollArea):
    """As tall as its rows, up to the height that it is allowed."""

    refused = Signal(object)  # a StudyError

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._rows: list[ScenarioRow] = []  # some may be spare, and hidden
        self._column = column(spacing=0)
        self._body = holding(column(self._column, None))
        self._most = 0
        self._study = workspace.study
        self._to_newest = False  # whether to scroll to the end as the rows grow
        self.verticalScrollBar().rangeChanged.connect(self._reveal)
        self.verticalScrollBar().actionTriggered.connect(self._stay)
        self.setWidget(self._body)
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Scenarios")

    @property
    def rows(self) -> list[ScenarioRow]:
        return self._rows[: len(self._workspace.study.scenarios)]

    def follow(self) -> None:
        """Have a row for each of the study's scenarios."""
        study = self._workspace.study
        if study is not self._study:
            self._to_newest = len(study.scenarios) == len(self._study.scenarios) + 1
            self._study = study
        while len(self._rows) < len(study.scenarios):
            self._add_row()
        for k, each in enumerate(self._rows):
            each.setVisible(k < len(study.scenarios))
        is_kept = kept_as(study) is not None
        for each, (name, scenario) in zip(self.rows, study.scenarios.items(), strict=True):
            each.stand_for(name, is_kept and scenario.runs_like(study))
        self.setVisible(bool(study.scenarios))

    def _reveal(self, low: int, high: int) -> None:
        if self._to_newest:
            self.verticalScrollBar().setValue(high)

    def _stay(self) -> None:
        self._to_newest = False

    def _add_row(self) -> None:
        added = ScenarioRow(self._workspace)
        added.refused.connect(self.refused)
        self._column.addWidget(added)
        self._rows.append(added)

    def show_accounts(self, accounts: Mapping[str, Account]) -> None:
        """A scenario that could not be run gets the reason."""
        for each in self.rows:
            if each.name not in accounts or each.name not in self._workspace.study.scenarios:
                continue
            job, account = self._workspace.scenarios.job(each.name), accounts[each.name]
            if isinstance(job.error, StudyError):
                account = account._replace(comparison=sentence(f"it cannot be run: {job.error.cause}"))
            elif job.state == "cancelled":
                account = account._replace(comparison="Its run was cancelled.")
            each.show_account(account)

    def allow(self, height: int) -> None:
        self._most = height
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(max(0, min(self._body.heightForWidth(self.viewport().width()), self._most)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._fit()
        return super().viewportEvent(event)
