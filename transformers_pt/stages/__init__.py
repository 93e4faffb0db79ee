"""The PyTerrier transformers, one a file. None changes its input or drops a column it does not know."""
