"""Users' tables: one reader, and the shapes that a table can have."""
