"""The options of the views of one generation."""

from model.settings import Section


class GenerationView(Section):
    pass
