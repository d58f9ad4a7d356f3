"""The grammar-space editor."""

PAGES = {
    "sentences": "The sentences, and which grammars have each.",
    "grid": "The same sentences as ticks, with a column for each grammar.",
    "grammars": "The grammars' names and glosses, and which are silent, equivalent or subsets.",
    "parameters": "The parameters, their values, and the combinations that are excluded.",
    "rules": "Rules that generate the sentences.",
}
