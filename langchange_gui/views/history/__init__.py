"""The History view and its dialogs."""
