"""Discussions from files, folders, links and DataFrames, recognised by their content."""

from transformers_pt.readers.inputs import read

__all__ = ["read"]
