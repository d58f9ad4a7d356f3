"""Exporting a view's figure at an exact size, with a preview."""

from collections.abc import Mapping
from concurrent.futures import CancelledError
from pathlib import Path

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPixmap
from PySide6.QtWidgets import (
    QCheckBox,
    QDialog,
    QDoubleSpinBox,
    QFormLayout,
    QFrame,
    QLabel,
    QLineEdit,
    QWidget,
)

from langchange_gui.export.files import save_report
from langchange_gui.export.style import PRESETS, FigureStyle
from langchange_gui.export.tables import table_text
from langchange_gui.reports import Report
from langchange_gui.state.jobs import Job, Runner
from langchange_gui.widgets.basics import Picker, button, column, complain, label, row, sentence
from langchange_gui.widgets.questions import choose_to_save
from langchange_gui.widgets.sheet import MOST_CELLS
from langchange_gui.window.waiting import wait_for
from model import StudyError
from model.settings.declarations import fields_of

KINDS = {
    ".png": "PNG image",
    ".svg": "SVG drawing",
    ".pdf": "PDF drawing",
    ".csv": "CSV table of the numbers",
}
_SIZES = ("width", "height", "font_size", "dpi")
_PREVIEW = (600, 440)


def remembered_style() -> FigureStyle:
    try:
        return FigureStyle.model_validate_json(str(QSettings().value("figure", "{}")))
    except ValueError:
        return FigureStyle()


def _png(report: Report, style: FigureStyle) -> QImage:
    from langchange_gui.export.figures import figure_bytes

    return QImage.fromData(figure_bytes(report, "png", style))


def export(
    parent: QWidget, runner: Runner, report: Report, name: str, kind: str, style: FigureStyle
) -> Path | None:
    path = choose_to_save(parent, "Export", f"{KINDS[kind]} (*{kind})", Path(name + kind))
    if path is None:
        return None
    try:
        wait_for(parent, runner, f"Writing {path.name}", lambda: save_report(report, path, style))
    except StudyError as error:
        complain(parent, "Nothing was exported.", error)
    except CancelledError:
        pass
    else:
        return path
    return None


def copy_figure(parent: QWidget, runner: Runner, report: Report, style: FigureStyle) -> None:
    QGuiApplication.clipboard().setImage(
        wait_for(parent, runner, "Drawing", lambda: _png(report, style), False)
    )


def copy_numbers(parent: QWidget, runner: Runner, report: Report) -> None:
    if len(report.table) * len(report.table.columns) > 10 * MOST_CELLS:
        raise StudyError("this table is too large for the clipboard; export it as CSV")
    QGuiApplication.clipboard().setText(
        wait_for(parent, runner, "Copying", lambda: table_text(report.table), False)
    )


class ExportDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        runner: Runner,
        report: Report,
        name: str,
        others: Mapping[str, Report] | None = None,
    ) -> None:
        """`others` are further figures of the same view, by their titles."""
        super().__init__(parent)
        self.setWindowTitle("Export")
        assert report.chart is not None
        self._runner, self._report, self._name = runner, report, name
        self.written: Path | None = None
        style, form = remembered_style(), QFormLayout()
        self.kind = Picker("Kind of file", list(KINDS.values()), 18)
        self.kind.setCurrentIndex(int(str(QSettings().value("figure_kind", 0))))
        self.preset = Picker("Size", list(PRESETS), 18)
        self.preset.setPlaceholderText("Custom")
        self.preset.picked.connect(self._choose_preset)
        figures = {"The whole list": report, **(others or {})}
        self._figures, self._stem = list(figures.values()), name
        self.what = Picker("What to export", list(figures), 18)
        self.what.picked.connect(self._choose_figure)
        form.addRow("What", self.what)
        form.setRowVisible(self.what, bool(others))
        form.addRow("File", self.kind)
        form.addRow("Size", self.preset)
        self.sizes: dict[str, QDoubleSpinBox] = {}
        for key in _SIZES:
            field = FigureStyle.model_fields[key]
            limits = fields_of(FigureStyle)[key].range
            assert limits is not None
            box = self.sizes[key] = QDoubleSpinBox(decimals=0 if limits.whole else 1)
            box.setKeyboardTracking(False)
            box.setRange(limits.low, limits.high)
            box.setValue(getattr(style, key))
            box.valueChanged.connect(self._draw)
            form.addRow(field.title or key, box)
        self.switches = {
            key: QCheckBox(FigureStyle.model_fields[key].title or "") for key in ("greyscale", "warnings")
        }
        for key, switch in self.switches.items():
            switch.setChecked(getattr(style, key))
            switch.toggled.connect(self._draw)
            form.addRow(switch)
        form.setRowVisible(self.switches["warnings"], bool(report.cautions))
        chart = report.chart
        self.labels = {"title": QLineEdit(chart.title)}
        if not chart.diagram:
            self.labels |= {"x_label": QLineEdit(chart.x.label), "y_label": QLineEdit(chart.y.label)}
        for line, title in zip(self.labels.values(), ("Title", "Across", "Up"), strict=False):
            line.setCursorPosition(0)
            line.textChanged.connect(self._draw)
            form.addRow(title, line)

        self.preview = QLabel("Drawing…", alignment=Qt.AlignmentFlag.AlignCenter)
        self.preview.setTextFormat(Qt.TextFormat.PlainText)
        self.preview.setWordWrap(True)
        self.preview.setFrameShape(QFrame.Shape.StyledPanel)
        self.preview.setFixedSize(*_PREVIEW)
        self._status = label(muted=True)
        self.save = button("Save…", self._save)
        self.save.setDefault(True)
        actions = row(
            self._status, None, button("Copy figure", self._copy), self.save, button("Close", self.reject)
        )
        self.setLayout(column(row(form, self.preview, spacing=12), actions, margin=10, spacing=10))
        self.job = Job(runner, self)
        self.job.changed.connect(self._show)
        self.finished.connect(self.job.clear)
        self._draw()

    def figure_style(self) -> FigureStyle:
        given = {key: box.value() for key, box in self.sizes.items()} | {
            key: switch.isChecked() for key, switch in self.switches.items()
        }
        return FigureStyle.checked({**given, **{key: line.text() for key, line in self.labels.items()}})

    def _choose_figure(self, position: int) -> None:
        self._report = self._figures[position]
        self._name = f"{self._stem}-curve" if position else self._stem
        chart = self._report.chart
        assert chart is not None
        for line, text in zip(
            self.labels.values(), (chart.title, chart.x.label, chart.y.label), strict=False
        ):
            line.setText(text)
            line.setCursorPosition(0)
        self._draw()

    def _choose_preset(self, position: int) -> None:
        for box, value in zip(self.sizes.values(), list(PRESETS.values())[position], strict=False):
            box.setValue(value)

    def _draw(self) -> None:
        style, report = self.figure_style(), self._report
        sizes, presets = (style.width, style.height, style.font_size), list(PRESETS.values())
        self.preset.setCurrentIndex(presets.index(sizes) if sizes in presets else -1)
        fit = min((_PREVIEW[0] - 8) / style.width, (_PREVIEW[1] - 8) / style.height)
        small = style.model_copy(update={"dpi": int(fit * 2.54 * self.devicePixelRatio())})
        self.job.request((small, report), lambda: _png(report, small))

    def _show(self) -> None:
        if self.job.state == "done":
            picture = QPixmap.fromImage(self.job.result)
            picture.setDevicePixelRatio(self.devicePixelRatio())
            self.preview.setPixmap(picture)
        elif isinstance(self.job.error, StudyError):
            self.preview.setText(sentence(self.job.error.cause))

    def _remember(self) -> FigureStyle:
        for box in self.sizes.values():
            box.interpretText()  # a button may be pressed without the box losing the keyboard
        style = self.figure_style()
        QSettings().setValue("figure", style.model_dump_json(include={*_SIZES, "greyscale"}))
        QSettings().setValue("figure_kind", self.kind.currentIndex())
        return style

    def _copy(self) -> None:
        try:
            copy_figure(self, self._runner, self._report, self._remember())
        except StudyError as error:
            complain(self, "Nothing was copied.", error)
        except CancelledError:
            pass
        else:
            self._status.setText("Copied.")

    def _save(self) -> None:
        kind = list(KINDS)[self.kind.currentIndex()]
        self.written = export(self, self._runner, self._report, self._name, kind, self._remember())
        if self.written:
            self.accept()
