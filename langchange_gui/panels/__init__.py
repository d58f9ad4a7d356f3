"""The settings at the left of the window, and the notes at the right."""
