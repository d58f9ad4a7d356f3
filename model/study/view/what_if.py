"""The options of what matters most, and of other theories."""

from model.settings import Section


class WhatIfView(Section):
    pass
