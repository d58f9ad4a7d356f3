"""What is known of the CoLAG domain (Sakas & Fodor) without its table, which is not ours to ship."""

PARAMETERS = ("SP", "HIP", "HCP", "OPT", "NS", "NT", "WHM", "PI", "TM", "VtoI", "ItoC", "AH", "QInv")
LANGUAGES = {611: "English", 584: "French", 2253: "German", 3856: "Japanese"}  # a grammar's id is its setting
SIZE = 3072


def is_grammar(setting: int) -> bool:
    on = {name for name, bit in zip(PARAMETERS, format(setting % 2**13, "013b"), strict=True) if bit == "1"}
    clashes = ({"NT", "OPT"}, {"NS", "NT"}, {"VtoI", "AH"})
    return setting < 2**13 and not any(clash <= on for clash in clashes) and ("NS" not in on or "OPT" in on)
