"""What the window knows: the open study, its undo history, and the jobs that work on it."""
