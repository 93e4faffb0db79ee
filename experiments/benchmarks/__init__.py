"""The cases of `benchmark.py`, and the programs that they time."""
