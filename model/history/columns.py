"""Working out which column of a table of observations is which: be sure, or ask."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from model.errors import first_few
from model.history.table import MISSING, NO_VALUE, label_key
from model.history.table import values_of as values_of
from model.study.columns import Columns
from model.tables import cells
from model.tables.layout import heading_key
from model.tables.questions import Answer, Question
from model.tables.records import TIMES, Records

_HEADINGS = {
    "year": (*TIMES, "century"),
    "end": ("end", "to", "until"),
    "count": ("count", "counts", "incoming", "successes", "hits", "k"),
    "total": ("total", "totals", "n", "trials", "out of"),
    "other": ("other", "others", "outgoing", "failures"),
    "percent": ("percent", "percentage", "%", "pct"),
    "proportion": ("proportion", "share", "prop"),
    "token": ("variant", "token", "outcome", "response"),
    "unit": ("text", "source", "document", "author"),
    "context": ("context", "type", "construction", "clause type", "environment"),
}
_WEIGHTS = ("count", "counts", "n")
_PERHAPS_WEIGHTS = ("hits", "tokens", "freq", "frequency", "weight")  # or facts about a word or its text
_COUNTED = ("1", "1.0", "true", "yes", "new", "incoming", "innovative")
_AGES = ("age", "speaker age")
_MOST_VARIANTS = 12


class Guess(NamedTuple):
    columns: Columns
    doubt: str = ""  # what to ask; blank if this is the only sensible reading


def guessed(records: Records) -> Guess:
    """The likeliest reading of a table's columns, and any doubt about it."""
    survey = _Survey(records)
    time, amounts = survey.time(), survey.amounts()
    own = time.columns.model_dump(exclude_defaults=True) | amounts.columns.model_dump(exclude_defaults=True)
    columns = Columns.checked(own | {"context": survey.named.get("context")})
    return Guess(columns, "; and ".join(filter(None, (time.doubt, amounts.doubt))))


def chosen(records: Records, given: Columns) -> Columns:
    """What the study says, filled in from the headings. Raises a `Question` if they leave a doubt."""
    own = given.model_dump(exclude_defaults=True)
    survey = _Survey(records)
    if not given.says_what_is_counted:
        guess, doubt = guessed(records)
        if given.year:
            doubt = survey.amounts().doubt
        columns = Columns.checked(
            guess.model_dump(exclude_defaults=True) | ({"total": None} if given.other else {}) | own
        )
        if doubt:
            raise _column_question(doubt, records, columns)
        return columns

    roles = ["context", "unit"]
    if given.count and not given.other:
        roles.append("total")
    usual = {role: survey.named[role] for role in roles if role in survey.named}
    usual = {role: heading for role, heading in usual.items() if heading not in own.values()}
    if not given.year:
        usual |= survey.time().columns.model_dump(include={"year", "end", "dates"}, exclude_defaults=True)
        if survey.year is None:
            raise _column_question(survey.time().doubt, records, Columns.checked(usual | own))
        usual["year"] = survey.year
    columns = Columns.checked(usual | own)
    if columns.token and columns.weight is None and (weight := survey.likely_weight(columns)):
        question = Question(
            f"is each row one token, or does {weight} say how many there are?",
            Answer(f"{weight} is the count", {"columns.weight": weight}),
            Answer("Each row is one token", {"columns.weight": ""}),
        )
        question.place = ("history", "columns")
        raise question
    return columns


def _column_question(doubt: str, records: Records, guess: Columns) -> Question:
    settings: dict[str, object] = {}
    for role, value in guess.model_dump(exclude_defaults=True).items():
        is_single = isinstance(value, tuple) and len(value) == 1
        settings[f"columns.{role}"] = value[0] if is_single else value
    if guess.says_what_is_counted:
        answer = Answer("If this guess is right", settings)
    else:
        answer = Answer("", settings | {"columns.count": "HEADING", "columns.total": "HEADING"})
    headings = first_few(records.headings[:20], len(records.headings))
    question = Question(f"say which of {headings} to use: {doubt}", answer)
    question.place = ("history", "columns")
    return question


