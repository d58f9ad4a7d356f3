"""From the grammars and masks as a table spells them to settings of the parameters."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from model import limits
from model.errors import StudyError, quoted, unknown
from model.space import colag, digits, masks
from model.tables.cells import composed
from model.tables.questions import Answer, Question

# Makes the error for a cause at the first cell that holds some text.
Blame = Callable[[str, str], StudyError]


def named_setting(text: str) -> tuple[str, str]:
    """`Old French [11011]` as its name and bits. Either may be missing."""
    if found := re.fullmatch(r"(?s)(.*?)\s*\[([01]+)\]", text):
        return found[1], found[2]
    return ("", text.lstrip("'")) if re.fullmatch(r"'?[01]+", text) else (text, "")


@dataclass
class Spelling:
    """What is known of a table's parameters and names, and what has had to be assumed."""

    parameters: tuple[str, ...] | None
    names: dict[str, str]  # by bits
    is_colag: bool = False
    notes: list[str] = field(default_factory=list)

    @property
    def width(self) -> int:
        return len(self.parameters or ())

    @property
    def counts(self) -> tuple[int, ...]:
        return (2,) * self.width

    def settings(self, texts: Sequence[str], blame: Blame) -> dict[str, int]:
        """The setting of each grammar, which may be given by bits, name, both, or CoLAG id."""
        if self.is_colag or self._are_colag_ids(texts):
            return self._colag_settings(texts, blame)
        known = {composed(name): bits for bits, name in self.names.items()}
        parts = {text: named_setting(text) for text in texts}
        spelled = {
            text: f"[{bits}]" if text.endswith("]") and bits else bits or known.get(composed(name), "")
            for text, (name, bits) in parts.items()
        }
        for text in (text for text, bits in spelled.items() if not bits):
            _refuse_rounded(text, blame)
            if any(spelled.values()) or self.parameters:
                raise blame(unknown("grammar", text, known) + "; write its setting, as in [0110]", text)
        if not any(spelled.values()):
            return self._invented(texts, blame)
        origin = {bits: text for text, bits in spelled.items()}
        codes = self.codes(origin, lambda cause, bits: blame(cause, origin[bits]))
        for name, bits in parts.values():
            if name and bits:
                self.names.setdefault(bits, name)
        return {text: codes[bits] for text, bits in spelled.items()}

    def codes(self, texts: Iterable[str], blame: Blame) -> dict[str, int]:
        """The code of each mask, with any leading zeros that a spreadsheet has dropped."""
        texts = list(texts)
        numeric = {text for text in texts if re.fullmatch(r"0|1[01]*", text)}
        for text in texts:
            _refuse_rounded(text, blame)
        if self.parameters is None:
            width = self._width(texts, numeric, blame)
            self.parameters = tuple(f"parameter {k + 1}" for k in range(width))
        limits.require(self.width, limits.PARAMETERS, "parameters")
        codes = {}
        for text in texts:
            try:
                codes[text] = masks.encode(text.zfill(self.width) if text in numeric else text, self.counts)
            except StudyError as error:
                raise blame(error.cause, text) from None
        if short := [text for text in texts if text in numeric and len(text) < self.width]:
            self.notes.append(
                f"Leading zeros were restored: {short[0]} is read as {short[0].zfill(self.width)}."
            )
        return codes

    def _width(self, texts: Sequence[str], numeric: set[str], blame: Blame) -> int:
        intact = [
            len(digits.bare(text))
            for text in (*self.names, *texts)
            if text not in numeric or text in self.names
        ]
        if intact:
            return max(dict.fromkeys(intact), key=intact.count)
        if not texts:
            raise StudyError("has no masks")
        longest, shortest = max(texts, key=len), min(texts, key=len)
        if len(shortest) < len(longest) and len(texts) < 2 ** len(longest):
            cause = (
                f"{shortest} is shorter than {longest}, so a spreadsheet may have dropped leading "
                f"zeros, and how "
                "many is not certain; give the parameters' names, or write settings in brackets, as in [0110]"
            )
            raise Question(blame(cause, shortest).cause, Answer("", {"parameters": ["NAME", "NAME", "..."]}))
        return len(longest)

    def _are_colag_ids(self, texts: Sequence[str]) -> bool:
        ids = all(text.isdecimal() and len(text) <= 4 and colag.is_grammar(int(text)) for text in texts)
        return ids and self.width in (0, 13) and any(len(text) > 2 and text.strip("01") for text in texts)

    def _colag_settings(self, texts: Sequence[str], blame: Blame) -> dict[str, int]:
        self.is_colag, self.parameters = True, self.parameters or colag.PARAMETERS
        if any(len(text) > 4 for text in texts if not text.strip("01")):
            settings = self.codes(texts, blame)
        else:
            for text in texts:
                _refuse_rounded(text, blame)
                if not text.isdecimal() or int(text) >= 2**13:
                    raise blame(f"{quoted(text)} is not the id of a CoLAG grammar", text)
            settings = {text: int(text) for text in texts}
        return settings

    def _invented(self, names: Sequence[str], blame: Blame) -> dict[str, int]:
        """Grammars with names alone are all equally far apart: each gets a parameter of its own."""
        if len(names) > limits.PARAMETERS:
            raise blame("so many grammars need their settings, as in English [0110]", names[0])
        if len(names) == 2:
            self.parameters, settings = (f"is {names[1]}",), dict(zip(names, (0, 1), strict=True))
        else:
            self.parameters = tuple(f"is {name}" for name in reversed(names))
            settings = {name: 1 << k for k, name in enumerate(names)}
        self.names = {masks.decode(setting, self.counts)[0]: name for name, setting in settings.items()}
        self.notes.append(
            "The grammars have names but no settings, so parameters were made up to tell them apart."
        )
        return settings

    def by_setting(self) -> Mapping[int, str]:
        names = {masks.encode(bits, self.counts): name for bits, name in self.names.items()}
        usual = {setting: name for setting, name in colag.LANGUAGES.items() if name not in names.values()}
        return usual | names if self.is_colag else names


def _refuse_rounded(text: str, blame: Blame) -> None:
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+?\d+", text):
        cause = f"a spreadsheet has rounded a setting to {text}; format the column as text, or write [0110]"
        raise blame(cause, text)
