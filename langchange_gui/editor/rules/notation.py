"""The notation in brief. The manual's page has the whole of it."""

NOTATION = """
**Grammars**

- `parameters V2 pro-drop` declares switches.
- `parameter order = SOV SVO VSO` has named values. Add `| only if +V2` if it depends on one above.
- `exclude V2 and order=VSO` leaves grammars out.
- `gloss V2 "verb second", -V2 "verb stays low"`
- `forces DEC Q` puts one of these first in each sentence.

**Phrases.** The first rule is the start. None may be recursive.

- `VP -> V (O / O1 O2)` Brackets are optional, and `/` separates alternatives. Braces require one: `{O / PP}`.
- `Front ->` makes a landing site. A symbol with no rule is a word.
- `| if Q` limits a rule. `| flip if not Comp` reverses its daughters, after every step.

**Steps** apply once each, in order. Each match gives a tree of its own.

- `move S/O to Front`
- `delete S`
- `mark O as WH` prints `O[+WH]`.
- `reject | if IMP and Aux`
- `may` before a step also keeps the tree as it was.

**Patterns** are labels and marks. `VP.O` is an O at or inside a VP, `Front.*` is a daughter of Front, and
`S/O` is either.

**Conditions** follow `| if`. They join parameters (`V2`, `-V2`, `order=SVO`), forces and, after a step,
patterns, with `not`, `and`, `or` and brackets.

**Sentences**

- `tag fronting | if Front.O`
- `weight 1 - drop | if S` takes a number, or a formula of rates.

`#` begins a comment. The manual has more, under Rules.
"""
