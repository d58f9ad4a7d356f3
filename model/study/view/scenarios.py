"""The options of the view of scenarios."""

from model.settings import Section


class ScenariosView(Section):
    pass
