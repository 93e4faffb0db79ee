"""Distilling the encoder into one that skims."""
