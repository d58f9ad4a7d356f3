"""From the grammars, masks and conditions as a table spells them to parameters and their settings."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from model import limits
from model.errors import StudyError, quoted, unknown
from model.settings.parameter_entries import parameters_of
from model.space import Grammars, Parameter, Space, colag, conditions, digits, lookup, masks, switches
from model.space.syntax import TextError
from model.tables import inference
from model.tables.cells import composed
from model.tables.layout import HEADINGS, Choices, Layout, heading_key
from model.tables.questions import Answer, Question
from model.work import checkpoint

# Makes the error for a cause at the first cell that holds some text.
Blame = Callable[[str, str], StudyError]
_UNDECLARED = "write a switch with its sign, as in +V2, and a value as in order=SVO, or give the parameters"


def named_setting(text: str) -> tuple[str, str]:
    """`Old French [11011]` as its name and bits. Either may be missing."""
    if found := re.fullmatch(r"(?s)(.*?)\s*\[([01]+)\]", text):
        return found[1], found[2]
    return ("", text.lstrip("'")) if re.fullmatch(r"'?[01]+", text) else (text, "")


class Spelling:
    """What is known of a table's parameters and names, and what has had to be assumed."""

    def __init__(self, layout: Layout, choices: Choices) -> None:
        self._layout, self._choices = layout, choices
        self.notes: list[str] = []
        self.is_colag = bool(layout.colag)
        self.is_worded = False  # whether the table spells any of its parameters or their values
        self.exclude = (choices.exclude or "").strip()
        self.parameters: tuple[Parameter, ...] = ()  # none until they are known
        self._names: dict[int, str] = {}  # found in the table's body, by setting
        declared = switches(layout.declared.cells("parameters"))
        if given := parameters_of(choices.parameters or ()) or declared:
            values = layout.declared.values()
            self.declared = tuple(replace(p, values=p.values or values.get(p.name, ())) for p in given)
        else:
            self.declared = ()

    def adopt(self, parameters: Sequence[Parameter]) -> None:
        """Settle on these parameters, with whatever the rows above the header say of them."""
        declared = self._layout.declared
        self.parameters = tuple(parameters)
        if declared.is_exact or self.is_worded:  # in any other table, such rows are only comments
            if not self._choices.parameters:
                self.parameters = declared.described(parameters)
            if self._choices.exclude is None:
                self.exclude = " or ".join(declared.cells("exclude"))
        vars(self).pop("frame", None)

    @cached_property
    def frame(self) -> Space:
        """The parameters, checked, without their grammars, of which there may be too many to go through."""
        return Space(self.parameters, (), (0,))

    @property
    def counts(self) -> tuple[int, ...]:
        return tuple(each.count for each in self.parameters or self.declared)

    def is_mask(self, text: str) -> bool:
        """Whether it is in digits, and no name of a parameter or value."""
        return digits.looks_like_mask(text) and (text.startswith("[") or text not in self._words)

    def has_word(self, text: str) -> bool:
        """Whether it holds the name of a declared parameter or value."""
        return any(word in text for word in self._words if not word.isdecimal() or word == text)

    @cached_property
    def _words(self) -> set[str]:
        named = (
            each for each in self.declared if not each.is_switch or not digits.looks_like_bits(each.name)
        )
        return {name for each in named for name in (each.name, *each.values)}

    # Conditions

    def learn(self, texts: Iterable[str], blame: Blame) -> None:
        """Check conditions, and take from them the parameters and values that are not declared."""
        trees = {}
        for text in texts:
            checkpoint()
            _refuse_rounded(text, blame)
            try:
                trees[text] = conditions.parse(text)
            except TextError as error:
                raise blame(_fault(text, error), text) from None
        self._adopt_from(trees.values())
        for text, tree in trees.items():
            try:
                conditions.bound(tree, self.parameters)
            except TextError as error:
                cause = _fault(text, error)
                raise blame(cause if self.declared else f"{cause}; {_UNDECLARED}", text) from None
        self._note_parameters()

    def _adopt_from(self, trees: Iterable[conditions.Condition]) -> None:
        leaves = [leaf for tree in trees for leaf in conditions.leaves(tree)]
        self.is_worded = True
        if self.declared:
            self.adopt(inference.completed(self.declared, leaves))
        else:
            self.adopt(inference.inferred(leaves, self._layout.declared.values()))

    def _note_parameters(self) -> None:
        if self.is_worded and [p.values for p in self.parameters] != [p.values for p in self.declared]:
            found = inference.summary(self.parameters)
            self.notes.append(f"The parameters were taken from the conditions: {found}.")

    # Masks

    def codes(self, texts: Iterable[str], blame: Blame) -> dict[str, int]:
        """The code of each mask, with any leading zeros that a spreadsheet has dropped."""
        texts = list(texts)
        is_binary = set(self.counts) <= {2}
        numeric = {text for text in texts if re.fullmatch(r"0|1[01]*" if is_binary else r"0|[1-9]\d*", text)}
        for text in texts:
            _refuse_rounded(text, blame)
        if not self.parameters:
            width = 0 if self.declared else self._width(texts, numeric, blame)
            self.adopt(self.declared or switches(f"parameter {k + 1}" for k in range(width)))
        counts = self.frame.grammars.counts
        length = len(self.frame.bits(0))
        codes = {}
        for text in texts:
            try:
                codes[text] = masks.encode(text.zfill(length) if text in numeric else text, counts)
            except StudyError as error:
                raise blame(error.cause, text) from None
        if short := [text for text in texts if text in numeric and len(text) < length]:
            self.notes.append(f"Leading zeros were restored: {short[0]} is read as {short[0].zfill(length)}.")
        return codes

    def _width(self, texts: Sequence[str], numeric: set[str], blame: Blame) -> int:
        named = [digits.bare(given) for given in self._given_names if digits.looks_like_bits(given)]
        intact = [len(digits.bare(text)) for text in (*named, *texts) if text not in numeric or text in named]
        if intact:
            return max(dict.fromkeys(intact), key=intact.count)
        if not texts:
            raise StudyError("has no masks")
        longest, shortest = max(texts, key=len), min(texts, key=len)
        if len(shortest) < len(longest) and len(texts) < 2 ** len(longest):
            cause = (
                f"{shortest} is shorter than {longest}, so a spreadsheet may have dropped leading zeros, "
                "and how many is not certain; give the parameters' names, or write settings in brackets, "
                "as in [0110]"
            )
            raise Question(blame(cause, shortest).cause, Answer("", {"parameters": ["NAME", "NAME", "..."]}))
        return len(longest)

    # Grammars

    def settings(self, texts: Sequence[str], blame: Blame) -> dict[str, int]:
        """The setting of each grammar, which is given by bits, a condition, a name or a CoLAG id."""
        if self.is_colag or self._are_colag_ids(texts):
            return self._colag_settings(texts, blame)
        known = {composed(name): given for given, name in self._given_names.items()}
        parts = {text: self._parts(text, known) for text in texts}
        origin = {reference: text for text, (_, reference) in reversed(parts.items())}
        origin = {reference: origin[reference] for _, reference in parts.values()}
        in_digits = [reference for reference in origin if self._is_digits(reference)]
        in_words = [reference for reference in origin if not self._is_digits(reference)]

        def blame_origin(cause: str, reference: str) -> StudyError:
            return blame(cause, origin[reference])

        for reference in in_words:
            _refuse_rounded(reference, blame_origin)
        if in_words and in_digits and not self.declared:
            text = origin[in_words[0]]
            raise blame(unknown("grammar", text, known) + "; write its setting, as in [0110]", text)
        # A lone switch that is declared may be meant as the name of the grammars' parameter.
        may_be_names = not in_digits and [each.values for each in self.declared] in ([], [()])
        if may_be_names and all(map(lookup.could_be_a_name, origin.values())):
            return self._only_names(texts, blame)
        try:
            found = self._worded_settings(in_words, blame_origin, known) if in_words else {}
            if not self.declared and in_words:
                _refuse_namesakes(parts, found, blame)
        except StudyError as error:
            if self.declared:
                raise
            self.notes.append(f"The grammars were not read as conditions ({error.cause}).")
            return self._only_names(texts, blame)
        self._note_parameters()
        found |= self.codes(in_digits, blame_origin)
        for name, reference in parts.values():
            self.name(found[reference], name)
        return {text: found[reference] for text, (_, reference) in parts.items()}

    def _is_digits(self, reference: str) -> bool:
        is_setting = "*" not in reference and (digits.looks_like_bits(reference) or set(self.counts) - {2})
        return bool(is_setting) and self.is_mask(reference)

    def _parts(self, text: str, known: dict[str, str]) -> tuple[str, str]:
        """A grammar's name, if the text gives it one, and its bits or condition."""
        if len(self.declared) == 1 and text in self.declared[0].values and composed(text) not in known:
            return "", self.declared[0].term(self.declared[0].values.index(text))
        name, bits = named_setting(text)
        if bits:
            return name, f"[{bits}]" if text.endswith("]") else bits
        if composed(text) in known:
            return "", known[composed(text)]
        return next(_divisions(text), ("", text))

    def _worded_settings(
        self, references: Sequence[str], blame: Blame, known: Iterable[str]
    ) -> dict[str, int]:
        readable = {reference: _conjoined(reference) for reference in references}
        trees = []
        for text in readable.values():
            checkpoint()
            with suppress(TextError):  # `lookup` says why
                trees.append(conditions.parse(text))
        self._adopt_from(trees)
        frame, found = self.frame, {}
        for reference, text in readable.items():
            checkpoint()
            try:
                found[reference] = lookup.setting(frame, text, {}, self.exclude)
            except StudyError as error:
                cause = error.cause
                if frame.grammars.are_switches and cause.startswith("there is no grammar"):
                    cause = unknown("grammar", text, known) + "; write its setting, as in [0110]"
                raise blame(cause, reference) from None
        return found

    def _only_names(self, names: Sequence[str], blame: Blame) -> dict[str, int]:
        """Grammars that have only names are the values of one parameter."""
        if len(names) > limits.VALUES:
            cause = f"more than {limits.VALUES:,} grammars need their values, as in English [0110]"
            raise blame(cause, names[limits.VALUES])
        column = self._layout.columns.get("grammar")
        heading = "" if column is None else self._layout.headings[column]
        is_usual = heading_key(heading) in {"", *HEADINGS["grammar"]} - {"language"}
        name = self.declared[0].name if self.declared else "grammar" if is_usual else heading
        parameter = Parameter(name, inference.at_least_two(names))
        self.is_worded, self.exclude = False, (self._choices.exclude or "").strip()
        self.adopt([parameter])
        self.is_worded = True
        self.notes.append(f"The grammars have only names, so they are the values of “{parameter.name}”.")
        settings = masks.codes_of(range(len(names)), self.counts).tolist()
        return dict(zip(names, settings, strict=True))

    def _are_colag_ids(self, texts: Sequence[str]) -> bool:
        ids = all(text.isdecimal() and len(text) <= 4 and colag.is_grammar(int(text)) for text in texts)
        is_wide_enough = len(self.declared) in (0, len(colag.PARAMETERS))
        return ids and is_wide_enough and any(len(text) > 2 and text.strip("01") for text in texts)

    def _colag_settings(self, texts: Sequence[str], blame: Blame) -> dict[str, int]:
        self.is_colag = True
        self.adopt(self.declared or switches(colag.PARAMETERS))
        if any(len(text) > 4 for text in texts if not text.strip("01")):
            return self.codes(texts, blame)
        for text in texts:
            _refuse_rounded(text, blame)
            if not text.isdecimal() or int(text) >= colag.IDS:
                raise blame(f"{quoted(text)} is not the id of a CoLAG grammar", text)
        return {text: int(text) for text in texts}

    # Names and glosses

    def name(self, setting: int, name: str) -> None:
        """Give a grammar the name that it has in the table's body, unless it has one."""
        if name:
            self._names.setdefault(setting, name)

    def _labelled(self, key: str) -> dict[str, str]:
        """The texts in a row such as `# names`, by their grammars' bits or conditions."""
        found = {}
        for cell in self._layout.declared.cells(key):
            text, reference = named_setting(cell)
            if not reference and self._layout.declared.is_exact:
                text, reference = next(_divisions(cell), ("", ""))
            if text and reference:
                found[reference] = text
        return found

    @cached_property
    def _given_names(self) -> dict[str, str]:
        return self._labelled("names") | self._choices.names

    def _by_setting(self, texts: dict[str, str], grammars: Grammars) -> dict[int, str]:
        found = {}
        for reference, text in texts.items():
            if self._is_digits(reference):
                found[masks.encode(reference, self.counts)] = text
            else:
                with suppress(StudyError):  # a study may give a grammar by its name, and checks that itself
                    found[lookup.setting(self.frame, reference, {}, self.exclude)] = text
        return {key: text for key, text in found.items() if grammars.position(key) is not None}

    def names(self, grammars: Grammars) -> dict[int, str]:
        """The names of these grammars, by setting."""
        names = self._names | self._by_setting(self._given_names, grammars)
        if self.is_colag:
            names = {key: name for key, name in colag.LANGUAGES.items() if name not in names.values()} | names
        return {key: name for key, name in names.items() if name and grammars.position(key) is not None}

    def glosses(self, grammars: Grammars) -> dict[int, str]:
        """The glosses of these grammars, by setting."""
        return self._by_setting(self._labelled("glosses"), grammars)


