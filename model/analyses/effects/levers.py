"""The settings that can be moved by any amount, however small."""

import math
import re
from dataclasses import dataclass

from model.settings.traits import Displaces, Flag
from model.space import formulas
from model.study import Study
from model.study.changes import Change, changed
from model.study.numeric import bounds_around, live_settings, required_range
from model.study.paths import Setting, describe, part_of
from model.study.rates import used_rates

REACH = 1000  # the factor by which a weight's range runs each way
_PRODUCT = re.compile(r"([0-9]+(?:\.[0-9]+)?) *\* *(\w+|\([^()]*\))")  # a number times one term


@dataclass(frozen=True, eq=False)
class Lever:
    """A setting with a scale. An *offset* from its present value is in its logarithm, or else its value."""

    setting: Setting

    @classmethod
    def of_sentence(cls, study: Study, sentence: int) -> "Lever":
        return cls(describe(study, ("space", "sentences", study.space.texts[sentence], "weight")))

    @property
    def is_logarithmic(self) -> bool:
        """Weights are, and whatever else has a logarithmic slider."""
        limits = required_range(self.setting)
        return limits.admits_formulas or limits.scale == "log"

    @property
    def value(self) -> float:
        """A formula is taken at the study's first rates."""
        return float(formulas.value(self.setting.value, self.setting.study.rates))

    @property
    def ends(self) -> tuple[float, float]:
        """The offsets of the ends of its range."""
        if required_range(self.setting).admits_formulas:
            return -math.log(REACH), math.log(REACH)
        low, high = bounds_around(self.setting)
        if not self.is_logarithmic:
            return low - self.value, high - self.value
        if not self.value:
            return 0.0, 0.0
        return math.log(low / self.value if low else 1 / REACH), math.log(high / self.value)

    def value_at(self, offset: float) -> float:
        value = self.value * math.exp(offset) if self.is_logarithmic else self.value + offset
        limits = required_range(self.setting)
        # Rounding must not take the end of a range past it.
        return next(
            (end for end in (limits.low, limits.high) if math.isclose(value, end, rel_tol=1e-14)), value
        )

    def moved(self, offset: float) -> Study:
        """The study with nothing else changed. Raises StudyError if the setting cannot go there."""
        if isinstance(self.setting.value, str):
            return self._scaled(math.exp(offset))
        return self.at(self.value_at(offset))

    def _scaled(self, factor: float) -> Study:
        """A formula goes on following its rates."""
        return changed(self.setting.study, [(self.setting.keys, f"({self.setting.value}) * {factor!r}")])

    def _formula_at(self, value: float) -> Study:
        """As a person would write it. A weight that is a rate, and that rate's only use, moves the rate."""
        study, keys, formula = self.setting.study, self.setting.keys, self.setting.value.strip()
        if formula in study.rates and not study.events:
            is_only_use = formula not in used_rates(changed(study, [(keys, value)]))
            if is_only_use:
                return changed(study, [(("rates", formula), value)])
        factor = value / self.value
        if product := _PRODUCT.fullmatch(formula):
            factor, formula = factor * float(product[1]), product[2]
        elif formula not in study.rates:
            formula = f"({formula})"
        return changed(study, [(keys, f"{factor:.6g} * {formula}")])

    def at(self, value: float) -> Study:
        """The study with the setting at this value. Raises StudyError if it cannot go there."""
        setting = self.setting
        if isinstance(setting.value, str) and self.value:
            return self._formula_at(value)
        changes: list[Change] = [(setting.keys, value)]
        if displaces := setting.declaration.trait(Displaces):
            section = setting.levels[-2].value
            changes += [((*setting.keys[:-1], key), part_of(section, key)) for key in displaces.keys]
        return changed(setting.study, changes)


def setting_levers(study: Study) -> list[Lever]:
    """Every continuous setting that bears on the run, but for the sentences' own weights."""
    return [Lever(each) for each in live_settings(study) if _is_continuous(each)]


def _is_continuous(setting: Setting) -> bool:
    if setting.keys[0] == "space" or setting.value is None or setting.declaration.has(Flag.SAMPLING):
        return False
    return not required_range(setting).whole
