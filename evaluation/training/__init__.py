"""Fits the coverage method's model to topics with references."""