def _refuse_namesakes(parts: dict[str, tuple[str, str]], found: dict[str, int], blame: Blame) -> None:
    """Grammars with different names are different, whatever their conditions say."""
    names: dict[int, str] = {}
    for text, (name, reference) in parts.items():
        if name and names.setdefault(found[reference], name) != name:
            raise blame(f"{name} and {names[found[reference]]} have the same values", text)


def _divisions(text: str) -> Iterator[tuple[str, str]]:
    """The ways to read a text as a name and then a condition in square brackets, the shortest first."""
    starts = [k for k, sign in enumerate(text) if sign == "["] if text.endswith("]") else []
    for start in reversed(starts):
        with suppress(TextError):
            conditions.parse(_conjoined(text[start:]))
            yield text[:start].strip(), text[start:]


def _conjoined(text: str) -> str:
    """In a bundle of features, such as [+V2, -OV], the commas mean "and"."""
    return text if '"' in text else re.sub(r"\s*[,;]\s*", " and ", text)


def _fault(text: str, error: TextError) -> str:
    return f"in {quoted(text)}, at character {error.column}: {error.fault}"


def _refuse_rounded(text: str, blame: Blame) -> None:
    if re.fullmatch(r"\d([.,]\d+)?[eE]\+?\d+", text):
        cause = f"a spreadsheet has rounded a setting to {text}; format the column as text, or write [0110]"
        raise blame(cause, text)
