"""The grammar-space editor."""
