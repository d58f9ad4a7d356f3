"""Working out which column of a table of observations is which."""

import re

import numpy as np

from model.errors import StudyError
from model.study.columns import Columns
from model.tables.layout import heading_key
from model.tables.records import TIMES, Records

MISSING = ("", "na", "n/a", "nan", "null", "none", "-", "–", "?", ".")
_HEADINGS = {
    "year": TIMES,
    "end": ("end", "to", "until"),
    "count": ("count", "counts", "incoming", "successes", "hits", "k"),
    "total": ("total", "totals", "n", "trials", "out of"),
    "other": ("other", "others", "outgoing", "failures"),
    "percent": ("percent", "percentage", "%", "pct"),
    "proportion": ("proportion", "share"),
    "token": ("variant", "token", "outcome", "response"),
    "unit": ("text", "source", "document", "author"),
    "context": ("context", "type", "construction", "clause type", "environment"),
}


def values_of(records: Records, heading: str) -> list[str]:
    """Those that occur, in order of first appearance."""
    values, codes = records.columns[records.headings.index(heading)]
    return list(dict.fromkeys(values[code] for code in np.unique(codes).tolist()))


def _is_numeric(records: Records, heading: str) -> bool:
    values = [value for value in values_of(records, heading) if value.casefold() not in MISSING]
    return 2 * sum(
        re.fullmatch(r"\d[\d\s.,]*([eE][-+]?\d+|%)?", value) is not None for value in values
    ) > len(values)


def guessed(records: Records) -> tuple[Columns, bool]:
    """A reading of the headings, and whether it is the only sensible one."""
    by_key = {heading_key(heading): heading for heading in reversed(records.headings)}
    found = {
        role: next((by_key[word] for word in words if word in by_key), None)
        for role, words in _HEADINGS.items()
    }
    if found["total"] and found["count"]:
        found["other"] = None
    numbers = [h for h in records.headings if h not in found.values() and _is_numeric(records, h)]
    sure = found["year"] is not None
    found["year"] = found["year"] or (numbers.pop(0) if numbers else records.headings[0])
    counts = [heading for heading in numbers if set(values_of(records, heading)) - {"0", "1"}] or numbers
    signed = [heading for heading in counts if "%" in heading + "".join(values_of(records, heading)[:5])]

    counted: tuple[str, ...] = ()
    if (found["total"] or found["other"]) and (
        found["count"] or found["percent"] or found["proportion"] or counts
    ):
        if not (found["count"] or found["percent"] or found["proportion"]):
            found["percent" if counts[0] in signed else "count"], sure = counts[0], sure and len(counts) == 1
        kept = [
            "count" if found["count"] else "percent" if found["percent"] else "proportion",
            "total" if found["total"] else "other",
        ]
    elif found["percent"] or found["proportion"] or signed:
        sure &= bool(found["percent"] or found["proportion"]) or len(signed) == 1
        found["percent"] = found["percent"] or (None if found["proportion"] else signed[0])
        kept = ["percent" if found["percent"] else "proportion"]
    elif len(counts) >= 2 and not found["token"]:
        found["count"], found["other"], kept, sure = counts[0], counts[1], ["count", "other"], False
    else:
        spare = [
            h for h in records.headings if h not in found.values() and 1 < len(values_of(records, h)) <= 12
        ]
        found["token"], kept = found["token"] or next(iter(spare[::-1]), None), ["token", "unit"]
        values = values_of(records, found["token"]) if found["token"] else []
        counted = tuple(value for value in values if value.casefold() in ("1", "true", "yes"))
        sure &= len(counted) == 1 and len(values) <= 2 and len(spare) <= 1
        counted = counted or tuple(values[:1])
    if "percent" in kept and all(
        re.fullmatch(r"0([.,]\d+)?|1", v)
        for v in values_of(records, found["percent"] or "")
        if v.casefold() not in MISSING
    ):
        # A workbook holds 0.5 for a cell that shows 50%.
        found["proportion"], kept[0], sure = found["percent"], "proportion", False
    return Columns.checked(
        {role: found[role] for role in ("year", "end", "context", *kept)} | {"counted": counted}
    ), sure


def chosen(records: Records, given: Columns) -> Columns:
    """What the study says, filled in from the headings where they leave no doubt."""
    says_what = given.count or given.percent or given.proportion or given.token
    guess, sure = guessed(records)
    if not says_what and not sure:
        cause = (
            f"say which of {', '.join(records.headings)} to use, as in "
            '{ year = "year", count = "VS", total = "SV + VS" }'
        )
        if guess.proportion:
            cause = (
                f"no value of {guess.proportion} is above 1; say "
                f'{{ proportion = "{guess.proportion}" }}, or else percent'
            )
        raise StudyError(cause, ("history", "columns"))
    own = given.model_dump(exclude_defaults=True)
    if not says_what:
        return guess.model_copy(update=own | ({"total": None} if given.other else {}))
    usual: dict[str, str | None] = {"context": guess.context, "unit": guess.unit} | (
        {} if given.year else {"year": guess.year, "end": guess.end}
    )
    if given.count and not given.other and heading_key(guess.total or "") in _HEADINGS["total"]:
        usual["total"] = guess.total
    return Columns.checked(usual | own)
