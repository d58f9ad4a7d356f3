"""Colours for the text of rules. It goes by the look of each line, so that half-typed ones keep theirs."""

import re
from collections.abc import Iterator

from PySide6.QtGui import QFont, QSyntaxHighlighter, QTextCharFormat, QTextDocument

from langchange_gui.charts.palette import HUES, blend
from langchange_gui.widgets import theme
from model.space.rules import Rules

_APART = r"(?![^\s()])"
_OPENING = re.compile(
    rf"\s*(parameters?|forces|gloss|exclude|tag|weight|(may\s+)?(move|delete|mark|reject)|may){_APART}"
)
_JOINING = re.compile(rf"(?<![^\s()|])(if|flip|only|and|or|not|to|as){_APART}")
_SIGNS = re.compile(r"->|→|\|")
_QUOTE_OR_COMMENT = re.compile(r'"([^"\\]|\\.)*"?|#.*')
_ORANGE, _GREEN, _VIOLET = HUES[1], HUES[2], HUES[6]


def utf16_length(text: str) -> int:
    """Qt counts positions so, where Python and the parser count characters."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _style(colour: str, bold: bool = False, italic: bool = False) -> QTextCharFormat:
    if colour.startswith("#"):  # toward the ink, to be legible as text on either ground
        colour = blend(colour, theme.palette().ink, 0.25)
    style = QTextCharFormat()
    style.setForeground(theme.colour(colour))
    style.setFontWeight(QFont.Weight.Bold if bold else QFont.Weight.Normal)
    style.setFontItalic(italic)
    return style


class Highlighter(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument) -> None:
        super().__init__(document)
        self._kinds: dict[str, str] = {}
        self._names: re.Pattern[str] | None = None
        self._styles: dict[str, QTextCharFormat] = {}
        self.follow_theme()

    def follow_theme(self) -> None:
        self._styles = {
            "keyword": _style("accent"),
            "opening": _style("accent", bold=True),
            "sign": _style("muted"),
            "comment": _style("muted", italic=True),
            "quote": _style(_GREEN),
            "parameter": _style(_ORANGE),
            "force or mark": _style(_VIOLET),
            "phrase": _style("ink", bold=True),
        }
        self.rehighlight()

    def learn_names(self, rules: Rules) -> None:
        """Colour each name by what it is in these rules."""
        kinds = {name: "parameter" for each in rules.parameters for name in (each.name, *each.values)}
        kinds |= {name: "force or mark" for name in (*rules.forces, *rules.marks) if name}
        kinds |= dict.fromkeys(rules.phrases, "phrase")
        if kinds != self._kinds:
            self._kinds = kinds
            names = "|".join(map(re.escape, sorted(kinds, key=len, reverse=True)))
            self._names = re.compile(rf"(?<![\w'])(?<!\w-)({names})(?![\w']|-\w)")
            self.rehighlight()

    def highlightBlock(self, text: str) -> None:
        for match, kind in self._spans(text):
            self.setFormat(utf16_length(text[: match.start()]), utf16_length(match[0]), self._styles[kind])

    def _spans(self, line: str) -> Iterator[tuple[re.Match[str], str]]:
        """Later ones are painted over earlier."""
        for match in _JOINING.finditer(line):
            yield match, "keyword"
        for match in self._names.finditer(line) if self._names else ():
            yield match, self._kinds[match[0]]
        if opening := _OPENING.match(line):
            yield opening, "opening"
        for match in _SIGNS.finditer(line):
            yield match, "sign"
        for match in _QUOTE_OR_COMMENT.finditer(line):
            yield match, "comment" if match[0].startswith("#") else "quote"
