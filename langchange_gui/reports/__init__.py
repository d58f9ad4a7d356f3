"""From a study to a full table and a chart. Tabs, commands and exports all show the same reports."""

from langchange_gui.reports.report import Report, Table

__all__ = ["Report", "Table"]
