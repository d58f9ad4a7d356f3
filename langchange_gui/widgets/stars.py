"""Stars that Markdown would take for emphasis, and drop: those of masks and of formulas."""

import re

_PIECES = re.compile(
    r"""
      (?P<code> ^[ ]{0,3}(?P<fence>```|~~~) .*? (?: ^[ ]{0,3}(?P=fence) | \Z )
              | (?: \A | (?<=\n\n) ) (?: (?:[ ]{4}|\t) (?![ \t]*(?:[-*+]|\d+\.)[ ]) [^\n]* \n? )+
              | (?P<ticks>`+) [^`]+ (?P=ticks)
              | \\. )
    | (?P<emphasis> (?<![\w*)]) (?P<run>\*{1,3}) (?![\s*]) (?:[^*\n]|\n(?!\n))+ (?<!\s) (?P=run) (?![\w*]) )
    | (?P<mask> (?<![\w*]) (?=\**\d) (?=\d*\*) [\d*]+ (?![\w*]) )
    | (?P<product> (?<=[\w)]) \* (?=[\w(]) )
    """,
    re.VERBOSE | re.MULTILINE | re.DOTALL,
)


def with_stars_kept(markdown: str, width: int) -> str:
    """With the stars of masks such as *1**1, and of products such as 2*drop, made literal.

    What could be either emphasis or masks, such as **1 or 1**, is masks if they have `width` places.
    """
    is_mask = re.compile(rf"[\d*]{{{width}}}").fullmatch

    def kept(piece: re.Match[str]) -> str:
        text = piece[0]
        words = re.split(r"[\s,;]+", text)
        if piece["code"] or (piece["emphasis"] and not (is_mask(words[0]) and is_mask(words[-1]))):
            return text
        return text.replace("*", r"\*")

    return _PIECES.sub(kept, markdown)
