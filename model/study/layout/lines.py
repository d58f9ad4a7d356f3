"""A typed file line by line: what stands above each heading, and the comments that must not be lost."""

import re
import tomllib
import uuid
from collections import Counter, defaultdict
from typing import Any, NamedTuple

_TOKEN = re.compile(
    r'"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}'
    r"|'''.*?'{3,5}"
    r'|"(?:[^"\\]|\\.)*+"'
    r"|'[^']*'"
    r"|#[^\n]*"
    r"|[\[\]\n]",
    re.DOTALL,
)
_ENTRY = re.compile(r"(\s*)(\{.*\})(\s*,?\s*)")


class Line(NamedTuple):
    code: str
    comment: str
    depth: int  # how many lists are open at its start

    @property
    def text(self) -> str:
        return f"{self.code}{self.comment}\n"


def lines_of(text: str) -> list[Line]:
    """The lines of valid TOML. A multi-line string is all in one."""
    text = text.removesuffix("\n") + "\n"
    lines = []
    start, comment, depth, opening_depth = 0, "", 0, 0
    for match in _TOKEN.finditer(text):
        token = match.group()
        if token == "\n":
            lines.append(Line(text[start : match.start() - len(comment)], comment, opening_depth))
            start, comment, opening_depth = match.end(), "", depth
        elif token == "[":
            depth += 1
        elif token == "]":
            depth -= 1
        elif token.startswith("#"):
            comment = token
    return lines


class Source:
    """A file made ready for tomlkit, with marks in place of two kinds of text.

    What stands above a heading is one: tomlkit would leave it with the table before. A list's one-line
    entries are the other: tomlkit takes a second to read 5,000.
    """

    def __init__(self, typed: str) -> None:
        self._mark = uuid.uuid4().hex
        self._headings: list[tuple[str, str]] = []  # what stands above each, and beside it
        self._entries: list[str] = []
        self.headed: set[tuple[str, ...]] = set()  # the tables that some heading names or passes through
        parts: list[str] = []
        loose = ""
        for line in lines_of(typed):
            if not line.code.strip():
                loose += line.text
                continue
            if line.depth == 0 and line.code.lstrip().startswith("["):
                parts.append(self._heading(line, loose))
            else:
                parts.append(loose + self._folded(line).text)
            loose = ""
        self.marked = "".join(parts) + loose

    def _heading(self, line: Line, above: str) -> str:
        keys: tuple[str, ...] = ()
        level: Any = tomllib.loads(line.code)
        while isinstance(level, dict) and level:
            ((key, level),) = level.items()
            keys += (key,)
            self.headed.add(keys)
        heading = line.code.rstrip()
        self._headings.append((above, line.code[len(heading) :] + line.comment))
        return f"{heading}#{self._mark}-{len(self._headings) - 1}\n"

    def _folded(self, line: Line) -> Line:
        match = _ENTRY.fullmatch(line.code)
        if not match or line.depth == 0:
            return line
        before, entry, after = match.groups()
        if not _is_one_table(entry):
            return line
        self._entries.append(entry)
        return line._replace(code=f"{before}'{self._mark}:{len(self._entries) - 1}'{after}")

    def unfolded(self, text: str) -> str:
        """With lists' entries in place of their marks."""
        return re.sub(rf"'{self._mark}:(\d+)'", lambda match: self._entries[int(match[1])], text)

    def unmarked(self, text: str) -> str:
        """With everything in place of its mark."""
        parts = [line.partition(f"#{self._mark}-") for line in text.split("\n")]
        # A heading that tomlkit adds for a parent table repeats its child's mark.
        owners = {number: k for k, (_, _, number) in enumerate(parts)}
        lines: list[str] = []
        for k, (line, marked, number) in enumerate(parts):
            if marked and owners[number] == k:
                while lines and not lines[-1]:  # tomlkit's own spacing
                    lines.pop()
                above, beside = self._headings[int(number)]
                line = above + line + beside
            lines.append(line)
        return self.unfolded("\n".join(lines))


def _is_one_table(entry: str) -> bool:
    bare = _TOKEN.sub("", entry)
    return bare.count("{") == bare.count("}") == 1


def with_lost_comments(old: str, new: str) -> str:
    """The new text, with each comment that only the old has put back near its place.

    One that stood beside something now gone comes with that, commented out, so as not to mislead.
    """
    before, after = lines_of(old), lines_of(new)
    lost = Counter(line.comment for line in before) - Counter(line.comment for line in after)
    del lost[""]
    if not lost:
        return new
    unchanged = Counter(after)
    codes = Counter(line.code.strip() for line in after)
    landmarks = {line.code.strip(): k for k, line in enumerate(after) if codes[line.code.strip()] == 1}
    rescued: dict[int, str] = defaultdict(str)
    place = -1
    for line in before:
        code = line.code.strip()
        if code:
            place = landmarks.get(code, place)
        if unchanged[line]:
            unchanged[line] -= 1
        elif lost[line.comment]:
            lost[line.comment] -= 1
            last = code.rpartition("\n")[2]
            rescued[place] += f"# {last}  {line.comment}\n" if code else line.text
    return rescued[-1] + "".join(line.text + rescued[k] for k, line in enumerate(after))
