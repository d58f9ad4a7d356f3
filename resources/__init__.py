"""Data shipped with Langchange: built-in grammar spaces, example studies and icons."""
