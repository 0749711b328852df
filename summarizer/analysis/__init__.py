"""Sentences, entities, semantic roles and similarity: all that does not depend on a method."""
