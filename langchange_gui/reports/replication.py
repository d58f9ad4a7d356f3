"""The replication report."""

from collections import Counter

from langchange_gui.reports.report import Report, Table
from model.analyses.replication import TOLERANCE, Finding, findings


def replication() -> Report:
    found = findings()
    counts = ", ".join(
        f"{count} {verdict}" for verdict, count in Counter(each.verdict for each in found).most_common()
    )
    summary = (
        f"{len(found)} numbers printed by Niyogi & Berwick (1997; NB) and Sakas, Yang & Berwick (2017; SYB), "
        f"computed just now: {counts}. Agreement is within {TOLERANCE}, or {TOLERANCE:.0%} of a wait, plus "
        "two standard errors of a simulation. Corrected allows for a stated misprint; reconstructed rests on "
        "an assumption chosen to fit. Yang, Berwick & Niyogi (1998) print no computed number."
    )
    return Report(Table.of_rows(Finding._fields, found), summary=summary)
