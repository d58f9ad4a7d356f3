"""Choosing installed fonts that have every character of a figure's text."""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress

from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

from model.errors import first_few

MAIN_FONT = "DejaVu Sans"  # matplotlib brings it along
_PREFERRED = ("Noto Sans CJK JP", "Arial Unicode MS", "Microsoft YaHei", "Segoe UI", "Noto Sans")
# These answer with a placeholder or an unrelated sign. macOS starts its private fonts' names with a dot.
_UNFIT = ("Last Resort", "LastResort", "STIXNonUnicode", ".")


def extra_fonts(text: str) -> tuple[list[str], set[str]]:
    """The families that the text needs besides MAIN_FONT, and the characters that no installed font has."""
    missing = set(filter(_needs_glyph, text))
    missing -= _covered(MAIN_FONT, missing)
    families: list[str] = []
    if missing:
        for family in _candidates(missing.copy()):
            if covered := _covered(family, missing):
                families.append(family)
                missing -= covered
            if not missing:
                break
    return families, missing


def is_truetype(family: str) -> bool:
    """Whether its outlines are TrueType's, rather than PostScript's as in many fonts for East Asia."""
    profile = _font(family).get_sfnt_table("maxp")
    return profile is not None and profile["version"] == (1, 0)  # OpenType gives the others 0.5


def describe(characters: set[str]) -> str:
    """A few characters with their code points, since whatever shows the message may lack them too."""
    names = [f"{character} (U+{ord(character):04X})" for character in sorted(characters)[:8]]
    return first_few(names, len(characters))


def _needs_glyph(character: str) -> bool:
    return character != "\n" and unicodedata.category(character) not in ("Cf", "Zs")  # joiners and spaces


def _font(family: str) -> FT2Font:
    return font_manager.get_font(font_manager.findfont(font_manager.FontProperties(family=[family])))


def _covered(family: str, characters: set[str]) -> set[str]:
    font = _font(family)
    return {character for character in characters if font.get_char_index(ord(character))}


def _candidates(characters: set[str]) -> Iterator[str]:
    """Families that have any of the characters, with those most like MAIN_FONT first."""
    _add_new_fonts()
    for entry in sorted(font_manager.fontManager.ttflist, key=_preference):
        if entry.name.startswith(_UNFIT):
            continue
        try:
            font = font_manager.get_font(font_manager.FontPath(entry.fname, entry.index))
        except (OSError, RuntimeError):  # removed since it was listed
            continue
        if any(font.get_char_index(ord(character)) for character in characters):
            yield entry.name


def _preference(entry: font_manager.FontEntry) -> tuple[int, bool, str]:
    rank = _PREFERRED.index(entry.name) if entry.name in _PREFERRED else len(_PREFERRED)
    return rank, "Sans" not in entry.name, entry.name


def _add_new_fonts() -> None:
    """matplotlib lists the system's fonts once and for all, and so misses any installed since."""
    known = {entry.fname for entry in font_manager.fontManager.ttflist}
    for path in sorted(set(font_manager.findSystemFonts()) - known):
        with suppress(OSError, RuntimeError):  # damaged, or made of bitmaps
            font_manager.fontManager.addfont(path)
