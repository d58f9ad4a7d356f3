"""The views of how a language is learned."""