class _Survey:
    """What the headings name, and what the other columns hold."""

    def __init__(self, records: Records) -> None:
        self._records = records
        self._values = {heading: _present(records, heading) for heading in records.headings}
        by_key = {heading_key(heading): heading for heading in reversed(records.headings)}
        self.named = {}
        for role, words in _HEADINGS.items():
            if found := [by_key[word] for word in words if word in by_key]:
                self.named[role] = found[0]
        spare = [heading for heading in records.headings if heading not in self.named.values()]
        dated = [heading for heading in spare if self._holds_years(heading)]
        self.year = self.named.get("year") or (dated[0] if len(dated) == 1 else None)
        numbers = [heading for heading in spare if self._is_numeric(heading) and not self._is_id(heading)]
        varying = [heading for heading in numbers if len(self._values[heading]) > 1]
        self._likely_year = self.year or [*dated, *varying, *records.headings][0]
        self._spare = [heading for heading in spare if heading != self._likely_year]
        self._numbers = [heading for heading in numbers if heading != self._likely_year]

    def time(self) -> Guess:
        year = self._likely_year
        dates = "centuries" if heading_key(year) == "century" and not self._holds_years(year) else None
        columns = Columns.checked({"year": year, "end": self.named.get("end"), "dates": dates})
        if "year" not in self.named:
            return Guess(columns, "no heading says which holds the dates")
        for heading in self._spare:
            if heading_key(heading) in _AGES:
                birth = columns.model_copy(update={"year": f"{year} - {heading}"})
                return Guess(birth, f"time may be {year}, or the year of birth, {year} - {heading}")
        return Guess(columns)

    def amounts(self) -> Guess:
        guess = self._counts() or self._shares() or self._variants()
        token = self.named.get("token")
        if token and not guess.columns.token and not guess.doubt and len(self._values[token]) > 1:
            columns = self._tokens(token).columns
            weight = guess.columns.count or guess.columns.percent or guess.columns.proportion
            amounts = None if guess.columns.count else "rates"
            long = columns.model_copy(update={"weight": weight, "amounts": amounts})
            return Guess(long, f"rows for the different values of {token} would be pooled")
        return guess

    def _counts(self) -> Guess | None:
        """A count, beside a heading that names its total or its rivals."""
        named = self.named
        count, total, other = named.get("count"), named.get("total"), named.get("other")
        numbers = [heading for heading in self._numbers if heading_key(heading) not in _AGES]
        if count and total:
            return Guess(Columns.checked({"count": count, "total": total}))
        doubt = ""
        if not count:
            likely = self._unsigned(self._unflagged(numbers))
            if "percent" in named or "proportion" in named or not likely:
                return None
            count = likely[0]
            doubt = "no heading says which holds the count" if len(likely) > 1 else ""
        if total:
            return Guess(Columns.checked({"count": count, "total": total}), doubt)
        if not other:
            return None
        rivals = self._unsigned([heading for heading in numbers if heading != count])
        if rivals and not doubt:
            doubt = f"{' and '.join(rivals)} may count further variants"
        return Guess(Columns.checked({"count": count, "other": " + ".join([other, *rivals])}), doubt)

    def _shares(self) -> Guess | None:
        named, total = self.named, self.named.get("total")
        if "proportion" in named and "percent" not in named:
            return Guess(Columns.checked({"proportion": named["proportion"], "total": total}))
        signed = [heading for heading in self._numbers if not self._unsigned([heading])]
        percent = named.get("percent") or next(iter(signed), None)
        if percent is None:
            return None
        if self._is_fraction(percent):  # a workbook holds 0.5 for a cell that shows 50%
            doubt = f"no value of {percent} is above 1, so it may hold proportions or percentages"
            return Guess(Columns.checked({"proportion": percent, "total": total}), doubt)
        is_sure = "percent" in named or len(signed) == 1
        doubt = "" if is_sure else "several columns hold percentages"
        return Guess(Columns.checked({"percent": percent, "total": total}), doubt)

    def _variants(self) -> Guess:
        """No heading names a total or a share: variants have a column each, or a row each."""
        if token := self.named.get("token"):
            return self._tokens(token)
        doubt = "no heading says what is counted"
        named = [self.named[role] for role in ("count", "total", "other") if role in self.named]
        numbers = named + [heading for heading in self._numbers if not self._is_flag(heading)]
        if numbers and all(map(self._is_fraction, numbers)):
            return Guess(Columns.checked({"proportion": numbers[0]}), doubt)
        choices = [heading for heading in self._spare if 1 < len(self._values[heading]) <= _MOST_VARIANTS]
        labels = [heading for heading in choices if heading not in numbers]
        is_long = len(self._records) > 50 * len(self._values[self._likely_year])
        if labels and (len(numbers) < 2 or is_long or self._has_row_for_each(labels[-1])):
            fewest = min(reversed(labels), key=lambda heading: len(self._values[heading]))
            guess = self._tokens(fewest)
            return guess if len(choices) == 1 and not numbers else Guess(guess.columns, guess.doubt or doubt)
        if len(numbers) < 2:
            return Guess(Columns.checked({"percent": next(iter(numbers), None)}), doubt)
        rivals = numbers[1:] if len(numbers) <= 3 else numbers[1:2]
        return Guess(Columns.checked({"count": numbers[0], "other": " + ".join(rivals)}), doubt)

    def _tokens(self, token: str) -> Guess:
        values = [value for value in values_of(self._records, token) if value.casefold() not in NO_VALUE]
        values = [value for value in values if not (cells.is_total(value) or cells.is_error(value))]
        values = list({label_key(value): value for value in reversed(values)}.values())[::-1]
        counted = [value for value in values if value.casefold() in _COUNTED]
        own = {"token": token, "counted": counted or values[:1], "unit": self.named.get("unit")}
        others = {"year": self._likely_year, "end": self.named.get("end")}
        roles = Columns.checked(own | others)
        weight = self.likely_weight(roles, (*_WEIGHTS, *_PERHAPS_WEIGHTS))
        columns = Columns.checked(own | {"weight": weight})
        if len(counted) != 1 or len(values) > 2:
            listed = first_few(values[:6], len(values))
            return Guess(columns, f"nothing says which values of {token} ({listed}) are counted")
        if weight and not (heading_key(weight) in _WEIGHTS and self._holds_sums(roles)):
            return Guess(columns, f"each row may be one token, or {weight} may say how many there are")
        return Guess(columns)

    def likely_weight(self, columns: Columns, words: Sequence[str] = _WEIGHTS) -> str | None:
        """A column that may say how many tokens each row stands for, by its heading or the table's form."""
        numbers = [
            heading
            for heading in self._unused(columns)
            if self._is_numeric(heading) and not self._is_id(heading) and self._values[heading] != ["1"]
        ]
        named = [heading for word in words for heading in numbers if heading_key(heading) == word]
        if named:
            return named[0]
        return numbers[0] if numbers and self._holds_sums(columns) else None

    def _unused(self, columns: Columns) -> list[str]:
        roles = (columns.year, columns.end, columns.token, columns.unit, columns.context)
        used = {self._records.find(heading) for heading in roles if heading}
        return [heading for k, heading in enumerate(self._records.headings) if k not in used]

    def _holds_sums(self, columns: Columns) -> bool:
        """Tokens repeat each other's date, variant and labels; sums do not."""
        passed_over = [
            heading
            for heading in self._unused(columns)
            if self._is_numeric(heading) or 2 * len(self._values[heading]) > len(self._records)
        ]
        headings = enumerate(self._records.headings)
        return self._are_distinct([k for k, heading in headings if heading not in passed_over])

    def _has_row_for_each(self, heading: str) -> bool:
        """Whether each date has exactly one row for each of this column's values."""
        rows = len(self._values[heading]) * len(self._values[self._likely_year])
        keys = [self._records.headings.index(each) for each in (heading, self._likely_year)]
        return rows == len(self._records) and self._are_distinct(keys)

    def _are_distinct(self, columns: Sequence[int]) -> bool:
        """Whether no two rows agree in all these columns."""
        key = np.zeros(len(self._records), dtype=np.int64)
        for column in columns:
            values, codes = self._records.columns[column]
            key = np.unique(key * len(values) + codes, return_inverse=True)[1]
        return bool(key.max(initial=-1) + 1 == len(key))

    def _mostly(self, heading: str, pattern: str) -> bool:
        values = self._values[heading][:1000]
        return 2 * sum(re.fullmatch(pattern, value) is not None for value in values) > len(values)

    def _is_numeric(self, heading: str) -> bool:
        return self._mostly(heading, r"\d[\d\s.,'’]*([eE][-+]?\d+|%)?")

    def _holds_years(self, heading: str) -> bool:
        return self._mostly(heading, r"[?~ca. ]*([89]|1\d|20)\d\d(\D.*)?")

    def _is_id(self, heading: str) -> bool:
        """Whether it only numbers the rows, as a spreadsheet, R or pandas does."""
        values = self._values[heading]
        is_named = re.fullmatch(r"id|no\.?|row|index|column 1|unnamed: 0|x|", heading_key(heading))
        if len(values) != len(self._records) or not (is_named or len(values) > 20):
            return False
        return any(values == [str(k + first) for k in range(len(values))] for first in (0, 1))

    def _is_flag(self, heading: str) -> bool:
        return set(self._values[heading]) <= {"0", "1"}

    def _is_fraction(self, heading: str) -> bool:
        return all(re.fullmatch(r"0([.,]\d+)?|1([.,]0+)?", value) for value in self._values[heading])

    def _unflagged(self, headings: list[str]) -> list[str]:
        """Without columns of 0 and 1, unless there are no others."""
        return [heading for heading in headings if not self._is_flag(heading)] or headings

    def _unsigned(self, headings: list[str]) -> list[str]:
        """Without columns of percentages."""
        return [heading for heading in headings if "%" not in heading + "".join(self._values[heading][:5])]


def _present(records: Records, heading: str) -> list[str]:
    values = values_of(records, heading)
    return [value for value in values if value.casefold() not in MISSING and not cells.is_error(value)]
