"""Ways to choose a summary's sentences: one file a method, each with a `select` function."""

from summarizer.methods.catalogue import DEFAULT_METHOD, METHODS, Method, get_method

__all__ = ["DEFAULT_METHOD", "METHODS", "Method", "get_method"]
