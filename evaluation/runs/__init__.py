"""Evaluation runs: making them, running them, and reporting on them."""
