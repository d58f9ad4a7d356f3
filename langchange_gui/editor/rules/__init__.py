"""The editor's page for rules: their text, the sentences that they generate, and each one's derivation."""

from langchange_gui.editor.rules.page import RulesPage

__all__ = ["RulesPage"]
