"""Scenarios: other runs that a study keeps beside its own.

In memory each is a whole study of its own, so that no change to the study can move it. A file holds only
how each differs from the study that it is saved with.
"""
