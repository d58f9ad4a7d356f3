"""Edits to a study. Each rewrites whatever refers to the parts that it touches."""

from model.study.edits.entries import lay_out, rename_communities, rename_entries, start_everyone
from model.study.edits.grammars import (
    add_grammar,
    allow_every_grammar,
    gloss_grammars,
    keep_grammars,
    name_grammars,
)
from model.study.edits.parameters import (
    add_parameter,
    gloss_parameter,
    remove_parameter,
    rename_parameters,
    reorder_parameters,
    set_exclude,
    set_only_if,
    set_values,
)
from model.study.edits.rates import add_rate, rename_rates, with_rates_of
from model.study.edits.sentences import add_sentence, amend, change_sentences, keep_sentences, new_sentence
from model.study.edits.sources import blank, from_table, with_rules
from model.study.edits.spaces import as_table, unused
from model.study.moving import with_space

__all__ = [
    "add_grammar",
    "add_parameter",
    "add_rate",
    "add_sentence",
    "allow_every_grammar",
    "amend",
    "as_table",
    "blank",
    "change_sentences",
    "from_table",
    "gloss_grammars",
    "gloss_parameter",
    "keep_grammars",
    "keep_sentences",
    "lay_out",
    "name_grammars",
    "new_sentence",
    "remove_parameter",
    "rename_communities",
    "rename_entries",
    "rename_parameters",
    "rename_rates",
    "reorder_parameters",
    "set_exclude",
    "set_only_if",
    "set_values",
    "start_everyone",
    "unused",
    "with_rates_of",
    "with_rules",
    "with_space",
]
