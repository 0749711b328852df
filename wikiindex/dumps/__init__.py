"""Readers of Wikipedia dumps, one a format."""
