"""Labelled sets that are only used to evaluate."""
