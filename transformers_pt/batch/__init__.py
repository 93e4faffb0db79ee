"""Summarizing every discussion in a dump, on this machine or on Ray."""
