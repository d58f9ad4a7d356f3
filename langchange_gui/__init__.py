"""The Langchange window and commands."""
