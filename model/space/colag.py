"""How the literature on the CoLAG domain (Sakas & Fodor) names its parameters and numbers its grammars."""

from collections.abc import Mapping, Sequence

from model.space.parameters import Parameter

PARAMETERS = ("SP", "HIP", "HCP", "OPT", "NS", "NT", "WHM", "PI", "TM", "VtoI", "ItoC", "AH", "QInv")
LANGUAGES = {611: "English", 584: "French", 2253: "German", 3856: "Japanese"}  # a grammar's id is its setting
SIZE = 3072
IDS = 2 ** len(PARAMETERS)  # every id is below this


def is_grammar(setting: int) -> bool:
    on = {name for name, bit in zip(PARAMETERS, format(setting % IDS, "013b"), strict=True) if bit == "1"}
    clashes = ({"NT", "OPT"}, {"NS", "NT"}, {"VtoI", "AH"})
    return setting < IDS and not any(clash <= on for clash in clashes) and ("NS" not in on or "OPT" in on)


def numbered(reference: str, parameters: Sequence[Parameter], names: Mapping[int, str]) -> int | None:
    """The setting with this id, in a space that is known as CoLAG by its parameters or by a language."""
    if not reference.isdecimal() or len(reference) > 4 or not all(each.is_switch for each in parameters):
        return None
    own = [each.name for each in parameters]
    if set(PARAMETERS) <= set(own) and int(reference) < IDS:  # in any order, and with any others off
        values = dict(zip(PARAMETERS, format(int(reference), "013b"), strict=True))
        return int("".join(values.get(name, "0") for name in own), 2)
    named = {setting: name for setting, name in names.items() if name in LANGUAGES.values()}
    in_place = all(PARAMETERS[p] == name for p, name in enumerate(own[:13]) if name in PARAMETERS)
    is_known = len(own) == len(PARAMETERS) and in_place and named and named.items() <= LANGUAGES.items()
    return int(reference) if is_known else None


def published_id(setting: int, parameters: Sequence[Parameter], names: Mapping[int, str]) -> int | None:
    """The reverse of `numbered`. None if the space is not CoLAG, or the grammar goes beyond it."""
    bits = dict(
        zip((each.name for each in parameters), format(setting, f"0{len(parameters)}b"), strict=False)
    )
    found = int("".join(bits[name] for name in PARAMETERS), 2) if bits.keys() >= set(PARAMETERS) else setting
    return found if numbered(str(found), parameters, names) == setting else None
