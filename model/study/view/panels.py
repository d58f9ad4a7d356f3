"""The options of presentation mode."""

from model.settings import Section


class PresentationView(Section):
    pass
