"""Light and dark."""

from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication

from langchange_gui.charts.palette import DARK, LIGHT, Palette, blend

THEMES = {"system": "As the system", "light": "Light", "dark": "Dark"}
_WITH_TICKS = ("QCheckBox", "QRadioButton", "QMenu")


@cache  # every stroke of every plot asks
def palette() -> Palette:
    return DARK if QApplication.palette().base().color().lightness() < 128 else LIGHT


def colour(role: str, opacity: float = 1.0) -> QColor:
    painted = QColor(palette().colour(role))
    painted.setAlphaF(opacity)
    return painted


def for_ticks(colours: QPalette) -> QPalette:
    """Fusion outlines a box to tick by darkening the window's colour, which a dark theme would hide."""
    colours = QPalette(colours)
    if palette() is DARK:
        colours.setColor(QPalette.ColorRole.Window, QColor(DARK.muted).lighter(115))
    return colours


def apply_theme(name: str) -> None:
    system_is_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
    own = DARK if name == "dark" or (name == "system" and system_is_dark) else LIGHT
    window = blend(own.paper, own.muted, 0.2 if own is DARK else 0.09)
    colours = QPalette(QColor(blend(own.paper, own.muted, 0.3 if own is DARK else 0.04)), QColor(window))
    role = QPalette.ColorRole
    for roles, value in [
        ((role.Base, role.ToolTipBase, role.HighlightedText), own.paper),
        ((role.Text, role.WindowText, role.ButtonText, role.ToolTipText), own.ink),
        ((role.Highlight, role.Link, role.Accent), own.accent),
        ((role.PlaceholderText,), own.muted),
        ((role.BrightText,), own.danger),
        ((role.AlternateBase,), blend(own.paper, own.muted, 0.05)),
        ((role.Mid,), blend(own.faint, own.muted, 0.3)),
    ]:
        for each in roles:
            colours.setColor(each, QColor(value))
    for each in (role.Text, role.WindowText, role.ButtonText, role.Highlight, role.Accent):
        colours.setColor(QPalette.ColorGroup.Disabled, each, QColor(blend(own.muted, own.paper, 0.3)))
    if own is DARK:  # whose buttons are nearly as light as that
        colours.setColor(QPalette.ColorGroup.Disabled, role.ButtonText, QColor(own.muted))
    if QApplication.style().name() != "fusion":
        QApplication.setStyle("Fusion")
    palette.cache_clear()
    QApplication.setPalette(colours)
    for kind in _WITH_TICKS:
        QApplication.setPalette(for_ticks(colours), kind)  # type: ignore[arg-type]  # it does take a str
